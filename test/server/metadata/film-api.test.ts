import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { describeNeeding } from '../../support/needs.ts';
import { conforming, contractNeeds, makeFilm, startWithSources } from '../../support/sources.ts';

async function startWithFilm(fields) {
  const homeport = await startWithSources();
  homeport.putFilm(makeFilm(5, fields));
  const get = (path, part) =>
    conforming(part ? `radarr-movie#${part}` : 'radarr-movie', homeport.anonymous.get(path));
  const lock = async (id, body) =>
    ok(homeport.admin.put(`${await homeport.workPath('film', id)}/locks`, body));
  return { ...homeport, get, lock };
}

const idsOf = (films) => films.map(({ TmdbId }) => TmdbId);

describeNeeding(contractNeeds, 'the film API', () => {
  test('gives a bare film all that Radarr throws without', async () => {
    const { get, anonymous } = await startWithFilm({
      OriginalLanguage: '',
      Collection: null,
      Premier: '0001-01-01T00:00:00Z',
    });
    const film = await get('/v1/movie/5');
    expect(film).toMatchObject({
      OriginalLanguage: 'en',
      MovieRatings: { Tmdb: { Value: 0 } },
      Credits: { Cast: [], Crew: [] },
    });
    expect(film.Premier).toBeUndefined();
    expect(await outcome(anonymous.get('/v1/movie/6'))).toBe('404 film_not_found');
  });

  test("calls a film in TMDB's Cantonese Chinese, as Radarr does", async () => {
    const { get } = await startWithFilm({ OriginalLanguage: 'cn' });
    expect((await get('/v1/movie/5')).OriginalLanguage).toBe('zh');
  });

  test('passes on a full film, with its locks in every translation', async () => {
    const twice = { Name: 'Ada Reed', Job: 'Novel', Department: 'Writing' };
    const { get, lock } = await startWithFilm({
      InCinema: '1968-10-01T00:00:00Z',
      Translations: [
        { Language: 'fr-CA', Title: 'Feux' },
        { Language: 'fr-FR', Title: 'Lumières' },
        { Title: 'Lost' },
      ],
      Certifications: [
        { Country: 'us', Certification: 'R' },
        { Country: 'FR', Certification: '' },
      ],
      Recommendations: Array.from({ length: 30 }, (_, at) => ({ TmdbId: at + 1, Name: 'More' })),
      Credits: {
        Cast: [
          { Name: 'Second', Order: 1, CreditId: 'b' },
          { Name: 'First', Order: 0, CreditId: 'a' },
        ],
        Crew: [twice, twice],
      },
    });
    await lock(5, { field: 'title', value: 'Le Phare', language: 'fr' });
    const film = await get('/v1/movie/5');
    expect(film).toMatchObject({
      Title: 'Harbour Lights',
      InCinema: '1968-10-01T00:00:00Z',
      Certifications: [{ Country: 'US', Certification: 'R' }],
      Credits: { Cast: [{ CreditId: 'a' }, { CreditId: 'b' }], Crew: [{ Job: 'Novel' }] },
    });
    expect(film.Recommendations).toHaveLength(20);
    expect(film.Translations.map(({ Language, Title }) => `${Language} ${Title}`)).toEqual([
      'en-US Harbour Lights',
      'fr-FR Le Phare',
      'fr-CA Le Phare',
    ]);
  });

  test('finds a film by its IMDb id, or gives an empty list', async () => {
    const { get, remote } = await startWithFilm({ ImdbId: 'tt0063350' });
    remote.answers.set('/v1/movie/imdb/tt0063350', [makeFilm(5)]);
    remote.answers.set('/v1/movie/imdb/tt0000001', []);
    expect(idsOf(await get('/v1/movie/imdb/tt0063350', 'list'))).toEqual([5]);
    expect(await get('/v1/movie/titledb/tt0000001', 'list')).toEqual([]);
    remote.stop();
    expect(idsOf(await get('/v1/movie/titledb/tt0063350', 'list'))).toEqual([5]);
  });

  test('bulk, search and the lists show the held version, and fail rather than be empty', async () => {
    const { get, lock, remote, anonymous } = await startWithFilm();
    await lock(5, { field: 'title', value: 'Corrected' });
    for (const path of ['/v1/search?q=harbour+lights&year=', '/v1/list/tmdb/trending']) {
      remote.answers.set(path, [makeFilm(6), makeFilm(5), { Title: 'No id' }]);
    }
    remote.answers.set('/v1/movie/bulk', [makeFilm(6)]);
    remote.answers.set('/v1/list/stevenlu', [{ TmdbId: 8 }]);
    const titles = (films) => films.map(({ Title }) => Title);
    const both = ['Harbour Lights', 'Corrected'];
    expect(
      titles(await conforming('radarr-movie#bulk', anonymous.post('/v1/movie/bulk', [6, 5, 4]))),
    ).toEqual(both);
    expect(titles(await get('/v1/search?q=harbour%2Blights&year=', 'list'))).toEqual(
      both.toReversed(),
    );
    expect(titles(await get('/v1/list/tmdb/trending', 'list'))).toEqual(both);
    expect(await ok(anonymous.get('/v1/list/stevenlu'))).toEqual([{ TmdbId: 8 }]);

    remote.stop();
    expect(idsOf(await ok(anonymous.post('/v1/movie/bulk', [4, 5])))).toEqual([5]);
    expect(await outcome(anonymous.post('/v1/movie/bulk', [4]))).toMatch(/^502/);
    expect(await outcome(anonymous.get('/v1/list/stevenlu'))).toMatch(/^502/);
  });

  test("the changed list holds ours and the source's, and never fails", async () => {
    const { get, lock, remote, clock } = await startWithFilm();
    await get('/v1/movie/5');
    clock.advance(DAY_MS);
    const changed = () => get('/v1/movie/changed?since=2031-05-07T03:00:00', 'changed');
    remote.answers.set('/v1/movie/changed?since=2031-05-07T03:00:00', [9]);
    expect(await changed()).toEqual([9]);
    await lock(5, { field: 'year', value: '1969' });
    expect(await changed()).toEqual([5, 9]);
    remote.stop();
    expect(await changed()).toEqual([5]);
  });

  test('a collection that a held film names is served, with or without its source', async () => {
    const { get, remote, anonymous } = await startWithFilm({
      Collection: { TmdbId: 2, Name: 'Harbour' },
    });
    await get('/v1/movie/5');
    expect(await get('/v1/movie/collection/2', 'collection')).toMatchObject({
      Name: 'Harbour',
      Parts: [{ TmdbId: 5 }],
    });
    remote.answers.set('/v1/movie/collection/2', {
      TmdbId: 2,
      Name: 'The Harbour Films',
      Parts: [makeFilm(4), makeFilm(5)],
    });
    expect(idsOf((await get('/v1/movie/collection/2', 'collection')).Parts)).toEqual([4, 5]);
    expect(await outcome(anonymous.get('/v1/movie/collection/3'))).toBe('404 collection_not_found');
  });
});
