import { IconChartBar } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import type { Answer } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Figures } from '../../ui/figures.tsx';
import { formatDuration, formatNumber } from '../../ui/format.ts';
import { Loaded, Loading } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { describeFunction } from './wording.ts';

const RequestsChart = lazy(() => import('./requests-chart.tsx'));

type Statistics = Answer<'GET /api/admin/torznab/stats'>;

const columns: Column<Statistics['byFunction'][number]>[] = [
  { title: 'Kind', cell: (kind) => describeFunction(kind.function) },
  { title: 'Requests', cell: (kind) => formatNumber(kind.requests) },
  { title: 'Failed', cell: (kind) => formatNumber(kind.errors) },
];

export function StatisticsTab() {
  return (
    <Loaded read={useRead('GET /api/admin/torznab/stats')}>
      {(statistics) =>
        statistics.requests === 0 ? (
          <Card>
            <Empty icon={IconChartBar} title="No requests yet">
              They are counted once a member adds the tracker to Sonarr, Radarr or Prowlarr.
            </Empty>
          </Card>
        ) : (
          <Summary {...statistics} />
        )
      }
    </Loaded>
  );
}

function Summary({ requests, errors, users, averageMs, byDay, byFunction }: Statistics) {
  return (
    <>
      <Section
        title="Requests by day"
        description="From the log, which holds the newest 10,000 of the last 30 days. Days are in UTC."
      >
        <Figures
          figures={{
            Requests: formatNumber(requests),
            Failed: formatNumber(errors),
            Members: formatNumber(users),
            'Average time': formatDuration(averageMs),
          }}
        />
        <Suspense fallback={<Loading />}>
          <RequestsChart days={byDay} />
        </Suspense>
      </Section>
      <Section title="Requests by kind">
        <DataTable
          entries={byFunction.map((kind) => ({ ...kind, id: kind.function }))}
          columns={columns}
        />
      </Section>
    </>
  );
}
