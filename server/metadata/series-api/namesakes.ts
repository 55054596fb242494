import type { Context } from '../../platform/context.ts';
import { nameKeyOf } from '../catalogue/names.ts';
import type { Found } from '../catalogue/search.ts';

/** Sonarr cannot look up two series of one title, so the one that came later gets its year, or else its id. */
export async function distinctTitle(
  { db }: Context,
  { id, servedId, document }: Found,
  title: string,
) {
  if (id === undefined || document.locked.includes('title')) return title;
  if (title !== document.title) return title;
  const namesakes = await db
    .selectFrom('works')
    .select(['id', 'kind', 'year'])
    .where('nameKey', '=', nameKeyOf(title))
    .execute();
  const [eldest, ...suffixed] = namesakes
    .filter((other) => other.kind === 'series' && other.id < id)
    .sort((a, b) => a.id - b.id);
  if (!eldest) return title;
  const isYearFree = document.year && suffixed.every(({ year }) => year !== document.year);
  return `${title} (${isYearFree ? document.year : servedId})`;
}
