import { Button, Group, NativeSelect } from '@mantine/core';
import { IconMovie, IconPlus, IconSearchOff } from '@tabler/icons-react';
import { Link } from 'react-router';
import { kinds } from '../../../../server/metadata/catalogue/terms.shared.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Empty } from '../../../ui/empty.tsx';
import { FilterChips } from '../../../ui/filter-chips.tsx';
import { SearchInput } from '../../../ui/filter-input.tsx';
import { Listed } from '../../../ui/listed.tsx';
import { Page } from '../../../ui/page.tsx';
import { useFilters } from '../../../ui/use-filters.ts';
import { IMPORT_PATH } from '../work.ts';
import { NewWorkForm } from './new-work-form.tsx';
import { PosterGrid } from './poster-grid.tsx';
import { SourceSearch } from './source-search.tsx';

/** Fills the last line of a grid with two to six columns. */
const WORKS_PER_PAGE = 60;

const kindChoices = [
  { value: 'series', label: 'Series' },
  { value: 'film', label: 'Films' },
  { value: 'collection', label: 'Collections' },
];

const stateChoices = [
  { value: 'locked', label: 'With locks' },
  { value: 'held', label: 'Refresh held' },
  { value: 'failing', label: 'Refresh failed' },
  { value: 'off', label: 'Switched off' },
  { value: 'manual', label: 'Made by hand' },
] as const;

const sortChoices = [
  { value: '', label: 'Last added first' },
  { value: 'title', label: 'By title' },
];

export default function CataloguePage() {
  const { values, set, clear, paging } = useFilters(['q', 'kind', 'state', 'sort'], WORKS_PER_PAGE);
  const { q } = values;
  const kind = kinds.find((each) => each === values.kind);
  const state = stateChoices.find(({ value }) => value === values.state)?.value;
  const sort = values.sort === 'title' ? 'title' : undefined;
  const works = useRead('GET /api/v1/admin/works', {
    query: { q, kind, state, sort, ...paging.query },
  });

  const showAll = (
    <Button variant="default" onClick={clear}>
      Show everything
    </Button>
  );
  const empty =
    q || kind || state ? (
      <Empty icon={IconSearchOff} title="Nothing here matches" action={showAll}>
        {q && '“Add” looks for it in the sources.'}
      </Empty>
    ) : (
      <Empty icon={IconMovie} title="Nothing in the catalogue yet">
        A work appears when Sonarr, Radarr or Plex first asks for it. Add one to correct it
        beforehand.
      </Empty>
    );

  return (
    <Page
      title="Films and series"
      description="The catalogue that Sonarr, Radarr and Plex read. Open a work to correct it."
      actions={
        <>
          <Button component={Link} to={IMPORT_PATH} variant="default">
            Import and export
          </Button>
          <DialogButton label="Make by hand" title="Make a work by hand" variant="default">
            {() => <NewWorkForm kind={kind ?? 'series'} />}
          </DialogButton>
          <DialogButton label="Add" title="Add from the sources" icon={IconPlus} wide>
            {() => <SourceSearch kind={kind ?? 'series'} q={q} />}
          </DialogButton>
        </>
      }
    >
      <Group gap="xs">
        <SearchInput label="Search the catalogue" value={q} onChange={(to) => set({ q: to })} />
        <NativeSelect
          aria-label="State"
          data={[{ value: '', label: 'In any state' }, ...stateChoices]}
          value={state ?? ''}
          onChange={({ currentTarget }) => set({ state: currentTarget.value })}
        />
        <NativeSelect
          aria-label="Sort"
          data={sortChoices}
          value={sort ?? ''}
          onChange={({ currentTarget }) => set({ sort: currentTarget.value })}
        />
      </Group>
      <FilterChips
        label="Kind shown"
        choices={kindChoices}
        value={kind ?? ''}
        onChange={(to) => set({ kind: to })}
      />
      <Listed read={works} paging={paging} empty={empty}>
        {(items) => <PosterGrid works={items} />}
      </Listed>
    </Page>
  );
}
