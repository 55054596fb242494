import { Badge, Group, NativeSelect, Text } from '@mantine/core';
import { IconHistory, IconInfoCircle } from '@tabler/icons-react';
import type { Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Facts } from '../../ui/facts.tsx';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { count, formatDuration, formatTime } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { describeError, describeFunction } from './wording.ts';

type Entry = Item<'GET /api/admin/torznab/logs'>;

const MAX_OFFERED_MEMBERS = 200;

const outcomes = [
  { value: 'answered', label: 'Answered', failed: false },
  { value: 'failed', label: 'Failed', failed: true },
];

const parametersOf = ({ parameters }: Entry) =>
  Object.entries(parameters)
    .flatMap(([name, value]) => (value ? [`${name}=${value}`] : []))
    .join(', ');

const columns: Column<Entry>[] = [
  { title: 'When', cell: (entry) => <Time at={entry.at} />, visibleFrom: 'xs' },
  { title: 'Request', cell: (entry) => <Request entry={entry} /> },
  { title: 'Program', cell: (entry) => entry.client.split(' ')[0], visibleFrom: 'md' },
  { title: 'Outcome', cell: (entry) => <Outcome entry={entry} /> },
];

export function LogTab() {
  const { values, set, paging, isFiltered } = useFilters(['member', 'outcome']);
  const outcome = outcomes.find(({ value }) => value === values.outcome);
  const userId = Number(values.member) || undefined;
  const entries = useRead('GET /api/admin/torznab/logs', {
    query: { userId, failed: outcome?.failed, ...paging.query },
  });
  const nothing = isFiltered ? 'Nothing matches these filters' : 'The log is empty';

  return (
    <Card>
      <Group>
        <MemberSelect
          userId={userId}
          name={entries.data?.items.find((entry) => entry.userId === userId)?.username}
          onChange={(member) => set({ member })}
        />
        <FilterChips
          label="Outcome"
          choices={outcomes}
          value={outcome?.value ?? ''}
          onChange={(value) => set({ outcome: value })}
        />
      </Group>
      <Listed read={entries} paging={paging} empty={<Empty icon={IconHistory} title={nothing} />}>
        {(items) => (
          <DataTable
            entries={items}
            columns={columns}
            actions={(entry) => <Details entry={entry} />}
          />
        )}
      </Listed>
    </Card>
  );
}

interface MemberSelectProps {
  userId?: number;
  /** For a member who is not among the choices: the list of members links to each one's requests. */
  name?: string | null;
  onChange: (userId: string) => void;
}

function MemberSelect({ userId, name, onChange }: MemberSelectProps) {
  const members = useRead('GET /api/admin/torznab/users', {
    query: { limit: MAX_OFFERED_MEMBERS },
  });
  const names = new Map(members.data?.items.map(({ id, username }) => [id, username]));
  if (userId && !names.has(userId)) names.set(userId, name ?? 'One member');
  const choices = [...names].map(([id, label]) => ({ value: String(id), label }));
  return (
    <NativeSelect
      aria-label="Member"
      data={[{ value: '', label: 'Every member' }, ...choices]}
      value={userId ?? ''}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
      w="14rem"
    />
  );
}

function Request({ entry }: { entry: Entry }) {
  return (
    <>
      {describeFunction(entry.function)} by {entry.username ?? entry.ip ?? 'a stranger'}
      <Text inherit c="dimmed" lineClamp={1}>
        {parametersOf(entry)}
      </Text>
      <Text inherit c="dimmed" hiddenFrom="xs">
        <Time at={entry.at} />
      </Text>
    </>
  );
}

function Outcome({ entry: { error, results } }: { entry: Entry }) {
  if (error === null) {
    return (
      <span style={{ whiteSpace: 'nowrap' }}>
        {results === null ? 'Answered' : count(results, 'result')}
      </span>
    );
  }
  return (
    <Badge color="red" miw="max-content">
      {describeError(error)}
    </Badge>
  );
}

function Details({ entry }: { entry: Entry }) {
  const title = describeFunction(entry.function);
  return (
    <DialogButton label="Details" title={title} icon={IconInfoCircle} iconOnly>
      {() => (
        <Facts
          facts={{
            When: formatTime(entry.at),
            Member: entry.username,
            'IP address': entry.ip,
            Program: entry.client,
            Parameters: parametersOf(entry),
            Outcome: <Outcome entry={entry} />,
            Took: formatDuration(entry.durationMs),
          }}
        />
      )}
    </DialogButton>
  );
}
