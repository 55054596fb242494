import { newznabNames, newznabRootOf, newznabRoots } from '../categories/newznab.shared.ts';
import type { CategoryTree } from '../categories/tree.ts';
import type { Criteria } from '../search/criteria.shared.ts';

/**
 * By default Sonarr and Radarr ask only for SD and HD, so every film and episode is in one of these
 * too: its root's number plus `step`. A title without a resolution counts as SD.
 */
const qualities = [
  { step: 30, resolutions: ['', '480p', '576p'] },
  { step: 40, resolutions: ['720p', '1080i', '1080p'] },
  { step: 45, resolutions: ['2160p'] },
];

/** The qualities that are read from titles, unless the category names one itself. */
function qualitiesUnder(newznabId: number) {
  const root = newznabRootOf(newznabId);
  const isVideo = root === newznabRoots.movies || root === newznabRoots.tv;
  if (!isVideo || qualities.some(({ step }) => root + step === newznabId)) return [];
  return qualities.map(({ step, resolutions }) => ({ id: root + step, resolutions }));
}

export function newznabIdsOf(newznabId: number, resolution: string | null): number[] {
  const quality = qualitiesUnder(newznabId).filter(({ resolutions }) =>
    resolutions.includes(resolution ?? ''),
  );
  return [...new Set([newznabRootOf(newznabId), newznabId, ...quality.map(({ id }) => id)])];
}

/** What a `cat` list selects. Numbers that are no category are ignored. */
export function categoryCriteria(tree: CategoryTree, asked: number[], root?: number): Criteria {
  const known = asked.filter((id) => newznabNames.has(id));
  const wanted = new Set(known.length === 0 && root ? [root] : known);
  if (wanted.size === 0) return { categoryIds: tree.shownUnder().map(({ id }) => id) };

  const shelves = tree.all.flatMap((category) => {
    const own = tree.newznabIdOf(category);
    if (tree.isAdult(category) && !wanted.has(newznabRoots.adult)) return [];
    if (wanted.has(own) || wanted.has(newznabRootOf(own))) return [{ id: category.id, only: '' }];
    const chosen = qualitiesUnder(own).filter(({ id }) => wanted.has(id));
    if (chosen.length === 0) return [];
    const only = chosen.length === qualities.length ? [] : chosen;
    return [{ id: category.id, only: only.flatMap(({ resolutions }) => resolutions).join() }];
  });
  const limited = Map.groupBy(
    shelves.filter(({ only }) => only !== ''),
    ({ only }) => only,
  );
  const limits = [...limited].map(([only, categories]) => ({
    categoryIds: categories.map(({ id }) => id),
    resolutions: only.split(','),
  }));
  return {
    categoryIds: shelves.map(({ id }) => id),
    qualities: limits.length > 0 ? limits : undefined,
  };
}

/** Prowlarr knows only the categories that are listed here. */
export function advertisedCategories(tree: CategoryTree) {
  const ids = tree.all
    .map((category) => tree.newznabIdOf(category))
    .flatMap((own) => [newznabRootOf(own), own, ...qualitiesUnder(own).map(({ id }) => id)]);
  const sorted = [...new Set(ids)].sort((a, b) => a - b);
  const named = (id: number) => ({ '@id': id, '@name': newznabNames.get(id) });
  return [...Map.groupBy(sorted, newznabRootOf)].map(([root, members]) => ({
    ...named(root),
    subcat: members.filter((id) => id !== root).map(named),
  }));
}
