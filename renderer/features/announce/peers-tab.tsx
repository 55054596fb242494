import { Anchor, Badge, Text } from '@mantine/core';
import { IconAffiliate } from '@tabler/icons-react';
import { Link } from 'react-router';
import type { Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Breakable } from '../../ui/breakable.tsx';
import { Card } from '../../ui/card.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { Empty } from '../../ui/empty.tsx';
import { formatBytes } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { LIVE_REFRESH_MS } from './status.ts';

type Peer = Item<'GET /api/admin/debug/redis-all-peers'>;

const addressesOf = ({ endpoints }: Peer) =>
  endpoints.map(({ ip, port }) => `${ip.includes(':') ? `[${ip}]` : ip}:${port}`).join(', ');

const columns: Column<Peer>[] = [
  { title: 'Torrent and peer', cell: (peer) => <Identity peer={peer} /> },
  {
    title: 'State',
    cell: ({ isSeeding }) => (
      <Badge color={isSeeding ? 'green' : undefined} miw="max-content">
        {isSeeding ? 'Seeding' : 'Leeching'}
      </Badge>
    ),
  },
  { title: 'Uploaded', cell: (peer) => <Size bytes={peer.uploaded} />, visibleFrom: 'xs' },
  { title: 'Downloaded', cell: (peer) => <Size bytes={peer.downloaded} />, visibleFrom: 'xs' },
  { title: 'Announced', cell: (peer) => <Time at={peer.announcedAt} />, visibleFrom: 'md' },
];

export function PeersTab() {
  const { paging } = useFilters([]);
  const peers = useRead('GET /api/admin/debug/redis-all-peers', {
    query: paging.query,
    refreshMs: LIVE_REFRESH_MS,
  });
  const empty = (
    <Empty icon={IconAffiliate} title="No client is connected">
      A peer appears when a member opens a torrent from here in their client.
    </Empty>
  );
  return (
    <Card>
      <Listed read={peers} paging={paging} empty={empty}>
        {(items) => (
          <DataTable
            entries={items.map((peer) => ({
              ...peer,
              id: `${peer.torrentId} ${peer.userId} ${peer.peerId}`,
            }))}
            columns={columns}
          />
        )}
      </Listed>
    </Card>
  );
}

function Identity({ peer }: { peer: Peer }) {
  return (
    <>
      <Anchor
        component={Link}
        to={`/torrents/${peer.infoHash}`}
        c="inherit"
        underline="hover"
        fw={600}
      >
        <Breakable>{peer.title}</Breakable>
      </Anchor>
      <Text inherit c="dimmed">
        {[peer.username, peer.client, addressesOf(peer)].filter(Boolean).join(' · ')}
      </Text>
    </>
  );
}

function Size({ bytes }: { bytes: number }) {
  return <span style={{ whiteSpace: 'nowrap' }}>{formatBytes(bytes)}</span>;
}
