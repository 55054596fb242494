import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { describeNeeding } from '../../support/needs.ts';
import {
  conforming,
  contractNeeds,
  failWith,
  makeFilm,
  makeShow,
  startRemote,
  startWithSources,
} from '../../support/sources.ts';

const PROVIDER = 'tv.plex.agents.custom.homeport';
const ITEMS = '/mediaserver/library/metadata';

async function startProvider(options) {
  const homeport = await startWithSources(options);
  const { anonymous, putShow, putFilm, workPath, remote } = homeport;
  const show = makeShow(7, {
    seasons: [38, 2],
    seasonTypes: [{ type: 'dvd' }],
    translations: [{ language: 'fra', title: 'Marées' }],
  });
  delete show.episodes[1].title;
  putShow(show);
  putShow(
    { ...show, episodes: [{ ...show.episodes[2], seasonNumber: 5, episodeNumber: 1 }] },
    'dvd',
  );
  putFilm(
    makeFilm(5, {
      ImdbId: 'tt0063350',
      Runtime: 96,
      DigitalRelease: '1970-02-03T00:00:00Z',
      Images: [{ CoverType: 'Poster', Url: `${remote.url}/poster.png` }],
      Certifications: [
        { Country: 'US', Certification: 'PG-13' },
        { Country: 'FR', Certification: '12' },
      ],
      MovieRatings: { Imdb: { Value: 7.8, Count: 9 }, Metacritic: { Value: 89 } },
      Credits: { Cast: [{ Name: 'Ada Reed' }], Crew: [{ Name: 'Noor Hale', Job: 'Screenplay' }] },
    }),
  );
  const paths = { series: await workPath('series', 7), film: await workPath('film', 5) };
  const container = async (answer) => (await conforming('plex-container', answer)).MediaContainer;
  const get = (path, headers = {}) => container(anonymous.with(headers).get(`${ITEMS}/${path}`));
  const match = async (body) =>
    (await container(anonymous.post(`${ITEMS}/matches`, body))).Metadata.map(
      ({ ratingKey }) => ratingKey,
    );
  return { ...homeport, paths, get, match };
}

