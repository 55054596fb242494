import { Badge, Button, SimpleGrid, Text } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconFileUpload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { SECOND_MS } from '../../../server/platform/units.shared.ts';
import type { Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Empty } from '../../ui/empty.tsx';
import { formatBytes, formatDuration } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { PageTabs } from '../../ui/page-tabs.tsx';
import { Page } from '../../ui/page.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { ObligationBadge, ObligationProgress } from '../hit-and-run/obligation.tsx';
import { DownloadIcon } from '../torrents/download-button.tsx';
import { StatusBadge } from '../torrents/status-badge.tsx';
import { TorrentLink, TorrentRow } from '../torrents/torrent-row.tsx';
import { formatRatio } from './ratio.ts';

const linkButton = (to: string, label: string) => (
  <Button component={Link} to={to} variant="default">
    {label}
  </Button>
);

const noDownloads = (
  <Empty
    icon={IconArrowDown}
    title="You have downloaded nothing yet"
    action={linkButton('/torrents', 'Browse the torrents')}
  />
);

const noSeeds = (
  <Empty icon={IconArrowUp} title="You are seeding nothing">
    A torrent is here while your client has all of it and keeps announcing it.
  </Empty>
);

const noUploads = (
  <Empty
    icon={IconFileUpload}
    title="You have uploaded no torrent"
    action={linkButton('/upload', 'Upload a torrent')}
  />
);

export default function MyTorrentsPage() {
  const downloads = <Transfers route="GET /api/me/downloads" empty={noDownloads} />;
  const seeds = <Transfers route="GET /api/me/seeds" empty={noSeeds} />;
  return (
    <Page title="My torrents" description="As your clients last announced it.">
      <Totals />
      <PageTabs
        tabs={[
          { value: 'downloads', label: 'Downloads', content: downloads },
          { value: 'seeds', label: 'Seeds', content: seeds },
          { value: 'uploads', label: 'Uploads', content: <Uploads /> },
        ]}
      />
    </Page>
  );
}

function Totals() {
  return (
    <Loaded read={useRead('GET /api/me')}>
      {({ uploaded, downloaded, bonusUploaded }) => (
        <Card>
          <SimpleGrid cols={3} spacing="xs">
            <Total label="Uploaded" value={formatBytes(uploaded)}>
              {bonusUploaded > 0 && `${formatBytes(bonusUploaded)} of it a gift`}
            </Total>
            <Total label="Downloaded" value={formatBytes(downloaded)} />
            <Total label="Ratio" value={formatRatio(uploaded, downloaded)} />
          </SimpleGrid>
        </Card>
      )}
    </Loaded>
  );
}

function Total({ label, value, children }: { label: string; value: string; children?: ReactNode }) {
  return (
    <div role="group" aria-label={label}>
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Text fz={{ base: 'lg', xs: '1.5rem' }} fw={650}>
        {value}
      </Text>
      <Text size="xs" c="dimmed">
        {children}
      </Text>
    </div>
  );
}

interface TransfersProps {
  route: 'GET /api/me/downloads' | 'GET /api/me/seeds';
  empty: ReactNode;
}

function Transfers({ route, empty }: TransfersProps) {
  const { paging } = useFilters([]);
  return (
    <Card>
      <Listed read={useRead(route, { query: paging.query })} paging={paging} empty={empty}>
        {(transfers) => (
          <Rows>
            {transfers.map((transfer) => (
              <TransferRow key={transfer.infoHash} transfer={transfer} />
            ))}
          </Rows>
        )}
      </Listed>
    </Card>
  );
}

type Transfer = Item<'GET /api/me/downloads'>;

function badgeOf({ activity, completedAt, torrent }: Transfer) {
  if (torrent.deletedAt) return <Badge color="gray">Deleted</Badge>;
  if (activity === 'seeding') return <Badge color="green">Seeding</Badge>;
  if (activity === 'leeching') return <Badge>Downloading</Badge>;
  return <Badge color="gray">{completedAt ? 'Finished' : 'Not active'}</Badge>;
}

function TransferRow({ transfer }: { transfer: Transfer }) {
  const { torrent, uploaded, downloaded, seedSeconds, obligation } = transfer;
  return (
    <Row
      title={<TorrentLink torrent={torrent} />}
      badges={
        <>
          {badgeOf(transfer)}
          {obligation?.isEnforced && <ObligationBadge obligation={obligation} />}
        </>
      }
      detail={
        <Dotted>
          {`${formatBytes(uploaded)} up`}
          {`${formatBytes(downloaded)} down`}
          {downloaded > 0 && `ratio ${formatRatio(uploaded, downloaded)}`}
          {seedSeconds > 0 && `seeded for ${formatDuration(seedSeconds * SECOND_MS)}`}
        </Dotted>
      }
      actions={!torrent.deletedAt && <DownloadIcon torrent={torrent} />}
    >
      {obligation && <ObligationProgress obligation={obligation} />}
    </Row>
  );
}

function Uploads() {
  const { paging } = useFilters([]);
  const uploads = useRead('GET /api/me/uploads', { query: paging.query });
  return (
    <Card>
      <Listed read={uploads} paging={paging} empty={noUploads}>
        {(torrents) => (
          <Rows>
            {torrents.map((torrent) => (
              <TorrentRow
                key={torrent.id}
                torrent={torrent}
                badges={<StatusBadge status={torrent.status} />}
              />
            ))}
          </Rows>
        )}
      </Listed>
    </Card>
  );
}
