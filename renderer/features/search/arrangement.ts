import { useVisit } from '../../app/visit.ts';
import { useFilters } from '../../ui/use-filters.ts';

/** The first is the default. */
export const orders = [
  { value: 'newest', label: 'Newest', query: { sort: 'newest' } },
  { value: 'oldest', label: 'Oldest', query: { sort: 'oldest' } },
  { value: 'name', label: 'By name', query: { sort: 'name' } },
  { value: 'largest', label: 'Largest', query: { sort: 'size' } },
  { value: 'smallest', label: 'Smallest', query: { sort: 'size', order: 'asc' } },
  { value: 'seeders', label: 'Most seeders', query: { sort: 'seeders' } },
  { value: 'unseeded', label: 'Fewest seeders', query: { sort: 'seeders', order: 'asc' } },
  { value: 'leechers', label: 'Most leechers', query: { sort: 'leechers' } },
  { value: 'snatches', label: 'Most finished', query: { sort: 'snatches' } },
] as const;

/** How the results are shown, as opposed to which they are. Only members can group them. */
export function useArrangement() {
  const { user } = useVisit();
  const { values, set } = useFilters(['sort', 'view']);
  return {
    order: orders.find(({ value }) => value === values.sort) ?? orders[0],
    isGrouped: user !== null && values.view === 'grouped',
    set,
  };
}
