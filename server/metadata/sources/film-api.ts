import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import type { Draft, Ids } from '../catalogue/record.ts';
import { FILM_HOST } from '../service.ts';
import { getJson, getPart } from './call.ts';
import { fromTmdbLanguage } from './languages.ts';
import { MISSING, type Source, sourceSettings } from './source.ts';
import {
  anyObject,
  type Fields,
  having,
  keyedBy,
  maybeList,
  maybeObject,
  objects,
  pictureFinder,
  thoseShaped,
  wireId,
} from './wire.ts';

const people = maybeList(having({ Images: objects }));

const film = having({
  TmdbId: wireId,
  Title: z.string(),
  Images: objects,
  AlternativeTitles: objects,
  Translations: objects,
  Certifications: objects,
  Recommendations: objects,
  Ratings: objects,
  MovieRatings: z.record(z.string(), anyObject.nullable()).nullish(),
  Collection: maybeObject,
  Credits: having({ Cast: people, Crew: people }).nullish(),
});
export const wireFilms = thoseShaped(film);

const collection = having({
  TmdbId: wireId,
  Name: z.string(),
  Images: objects,
  Parts: wireFilms.nullish(),
});

const pictureOf = pictureFinder('CoverType', 'Url');

const ratingOf = (rating?: Fields | null) => ({
  value: rating?.Value,
  count: rating?.Count,
});

const linkOf = (link: Fields) => ({
  filmdbId: link.TmdbId,
  title: link.Name ?? link.Title,
});

const peopleOf = (credits: z.output<typeof people> = []) =>
  credits
    .toSorted((a, b) => Number(a.Order ?? 0) - Number(b.Order ?? 0))
    .map((credit) => ({
      name: credit.Name,
      character: credit.Character,
      job: credit.Job,
      department: credit.Department,
      filmdbId: credit.TmdbId,
      creditId: credit.CreditId,
      image: pictureOf(credit.Images, 'headshot'),
    }));

export function filmDraftOf(wire: z.output<typeof film>): Draft {
  const rated = wire.MovieRatings ?? {};
  return {
    ids: { filmdb: wire.TmdbId, titledb: wire.ImdbId },
    title: wire.Title,
    originalTitle: wire.OriginalTitle,
    originalLanguage: fromTmdbLanguage(wire.OriginalLanguage),
    overview: wire.Overview,
    year: wire.Year,
    runtime: wire.Runtime,
    popularity: wire.Popularity,
    premiere: wire.Premier,
    inCinema: wire.InCinema,
    digitalRelease: wire.DigitalRelease,
    physicalRelease: wire.PhysicalRelease,
    studio: wire.Studio,
    homepage: wire.Homepage,
    trailerId: wire.YoutubeTrailerId,
    genres: wire.Genres,
    keywords: wire.Keywords,
    poster: pictureOf(wire.Images, 'poster'),
    background: pictureOf(wire.Images, 'fanart'),
    logo: pictureOf(wire.Images, 'clearlogo'),
    alternativeTitles: [...new Set(wire.AlternativeTitles.map(({ Title }) => Title))],
    translations: keyedBy(wire.Translations, (each) => [
      each.Language,
      { title: each.Title, overview: each.Overview },
    ]),
    certifications: keyedBy(wire.Certifications, (each) => [each.Country, each.Certification]),
    ratings: {
      filmdb: ratingOf(rated.Tmdb ?? wire.Ratings[0]),
      titledb: ratingOf(rated.Imdb),
      metacritic: ratingOf(rated.Metacritic),
      rottenTomatoes: ratingOf(rated.RottenTomatoes),
      trakt: ratingOf(rated.Trakt),
    },
    collection: linkOf(wire.Collection),
    recommendations: wire.Recommendations.map(linkOf),
    cast: peopleOf(wire.Credits?.Cast),
    crew: peopleOf(wire.Credits?.Crew),
  };
}

async function fetchFilm(ctx: Context, { filmdb, titledb }: Ids) {
  let id = filmdb;
  if (id === undefined) {
    if (!titledb) return undefined;
    const listed = await getJson(
      ctx,
      filmApi,
      { path: `/v1/movie/imdb/${titledb}` },
      z.array(film),
    );
    if (listed === MISSING || !listed[0]) return MISSING;
    id = listed[0].TmdbId;
  }
  const wire = await getJson(ctx, filmApi, { path: `/v1/movie/${id}` }, film);
  return wire === MISSING ? wire : filmDraftOf(wire);
}

async function fetchCollection(ctx: Context, { filmdb }: Ids) {
  if (!filmdb) return undefined;
  const wire = await getJson(ctx, filmApi, { path: `/v1/movie/collection/${filmdb}` }, collection);
  if (wire === MISSING) return wire;
  return {
    ids: { filmdb: wire.TmdbId },
    title: wire.Name,
    overview: wire.Overview,
    poster: pictureOf(wire.Images, 'poster'),
    background: pictureOf(wire.Images, 'fanart'),
    parts: wire.Parts?.map(filmDraftOf),
  };
}

/** The service that Radarr itself reads. */
export const filmApi: Source = {
  ...sourceSettings('filmApi', { url: `https://${FILM_HOST}`, variable: 'APP_FILM_SOURCE_URL' }),
  paceMs: 50,
  async fetch(ctx, kind, ids) {
    if (kind === 'series') return undefined;
    return kind === 'film' ? fetchFilm(ctx, ids) : fetchCollection(ctx, ids);
  },
  async search(ctx, kind, { text, year }) {
    if (kind !== 'film') return undefined;
    const query = { q: text.replaceAll(' ', '+'), year: year ?? '' };
    return (await getPart(ctx, filmApi, { path: '/v1/search', query }, wireFilms)).map(filmDraftOf);
  },
};
