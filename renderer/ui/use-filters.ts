import { useSearchParams } from 'react-router';

/** A list's filters and page, kept in the address so that a reload or a link shows the same. */
export function useFilters<Name extends string>(names: readonly Name[], pageSize = 50) {
  const [search, setSearch] = useSearchParams();
  const entries = names.map((name) => [name, search.get(name) ?? '']);
  const values = Object.fromEntries(entries) as Record<Name, string>;
  const page = Math.max(1, Number.parseInt(search.get('page') ?? '') || 1);

  function change(changes: Record<string, string | null | undefined>, keepScroll: boolean) {
    // From the address itself, since a filter that is still being typed may land in between.
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setSearch(next, { replace: true, preventScrollReset: keepScroll });
  }

  return {
    values,
    isFiltered: names.some((name) => values[name] !== ''),
    set: (changes: Partial<Record<Name, string | null>>) =>
      change({ ...changes, page: null }, true),
    clear: () => setSearch({}, { replace: true }),
    paging: {
      query: { limit: pageSize, offset: (page - 1) * pageSize },
      page,
      goTo: (next: number) => change({ page: next > 1 ? String(next) : null }, false),
    },
  };
}

export type Paging = ReturnType<typeof useFilters>['paging'];
