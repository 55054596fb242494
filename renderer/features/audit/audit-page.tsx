import { Box, Button, Text } from '@mantine/core';
import { IconHistory, IconInfoCircle } from '@tabler/icons-react';
import { describeAction } from '../../../server/platform/audit/actions.shared.ts';
import { addressOf } from '../../app/api/address.ts';
import type { Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Breakable } from '../../ui/breakable.tsx';
import { Card } from '../../ui/card.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Facts } from '../../ui/facts.tsx';
import { formatTime, humanize } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Page } from '../../ui/page.tsx';
import { SaveFileButton } from '../../ui/save-file-button.tsx';
import { Time } from '../../ui/time.tsx';
import { describeDetail } from './details.ts';
import { AuditFilters, useAuditFilters } from './audit-filters.tsx';

type Entry = Item<'GET /api/v1/admin/audit'>;

const columns: Column<Entry>[] = [
  { title: 'When', cell: (entry) => <Time at={entry.created_at} />, visibleFrom: 'xs' },
  { title: 'What', cell: (entry) => <Action entry={entry} /> },
  {
    title: 'Concerning',
    cell: (entry) => <Breakable>{entry.target.name}</Breakable>,
    visibleFrom: 'xs',
  },
  { title: 'Who', cell: (entry) => <Box miw={80}>{entry.actor.name}</Box>, visibleFrom: 'xs' },
  { title: 'IP address', cell: (entry) => entry.ip, visibleFrom: 'md' },
];

export default function AuditPage() {
  const { query, paging, isFiltered, clear } = useAuditFilters();
  const entries = useRead('GET /api/v1/admin/audit', { query: { ...query, ...paging.query } });
  const clearButton = isFiltered && (
    <Button variant="default" onClick={clear}>
      Clear the filters
    </Button>
  );

  return (
    <Page
      title="Audit trail"
      description="Who changed what, and when."
      actions={
        <>
          {clearButton}
          <SaveFileButton href={addressOf('GET /api/v1/admin/audit.csv', { query })}>
            Export CSV
          </SaveFileButton>
        </>
      }
    >
      <Card>
        <AuditFilters />
        <Listed
          read={entries}
          paging={paging}
          empty={<Empty icon={IconHistory} title="Nothing matches these filters" />}
        >
          {(items) => (
            <DataTable
              entries={items}
              columns={columns}
              actions={(entry) => <Details entry={entry} />}
            />
          )}
        </Listed>
      </Card>
    </Page>
  );
}

/** A phone has no room for more columns, so there the rest stands under the action. */
function Action({ entry }: { entry: Entry }) {
  return (
    <>
      {describeAction(entry)}
      <Text inherit c="dimmed" hiddenFrom="xs">
        <Breakable>{entry.target.name}</Breakable>
        <br />
        {entry.actor.name} · <Time at={entry.created_at} />
      </Text>
    </>
  );
}

function Details({ entry }: { entry: Entry }) {
  const { actor, target } = entry;
  return (
    <DialogButton label="Details" title={describeAction(entry)} icon={IconInfoCircle} iconOnly>
      {() => (
        <Facts
          facts={{
            When: formatTime(entry.created_at),
            Who: ['user', actor.name].includes(actor.kind)
              ? actor.name
              : `${actor.name} (${humanize(actor.kind).toLowerCase()})`,
            'IP address': entry.ip,
            Concerning: target.name,
            ...describeDetail(entry),
          }}
        />
      )}
    </DialogButton>
  );
}