describeNeeding(contractNeeds, 'the Plex provider', () => {
  test('describes itself, and a film for the country that asks', async () => {
    const { anonymous, get, url } = await startProvider();
    expect(
      (await conforming('plex-provider', anonymous.get('/mediaserver'))).MediaProvider.identifier,
    ).toBe(PROVIDER);
    const [film] = (await get('movie-filmdb-5')).Metadata;
    expect(film).toMatchObject({
      guid: `${PROVIDER}://movie/movie-filmdb-5`,
      duration: 96 * 60_000,
      contentRating: 'PG-13',
      originallyAvailableAt: '1970-02-03',
      Guid: [{ id: 'imdb://tt0063350' }, { id: 'tmdb://5' }],
      Rating: [{ image: 'imdb://image.rating', value: 7.8 }],
      Writer: [{ tag: 'Noor Hale' }],
    });
    expect(
      (await get('movie-titledb-tt0063350', { 'X-Plex-Country': 'FR' })).Metadata[0].contentRating,
    ).toBe('fr/12');
    expect((await get('movie-filmdb-5/images')).Image).toMatchObject([
      { type: 'coverPoster', url: film.thumb },
    ]);
    expect((await anonymous.get(film.thumb.slice(url.length))).headers['content-type']).toBe(
      'image/png',
    );
  });

  test('names what nobody named in the language, and keeps an order in its keys', async () => {
    const { get, anonymous } = await startProvider();
    const [episode] = (await get('episode-seriesdb-7-s1e2?X-Media-Language=fr-FR')).Metadata;
    expect(episode).toMatchObject({
      title: 'Épisode 2',
      parentTitle: 'Saison 1',
      grandparentTitle: 'Marées',
    });

    const childrenIn = async (order) =>
      (await get(`show-seriesdb-7?includeChildren=1&episodeOrder=${order}`)).Metadata[0].Children
        .Metadata;
    expect(await childrenIn('dvd')).toMatchObject([{ ratingKey: 'season-seriesdb-7-s5-dvd' }]);
    expect(await childrenIn('absolute')).toEqual([]);
    expect((await get('season-seriesdb-7-s5-dvd/children')).Metadata).toMatchObject([
      { ratingKey: 'episode-seriesdb-7-s5e1-dvd', title: 'Part 1.3' },
    ]);
    for (const key of [
      'season-seriesdb-7-s5',
      'episode-seriesdb-7-s1',
      'movie-seriesdb-7',
      'show-id-99',
      'nonsense',
    ]) {
      expect(await outcome(anonymous.get(`${ITEMS}/${key}`)), key).toBe('404 item_not_found');
    }
  });

  test.each([
    [0, 20],
    [1, 21],
  ])('pages that start at %i and %i give all 40 episodes once', async (...starts) => {
    const { get } = await startProvider();
    const pages = await Promise.all(
      starts.map((start) =>
        get('show-seriesdb-7/grandchildren', { 'X-Plex-Container-Start': start }),
      ),
    );
    expect(pages.map(({ offset, totalSize }) => [offset, totalSize])).toEqual([
      [0, 40],
      [20, 40],
    ]);
    expect(
      new Set(pages.flatMap(({ Metadata }) => Metadata.map(({ ratingKey }) => ratingKey))).size,
    ).toBe(40);
    expect(await get('show-seriesdb-7/children?X-Media-Container-Size=0')).toMatchObject({
      size: 0,
      totalSize: 2,
    });
  });

  test('matches by id, by title and year, by number and by date', async () => {
    const { match, remote, anonymous } = await startProvider();
    remote.answers.set('/v1/search', []);
    remote.answers.set('/v2/tvdb/search/', []);
    const cases = [
      [{ type: 1, guid: 'com.plexapp.agents.imdb://tt0063350?lang=en' }, 'movie-filmdb-5'],
      [{ type: 1, guid: 'com.plexapp.agents.themoviedb://5', title: 'Other' }, 'movie-filmdb-5'],
      [
        { type: 1, guid: 'plex://movie/abc', title: 'HARBOUR lights', year: 1969 },
        'movie-filmdb-5',
      ],
      [{ type: 1, title: 'Harbour Lights', year: 1990 }, undefined],
      [{ type: 2, title: 'Marees' }, 'show-seriesdb-7'],
      [{ type: 2, guid: `${PROVIDER}://show/show-seriesdb-7` }, 'show-seriesdb-7'],
      [{ type: 3, parentTitle: 'Tide Tables', index: 2 }, 'season-seriesdb-7-s2'],
      [{ type: 3, guid: 'tvdb://7', index: 9 }, undefined],
      [{ type: 4, guid: 'com.plexapp.agents.thetvdb://7/1/3?lang=en' }, 'episode-seriesdb-7-s1e3'],
      [{ type: 4, grandparentTitle: 'Tide Tables', date: '2021-01-02' }, 'episode-seriesdb-7-s2e2'],
      [
        { type: 4, guid: 'tvdb://7', grandparentTitle: 'Another Show', parentIndex: 1, index: 1 },
        undefined,
      ],
      [
        { type: 4, grandparentTitle: 'Tide Tables', parentIndex: 5, index: 1, episodeOrder: 'dvd' },
        'episode-seriesdb-7-s5e1-dvd',
      ],
    ];
    for (const [body, key] of cases) {
      expect.soft((await match(body))[0], JSON.stringify(body)).toBe(key);
    }
    const asText = anonymous
      .with({ 'content-type': 'text/plain' })
      .post(`${ITEMS}/matches`, Buffer.from('{}'));
    expect(await outcome(asText)).toBe('415 not_json');
  });

  test("a series' GUID is believed, whatever title Plex has for it", async () => {
    const { match } = await startProvider();
    const episode = { type: 4, grandparentTitle: 'Old Name', parentIndex: 1, index: 1 };
    for (const guid of [`${PROVIDER}://show/show-seriesdb-7`, 'tvdb://7']) {
      expect(await match({ ...episode, grandparentGuid: guid })).toEqual([
        'episode-seriesdb-7-s1e1',
      ]);
      expect(await match({ type: 3, parentTitle: 'Old Name', parentGuid: guid, index: 2 })).toEqual(
        ['season-seriesdb-7-s2'],
      );
    }
  });

  test('of namesakes, the one with the id is matched, held or not', async () => {
    const { match, remote, putShow, workPath } = await startProvider();
    remote.answers.set('/v2/tvdb/search/', [makeShow(7), makeShow(8)]);
    const show = { type: 2, title: 'Tide Tables' };
    expect(await match({ ...show, guid: 'tvdb://8' })).toEqual(['show-seriesdb-8']);
    expect(await match({ ...show, guid: 'tvdb://9' })).toEqual(['show-seriesdb-7']);

    putShow(makeShow(8));
    await workPath('series', 8);
    const episode = { type: 4, grandparentTitle: 'Tide Tables', parentIndex: 1, index: 1 };
    expect(await match({ ...episode, guid: 'tvdb://80000' })).toEqual(['episode-seriesdb-8-s1e1']);
  });

  test('an episode whose source is down is an error, not "no match"', async () => {
    const { remote, anonymous } = await startProvider();
    remote.answers.set('/v2/tvdb/search/', [makeShow(3, { title: 'Shoals' })]);
    remote.answers.set('/v1/tvdb/shows/en/3', failWith(500));
    const episode = { type: 4, grandparentTitle: 'Shoals', parentIndex: 1, index: 1 };
    expect(await outcome(anonymous.post(`${ITEMS}/matches`, episode))).toBe('502 sources_down');
  });

  test("a work is still found by its source's title under a lock, with no source", async () => {
    const { match, remote, admin, anonymous, paths } = await startProvider();
    await ok(admin.put(`${paths.series}/locks`, { field: 'title', value: 'High Water' }));
    remote.stop();
    expect(await match({ type: 2, title: 'Tide Tables' })).toEqual(['show-seriesdb-7']);
    expect(await ok(anonymous.get('/v1/tvdb/search/en/?term=tide'))).toMatchObject([
      { title: 'High Water' },
    ]);
  });

  test('a match by title keeps nothing, and one by id fetches only for a caller allowed adult works', async () => {
    const { match, remote, admin, putFilm, putShow } = await startProvider();
    const heldCount = async () => (await ok(admin.get('/api/v1/admin/works'))).total;
    remote.answers.set('/v1/search', [
      makeFilm(8, { Title: 'Reef II', Year: 2005 }),
      makeFilm(9, { Title: 'Reef', Year: 2001 }),
    ]);
    remote.answers.set('/v2/tvdb/search/', [makeShow(3, { title: 'Shoals', episodes: undefined })]);
    putShow(makeShow(3, { title: 'Shoals' }));
    expect(await match({ type: 1, title: 'Reef', year: 2001 })).toEqual(['movie-filmdb-9']);
    expect(await match({ type: 1, title: 'Reef', manual: 1 })).toEqual([
      'movie-filmdb-9',
      'movie-filmdb-8',
    ]);
    expect(await match({ type: 4, grandparentTitle: 'Shoals', parentIndex: 2, index: 1 })).toEqual([
      'episode-seriesdb-3-s2e1',
    ]);
    putFilm(makeFilm(6));
    expect([await match({ type: 1, guid: 'tmdb://6' }), await heldCount()]).toEqual([[], 2]);

    await ok(admin.patch('/api/v1/admin/clients/addresses/1', { allowsAdult: true }));
    expect([await match({ type: 1, guid: 'tmdb://6' }), await heldCount()]).toEqual([
      ['movie-filmdb-6'],
      3,
    ]);
  });
});

