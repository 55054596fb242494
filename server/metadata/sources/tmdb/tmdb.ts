import { z } from 'zod';
import type { Context } from '../../../platform/context.ts';
import { baseAddress } from '../../../platform/http/schemas.ts';
import { defineSetting } from '../../../platform/settings/setting.ts';
import { baseOf } from '../../catalogue/locales.ts';
import type { Draft, Ids } from '../../catalogue/record.ts';
import type { Kind } from '../../catalogue/terms.shared.ts';
import { defaultLanguage } from '../../service.ts';
import { type Call, getJson, getPart } from '../call.ts';
import { keySetting, requireCredentials } from '../keys.ts';
import {
  MISSING,
  otherLanguageOf,
  type SearchTerm,
  type Source,
  sourceSettings,
} from '../source.ts';
import { anyObject, having, textOf, thoseShaped, wireId } from '../wire.ts';
import {
  collection,
  collectionDraftOf,
  episodeDraftOf,
  film,
  filmDraftOf,
  listedSeries,
  type PictureOf,
  season,
  seasonDraftOf,
  series,
  seriesDraftOf,
  translatedTextsOf,
} from './drafts.ts';

const SHARED_PARTS = 'credits,translations,alternative_titles,images,recommendations';
/** Each costs a request of its own. */
const MAX_SERIES_RESULTS = 10;

const pictureUrl = defineSetting({
  key: 'sources.tmdb.pictureUrl',
  schema: baseAddress.min(1),
  fallback: 'https://image.tmdb.org/t/p/original',
  form: { input: 'text', label: "Address of TMDB's pictures" },
});

const picturesOf =
  (ctx: Context): PictureOf =>
  (path) =>
    textOf(path).startsWith('/') ? ctx.settings.get(pictureUrl) + textOf(path) : undefined;

/** The short key goes in the query, and the long token in a header. */
function signed(ctx: Context, path: string, given: Call['query'] = {}): Call {
  const { key } = requireCredentials(ctx, tmdb);
  const query = { language: 'en-US', ...given };
  return /^[\da-f]{32}$/i.test(key)
    ? { path, query: { ...query, api_key: key } }
    : { path, query, headers: { authorization: `Bearer ${key}` } };
}

function getWork<Shape>(ctx: Context, path: string, parts: string, shape: z.ZodType<Shape>) {
  const languages = new Set(['en', baseOf(ctx.settings.get(defaultLanguage)), 'null']);
  const query = { append_to_response: parts, include_image_language: [...languages].join(',') };
  return getJson(ctx, tmdb, signed(ctx, path, query), shape);
}

async function fetchFilm(ctx: Context, id: number) {
  const parts = `${SHARED_PARTS},release_dates,keywords,videos`;
  const wire = await getWork(ctx, `/movie/${id}`, parts, film);
  return wire === MISSING ? wire : filmDraftOf(wire, picturesOf(ctx));
}

async function fetchCollection(ctx: Context, id: number) {
  const wire = await getWork(ctx, `/collection/${id}`, 'translations,images', collection);
  return wire === MISSING ? wire : collectionDraftOf(wire, picturesOf(ctx));
}

async function fetchSeason(ctx: Context, path: string) {
  const other = otherLanguageOf(ctx);
  const wire = await getPart(ctx, tmdb, signed(ctx, path), season);
  const translated = other
    ? await getPart(ctx, tmdb, signed(ctx, path, { language: other }), season)
    : undefined;
  const inOther = (texts?: Record<string, unknown>) =>
    other && texts ? { [other]: translatedTextsOf(texts) } : undefined;
  const byId = new Map(translated?.episodes.map((episode) => [episode.id, episode]));
  return {
    translations: inOther(translated),
    episodes: wire.episodes.map((episode) => ({
      ...episodeDraftOf(episode, picturesOf(ctx)),
      translations: inOther(byId.get(episode.id)),
    })),
  };
}

async function fetchSeries(ctx: Context, id: number) {
  const parts = `${SHARED_PARTS},external_ids,content_ratings`;
  const wire = await getWork(ctx, `/tv/${id}`, parts, series);
  if (wire === MISSING) return wire;
  const seasons = [];
  for (const listed of wire.seasons) {
    const content = await fetchSeason(ctx, `/tv/${id}/season/${listed.season_number}`);
    seasons.push({ ...seasonDraftOf(listed, picturesOf(ctx)), ...content });
  }
  const episodes = seasons.flatMap((each) => each.episodes);
  return { ...seriesDraftOf(wire, picturesOf(ctx)), seasons, episodes };
}

const matches = z.array(having({ id: wireId }));
const found = having({ movie_results: matches, tv_results: matches });

async function idBehind(ctx: Context, kind: Kind, { filmdb, seriesdb, titledb }: Ids) {
  if (filmdb !== undefined || kind === 'collection') return filmdb;
  const ways = Object.entries({ tvdb_id: seriesdb, imdb_id: titledb }).filter(([, id]) => id);
  for (const [external_source, id] of ways) {
    const answer = await getPart(ctx, tmdb, signed(ctx, `/find/${id}`, { external_source }), found);
    const [match] = kind === 'film' ? answer.movie_results : answer.tv_results;
    if (match) return match.id;
  }
  return ways.length > 0 ? MISSING : undefined;
}

async function searchIn<Item extends z.ZodType>(
  ctx: Context,
  path: string,
  query: Call['query'],
  item: Item,
) {
  const call = signed(ctx, path, { ...query, include_adult: 'true' });
  return (await getPart(ctx, tmdb, call, having({ results: thoseShaped(item) }))).results;
}

/** A result has no TVDB id. Without one, a series that TVDB knows would be offered under another. */
async function searchSeries(ctx: Context, { text }: SearchTerm) {
  const results = await searchIn(ctx, '/search/tv', { query: text }, listedSeries);
  const drafts: Draft[] = [];
  for (const result of results.slice(0, MAX_SERIES_RESULTS)) {
    const ids = await getJson(ctx, tmdb, signed(ctx, `/tv/${result.id}/external_ids`), anyObject);
    if (ids !== MISSING) {
      drafts.push(seriesDraftOf({ ...result, external_ids: ids }, picturesOf(ctx)));
    }
  }
  return drafts;
}

const fetchers = { film: fetchFilm, collection: fetchCollection, series: fetchSeries };

export const tmdb: Source = {
  ...sourceSettings('tmdb', { url: 'https://api.themoviedb.org/3', variable: 'APP_TMDB_URL' }),
  key: keySetting('tmdb'),
  pictureUrl,
  paceMs: 30,
  async fetch(ctx, kind, ids) {
    const id = await idBehind(ctx, kind, ids);
    return typeof id === 'number' ? fetchers[kind](ctx, id) : id;
  },
  async search(ctx, kind, term) {
    if (kind !== 'film') return kind === 'series' ? searchSeries(ctx, term) : undefined;
    const films = await searchIn(ctx, '/search/movie', { query: term.text, year: term.year }, film);
    return films.map((wire) => filmDraftOf(wire, picturesOf(ctx)));
  },
  async probe(ctx) {
    await getPart(ctx, tmdb, signed(ctx, '/configuration'), having({ images: anyObject }));
    return true;
  },
};
