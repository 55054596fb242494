import { MultiSelect } from '@mantine/core';
import { useRead } from '../../app/api/use-read.ts';
import { formatNumber } from '../../ui/format.ts';
import { type Facets, filterLabels, useTorrentFilters } from './filters.ts';

const SHOWN_TAGS = 30;

interface TagSelectProps {
  label: string;
  /** Slugs, with commas between. */
  value: string;
  onChange: (value: string) => void;
  /** These come first, with their counts. */
  counted?: Facets['tags'];
}

function TagSelect({ label, value, onChange, counted = [] }: TagSelectProps) {
  const tags = useRead('GET /api/tags').data?.items ?? [];
  const chosen = value.split(',').filter(Boolean);
  const counts = new Map(counted.map((tag) => [tag.value, tag.count]));
  const countOf = (slug: string) => counts.get(slug) ?? 0;
  return (
    <MultiSelect
      label={label}
      placeholder={chosen.length === 0 ? 'Any' : undefined}
      searchable
      hidePickedOptions
      limit={SHOWN_TAGS}
      nothingFoundMessage="No such tag"
      data={tags
        .toSorted((a, b) => countOf(b.slug) - countOf(a.slug))
        .map(({ slug, name }) => ({ value: slug, label: name }))}
      renderOption={({ option }) =>
        counts.has(option.value)
          ? `${option.label} (${formatNumber(countOf(option.value))})`
          : option.label
      }
      value={chosen}
      onChange={(slugs) => onChange(slugs.join(','))}
    />
  );
}

export function AllTagsFilter({ facets }: { facets?: Facets }) {
  return <TagSelect {...useTorrentFilters().bind('tag')} counted={facets?.tags} />;
}

/** A field for each group of which a torrent needs one tag, and an empty one to begin another. */
export function AnyTagFilters() {
  const { values, set } = useTorrentFilters();
  const groups = [...values.tagGroups.split(';').filter(Boolean), ''];
  return groups.map((group, index) => (
    <TagSelect
      key={index}
      label={index === 0 ? filterLabels.tagGroups : 'And any of these'}
      value={group}
      onChange={(slugs) => set({ tagGroups: groups.with(index, slugs).filter(Boolean).join(';') })}
    />
  ));
}
