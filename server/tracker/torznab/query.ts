import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { badRequest } from '../../platform/errors.shared.ts';
import { newznabRoots } from '../categories/newznab.shared.ts';
import { readCategories } from '../categories/tree.ts';
import type { PageRequest } from '../search/page.shared.ts';
import { matchOf } from '../../platform/database/full-text.shared.ts';
import { matchesFor } from '../works/links.ts';
import { categoryCriteria } from './categories.ts';

export const MAX_ITEMS = 100;
const MAX_TEXT_LENGTH = 300;

/** Each search: its element in `caps`, what it takes, and where it looks when no `cat` says. */
export const searches = new Map(
  Object.entries({
    search: { element: 'search', parameters: 'q', root: undefined },
    tvsearch: {
      element: 'tv-search',
      parameters: 'q,season,ep,tvdbid,imdbid,tmdbid',
      root: newznabRoots.tv,
    },
    movie: { element: 'movie-search', parameters: 'q,imdbid,tmdbid', root: newznabRoots.movies },
    music: { element: 'audio-search', parameters: 'q,artist,album', root: newznabRoots.audio },
    book: { element: 'book-search', parameters: 'q,author,title', root: newznabRoots.books },
  }),
);

/** Anything passes here, so that the key is checked and the request logged before it is judged. */
export const anyText = z
  .union([z.string(), z.array(z.string())])
  .transform((given) => [given].flat().join().trim().slice(0, MAX_TEXT_LENGTH))
  .optional();

const names = [
  ...(['t', 'apikey', 'q', 'cat', 'offset', 'limit', 'season', 'ep'] as const),
  ...(['tvdbid', 'tmdbid', 'imdbid', 'artist', 'album', 'author', 'title'] as const),
];
export const torznabFields = z.object(
  Object.fromEntries(names.map((name) => [name, anyText])) as Record<
    (typeof names)[number],
    typeof anyText
  >,
);
type TorznabQuery = z.output<typeof torznabFields>;

/** Torznab's parameters are alike in any case. */
export const torznabSynonyms = {
  ...Object.fromEntries(names.map((name) => [name, name])),
  r: 'apikey',
  seriesdbid: 'tvdbid',
  filmdbid: 'tmdbid',
  titledbid: 'imdbid',
};

function numberIn(query: TorznabQuery, name: keyof TorznabQuery, prefix = ''): number | undefined {
  const text = query[name]?.toLowerCase();
  if (!text) return undefined;
  const digits = text.startsWith(prefix) ? text.slice(prefix.length) : text;
  if (!/^\d{1,10}$/.test(digits)) {
    throw badRequest('wrong_parameter', `"${name}" must be a number.`);
  }
  return Number(digits);
}

function numberingIn(query: TorznabQuery) {
  const season = numberIn(query, 'season', 's');
  const [, month, day] = /^(\d\d?)\/(\d\d?)$/.exec(query.ep ?? '') ?? [];
  if (season && month && day) {
    return { airDate: `${season}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` };
  }
  return { season, episode: numberIn(query, 'ep', 'e') };
}

export async function pageRequestOf(ctx: Context, query: TorznabQuery): Promise<PageRequest> {
  const { t = '', cat = '' } = query;
  const search = searches.get(t.toLowerCase());
  if (t === '') throw badRequest('missing_parameter', 'Say what you ask for in "t".');
  if (!search) throw badRequest('no_such_function', `There is no function "${t}".`);

  const tree = await readCategories(ctx);
  const ids = await matchesFor(ctx, tree, {
    filmdbid: numberIn(query, 'tmdbid'),
    seriesdbid: numberIn(query, 'tvdbid'),
    titledbid: numberIn(query, 'imdbid', 'tt'),
  });
  const typed = [query.q, query.artist, query.album, query.author, query.title].join(' ').trim();
  // An id is surer than a title, which the manager may know in another language.
  const match = typed && !ids ? matchOf(typed) : undefined;
  const shelves = categoryCriteria(tree, cat.split(',').map(Number), search.root);
  return {
    criteria: {
      ...(match === null ? { categoryIds: [] } : { ...shelves, match }),
      ...numberingIn(query),
      ids,
    },
    sort: 'newest',
    offset: numberIn(query, 'offset') ?? 0,
    limit: Math.min(numberIn(query, 'limit') ?? MAX_ITEMS, MAX_ITEMS),
  };
}
