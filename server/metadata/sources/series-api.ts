import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { threeLetterLanguage } from '../catalogue/locales.ts';
import type { Draft, EpisodeRecord, Ids } from '../catalogue/record.ts';
import { type Order, otherOrders } from '../catalogue/terms.shared.ts';
import { SERIES_HOST } from '../service.ts';
import { type Call, getJson, getPart } from './call.ts';
import { fromTvdbLanguage } from './languages.ts';
import { MISSING, otherLanguageOf, type Source, SourceFailure, sourceSettings } from './source.ts';
import {
  having,
  keyedBy,
  maybeList,
  maybeObject,
  objects,
  pictureFinder,
  textOf,
  thoseShaped,
  wireId,
} from './wire.ts';

const found = having({
  tvdbId: wireId,
  title: z.string(),
  timeOfDay: maybeObject,
  actors: objects,
  images: objects,
  alternativeTitles: objects,
  translations: objects,
  seasonTypes: objects,
  seasons: maybeList(having({ images: objects })),
});
const whole = found.extend({ episodes: z.array(having({})) });

type Show = z.output<typeof found>;
type WireEpisode = Record<string, unknown>;

const pictureOf = pictureFinder('coverType', 'url');

const idOf = (episode: WireEpisode) => episode.tvdbId ?? episode.metadataId ?? episode.seriesdbId;

function draftOf(show: Show): Draft {
  const { hours, minutes = 0 } = show.timeOfDay;
  const original = show.translations.find(({ language }) => language === show.originalLanguage);
  return {
    ids: {
      seriesdb: show.tvdbId,
      filmdb: show.tmdbId,
      titledb: show.imdbId,
      tvmaze: show.tvMazeId,
      tvrage: show.tvRageId,
      mal: show.malIds,
      anilist: show.aniListIds,
    },
    title: show.title,
    originalTitle: original?.title ?? show.originalTitle,
    overview: show.overview,
    slug: show.slug,
    language: show.language,
    originalLanguage: fromTvdbLanguage(show.originalLanguage),
    originalCountry: show.originalCountry,
    status: textOf(show.status).toLowerCase(),
    firstAired: show.firstAired,
    lastAired: show.lastAired,
    runtime: show.runtime,
    airTime: `${Number(hours)}:${String(Number(minutes)).padStart(2, '0')}`,
    network: show.network,
    genres: show.genres,
    certifications: { US: show.contentRating },
    ratings: { seriesdb: show.rating },
    cast: show.actors,
    alternativeTitles: show.alternativeTitles.map(({ title }) => title),
    translations:
      show.translations.length > 0
        ? keyedBy(show.translations, (each) => [fromTvdbLanguage(each.language), each])
        : undefined,
    poster: pictureOf(show.images, 'poster'),
    background: pictureOf(show.images, 'fanart'),
    banner: pictureOf(show.images, 'banner'),
    logo: pictureOf(show.images, 'clearlogo'),
    seasons: show.seasons.map((season) => ({
      number: season.seasonNumber,
      title: season.title ?? season.name,
      year: season.year,
      poster: pictureOf(season.images, 'poster'),
    })),
  };
}

const placeOf = ({ seasonNumber, episodeNumber }: WireEpisode) => ({
  season: seasonNumber,
  number: episodeNumber,
});

function episodeOf(episode: WireEpisode, places?: object): Draft<EpisodeRecord> {
  return {
    ...placeOf(episode),
    ids: { seriesdb: idOf(episode) },
    places,
    absolute: episode.absoluteEpisodeNumber,
    title: episode.title,
    overview: episode.overview,
    airDate: episode.airDate,
    airDateUtc: episode.airDateUtc,
    runtime: episode.runtime,
    finaleType: episode.finaleType,
    image: episode.image,
    rating: episode.rating,
    airsAfterSeason: episode.airedAfterSeasonNumber,
    airsBeforeSeason: episode.airedBeforeSeasonNumber,
    airsBeforeEpisode: episode.airedBeforeEpisodeNumber,
  };
}

/** For `catch`: gives nothing in place of a source's failure. */
function unlessFailed(error: unknown): undefined {
  if (!(error instanceof SourceFailure)) throw error;
}

