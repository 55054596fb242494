import type { Audience } from '../callers/admit.ts';
import {
  assertOrderRead,
  completedIn,
  episodesIn,
  ordersOf,
  seasonsIn,
} from '../catalogue/episodes.ts';
import { threeLetterCountry, threeLetterLanguage } from '../catalogue/locales.ts';
import type { Episode, Rating, Work } from '../catalogue/record.ts';
import type { Found } from '../catalogue/search.ts';
import { type Order, orderNames } from '../catalogue/terms.shared.ts';
import { languagesOf, readerOf, type TextReader, unlessOnlyNumbered } from '../catalogue/texts.ts';
import type { MediaLinker } from '../media/addresses.ts';

export interface ShowRequest {
  edition: 1 | 2;
  audience: Audience;
  /** Best first. */
  languages: (string | undefined)[];
  link: MediaLinker;
}

const STATUSES = { upcoming: 'Upcoming', continuing: 'Continuing', ended: 'Ended' };
const COVER_TYPES = { poster: 'Poster', banner: 'Banner', background: 'Fanart', logo: 'Clearlogo' };

/** The real service sends the value as text. */
const ratingOf = (rating: Rating | undefined) =>
  rating && { count: rating.count, value: Math.min(rating.value, 10).toFixed(1) };

/** One of each type, since Sonarr saves all of a type to the same file. */
const imagesOf = (pictures: Partial<Record<keyof typeof COVER_TYPES, string>>, link: MediaLinker) =>
  Object.entries(COVER_TYPES).flatMap(([type, coverType]) => {
    const url = link(pictures[type as keyof typeof COVER_TYPES]);
    return url ? [{ coverType, url }] : [];
  });

/** Without its episodes, as a search lists it. */
export function presentShow({ servedId, slug, document: work }: Found, request: ShowRequest) {
  const { edition, audience, link } = request;
  const read = readerOf(work, request.languages);
  const { ids, ratings = {}, certifications = {} } = work;
  const title = read(work, 'title') ?? work.title;
  const [hours, minutes] = work.airTime?.split(':').map(Number) ?? [];
  return {
    tvdbId: servedId,
    seriesdbId: servedId,
    title,
    originalTitle: work.originalTitle,
    overview: read(work, 'overview'),
    slug,
    status: STATUSES[work.status ?? 'continuing'],
    firstAired: work.firstAired,
    lastAired: work.lastAired,
    tvRageId: ids.tvrage,
    tvMazeId: ids.tvmaze,
    tmdbId: ids.filmdb,
    filmdbId: ids.filmdb,
    imdbId: ids.titledb,
    malIds: ids.mal ?? [],
    aniListIds: ids.anilist ?? [],
    runtime: work.runtime,
    timeOfDay: work.airTime ? { hours, minutes } : undefined,
    network: work.network,
    originalLanguage: work.originalLanguage && threeLetterLanguage(work.originalLanguage),
    originalCountry: work.originalCountry && threeLetterCountry(work.originalCountry),
    genres: work.genres ?? [],
    contentRating: work.contentRating ?? certifications[audience.region] ?? certifications.US,
    rating: ratingOf(ratings.seriesdb ?? ratings.titledb ?? ratings.filmdb ?? ratings.tvmaze),
    alternativeTitles: (work.alternativeTitles ?? []).map((alias) => ({ title: alias })),
    actors: (work.cast ?? []).map(({ name, character, image }) => ({
      name,
      character,
      image: link(image),
    })),
    images: imagesOf(work, link),
    seasons: seasonsOf(work, 'official', request, read),
    ...(edition === 2 && {
      translations: translationsOf(work, title),
      seasonTypes: seasonTypesOf(work),
    }),
  };
}

/** An order that the series lacks gives the aired one: an empty list would delete every episode. */
export function presentWholeShow(found: Found, wanted: string | undefined, request: ShowRequest) {
  const { document, servedId } = found;
  assertOrderRead(document, wanted);
  const order = ordersOf(document).find((each) => each === wanted) ?? 'official';
  // Sonarr 4 has not asked for this order, and would delete whatever it leaves out.
  const isImposed = request.edition === 1 && order !== 'official';
  const work = isImposed ? completedIn(document, order) : document;
  const read = readerOf(work, request.languages);
  const counted = new Set<number | undefined>();
  const episodes = episodesIn(work, order).map((episode) => {
    // Of anime episodes with one absolute number, Sonarr would keep only one.
    const absolute = counted.has(episode.absolute) ? undefined : episode.absolute;
    counted.add(absolute);
    return episodeOf({ ...episode, absolute }, servedId, request, read);
  });
  return {
    ...presentShow(found, request),
    seasons: seasonsOf(work, order, request, read),
    episodes,
  };
}

function seasonsOf(work: Work, order: Order, { edition, link }: ShowRequest, read: TextReader) {
  return seasonsIn(work, order).map((season) => {
    const title = unlessOnlyNumbered(read(season, 'title'));
    return {
      seasonNumber: season.number,
      ...(edition === 1 ? { name: title } : { title, year: season.year }),
      images: imagesOf(season, link),
    };
  });
}

function episodeOf(
  episode: Episode,
  showId: number,
  { edition, link }: ShowRequest,
  read: TextReader,
) {
  const id = episode.ids.seriesdb;
  return {
    tvdbShowId: showId,
    tvdbId: id,
    seriesdbId: id,
    ...(edition === 2 && { metadataId: id, metadataShowId: showId }),
    seasonNumber: episode.season,
    episodeNumber: episode.number,
    absoluteEpisodeNumber: episode.absolute,
    airedAfterSeasonNumber: episode.airsAfterSeason,
    airedBeforeSeasonNumber: episode.airsBeforeSeason,
    airedBeforeEpisodeNumber: episode.airsBeforeEpisode,
    title: read(episode, 'title'),
    overview: read(episode, 'overview'),
    airDate: episode.airDate,
    airDateUtc: episode.airDateUtc,
    runtime: episode.runtime,
    finaleType: episode.finaleType,
    rating: ratingOf(episode.rating),
    image: link(episode.image),
  };
}

/** Sonarr takes the entry of the original language for the original title, comparing the codes as text. */
function translationsOf(work: Work, servedTitle: string) {
  const tags = [
    ...languagesOf(work),
    ...(work.originalLanguage && work.originalTitle ? [work.originalLanguage] : []),
  ];
  const original = work.originalLanguage && threeLetterLanguage(work.originalLanguage);
  const byCode = Map.groupBy(tags, threeLetterLanguage);
  // Of variants such as `pt` and `pt-BR`, the one that the series was made in, or else the plainest.
  const rankOf = (tag: string) => (tag === work.originalLanguage ? 0 : tag.length);
  return [...byCode].map(([language, variants]) => {
    const own = variants.includes(work.language) ? [work] : [];
    const texts = [
      ...variants.toSorted((a, b) => rankOf(a) - rankOf(b)).map((tag) => work.translations?.[tag]),
      ...own,
    ];
    const unnamed =
      language === original && !work.locked.includes('title') ? work.originalTitle : undefined;
    return {
      language,
      title: texts.find((each) => each?.title)?.title ?? unnamed ?? servedTitle,
      overview: texts.find((each) => each?.overview)?.overview,
    };
  });
}

function seasonTypesOf(work: Work) {
  return ordersOf(work).map((order) => {
    const episodes = episodesIn(work, order);
    return {
      name: orderNames[order],
      type: order,
      seasonNumbers: seasonsIn(work, order, episodes).map(({ number }) => number),
      episodeCount: episodes.filter(({ season }) => season > 0).length,
    };
  });
}
