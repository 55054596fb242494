import { Badge } from '@mantine/core';
import { Card } from '../../ui/card.tsx';
import { Figures } from '../../ui/figures.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { NOT_SAVING, type Status, useStatus } from './status.ts';

export function StatusTab() {
  return (
    <Loaded read={useStatus()}>
      {(status) => (
        <>
          {status.saving.isFailing && <Note warning>{NOT_SAVING}</Note>}
          {status.udp.problem !== null && <Note warning>{status.udp.problem}</Note>}
          <Card>
            <Figures
              figures={{
                Peers: formatNumber(status.peers),
                Seeders: formatNumber(status.seeders),
                Leechers: formatNumber(status.leechers),
                'Active torrents': formatNumber(status.activeTorrents),
              }}
            />
          </Card>
          <AnnouncesSection {...status} />
          <AddressesSection {...status} />
        </>
      )}
    </Loaded>
  );
}

const describeTally = ({ accepted, refused }: Status['announces']['http']) =>
  `${formatNumber(accepted)} accepted · ${formatNumber(refused)} refused`;

function UdpBadge({ port, problem }: Status['udp']) {
  if (port !== null) return <Badge color="green">Listening on port {port}</Badge>;
  return problem === null ? <Badge color="gray">Off</Badge> : <Badge color="red">No port</Badge>;
}

function AnnouncesSection({ announces, udp, saving }: Status) {
  return (
    <Section title="Announces" description="Counted since Homeport started.">
      <Rows>
        <Row
          title="HTTP"
          badges={<Badge color="green">Listening</Badge>}
          detail={describeTally(announces.http)}
        />
        <Row title="UDP" badges={<UdpBadge {...udp} />} detail={describeTally(announces.udp)} />
        <Row
          title="Saving"
          badges={
            saving.isFailing ? (
              <Badge color="red">Failing</Badge>
            ) : (
              <Badge color="green">Up to date</Badge>
            )
          }
          detail={
            saving.lastSavedAt === null ? (
              'Nothing has been saved yet.'
            ) : (
              <>
                Last saved <Time at={saving.lastSavedAt} />
              </>
            )
          }
        />
      </Rows>
    </Section>
  );
}

function AddressesSection({ announceUrls, udp, lanAddress, publicAddress }: Status) {
  const whyNoUdp = 'No UDP address, since the port is not set as open at the public address.';
  return (
    <Section title="Addresses given out">
      <Rows>
        <Row
          title="In torrent files, with the member’s passkey"
          detail={
            <>
              <div>{announceUrls.http}</div>
              {udp.port !== null && <div>{announceUrls.udp ?? whyNoUdp}</div>}
            </>
          }
        />
        <Row
          title="To your network, for clients on this machine"
          detail={lanAddress ?? 'None was found, so other devices cannot dial them.'}
        />
        <Row
          title="To members outside, for clients on your network"
          detail={publicAddress ?? 'None is set or found, so members outside cannot dial them.'}
        />
      </Rows>
    </Section>
  );
}