/** By episode. If they do not come, the stored ones stay. */
async function fetchTranslations(ctx: Context, show: Show) {
  const code = threeLetterLanguage(otherLanguageOf(ctx) ?? '');
  if (!code || !show.translations.some(({ language }) => language === code)) return undefined;
  const call = { path: `/v2/tvdb/shows/${code}/${show.tvdbId}/official` };
  const other = await getPart(ctx, seriesApi, call, whole).catch(unlessFailed);
  return new Map(other?.episodes.filter(idOf).map((each) => [idOf(each), { [code]: each }]));
}

async function fetchShow(ctx: Context, id: number) {
  const inOrder = (order: Order) => ({ path: `/v2/tvdb/shows/eng/${id}/${order}` });
  // Any trouble with edition 2, a 404 too, is a question for edition 1.
  const show =
    (await getPart(ctx, seriesApi, inOrder('official'), whole).catch(unlessFailed)) ??
    (await getJson(ctx, seriesApi, { path: `/v1/tvdb/shows/en/${id}` }, whole));
  if (show === MISSING) return MISSING;

  const places = new Map<unknown, object>();
  const unreadOrders: Order[] = [];
  const offered = show.seasonTypes.map(({ type }) => type);
  for (const order of otherOrders.filter((each) => offered.includes(each))) {
    // An order that does not come is left out whole, and so keeps its stored places.
    const other = await getJson(ctx, seriesApi, inOrder(order), whole).catch(unlessFailed);
    if (!other) unreadOrders.push(order);
    if (!other || other === MISSING) continue;
    for (const episode of other.episodes.filter(idOf)) {
      places.set(idOf(episode), { ...places.get(idOf(episode)), [order]: placeOf(episode) });
    }
  }
  const translations = await fetchTranslations(ctx, show);
  return {
    ...draftOf(show),
    // Edition 1 says nothing of orders.
    unreadOrders: show.seasonTypes.length > 0 ? unreadOrders : undefined,
    episodes: show.episodes.map((each) => ({
      ...episodeOf(each, places.get(idOf(each))),
      translations: translations?.get(idOf(each)),
    })),
  };
}

async function searchShows(ctx: Context, term: string): Promise<Show[]> {
  const ask = (call: Call) => getPart(ctx, seriesApi, call, thoseShaped(found));
  const inEdition2 = { path: '/v2/tvdb/search/', query: { language: 'eng', term } };
  const inEdition1 = { path: '/v1/tvdb/search/en/', query: { term } };
  return (await ask(inEdition2).catch(unlessFailed)) ?? ask(inEdition1);
}

/** Its search resolves other databases' ids. A result that does not hold the id is a text match. */
async function tvdbIdBehind(ctx: Context, { titledb, filmdb, mal = [], anilist = [] }: Ids) {
  const ways = [
    { prefix: 'imdb', id: titledb, field: 'imdbId' },
    { prefix: 'tmdb', id: filmdb, field: 'tmdbId' },
    { prefix: 'mal', id: mal[0], field: 'malIds' },
    { prefix: 'anilist', id: anilist[0], field: 'aniListIds' },
  ];
  const way = ways.find(({ id }) => id !== undefined);
  if (!way) return undefined;
  const shows = await searchShows(ctx, `${way.prefix}:${way.id}`);
  return shows.find((show) => [show[way.field]].flat().includes(way.id))?.tvdbId ?? MISSING;
}

/** The service that Sonarr itself reads, also known as Skyhook. */
export const seriesApi: Source = {
  ...sourceSettings('seriesApi', {
    url: `https://${SERIES_HOST}`,
    variable: 'APP_SERIES_SOURCE_URL',
  }),
  paceMs: 50,
  async fetch(ctx, kind, ids) {
    if (kind !== 'series') return undefined;
    const id = ids.seriesdb ?? (await tvdbIdBehind(ctx, ids));
    return typeof id === 'number' ? fetchShow(ctx, id) : id;
  },
  search: async (ctx, kind, { text }) =>
    kind === 'series' ? (await searchShows(ctx, text)).map(draftOf) : undefined,
};
