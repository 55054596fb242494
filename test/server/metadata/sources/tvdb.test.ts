import { iso31661Alpha2ToAlpha3 } from 'iso-3166/1-a2-to-1-a3.js';
import { expect, test } from 'vitest';
import { instantOf } from '../../../../server/metadata/catalogue/air-times.ts';
import { zoneOf } from '../../../../server/metadata/sources/tvdb/zones.ts';
import { DAY_MS } from '../../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../../support/client.ts';
import { actAsTvdb, startWithSource, TVDB_KEY } from '../../../support/keyed-sources.ts';
import { describeNeeding } from '../../../support/needs.ts';
import { conforming, contractNeeds, failWith, makeShow } from '../../../support/sources.ts';

const SHOW = '/v1/tvdb/shows/en/7';

const SERIES = {
  id: 7,
  name: '潮見表',
  originalLanguage: 'jpn',
  originalCountry: 'jpn',
  airsTime: '23:30',
  status: { name: 'Continuing' },
  image: '/banners/posters/7.jpg',
  remoteIds: [{ id: 'tt0000007', type: 2, sourceName: 'IMDB' }],
  contentRatings: [{ name: 'TV-14', country: 'usa' }],
  characters: [
    { name: 'The pilot', personName: 'Aiko Mori', peopleType: 'Actor', sort: 1 },
    { name: null, personName: 'Ken Sato', peopleType: 'Writer', sort: 0 },
  ],
};

/** 500 fill a page, so the second season is on the second. */
const makeEpisodes = (count) =>
  Array.from({ length: count }, (_, at) => ({
    id: 70_000 + at,
    seasonNumber: at < 500 ? 1 : 2,
    number: (at % 500) + 1,
    absoluteNumber: 0,
    airsAfterSeason: 0,
    name: `第${at + 1}話`,
    aired: '2020-01-01',
  }));

async function start(count = 3) {
  const homeport = await startWithSource('tvdb', { key: TVDB_KEY, pin: 'ABCD' });
  await homeport.configure({ 'sources.seriesApi.enabled': false });
  const tvdb = actAsTvdb(homeport.source);
  tvdb.putSeries(SERIES);
  tvdb.putEpisodes(7, 'official', makeEpisodes(count));
  return { ...homeport, tvdb };
}

