import { z } from 'zod';
import type { Draft, EpisodeRecord } from '../../catalogue/record.ts';
import { fromTvdbLanguage } from '../languages.ts';
import {
  type Fields,
  having,
  keyedBy,
  maybeList,
  maybeObject,
  objects,
  textOf,
  wireId,
} from '../wire.ts';
import { zoneOf } from './zones.ts';

const ARTWORK_ORIGIN = 'https://artworks.thetvdb.com';
const ARTWORK_TYPES = { banner: 1, poster: 2, background: 3, logo: 23 };
const MAX_PICTURES_OF_A_TYPE = 10;

export const series = having({
  id: wireId,
  name: z.string(),
  status: maybeObject,
  originalNetwork: maybeObject,
  latestNetwork: maybeObject,
  aliases: objects,
  artworks: objects,
  characters: objects,
  contentRatings: objects,
  genres: objects,
  remoteIds: objects,
  seasonTypes: objects,
  seasons: maybeList(having({ type: maybeObject })),
  translations: having({ nameTranslations: objects, overviewTranslations: objects }).nullish(),
});
export type Series = z.output<typeof series>;

export const searchResult = having({
  tvdb_id: wireId,
  name: z.string(),
  translations: maybeObject,
  overviews: maybeObject,
  remote_ids: objects,
});

/** Some come as a path alone, and a missing one as a placeholder. */
function pictureOf(given: unknown): string | undefined {
  const address = textOf(given);
  if (!address || address.includes('/images/missing/')) return undefined;
  return address.startsWith('/') ? ARTWORK_ORIGIN + address : address;
}

function idsOf(seriesdb: number, remoteIds: Fields[]) {
  const idAt = (name: string) => remoteIds.find(({ sourceName }) => sourceName === name)?.id;
  return {
    seriesdb,
    titledb: idAt('IMDB'),
    filmdb: idAt('TheMovieDB.com'),
    tvmaze: idAt('TV Maze'),
  };
}

/** An unknown text is null or empty. */
export const firstText = (...values: unknown[]) => values.map(textOf).find(Boolean);

function textsOf({ translations }: Series) {
  const texts: Record<string, { title?: unknown; overview?: unknown } | undefined> = {};
  for (const { language, name, isAlias } of translations?.nameTranslations ?? []) {
    if (!isAlias) texts[fromTvdbLanguage(language)] ??= { title: name };
  }
  for (const { language, overview } of translations?.overviewTranslations ?? []) {
    (texts[fromTvdbLanguage(language)] ??= {}).overview ??= overview;
  }
  return texts;
}

function picturesOf({ artworks }: Series) {
  const isWritten = ({ language }: Fields) => Boolean(language) && language !== 'eng';
  const best = artworks.toSorted(
    (a, b) => Number(isWritten(a)) - Number(isWritten(b)) || Number(b.score) - Number(a.score),
  );
  return Object.entries(ARTWORK_TYPES).flatMap(([type, code]) =>
    best
      .filter((artwork) => artwork.type === code)
      .slice(0, MAX_PICTURES_OF_A_TYPE)
      .map(({ image }) => ({ type, url: pictureOf(image) })),
  );
}

export function seriesDraftOf(wire: Series): Draft {
  const { eng, ...translations } = textsOf(wire);
  const pictures = picturesOf(wire);
  const leadOf = (wanted: string) => pictures.find(({ type }) => type === wanted)?.url;
  return {
    ids: idsOf(wire.id, wire.remoteIds),
    title: firstText(eng?.title, wire.name),
    originalTitle: wire.name,
    overview: firstText(eng?.overview, wire.overview),
    translations: wire.translations ? translations : undefined,
    slug: wire.slug,
    originalLanguage: fromTvdbLanguage(wire.originalLanguage),
    originalCountry: wire.originalCountry,
    status: textOf(wire.status.name).toLowerCase(),
    firstAired: wire.firstAired,
    lastAired: wire.lastAired,
    runtime: wire.averageRuntime,
    airTime: wire.airsTime,
    timeZone: zoneOf(textOf(wire.originalCountry)),
    network: firstText(wire.latestNetwork.name, wire.originalNetwork.name),
    genres: wire.genres.map(({ name }) => name),
    alternativeTitles: wire.aliases
      .filter(({ language }) => language === 'eng')
      .map(({ name }) => name),
    certifications: keyedBy(wire.contentRatings, ({ country, name }) => [country, name]),
    cast: wire.characters
      .filter(({ peopleType }) => peopleType === 'Actor')
      .sort((a, b) => Number(a.sort) - Number(b.sort))
      .map((role) => ({
        name: role.personName,
        character: role.name,
        image: pictureOf(role.personImgURL) ?? pictureOf(role.image),
      })),
    pictures,
    poster: pictureOf(wire.image) ?? leadOf('poster'),
    background: leadOf('background'),
    banner: leadOf('banner'),
    logo: leadOf('logo'),
    seasons: wire.seasons
      .filter(({ type }) => type.type === 'official')
      .map(({ number, name, year, image }) => ({
        number,
        title: name,
        year,
        poster: pictureOf(image),
      })),
  };
}

export const resultDraftOf = (wire: z.output<typeof searchResult>): Draft => ({
  ids: idsOf(wire.tvdb_id, wire.remote_ids),
  title: firstText(wire.translations.eng, wire.name),
  originalTitle: wire.name,
  overview: firstText(wire.overviews.eng, wire.overview),
  slug: wire.slug,
  originalLanguage: fromTvdbLanguage(wire.primary_language),
  originalCountry: wire.country,
  status: textOf(wire.status).toLowerCase(),
  year: wire.year,
  firstAired: wire.first_air_time,
  network: wire.network,
  poster: pictureOf(wire.image_url),
});

export const placeOf = ({ seasonNumber, number }: Fields) => ({ season: seasonNumber, number });

/** Here 0 is "unknown", and not the specials. */
const unlessZero = (value: unknown) => (value === 0 ? undefined : value);

export const episodeDraftOf = (wire: Fields): Draft<EpisodeRecord> => ({
  ...placeOf(wire),
  ids: { seriesdb: wire.id },
  absolute: wire.absoluteNumber,
  title: wire.name,
  overview: wire.overview,
  airDate: wire.aired,
  runtime: wire.runtime,
  finaleType: wire.finaleType,
  image: pictureOf(wire.image),
  airsAfterSeason: unlessZero(wire.airsAfterSeason),
  airsBeforeSeason: unlessZero(wire.airsBeforeSeason),
  airsBeforeEpisode: unlessZero(wire.airsBeforeEpisode),
});
