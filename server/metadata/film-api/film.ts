import { hash } from 'node:crypto';
import { baseOf } from '../catalogue/locales.ts';
import type { Rating, Work } from '../catalogue/record.ts';
import type { Found } from '../catalogue/search.ts';
import { languagesOf, readerOf } from '../catalogue/texts.ts';
import type { Audience } from '../callers/admit.ts';
import type { MediaLinker } from '../media/addresses.ts';

const MAX_RECOMMENDATIONS = 20;

type Person = NonNullable<Work['cast']>[number];

const midnightOf = (day: string | undefined) => day && `${day}T00:00:00Z`;

const ratingOf = (rating: Rating | undefined) =>
  rating && { Count: rating.count, Value: rating.value, Type: 'User' };

export const imagesOf = ({ poster, background, logo }: Work, link: MediaLinker) =>
  Object.entries({ Poster: poster, Fanart: background, Clearlogo: logo }).flatMap(
    ([CoverType, source]) => (source ? [{ CoverType, Url: link(source) }] : []),
  );

/** Every list is there, even empty, and so is a TMDB rating: Radarr throws without them. */
export function presentFilm(
  { servedId, document: work }: Found,
  audience: Audience,
  link: MediaLinker,
) {
  const read = readerOf(work, [audience.language]);
  const { ratings = {}, collection } = work;
  const tmdb = ratingOf(ratings.filmdb ?? { count: 0, value: 0 });
  return {
    TmdbId: servedId,
    ImdbId: work.ids.titledb,
    Title: read(work, 'title'),
    OriginalTitle: work.originalTitle,
    TitleSlug: String(servedId),
    Overview: read(work, 'overview'),
    OriginalLanguage: baseOf(work.originalLanguage ?? work.language),
    Year: work.year,
    Premier: midnightOf(work.premiere),
    InCinema: midnightOf(work.inCinema),
    DigitalRelease: midnightOf(work.digitalRelease),
    PhysicalRelease: midnightOf(work.physicalRelease),
    Runtime: work.runtime,
    Popularity: work.popularity,
    Studio: work.studio,
    Homepage: work.homepage,
    YoutubeTrailerId: work.trailerId,
    Genres: work.genres ?? [],
    Keywords: work.keywords ?? [],
    Images: imagesOf(work, link),
    AlternativeTitles: (work.alternativeTitles ?? []).map((Title) => ({ Title, Type: 'Tmdb' })),
    Translations: translationsOf(work),
    Certifications: certificationsOf(work, audience),
    MovieRatings: {
      Tmdb: tmdb,
      Imdb: ratingOf(ratings.titledb),
      Metacritic: ratingOf(ratings.metacritic),
      RottenTomatoes: ratingOf(ratings.rottenTomatoes),
      Trakt: ratingOf(ratings.trakt),
    },
    Ratings: [{ ...tmdb, Origin: 'Tmdb' }],
    Collection: collection && { TmdbId: collection.filmdbId, Name: collection.title },
    Recommendations: (work.recommendations ?? [])
      .slice(0, MAX_RECOMMENDATIONS)
      .map(({ filmdbId, title }) => ({ TmdbId: filmdbId, Name: title })),
  };
}

export function presentWholeFilm(found: Found, audience: Audience, link: MediaLinker) {
  const { cast = [], crew = [] } = found.document;
  const taken = new Set<string>();
  const creditOf = (person: Person, Order: number) => {
    // Radarr needs each to be unique across all films.
    const derived = hash(
      'sha256',
      JSON.stringify([found.servedId, person.name, person.character, person.job]),
    );
    const isOwn =
      person.creditId &&
      !found.document.locked.some((field) => field === 'cast' || field === 'crew');
    const CreditId = (isOwn && person.creditId) || derived.slice(0, 24);
    if (taken.has(CreditId)) return [];
    taken.add(CreditId);
    return {
      Name: person.name,
      Character: person.character,
      Job: person.job,
      Department: person.department,
      Order,
      TmdbId: person.filmdbId,
      CreditId,
      Images: person.image ? [{ CoverType: 'Headshot', Url: link(person.image) }] : [],
    };
  };
  const Credits = { Cast: cast.flatMap(creditOf), Crew: crew.flatMap(creditOf) };
  return { ...presentFilm(found, audience, link), Credits };
}

/** Radarr takes the first of each language, so a lock for `fr` comes before the source's `fr-CA`. */
function translationsOf(work: Work) {
  return languagesOf(work)
    .toSorted((a, b) => a.length - b.length)
    .map((tag) => {
      const read = readerOf(work, [tag]);
      const { region } = new Intl.Locale(tag).maximize();
      const Language = region ? `${baseOf(tag)}-${region}` : tag;
      return { Title: read(work, 'title'), Overview: read(work, 'overview'), Language };
    })
    .filter(
      ({ Language }, index, all) => all.findIndex((other) => other.Language === Language) === index,
    );
}

function certificationsOf({ certifications = {}, contentRating }: Work, { region }: Audience) {
  const countries = new Set([
    ...Object.keys(certifications),
    ...(contentRating ? [region, 'US'] : []),
  ]);
  return [...countries].map((Country) => ({
    Country,
    Certification: contentRating ?? certifications[Country],
  }));
}
