import { z } from 'zod';
import type { Context } from '../../../platform/context.ts';
import { languageTagOf } from '../../catalogue/locales.ts';
import type { Ids } from '../../catalogue/record.ts';
import { otherOrders } from '../../catalogue/terms.shared.ts';
import { type Call, present } from '../call.ts';
import { keySetting } from '../keys.ts';
import { asTvdbLanguage, fromTvdbLanguage } from '../languages.ts';
import { MISSING, otherLanguageOf, type Source, SourceFailure, sourceSettings } from '../source.ts';
import { having, maybeList, thoseShaped, wireId } from '../wire.ts';
import {
  episodeDraftOf,
  firstText,
  placeOf,
  resultDraftOf,
  searchResult,
  type Series,
  series,
  seriesDraftOf,
} from './drafts.ts';
import { findMerge } from './merges.ts';
import { getLoggedIn, logIn } from './session.ts';

/** Of 500 episodes each. */
const MAX_PAGES = 100;

const episode = having({ id: wireId });
type WireEpisode = z.output<typeof episode>;

const episodePage = having({
  data: having({ episodes: z.array(episode).nullable() }),
  links: having({ next: z.string().nullable(), total_items: z.int().nullish() }),
});

const get = <Shape>(ctx: Context, call: Call, shape: z.ZodType<Shape>) =>
  getLoggedIn(ctx, tvdb, call, shape);

/** Every page of an order, in the series' own language or in the one that `list` ends with. */
async function listEpisodes(ctx: Context, id: number, list: string) {
  const episodes = new Map<number, WireEpisode>();
  for (let page = 0; page < MAX_PAGES; page += 1) {
    const call = { path: `/series/${id}/episodes/${list}`, query: { page } };
    const { data, links } = present(await get(ctx, call, episodePage));
    const before = episodes.size;
    for (const each of data.episodes ?? []) episodes.set(each.id, each);
    if (!links.next && episodes.size >= (links.total_items ?? 0)) return episodes;
    if (!links.next || episodes.size === before) break;
  }
  throw new SourceFailure('Its list of episodes is cut short.');
}

/** English and the owner's language, where the series has them besides its own. */
async function fetchTranslated(ctx: Context, wire: Series) {
  const known = wire.translations?.nameTranslations.map(({ language }) => language) ?? [];
  const lists = new Map<string, Map<number, WireEpisode>>();
  for (const tag of ['en', otherLanguageOf(ctx) ?? []].flat()) {
    const code = asTvdbLanguage(tag);
    if (code !== wire.originalLanguage && known.includes(code)) {
      lists.set(tag, await listEpisodes(ctx, wire.id, `official/${code}`));
    }
  }
  return lists;
}

async function fetchOtherOrders(ctx: Context, wire: Series) {
  const used = [...wire.seasonTypes, ...wire.seasons.map(({ type }) => type)];
  const lists = new Map<string, Map<number, WireEpisode>>();
  for (const order of otherOrders.filter((each) => used.some(({ type }) => type === each))) {
    lists.set(order, await listEpisodes(ctx, wire.id, order));
  }
  return lists;
}

/** What each list that has the episode says about it. */
function pickFrom<Value>(
  lists: Map<string, Map<number, WireEpisode>>,
  { id }: WireEpisode,
  pick: (listed: WireEpisode) => Value,
): Record<string, Value | undefined> {
  const entries = [...lists].flatMap(([name, list]) => {
    const listed = list.get(id);
    return listed ? [[name, pick(listed)] as const] : [];
  });
  return Object.fromEntries(entries);
}

const textsOf = ({ name, overview }: WireEpisode) => ({
  title: firstText(name),
  overview: firstText(overview),
});

async function fetchSeries(ctx: Context, id: number) {
  const call = { path: `/series/${id}/extended`, query: { meta: 'translations' } };
  const answer = await get(ctx, call, having({ data: series }));
  if (answer === MISSING) return answer;
  const wire = answer.data;
  const aired = await listEpisodes(ctx, id, 'official');
  const others = await fetchOtherOrders(ctx, wire);
  const translated = await fetchTranslated(ctx, wire);
  const own = languageTagOf(fromTvdbLanguage(wire.originalLanguage)) ?? 'en';

  const episodes = [...aired.values()].map((each) => {
    const { en, ...translations } = {
      [own]: textsOf(each),
      ...pickFrom(translated, each, textsOf),
    } as Record<string, ReturnType<typeof textsOf> | undefined>;
    return {
      ...episodeDraftOf(each),
      title: en?.title ?? each.name,
      overview: en?.overview ?? each.overview,
      places: pickFrom(others, each, placeOf),
      translations,
    };
  });
  return { ...seriesDraftOf(wire), episodes };
}

const byRemoteId = having({
  data: maybeList(having({ series: having({ id: wireId }).nullish() })),
});

/** Not by TMDB's id: a bare number could be any database's. */
async function idBehind(ctx: Context, { seriesdb, titledb }: Ids) {
  if (seriesdb !== undefined || !titledb) return seriesdb;
  const answer = await get(ctx, { path: `/search/remoteid/${titledb}` }, byRemoteId);
  if (answer === MISSING) return answer;
  return answer.data.find((result) => result.series)?.series?.id ?? MISSING;
}

export const tvdb: Source = {
  ...sourceSettings('tvdb', { url: 'https://api4.thetvdb.com/v4', variable: 'APP_TVDB_URL' }),
  key: keySetting('tvdb'),
  paceMs: 50,
  async fetch(ctx, kind, ids) {
    if (kind !== 'series') return undefined;
    const id = await idBehind(ctx, ids);
    return typeof id === 'number' ? fetchSeries(ctx, id) : id;
  },
  successorOf: (ctx, id, lastSeenAt) => findMerge(ctx, tvdb, id, lastSeenAt),
  async search(ctx, kind, { text }) {
    if (kind !== 'series') return undefined;
    const call = { path: '/search', query: { query: text, type: 'series', limit: 20 } };
    const { data } = present(await get(ctx, call, having({ data: thoseShaped(searchResult) })));
    return data.map(resultDraftOf);
  },
  async probe(ctx) {
    await logIn(ctx, tvdb);
    return true;
  },
};
