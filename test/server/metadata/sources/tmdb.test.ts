import { expect, test } from 'vitest';
import { DAY_MS } from '../../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../../support/client.ts';
import {
  queryOf,
  recording,
  recordingNeeds,
  startWithSource,
  TMDB_KEY,
} from '../../../support/keyed-sources.ts';
import { describeNeeding } from '../../../support/needs.ts';
import { conforming, failWith, makeFilm, makeShow } from '../../../support/sources.ts';

const SYNTHETIC = 1_000_001_396;
const SHOW = `/v1/tvdb/shows/en/${SYNTHETIC}`;

const recorded = (name) => recording(`tmdb/${name}`);

/** The recorded series with two seasons: the recorded one, and one written here. */
function putSeries({ answers }, external_ids = {}) {
  const series = recorded('tv-1396');
  answers.set('/tv/1396', { ...series, seasons: series.seasons.slice(1, 3), external_ids });
  answers.set('/tv/1396/season/1', recorded('tv-1396-season-1'));
  answers.set('/tv/1396/season/2', (req) => {
    const names = queryOf(req).language === 'de' ? ['Vorsicht', 'Folge 2'] : ['Careful', 'Grilled'];
    const episodeOf = (name, at) => ({
      id: 70 + at,
      season_number: 2,
      episode_number: at + 1,
      name,
    });
    return { episodes: names.map(episodeOf) };
  });
}

async function start() {
  const homeport = await startWithSource('tmdb', { key: TMDB_KEY });
  const { answers } = homeport.source;
  answers.set('/movie/47964', (req) => {
    const parts = ['credits', 'release_dates', 'translations', 'alternative_titles', 'images']
      .filter((part) => queryOf(req).append_to_response.split(',').includes(part))
      .map((part) => [part, recorded(`movie-47964-${part.replace('_', '-')}`)]);
    return { ...recorded('movie-47964'), ...Object.fromEntries(parts) };
  });
  return homeport;
}