describeNeeding(contractNeeds, 'TVDB', () => {
  test("gives all five orders, in English, the series' language and the owner's", async () => {
    const { tvdb, anonymous, configure } = await start();
    await configure({ 'filmdb.language': 'fr' });
    const others = ['dvd', 'absolute', 'alternate', 'regional'];
    const nameTranslations = [
      { language: 'eng', name: 'An alias', isAlias: true },
      { language: 'eng', name: 'Tide Tables' },
      { language: 'fra', name: 'Les Marées' },
    ];
    tvdb.putSeries({
      ...SERIES,
      seasonTypes: ['official', ...others].map((type) => ({ type })),
      translations: { nameTranslations, overviewTranslations: null },
    });
    for (const [index, order] of others.entries()) {
      tvdb.putEpisodes(7, order, [{ id: 70_002, seasonNumber: 1, number: index + 5 }]);
    }
    tvdb.putEpisodes(7, 'official/eng', [
      { id: 70_000, name: 'Ebb' },
      { id: 70_001, name: null },
    ]);
    tvdb.putEpisodes(7, 'official/fra', [{ id: 70_000, name: 'Reflux' }]);

    const served = (language, order = 'official') =>
      conforming('sonarr-show#showV2', anonymous.get(`/v2/tvdb/shows/${language}/7/${order}`));
    const show = await served('eng');
    expect(show).toMatchObject({
      title: 'Tide Tables',
      imdbId: 'tt0000007',
      contentRating: 'TV-14',
      actors: [{ name: 'Aiko Mori', character: 'The pilot' }],
      episodes: [{ title: 'Ebb', airDateUtc: '2020-01-01T14:30:00Z' }, { title: '第2話' }, {}],
    });
    expect(show.episodes[0]).not.toHaveProperty('absoluteEpisodeNumber');
    expect(show.episodes[0]).not.toHaveProperty('airedAfterSeasonNumber');
    expect((await served('fra')).title).toBe('Les Marées');
    expect((await served('fra')).episodes[0].title).toBe('Reflux');
    expect((await served('jpn')).episodes[0].title).toBe('第1話');
    for (const [index, order] of others.entries()) {
      const { episodes } = await served('eng', order);
      expect(episodes).toMatchObject([{ tvdbId: 70_002, episodeNumber: index + 5 }]);
    }
  });

  test.each([
    ['an error', failWith(500)],
    ['a 404', undefined],
    ['nothing more', { data: { episodes: [] }, links: { next: null, total_items: 502 } }],
    ['the first again', { data: { episodes: makeEpisodes(500) }, links: { next: '?page=2' } }],
    ['no links', { data: { episodes: makeEpisodes(502).slice(500, 501) } }],
  ])('a second page that gives %s leaves both seasons served', async (_name, answer) => {
    const { source, anonymous, admin, workPath } = await start(502);
    const path = await workPath('series', 7);
    source.answers.set('/series/7/episodes/official?page=1', answer ?? failWith(404, '{}'));
    expect((await ok(admin.post(`${path}/refresh`))).failure).toMatch(/^TVDB: /);
    const show = await conforming('sonarr-show', anonymous.get(SHOW));
    expect(show.seasons.map(({ seasonNumber }) => seasonNumber)).toEqual([1, 2]);
    expect(show.episodes).toHaveLength(502);

    await ok(admin.delete(path));
    expect(await outcome(anonymous.get(SHOW))).toBe('502 sources_down');
  });

  test('takes an empty text or a placeholder picture for none, and uses the next', async () => {
    const { tvdb, anonymous } = await start();
    tvdb.putSeries({
      ...SERIES,
      image: '/images/missing/series.jpg',
      artworks: [{ type: 2, image: '/banners/posters/7-2.jpg' }],
      latestNetwork: { name: '' },
      originalNetwork: { name: 'Harbour TV' },
      translations: { nameTranslations: [{ language: 'eng', name: '' }] },
    });
    tvdb.putEpisodes(7, 'official/eng', []);
    expect(await conforming('sonarr-show', anonymous.get(SHOW))).toMatchObject({
      title: '潮見表',
      network: 'Harbour TV',
      images: [{ coverType: 'Poster' }],
    });
  });

  test('logs in once with the PIN, again when the token is refused, and never in a loop', async () => {
    const { tvdb, source, admin, workPath } = await start();
    const path = await workPath('series', 7);
    const refresh = async () => (await ok(admin.post(`${path}/refresh`))).failure;
    expect(tvdb.logins).toEqual([{ apikey: TVDB_KEY, pin: 'ABCD' }]);
    tvdb.expireToken();
    expect(await refresh()).toBeNull();
    expect(tvdb.logins).toHaveLength(2);

    await ok(admin.put('/api/v1/admin/sources/tvdb/key', { key: TVDB_KEY, pin: '' }));
    expect(await refresh()).toBeNull();
    expect(tvdb.logins.slice(2)).toEqual([{ apikey: TVDB_KEY }]);

    source.answers.set('/series/7/extended', failWith(401, '{}'));
    expect(await refresh()).toMatch(/refused the key/);
    expect(tvdb.logins).toHaveLength(4);
  });

  test('a merged series stays served, and its failure names the one that was kept', async () => {
    const { tvdb, source, anonymous, admin, workPath, clock } = await start();
    const path = await workPath('series', 7);
    const refresh = async () => (await ok(admin.post(`${path}/refresh`))).failure;
    source.answers.delete('/series/7/extended');
    source.answers.set('/updates', failWith(500));
    expect(await refresh()).toBe('TVDB no longer knows it.');

    const deletion = { recordId: 7, timeStamp: clock.now() / 1000, mergeToId: 0 };
    tvdb.put('/updates', ({ since, page }) =>
      page === '0'
        ? { data: [{ recordId: 6, mergeToId: 60 }], links: { next: '?page=1' } }
        : { data: since <= deletion.timeStamp ? [deletion] : [], links: { next: null } },
    );
    expect(await refresh()).toBe('TVDB no longer knows it.');
    deletion.mergeToId = 70;
    clock.advance(30 * DAY_MS);
    expect(await refresh()).toContain('merged it into the series 70.');
    expect((await ok(anonymous.get(SHOW))).episodes).toHaveLength(3);
  });

  test('finds a series by words and by its IMDb id', async () => {
    const { tvdb, anonymous } = await start();
    const result = { tvdb_id: '7', name: '潮見表', translations: { eng: 'Tide Tables' } };
    tvdb.put('/search', () => ({ data: [result, { name: 'No id' }] }));
    tvdb.put('/search/remoteid/tt0000007', () => ({
      data: [{ movie: { id: 1 } }, { series: { id: 7 } }],
    }));
    const search = (term) =>
      conforming('sonarr-show#search', anonymous.get(`/v1/tvdb/search/en?term=${term}`));
    expect(await search('tide')).toMatchObject([{ tvdbId: 7, title: 'Tide Tables' }]);
    expect(await search('imdb:tt0000007')).toMatchObject([{ tvdbId: 7 }]);
    expect(await search('tvdb:8')).toEqual([]);
  });

  test('numbers a series once an admin says so, and locks stay on their episodes', async () => {
    const { tvdb, anonymous, admin, configure, putShow, workPath } = await start();
    await configure({ 'sources.seriesApi.enabled': true });
    putShow(makeShow(7, { seasons: [3] }));
    const path = await workPath('series', 7);
    await ok(admin.put(`${path}/locks`, { season: 1, episode: 1, field: 'title', value: 'Mine' }));
    const listed = async () =>
      (await conforming('sonarr-show', anonymous.get(SHOW))).episodes.map(({ title }) => title);

    const [first, second] = makeEpisodes(2);
    tvdb.putEpisodes(7, 'official', [
      { ...first, number: 2 },
      { ...second, number: 1 },
    ]);
    await ok(admin.post(`${path}/refresh`));
    expect(await listed()).toEqual(['Mine', 'Part 1.2', 'Part 1.3']);
    expect(await outcome(admin.patch(path, { numbering: 'tvdb' }))).toBe('409 large_loss');
    await ok(admin.patch(path, { numbering: 'tvdb', acceptLoss: true }));
    expect(await listed()).toEqual(['第2話', 'Mine']);
  });
});

