import { IconX, IconZoomQuestion } from '@tabler/icons-react';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { Empty } from '../../ui/empty.tsx';
import { formatNumber } from '../../ui/format.ts';
import { IconButton } from '../../ui/icon-button.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Page } from '../../ui/page.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';

type Miss = Item<'GET /api/admin/search-misses'>;

const columns: Column<Miss>[] = [
  { title: 'Search', cell: ({ query }) => <bdi>{query}</bdi> },
  { title: 'Times', cell: ({ count }) => formatNumber(count) },
  { title: 'Last asked', cell: ({ lastAskedAt }) => <Time at={lastAskedAt} />, visibleFrom: 'xs' },
];

export default function MissesPage() {
  const { paging } = useFilters([]);
  const misses = useRead('GET /api/admin/search-misses', { query: paging.query });
  const clear = useChange('DELETE /api/admin/search-misses');
  const empty = (
    <Empty icon={IconZoomQuestion} title="Nothing is missed">
      A search that finds no torrent will be listed here.
    </Empty>
  );

  return (
    <Page
      title="Search misses"
      description="What people looked for and did not find. Who asked is not kept."
      actions={
        <ConfirmButton
          label="Clear all"
          title="Clear all search misses?"
          variant="default"
          disabled={!misses.data?.total}
          confirmLabel="Clear all"
          onConfirm={() => clear.run({ body: {} })}
        >
          The list starts again from nothing.
        </ConfirmButton>
      }
    >
      <Card>
        <Listed read={misses} paging={paging} empty={empty}>
          {(items) => (
            <DataTable
              entries={items.map((miss) => ({ ...miss, id: miss.query }))}
              columns={columns}
              actions={({ query }) => (
                <IconButton
                  icon={IconX}
                  label={`Clear “${query}”`}
                  onClick={() => clear.start({ body: { query } })}
                />
              )}
            />
          )}
        </Listed>
      </Card>
    </Page>
  );
}
