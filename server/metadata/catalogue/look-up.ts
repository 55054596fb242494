import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { SearchTerm } from '../sources/source.ts';
import { obtain, obtainServed } from './obtain.ts';
import type { Ids } from './record.ts';
import { type Found, searchWorks } from './search.ts';
import type { Kind } from './terms.shared.ts';
import { imdbId, positive } from './values.ts';

/** By a database's real name and by its neutral one. */
const SCHEMES = new Map(
  Object.entries<keyof Ids>({
    tvdb: 'seriesdb',
    seriesdb: 'seriesdb',
    tmdb: 'filmdb',
    filmdb: 'filmdb',
    imdb: 'titledb',
    titledb: 'titledb',
    tvmaze: 'tvmaze',
    mal: 'mal',
    anilist: 'anilist',
  }),
);

/** The id that a database's name and a value spell. Empty, if the value can be no id there. */
export function idsFrom(database: string, value: string): Ids | undefined {
  const scheme = SCHEMES.get(database.toLowerCase().replace(/id$/, ''));
  if (!scheme) return undefined;
  if (scheme === 'titledb') {
    const titledb = imdbId.safeParse(
      value.trim().replace(/^\d+$/, (digits) => `tt${digits.padStart(7, '0')}`),
    ).data;
    return titledb ? { titledb } : {};
  }
  const id = positive.safeParse(value).data;
  if (!id) return {};
  return { [scheme]: scheme === 'mal' || scheme === 'anilist' ? [id] : id };
}

/** Gives nothing for an id that is unknown, or that no work of this kind can have. */
export async function obtainByIds(ctx: Context, kind: Kind, ids: Ids, actor?: Actor) {
  const served = kind === 'series' ? ids.seriesdb : ids.filmdb;
  if (served) return obtainServed(ctx, kind, served, actor);
  const isUsable = kind === 'series' ? Object.keys(ids).length > 0 : ids.titledb !== undefined;
  return isUsable ? obtain(ctx, kind, ids, actor) : undefined;
}

function idsTypedAs(text: string): Ids | undefined {
  if (/^tt\d{7,}$/i.test(text)) return idsFrom('imdb', text);
  const [, database, value = ''] = /^(\w+):\s*(\S*)$/.exec(text) ?? [];
  return database ? idsFrom(database, value) : undefined;
}

/** What a manager's search box takes: words, or an id such as `imdb:tt0903747`, which is never words. */
export async function lookUp(
  ctx: Context,
  kind: Kind,
  term: SearchTerm,
  actor?: Actor,
): Promise<Found[]> {
  const ids = idsTypedAs(term.text);
  if (!ids) return term.text ? searchWorks(ctx, kind, term) : [];
  const found = await obtainByIds(ctx, kind, ids, actor);
  return found ? [found] : [];
}
