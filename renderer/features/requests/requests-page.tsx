import { Button, Checkbox, Group, NativeSelect } from '@mantine/core';
import { IconHandStop, IconSearch } from '@tabler/icons-react';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { Empty } from '../../ui/empty.tsx';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { SearchInput } from '../../ui/filter-input.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Page } from '../../ui/page.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { useCategoryChoices } from '../torrents/use-category-choices.ts';
import { NewRequestButton } from './request-forms.tsx';
import { RequestRows } from './request-rows.tsx';
import { statuses } from './request.tsx';

export default function RequestsPage() {
  const { values, set, clear, isFiltered, paging } = useFilters([
    'search',
    'status',
    'categoryId',
    'mine',
  ]);
  const categories = useCategoryChoices();
  const status = statuses.find(({ value }) => value === values.status)?.value;
  const read = useRead('GET /api/requests', { query: { ...values, status, ...paging.query } });

  const showAll = (
    <Button variant="default" onClick={clear}>
      Clear the filters
    </Button>
  );
  const empty = isFiltered ? (
    <Empty icon={IconSearch} title="No request matches" action={showAll} />
  ) : (
    <Empty icon={IconHandStop} title="No requests yet">
      Ask for something that the tracker lacks, and offer points for it.
    </Empty>
  );

  return (
    <Page
      title="Requests"
      description="Upload what another member is looking for, and earn its reward."
      actions={<NewRequestButton label="New request" />}
    >
      <Card>
        <Group gap="xs">
          <SearchInput
            label="Search requests"
            value={values.search}
            onChange={(search) => set({ search })}
          />
          <NativeSelect
            aria-label="In category"
            w={{ base: '100%', xs: 220 }}
            data={[{ value: '', label: 'All categories' }, ...categories]}
            value={values.categoryId}
            onChange={({ currentTarget }) => set({ categoryId: currentTarget.value })}
          />
        </Group>
        <Group justify="space-between" gap="sm">
          <FilterChips
            label="Status"
            choices={statuses}
            value={status ?? ''}
            onChange={(next) => set({ status: next })}
          />
          <Checkbox
            label="Only mine"
            checked={values.mine === 'true'}
            onChange={({ currentTarget }) => set({ mine: currentTarget.checked ? 'true' : null })}
          />
        </Group>
        <Listed read={read} paging={paging} empty={empty}>
          {(requests) => <RequestRows requests={requests} />}
        </Listed>
      </Card>
    </Page>
  );
}
