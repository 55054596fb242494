import { lazy, Suspense } from 'react';
import { useRead } from '../../../app/api/use-read.ts';
import { useVisit } from '../../../app/visit.ts';
import { Facts } from '../../../ui/facts.tsx';
import { formatNumber } from '../../../ui/format.ts';
import { Hint } from '../../../ui/hint.tsx';
import { Loaded, Loading } from '../../../ui/loaded.tsx';
import { Section } from '../../../ui/section.tsx';
import type { DetailProps } from '../torrent.ts';

const SwarmChart = lazy(() => import('./swarm-chart.tsx'));

export function SwarmSection({ torrent }: DetailProps) {
  const { user } = useVisit();
  return (
    <Section title="Swarm">
      <Facts
        facts={{
          Seeders: formatNumber(torrent.seeders),
          Leechers: formatNumber(torrent.leechers),
          Finished: formatNumber(torrent.snatches),
        }}
      />
      {user && <History hash={torrent.infoHash} />}
    </Section>
  );
}

function History({ hash }: { hash: string }) {
  const history = useRead('GET /api/torrents/:hash/stats-history', { params: { hash } });
  return (
    <Loaded read={history}>
      {({ items: days }) =>
        days.some(({ seeders, leechers }) => seeders + leechers > 0) ? (
          <Suspense fallback={<Loading />}>
            <SwarmChart days={days} />
            <Hint>The most at once, on each day.</Hint>
          </Suspense>
        ) : (
          <Hint>A chart of the last week appears once peers have been counted.</Hint>
        )
      }
    </Loaded>
  );
}
