import type { Context } from '../../platform/context.ts';
import { nameKeyOf } from '../catalogue/names.ts';
import type { Found } from '../catalogue/search.ts';

/** Sonarr cannot look up two series of one title, so the one that came later gets its year. */
export async function distinctTitle({ db }: Context, { id, document }: Found, title: string) {
  if (id === undefined || !document.year || document.locked.includes('title')) return title;
  if (title !== document.title) return title;
  const namesakes = await db
    .selectFrom('works')
    .select(['id', 'kind'])
    .where('nameKey', '=', nameKeyOf(title))
    .execute();
  const hasElder = namesakes.some((other) => other.kind === 'series' && other.id < id);
  return hasElder ? `${title} (${document.year})` : title;
}
