import { z } from 'zod';
import type { Draft, EpisodeRecord } from '../../catalogue/record.ts';
import { fromTmdbLanguage } from '../languages.ts';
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

/** Turns a picture's path into its address. */
export type PictureOf = (path: unknown) => string | undefined;

const MAX_PICTURES_OF_A_TYPE = 10;
/** A series is read whole for each request, so its episodes must stay small. */
const MAX_GUESTS = 10;

/** What `append_to_response` nests under a name. */
const appended = <Shape extends z.ZodRawShape>(shape: Shape) => having(shape).nullish();
const results = appended({ results: objects });

const work = having({
  id: wireId,
  genres: objects,
  origin_country: maybeList(z.unknown()),
  production_companies: objects,
  credits: appended({ cast: objects, crew: objects }),
  translations: appended({ translations: maybeList(having({ data: maybeObject })) }),
  images: appended({ posters: objects, backdrops: objects, logos: objects }),
  recommendations: results,
});

export const film = work.extend({
  title: z.string(),
  belongs_to_collection: maybeObject,
  alternative_titles: appended({ titles: objects }),
  release_dates: appended({ results: maybeList(having({ release_dates: objects })) }),
  keywords: appended({ keywords: objects }),
  videos: results,
});

export const collection = work.extend({ name: z.string(), parts: z.array(film) });

export const listedSeries = work.extend({
  name: z.string(),
  networks: objects,
  episode_run_time: maybeList(z.unknown()),
  external_ids: maybeObject,
  alternative_titles: results,
  content_ratings: results,
});

export const series = listedSeries.extend({ seasons: z.array(having({ season_number: z.int() })) });

const episode = having({ id: wireId, crew: objects, guest_stars: objects });
export const season = having({ episodes: z.array(episode) });

const personOf = (credit: Fields, pictureOf: PictureOf) => ({
  name: credit.name,
  character: credit.character,
  job: credit.job,
  department: credit.department,
  filmdbId: credit.id,
  creditId: credit.credit_id,
  image: pictureOf(credit.profile_path),
});

/** A long crew is cut off, so these come first. */
const isAuthor = ({ department }: Fields) => department === 'Directing' || department === 'Writing';

/** Some logos are SVG files, which Homeport does not serve. */
const isBitmap = ({ file_path }: Fields) => !textOf(file_path).endsWith('.svg');

const linkOf = ({ id, title, name }: Fields) => ({ filmdbId: id, title: title ?? name });
const ratingOf = (wire: Fields) => ({ value: wire.vote_average, count: wire.vote_count });
const titleOf = ({ title, name }: Fields) => textOf(title ?? name) || undefined;

function commonOf(wire: z.output<typeof work>, pictureOf: PictureOf): Draft {
  const originalTitle = wire.original_title ?? wire.original_name;
  const { posters = [], backdrops = [], logos = [] } = wire.images ?? {};
  const pictures = Object.entries({ poster: posters, background: backdrops, logo: logos });
  return {
    title: titleOf(wire),
    originalTitle,
    overview: wire.overview,
    tagline: wire.tagline,
    originalLanguage: fromTmdbLanguage(wire.original_language),
    originalCountry: wire.origin_country[0],
    homepage: wire.homepage,
    isAdult: wire.adult,
    genres: wire.genres.map(({ name }) => name),
    studio: wire.production_companies[0]?.name,
    ratings: { filmdb: ratingOf(wire) },
    poster: pictureOf(wire.poster_path),
    background: pictureOf(wire.backdrop_path),
    logo: pictureOf(logos.find(isBitmap)?.file_path),
    pictures: pictures.flatMap(([type, images]) =>
      images
        .filter(isBitmap)
        .slice(0, MAX_PICTURES_OF_A_TYPE)
        .map(({ file_path }) => ({ type, url: pictureOf(file_path) })),
    ),
    cast: wire.credits?.cast.map((credit) => personOf(credit, pictureOf)),
    crew: wire.credits?.crew
      .toSorted((a, b) => Number(isAuthor(b)) - Number(isAuthor(a)))
      .map((credit) => personOf(credit, pictureOf)),
    recommendations: wire.recommendations?.results.map(linkOf),
    translations:
      wire.translations &&
      keyedBy(wire.translations.translations, ({ iso_639_1: base, iso_3166_1: region, data }) => [
        `${textOf(base)}-${textOf(region)}`,
        {
          // The title in the work's own language is left empty.
          title: titleOf(data) ?? (base === wire.original_language ? originalTitle : undefined),
          overview: data.overview,
        },
      ]),
  };
}

const RELEASE = { premiere: 1, limited: 2, cinema: 3, digital: 4, disc: 5 };

function releaseDaysOf(releases: Fields[]) {
  const first = (wanted: number) =>
    releases
      .flatMap(({ type, release_date }) => (type === wanted && textOf(release_date)) || [])
      .sort()[0];
  return {
    premiere: first(RELEASE.premiere),
    cinema: first(RELEASE.cinema) ?? first(RELEASE.limited),
    digital: first(RELEASE.digital),
    physical: first(RELEASE.disc),
  };
}

