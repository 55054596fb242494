import { Text } from '@mantine/core';
import type { EntryKind } from '../../../server/tracker/points/amounts.shared.ts';
import type { Item } from '../../app/api/contract.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Time } from '../../ui/time.tsx';

type Entry = Item<'GET /api/me/bonus-history'>;

const reasons: Record<EntryKind, string> = {
  seeding: 'Seeding',
  first_seeder: 'First seeder',
  daily_login: 'Daily visit',
  adjustment: 'Changed by staff',
  purchase: 'Purchase',
  request_escrow: 'Held for a request',
  request_refund: 'Request cancelled',
  request_reward: 'Request filled',
  pool: 'Given to the pool',
  pool_refund: 'Returned by the pool',
  carried_forward: 'Carried forward',
};

const figure = { span: true, inherit: true, style: { whiteSpace: 'nowrap' } } as const;

const columns: Column<Entry>[] = [
  {
    title: 'What',
    cell: ({ kind, note, createdAt }) => (
      <>
        {reasons[kind]}
        <Text size="xs" c="dimmed">
          <Dotted>
            <Time at={createdAt} />
            {note && <bdi>{note}</bdi>}
          </Dotted>
        </Text>
      </>
    ),
  },
  {
    title: 'Change',
    cell: ({ amount }) => (
      <Text
        {...figure}
        fw={600}
        c={amount > 0 ? 'var(--mantine-color-green-light-color)' : undefined}
      >
        {amount < 0 ? '−' : '+'}
        {formatNumber(Math.abs(amount))}
      </Text>
    ),
  },
  { title: 'Balance', cell: ({ balance }) => <Text {...figure}>{formatNumber(balance)}</Text> },
];

export function HistoryTable({ entries }: { entries: Entry[] }) {
  return <DataTable entries={entries} columns={columns} />;
}