test('a series whose numbering an admin chose is not forgotten', async () => {
  const { anonymous, admin, configure, putShow, runJobs } = await start();
  await configure({ 'sources.seriesApi.enabled': true, 'metadata.forgetAfterDays': 1 });
  putShow(makeShow(7));
  await ok(anonymous.get(SHOW));
  await ok(admin.patch('/api/v1/admin/works/1', { numbering: 'tvdb', acceptLoss: true }));
  for (let day = 0; day < 3; day += 1) await runJobs(DAY_MS);
  expect(await ok(admin.get('/api/v1/admin/works/1'))).toMatchObject({
    numbering: 'tvdb',
    failure: null,
  });
});

test('a first answer with no episodes yields to a source that has them, or might', async () => {
  const { configure, putShow, source, anonymous } = await start();
  await configure({ 'sources.seriesApi.enabled': true });
  putShow(makeShow(7, { episodes: [] }));
  source.answers.set('*', failWith(500));
  expect(await outcome(anonymous.get(SHOW))).toBe('502 sources_down');
  source.answers.delete('*');
  expect((await ok(anonymous.get(SHOW))).episodes).toHaveLength(3);
});

test('every country where people live has a zone for its air times', () => {
  const countries = Object.values(iso31661Alpha2ToAlpha3);
  expect(countries.filter((code) => !zoneOf(code)).sort()).toEqual(['ATA', 'BVT', 'HMD', 'UMI']);
  for (const code of countries) {
    expect(instantOf('2020-01-01', '20:00', zoneOf(code))).toMatch(/^2020-01-0[12]T/);
  }
  expect(instantOf('2020-01-01', '20:00', zoneOf('idn'))).toBe('2020-01-01T13:00:00Z');
});