function certificationOf(releases: Fields[]) {
  const rated = releases.filter(({ certification }) => textOf(certification).trim());
  return (rated.find(({ type }) => type === RELEASE.cinema) ?? rated[0])?.certification;
}

export function filmDraftOf(wire: z.output<typeof film>, pictureOf: PictureOf): Draft {
  const countries = wire.release_dates?.results ?? [];
  const anywhere = releaseDaysOf(countries.flatMap(({ release_dates }) => release_dates));
  const perCountry = (pick: (releases: Fields[]) => unknown) =>
    keyedBy(countries, (each) => [each.iso_3166_1, pick(each.release_dates)]);
  return {
    ...commonOf(wire, pictureOf),
    ids: { filmdb: wire.id, titledb: wire.imdb_id },
    year: textOf(wire.release_date).slice(0, 4),
    runtime: wire.runtime,
    popularity: wire.popularity,
    premiere: anywhere.premiere,
    inCinema: countries.length > 0 ? anywhere.cinema : wire.release_date,
    digitalRelease: anywhere.digital,
    physicalRelease: anywhere.physical,
    releases: perCountry(releaseDaysOf),
    certifications: perCountry(certificationOf),
    alternativeTitles: [...new Set(wire.alternative_titles?.titles.map(titleOf))],
    keywords: wire.keywords?.keywords.map(({ name }) => name),
    trailerId: wire.videos?.results.find(
      ({ site, type }) => site === 'YouTube' && type === 'Trailer',
    )?.key,
    collection: linkOf(wire.belongs_to_collection),
  };
}

export function collectionDraftOf(wire: z.output<typeof collection>, pictureOf: PictureOf): Draft {
  return {
    ...commonOf(wire, pictureOf),
    ids: { filmdb: wire.id },
    parts: wire.parts.map((part) => filmDraftOf(part, pictureOf)),
  };
}

const STATUSES: Record<string, string | undefined> = {
  'Returning Series': 'continuing',
  Ended: 'ended',
  Canceled: 'ended',
  Planned: 'upcoming',
  Pilot: 'upcoming',
  'In Production': 'upcoming',
};

export function seriesDraftOf(wire: z.output<typeof listedSeries>, pictureOf: PictureOf): Draft {
  const { tvdb_id, imdb_id, tvrage_id } = wire.external_ids;
  // Sonarr matches releases by these, and a title from a third country may be another series'.
  const homes = [...wire.origin_country, 'US'];
  const aliases = wire.alternative_titles?.results.filter((each) =>
    homes.includes(each.iso_3166_1),
  );
  return {
    ...commonOf(wire, pictureOf),
    ids: { filmdb: wire.id, seriesdb: tvdb_id, titledb: imdb_id, tvrage: tvrage_id },
    status: STATUSES[textOf(wire.status)],
    firstAired: wire.first_air_date,
    lastAired: wire.last_air_date,
    runtime: wire.episode_run_time[0],
    network: wire.networks[0]?.name,
    alternativeTitles: [...new Set(aliases?.map(titleOf))],
    certifications: keyedBy(wire.content_ratings?.results ?? [], (each) => [
      each.iso_3166_1,
      each.rating,
    ]),
  };
}

export const seasonDraftOf = (wire: Fields, pictureOf: PictureOf) => ({
  number: wire.season_number,
  title: wire.name,
  overview: wire.overview,
  year: textOf(wire.air_date).slice(0, 4),
  poster: pictureOf(wire.poster_path),
});

const FINALES: Record<string, string | undefined> = { finale: 'season', mid_season: 'midseason' };

const episodePersonOf = ({ name, character, job, profile_path }: Fields, pictureOf: PictureOf) => ({
  name,
  character,
  job,
  image: pictureOf(profile_path),
});

export const episodeDraftOf = (
  wire: z.output<typeof episode>,
  pictureOf: PictureOf,
): Draft<EpisodeRecord> => ({
  ids: { filmdb: wire.id },
  season: wire.season_number,
  number: wire.episode_number,
  title: wire.name,
  overview: wire.overview,
  airDate: wire.air_date,
  runtime: wire.runtime,
  finaleType: FINALES[textOf(wire.episode_type)],
  image: pictureOf(wire.still_path),
  rating: ratingOf(wire),
  ratings: { filmdb: ratingOf(wire) },
  cast: wire.guest_stars.slice(0, MAX_GUESTS).map((guest) => episodePersonOf(guest, pictureOf)),
  crew: wire.crew.filter(isAuthor).map((author) => episodePersonOf(author, pictureOf)),
});

/** An episode that nobody has translated is named by its number, as "Folge 3" or "第3話". */
export function translatedTextsOf({ name, overview, episode_number }: Fields) {
  const [, number] = /^\p{L}* ?(\d+)\.? ?\p{L}*$/u.exec(textOf(name)) ?? [];
  return { title: number && Number(number) === episode_number ? undefined : name, overview };
}
