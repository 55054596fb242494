import type { Episode, Ids, Work } from '../catalogue/record.ts';
import type { MediaLinker } from '../media/addresses.ts';
import { type ItemType, PROVIDER } from './rating-keys.ts';

const MAX_SIMILAR = 20;
const countryNames = new Intl.DisplayNames('en', { type: 'region' });

/** `PG-13` for the United States, and `fr/12` for anywhere else. */
export function contentRatingIn({ contentRating, certifications = {} }: Work, region: string) {
  const local = region === 'US' ? undefined : certifications[region];
  return contentRating ?? (local ? `${region.toLowerCase()}/${local}` : certifications.US);
}

/** In cinemas, else online, else on disc. A day that an admin locked holds in every country. */
export function releaseDayIn(work: Work, region: string): string | undefined {
  const fields = ['inCinema', 'digitalRelease', 'physicalRelease'] as const;
  const locked = fields.filter((field) => work.locked.includes(field)).map((field) => work[field]);
  const { cinema, digital, physical } = work.releases?.[region] ?? {};
  const anywhere = fields.map((field) => work[field]);
  return [work.firstAired, ...locked, cinema, digital, physical, ...anywhere, work.premiere].find(
    Boolean,
  );
}

export const guidsOf = ({ titledb, filmdb, seriesdb }: Ids) =>
  Object.entries({ imdb: titledb, tmdb: filmdb, tvdb: seriesdb }).flatMap(([scheme, id]) =>
    id ? [{ id: `${scheme}://${id}` }] : [],
  );

export const ratingsOf = ({ ratings = {} }: Work | Episode) =>
  Object.entries({ imdb: ratings.titledb, themoviedb: ratings.filmdb }).flatMap(
    ([scheme, rating]) =>
      rating
        ? [
            {
              image: `${scheme}://image.rating`,
              type: 'audience',
              value: Math.min(rating.value, 10),
            },
          ]
        : [],
  );

export function tagsOf(work: Work) {
  const tags = (...names: (string | undefined)[]) => names.flatMap((tag) => (tag ? [{ tag }] : []));
  return {
    Genre: tags(...(work.genres ?? [])),
    Country: tags(work.originalCountry && countryNames.of(work.originalCountry)),
    Studio: tags(work.studio),
    Network: work.network ? tags(work.network) : undefined,
  };
}

export const similarTo = ({ recommendations = [] }: Work, type: ItemType) =>
  recommendations.slice(0, MAX_SIMILAR).map(({ filmdbId, title }) => ({
    guid: `${PROVIDER}://${type}/${type}-filmdb-${filmdbId}`,
    tag: title,
  }));

export function peopleOf({ cast = [], crew = [] }: Work | Episode, link: MediaLinker) {
  const doing = (jobs: RegExp) =>
    crew
      .filter(({ job = '' }) => jobs.test(job))
      .map(({ name, job, image }) => ({ tag: name, role: job, thumb: link(image) }));
  return {
    Role: cast.map(({ name, character, image }, at) => ({
      tag: name,
      role: character,
      thumb: link(image),
      order: at + 1,
    })),
    Director: doing(/^director$/i),
    Producer: doing(/^(?:executive )?producer$/i),
    Writer: doing(/^(?:writer|screenplay|teleplay|story|novel|creator)$/i),
  };
}