test('each access mode admits whom it should', async () => {
  const { admin, anonymous, clock, configure } = await startWithSources();
  const made = await ok(
    admin.post('/api/v1/admin/clients/keys', { name: 'Plex', expiresInDays: 1 }),
  );
  const outcomes = async () =>
    (
      await Promise.all(
        ['', `/${made.key}`, '/wrong'].map((key) => outcome(anonymous.get(`/mediaserver${key}`))),
      )
    ).join();
  expect(await outcomes()).toBe('200,403 mediaserver_key_unused,403 mediaserver_key_unused');
  await configure({ 'api.mediaserverAuth': 'open' });
  expect(await outcomes()).toBe('200,200,200');
  await configure({ 'api.mediaserverAuth': 'apikey' });
  expect(await outcomes()).toBe('401 key_required,200,401 key_refused');
  expect(await outcome(anonymous.with({ 'x-api-key': made.key }).get('/mediaserver'))).toBe('200');
  expect(await outcome(anonymous.bearer(made.key).get('/api/me'))).toMatch(/^401/);
  clock.advance(DAY_MS);
  expect(await outcomes()).toBe('401 key_required,401 key_refused,401 key_refused');
  await configure({ 'api.mediaserver': false });
  expect(await outcome(anonymous.get('/mediaserver'))).toBe('503 surface_disabled');
});

test("Plex is given the provider's new address, or the admin is told why not", async () => {
  const { admin } = await startWithSources();
  const plex = await startRemote();
  const move = () =>
    admin.post('/api/v1/admin/clients/plex-address', {
      plexUrl: plex.url,
      token: 'secret',
      address: 'http://nas:8420/mediaserver',
    });
  expect((await move()).body.message).toMatch(/1\.43/);
  plex.answers.set('/media/providers/metadata', failWith(401));
  expect((await move()).body.message).toBe('Plex refused the token.');

  const MetadataAgentProvider = [
    { id: 1, identifier: 'tv.plex.agents.movie' },
    { id: 4, identifier: PROVIDER },
  ];
  plex.answers.set('/media/providers/metadata', {
    MediaContainer: { size: 2, MetadataAgentProvider },
  });
  let seen;
  plex.answers.set(
    '/media/providers/metadata/4',
    ({ method, headers }) => (seen = [method, headers['x-plex-token']]),
  );
  await ok(move());
  expect([...seen, plex.calls.at(-1)]).toEqual([
    'PUT',
    'secret',
    '/media/providers/metadata/4?uri=http://nas:8420/mediaserver',
  ]);
});