describeNeeding(recordingNeeds, 'TMDB', () => {
  test('reads its own code for Cantonese', async () => {
    const { anonymous, source } = await start();
    source.answers.set('/movie/5', { id: 5, title: 'Harbour Lights', original_language: 'cn' });
    expect((await ok(anonymous.get('/v1/movie/5'))).OriginalLanguage).toBe('zh');
  });

  test('gives a film with its credits, translations, certifications and release days', async () => {
    const { anonymous, configure } = await start();
    await configure({ 'sources.filmApi.enabled': false });
    const film = await conforming('radarr-movie', anonymous.get('/v1/movie/47964'));
    expect(film).toMatchObject({
      Title: 'A Good Day to Die Hard',
      ImdbId: 'tt1606378',
      Year: 2013,
      Runtime: 98,
      Collection: { TmdbId: 1570 },
    });
    expect(film.InCinema).toMatch(/^2013-02-0/);
    expect(film.PhysicalRelease > film.InCinema).toBe(true);
    expect(film.Certifications).toContainEqual({ Country: 'AU', Certification: 'M' });
    expect(film.AlternativeTitles[0].Title).toBe('Die Hard 5');
    expect(film.Translations.find(({ Language }) => Language === 'de-DE').Title).toMatch(/^Stirb/);
    expect(film.Credits.Cast[0]).toMatchObject({ Name: 'Bruce Willis', Character: 'John McClane' });
    expect(film.Credits.Crew[0]).toMatchObject({ Name: 'John Moore', Job: 'Director' });
    expect(film.Images.map(({ CoverType }) => CoverType)).toEqual([
      'Poster',
      'Fanart',
      'Clearlogo',
    ]);
  });

  test('only fills what the film API leaves out', async () => {
    const { anonymous, putFilm } = await start();
    putFilm(makeFilm(47964));
    expect(await conforming('radarr-movie', anonymous.get('/v1/movie/47964'))).toMatchObject({
      Title: 'Harbour Lights',
      Year: 1968,
      Runtime: 98,
    });
  });

  test('finds by IMDb id and by words, gives a collection, and says what does not exist', async () => {
    const { anonymous, source, configure } = await start();
    await configure({ 'sources.filmApi.enabled': false });
    const found = recorded('find-imdb-tt0088247');
    source.answers.set('/find/tt0088247', found);
    source.answers.set('/movie/218', { ...found.movie_results[0], imdb_id: 'tt0088247' });
    source.answers.set('/search/movie', recorded('search-movie-007-1962'));
    source.answers.set('/collection/264', recorded('collection-264'));
    source.answers.set('/movie/5', failWith(404, JSON.stringify(recorded('error-404'))));

    const list = (path) => conforming('radarr-movie#list', anonymous.get(path));
    expect(await list('/v1/movie/imdb/tt0088247')).toMatchObject([{ TmdbId: 218 }]);
    expect(await list('/v1/search?q=007&year=1962')).toMatchObject([{ Title: 'Dr. No' }]);
    expect(source.calls.at(-1)).toMatch(/query=007&year=1962/);
    const { Parts } = await conforming(
      'radarr-movie#collection',
      anonymous.get('/v1/movie/collection/264'),
    );
    expect(Parts.map(({ TmdbId }) => TmdbId)).toEqual([105, 165, 196]);
    expect((await anonymous.get('/v1/movie/5')).status).toBe(404);
  });

  test('marks an adult film', async () => {
    const { source, admin, workPath } = await start();
    source.answers.set('/movie/6', { id: 6, title: 'After Hours', adult: true });
    expect((await ok(admin.get(await workPath('film', 6)))).isAdult).toBe(true);
  });

  test("numbers a series that only it knows, under a synthetic id, in the owner's language too", async () => {
    const { anonymous, source, configure } = await start();
    await configure({ 'filmdb.language': 'de' });
    putSeries(source);
    const found = await conforming(
      'sonarr-show#search',
      anonymous.get('/v1/tvdb/search/en?term=tmdb:1396'),
    );
    expect(found).toMatchObject([{ tvdbId: SYNTHETIC, title: 'Breaking Bad', status: 'Ended' }]);

    const titlesIn = async (language) => {
      const path = `/v2/tvdb/shows/${language}/${SYNTHETIC}/official`;
      return (await conforming('sonarr-show#showV2', anonymous.get(path))).episodes.map(
        ({ title }) => title,
      );
    };
    expect(await titlesIn('eng')).toHaveLength(9);
    expect((await titlesIn('eng')).slice(7)).toEqual(['Careful', 'Grilled']);
    expect((await titlesIn('deu')).slice(7)).toEqual(['Vorsicht', 'Grilled']);
  });

  test.each([500, 404])('a season that answers %i fails the whole series', async (status) => {
    const { anonymous, admin, source, workPath, health } = await start();
    const fail = () => source.answers.set('/tv/1396/season/2', failWith(status, '{}'));
    putSeries(source);
    fail();
    expect(await outcome(anonymous.get(SHOW))).toBe('502 sources_down');

    putSeries(source);
    const path = await workPath('series', SYNTHETIC);
    fail();
    expect((await ok(admin.post(`${path}/refresh`))).failure).toContain(`status ${status}`);
    expect((await ok(anonymous.get(SHOW))).episodes).toHaveLength(9);
    expect((await health()).problem).toContain(`status ${status}`);
  });

  test('a synthetic id is never a 404 for want of the key, nor renumbered by a new TVDB id', async () => {
    const { anonymous, admin, source, putShow } = await start();
    await ok(admin.delete('/api/v1/admin/sources/tmdb/key'));
    expect(await outcome(anonymous.get(SHOW))).toBe('502 sources_down');

    await ok(admin.put('/api/v1/admin/sources/tmdb/key', { key: TMDB_KEY }));
    putSeries(source, { tvdb_id: 81189 });
    putShow(makeShow(81189));
    expect((await ok(anonymous.get(SHOW))).episodes).toHaveLength(9);
  });

  test('a series that would come back under another id is not forgotten', async () => {
    const { anonymous, admin, source, configure, runJobs } = await start();
    await configure({ 'metadata.forgetAfterDays': 1 });
    putSeries(source, { tvdb_id: 81189 });
    await ok(anonymous.get(SHOW));
    for (let day = 0; day < 2; day += 1) await runJobs(DAY_MS);
    const work = await ok(admin.get('/api/v1/admin/works/1'));
    expect(work).toMatchObject({ servedId: SYNTHETIC, failure: null });
  });

  test('a series that it links to TVDB is offered and numbered under that id', async () => {
    const { anonymous, source, putShow } = await start();
    putSeries(source, { tvdb_id: 81189 });
    putShow(makeShow(81189));
    source.answers.set('/search/tv', { results: recorded('find-tvdb-81189').tv_results });
    source.answers.set('/tv/1396/external_ids', { tvdb_id: 81189 });
    for (const term of ['breaking', 'tmdb:1396']) {
      const found = await ok(anonymous.get(`/v1/tvdb/search/en?term=${term}`));
      expect(found).toMatchObject([{ tvdbId: 81189 }]);
    }
    expect((await ok(anonymous.get('/v1/tvdb/shows/en/81189'))).episodes).toHaveLength(5);
  });

  test("gives Plex an episode's guests and authors, and its rating under TMDB's name alone", async () => {
    const { anonymous, source, putShow } = await start();
    putSeries(source, { tvdb_id: 81189 });
    source.answers.set('/find/81189', recorded('find-tvdb-81189'));
    const [pilot] = recorded('tv-1396-season-1').episodes;
    source.answers.set('/tv/1396/season/1', { episodes: [{ ...pilot, vote_average: 8.3 }] });
    const episodes = ['Pilot', 'Unknown to TMDB'].map((title, at) => ({
      tvdbId: at + 1,
      seasonNumber: 1,
      episodeNumber: at + 1,
      title,
      rating: { value: '6.1', count: 9 },
    }));
    putShow(makeShow(81189, { seasons: [2], episodes }));

    const path = '/mediaserver/library/metadata/season-seriesdb-81189-s1/children';
    const { MediaContainer } = await conforming('plex-container', anonymous.get(path));
    const [first, second] = MediaContainer.Metadata;
    expect(first).toMatchObject({
      Rating: [{ image: 'themoviedb://image.rating', value: 8.3 }],
      Director: [{ tag: 'Vince Gilligan' }],
      Writer: [{ tag: 'Vince Gilligan' }],
    });
    expect(first.Role).toHaveLength(10);
    expect(first.Role[0]).toMatchObject({ tag: 'Steven Michael Quezada', role: 'Steven Gomez' });
    expect(second).toMatchObject({ Rating: [], Role: [] });
  });

  test('finds a series by its TVDB id, fills it, and may not number it', async () => {
    const { anonymous, admin, source, putShow, workPath } = await start();
    putSeries(source, { tvdb_id: 81189 });
    source.answers.set('/find/81189', recorded('find-tvdb-81189'));
    const pilot = { tvdbId: 1, seasonNumber: 1, episodeNumber: 1, title: 'Pilot' };
    putShow(makeShow(81189, { seasons: [1], episodes: [pilot] }));
    expect(await conforming('sonarr-show', anonymous.get('/v1/tvdb/shows/en/81189'))).toMatchObject(
      {
        tmdbId: 1396,
        network: 'AMC',
        seasons: [{ seasonNumber: 1 }],
        episodes: [{ airDate: '2008-01-20', runtime: 59 }],
      },
    );
    const change = admin.patch(await workPath('series', 81189), { numbering: 'tmdb' });
    expect(await outcome(change)).toBe('409 cannot_number');
  });
});
