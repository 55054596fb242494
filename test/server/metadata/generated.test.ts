import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeNeeding } from '../../support/needs.ts';
import { conforming, contractNeeds, startWithSources } from '../../support/sources.ts';

/** How sources spell "unknown", and values of the wrong kind. */
const junk = fc.constantFrom(null, '', ' ', 0, -1, 2 ** 31, 1.5, 'N/A', '0000-00-00', true);
const maybe = (...good) => fc.oneof({ weight: 2, arbitrary: fc.constantFrom(...good) }, junk);
const some = (fields, requiredKeys = []) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true });
const few = (item) => fc.array(item, { maxLength: 4 });

const text = maybe('Tide', 'Season 2', '潮 <b>&"', '\u0000x', '(2019)');
const language = maybe(
  'eng',
  'fr-FR',
  'pt',
  'zhtw',
  'yue',
  'xx',
  'cn',
  'EN_us',
  'sr-Latn-RS',
  'und',
);
const day = maybe('2020-02-29', '2021-02-29', '1999-12-31T00:00:00Z', '9999-12-31');
const number = maybe(1, 45, '7');
const url = maybe(
  'https://pictures.example/a b.jpg',
  'HTTP://pictures.example/x.png',
  '/relative.jpg',
);

const episode = some(
  {
    tvdbId: number,
    seasonNumber: fc.nat(3),
    episodeNumber: fc.nat(3),
    absoluteEpisodeNumber: number,
    title: text,
    airDate: day,
    airDateUtc: day,
    runtime: number,
    image: url,
  },
  ['seasonNumber', 'episodeNumber'],
);
const show = some(
  {
    episodes: few(episode),
    slug: text,
    status: maybe('Ended', 'Canceled'),
    language,
    originalLanguage: language,
    originalCountry: maybe('usa', 'zzz'),
    firstAired: day,
    tmdbId: number,
    imdbId: maybe('tt0000001'),
    malIds: fc.oneof(few(number), junk),
    timeOfDay: some({ hours: maybe(0, 23, 24), minutes: number }),
    rating: some({ count: number, value: maybe('8.6', 86) }),
    genres: few(text),
    actors: few(some({ name: text, image: url })),
    images: few(some({ coverType: maybe('Poster', 'Fanart'), url })),
    seasons: few(some({ seasonNumber: number, name: text })),
    translations: few(some({ language, title: text, overview: text })),
  },
  ['episodes'],
);
const credit = some({
  Name: text,
  CreditId: maybe('a'),
  Job: maybe('Director'),
  TmdbId: number,
  Order: number,
});
const film = some({
  OriginalLanguage: language,
  Year: maybe(1968),
  InCinema: day,
  Runtime: number,
  Translations: few(some({ Language: language, Title: text })),
  Certifications: few(some({ Country: maybe('US', 'gb', 'XWW'), Certification: text })),
  AlternativeTitles: few(some({ Title: text })),
  Images: few(some({ CoverType: maybe('Poster'), Url: url })),
  MovieRatings: some({ Tmdb: some({ Value: maybe(6.6, 66), Count: number }) }),
  Collection: some({ TmdbId: number, Name: text }),
  Recommendations: few(some({ TmdbId: number, Name: text })),
  Credits: some({ Cast: few(credit), Crew: few(credit) }),
});

describeNeeding(contractNeeds, 'generated works with missing fields and odd languages', () => {
  test('pass every contract, and lose no episode', async () => {
    const { anonymous, putShow, putFilm } = await startWithSources();
    const get = (contract, path) => conforming(contract, anonymous.get(path));
    const placesIn = (episodes) =>
      [...new Set(episodes.map((each) => `${each.seasonNumber}x${each.episodeNumber}`))].sort();
    let id = 100;

    async function check(someShow, someFilm, asked) {
      id += 1;
      putShow({ ...someShow, tvdbId: id, title: 'Tide' });
      putFilm({ ...someFilm, TmdbId: id, Title: 'Harbour' });
      const code = encodeURIComponent(String(asked).trim() || 'en');
      const { episodes, seasons } = await get('sonarr-show', `/v1/tvdb/shows/en/${id}`);
      expect(placesIn(episodes)).toEqual(placesIn(someShow.episodes));
      expect(seasons.map(({ seasonNumber }) => seasonNumber)).toEqual(
        expect.arrayContaining(episodes.map(({ seasonNumber }) => seasonNumber)),
      );
      await get('sonarr-show#showV2', `/v2/tvdb/shows/${code}/${id}/dvd`);
      await get('radarr-movie', `/v1/movie/${id}`);
      for (const item of [
        `movie-filmdb-${id}?`,
        `show-seriesdb-${id}?includeChildren=1&`,
        `show-seriesdb-${id}/grandchildren?`,
      ]) {
        await get('plex-container', `/mediaserver/library/metadata/${item}X-Plex-Language=${code}`);
      }
    }
    await fc.assert(fc.asyncProperty(show, film, language, check), {
      seed: 1,
      numRuns: 80,
      endOnFailure: true,
    });
  });
});
