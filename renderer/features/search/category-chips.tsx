import { useRead } from '../../app/api/use-read.ts';
import { FilterChips } from '../../ui/filter-chips.tsx';
import { formatNumber } from '../../ui/format.ts';
import type { RootCategory } from '../torrents/category-tree.ts';
import { type Facets, useTorrentFilters } from './filters.ts';

type Category = RootCategory['children'][number] & { children?: RootCategory['children'] };

const familyOf = (category: Category) => [category, ...(category.children ?? [])];

/** The categories that hold something, and below them the subcategories of the chosen one. */
export function CategoryChips({ facets }: { facets?: Facets }) {
  const { values, set } = useTorrentFilters();
  const roots = useRead('GET /api/categories').data?.items ?? [];
  const isChosen = ({ id, slug }: Category) => [String(id), slug].includes(values.categoryId);
  const holdsChosen = (category: Category) => familyOf(category).some(isChosen);
  const root = roots.find(holdsChosen);

  function labelOf(category: Category): string {
    // Facets count an adult category only while it is chosen.
    if (!facets || category.isAdult) return category.name;
    const ids = familyOf(category).map(({ id }) => id);
    const counted = facets.categories.filter(({ value }) => ids.includes(value));
    return `${category.name} (${formatNumber(counted.reduce((sum, { count }) => sum + count, 0))})`;
  }

  const choicesOf = (categories: Category[]) =>
    categories
      .filter((each) => holdsChosen(each) || familyOf(each).some((one) => one.torrentCount > 0))
      .map((category) => ({ value: category.slug, label: labelOf(category) }));
  const choices = choicesOf(roots);
  const finerChoices = choicesOf(root?.children ?? []);

  return (
    <>
      {choices.length > 0 && (
        <FilterChips
          label="Category"
          choices={choices}
          value={root?.slug ?? values.categoryId}
          onChange={(categoryId) => set({ categoryId })}
        />
      )}
      {root && finerChoices.length > 0 && (
        <FilterChips
          label={`Within ${root.name}`}
          allLabel={`All of ${root.name}`}
          choices={finerChoices}
          value={root.children.find(isChosen)?.slug ?? ''}
          onChange={(slug) => set({ categoryId: slug || root.slug })}
        />
      )}
    </>
  );
}
