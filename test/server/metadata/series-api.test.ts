import { expect, test } from 'vitest';
import { HOUR_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { describeNeeding } from '../../support/needs.ts';
import {
  conforming,
  contractNeeds,
  failWith,
  makeShow,
  startWithSources,
} from '../../support/sources.ts';

const V1 = '/v1/tvdb/shows/en/7';
const placesOf = ({ episodes }) =>
  episodes.map((each) => `${each.seasonNumber}x${each.episodeNumber}`).join(' ');

async function startWithShow(fields) {
  const homeport = await startWithSources();
  homeport.putShow(makeShow(7, fields));
  const get = (path, contract = 'sonarr-show') =>
    conforming(contract, homeport.anonymous.get(path));
  return { ...homeport, get };
}

describeNeeding(contractNeeds, 'the series API', () => {
  test('serves both editions under both names, from one fetch', async () => {
    const { get, remote } = await startWithShow({
      rating: { count: 9, value: '8.6' },
      timeOfDay: { hours: 9, minutes: 5 },
      originalLanguage: 'jpn',
      originalCountry: 'jpn',
      lastAired: '',
      translations: [
        { language: 'jpn', title: '潮見表' },
        { language: 'fra', overview: 'Les marées.' },
        { language: 'nonsense', title: 'Dropped' },
      ],
      seasons: [2],
    });
    const first = await get(V1);
    expect(first).toMatchObject({
      tvdbId: 7,
      slug: 'tide-tables-7',
      originalTitle: '潮見表',
      originalCountry: 'jpn',
      malIds: [],
      rating: { count: 9, value: '8.6' },
      timeOfDay: { hours: 9, minutes: 5 },
    });
    expect(await get('/v1/seriesdb/shows/en/7')).toEqual(first);

    const second = await get('/v2/seriesdb/shows/fra/7/official', 'sonarr-show#showV2');
    expect(second).toMatchObject({
      title: 'Tide Tables',
      overview: 'Les marées.',
      seasons: [{ year: 2020 }],
    });
    expect(second.episodes[0]).toMatchObject({
      tvdbId: 70_000,
      seriesdbId: 70_000,
      metadataId: 70_000,
    });
    expect(second.translations).toEqual(
      expect.arrayContaining([
        { language: 'eng', title: 'Tide Tables' },
        { language: 'jpn', title: '潮見表' },
        { language: 'fra', title: 'Tide Tables', overview: 'Les marées.' },
      ]),
    );
    expect((await get('/v2/tvdb/shows/zzzz/7/official')).overview).toBeUndefined();
    expect(remote.calls).toHaveLength(1);
  });

  test('asks edition 1 when edition 2 fails, and is a 404 only if that is', async () => {
    const { remote, anonymous } = await startWithSources();
    remote.answers.set('/v2/tvdb/shows/eng/7/official', failWith(500));
    remote.answers.set(V1, makeShow(7));
    expect(await outcome(anonymous.get(V1))).toBe('200');
    expect(await outcome(anonymous.get('/v1/tvdb/shows/en/8'))).toBe('404 series_not_found');
  });

  test('200 requests at once for a new series are one fetch', async () => {
    const { anonymous, remote } = await startWithShow();
    const outcomes = await Promise.all(
      Array.from({ length: 200 }, () => outcome(anonymous.get(V1))),
    );
    expect([new Set(outcomes), remote.calls.length]).toEqual([new Set(['200']), 1]);
  });

  test('lists season 0 for a special that the source leaves out of its seasons', async () => {
    const { get } = await startWithShow({
      episodes: [{ seasonNumber: 0, episodeNumber: 1, absoluteEpisodeNumber: 0 }],
    });
    const { seasons, episodes } = await get(V1);
    expect(seasons.map(({ seasonNumber }) => seasonNumber)).toEqual([0, 1, 2]);
    expect(episodes).toEqual([{ tvdbShowId: 7, seasonNumber: 0, episodeNumber: 1 }]);
  });

  test('numbers by an order that the series has, and as aired by any other', async () => {
    const { get, putShow, admin, workPath } = await startWithShow({
      seasonTypes: [{ type: 'dvd' }, { type: 'regional' }],
    });
    const { episodes } = makeShow(7);
    const onDisc = episodes
      .toReversed()
      .map((each, at) => ({ metadataId: each.tvdbId, seasonNumber: 1, episodeNumber: at + 1 }));
    putShow(makeShow(7, { episodes: onDisc }), 'dvd');

    const dvd = await get('/v2/tvdb/shows/eng/7/dvd');
    expect([placesOf(dvd), dvd.episodes[0].title]).toEqual(['1x1 1x2 1x3 1x4 1x5', 'Part 2.2']);
    expect(dvd.seasonTypes).toEqual([
      { name: 'Aired Order', type: 'official', seasonNumbers: [1, 2], episodeCount: 5 },
      { name: 'DVD Order', type: 'dvd', seasonNumbers: [1], episodeCount: 5 },
    ]);
    expect(placesOf(await get('/v2/tvdb/shows/eng/7/regional'))).toBe('1x1 1x2 1x3 2x1 2x2');

    const locks = `${await workPath('series', 7)}/locks`;
    expect(await outcome(admin.put(locks, { field: 'servedOrder', value: 'regional' }))).toMatch(
      /^400/,
    );
    await ok(admin.put(locks, { field: 'servedOrder', value: 'dvd' }));
    expect(placesOf(await get(V1))).toBe(placesOf(dvd));
  });

  test('an order chosen for Sonarr 4 keeps the seasons it lacks, and episodes added by hand', async () => {
    const { get, putShow, admin, workPath } = await startWithShow({
      seasonTypes: [{ type: 'dvd' }],
    });
    const onDisc = makeShow(7, { seasons: [3] }).episodes.map((each, at) => ({
      ...each,
      episodeNumber: 3 - at,
    }));
    putShow(makeShow(7, { episodes: onDisc }), 'dvd');
    const path = await workPath('series', 7);
    await ok(admin.post(`${path}/episodes`, { episodes: [{ season: 1, number: 4 }] }));
    await ok(admin.put(`${path}/locks`, { field: 'servedOrder', value: 'dvd' }));

    const show = await get(V1);
    expect([placesOf(show), show.episodes[0].title]).toEqual([
      '1x1 1x2 1x3 1x4 2x1 2x2',
      'Part 1.3',
    ]);
    expect(show.seasons).toMatchObject([{ seasonNumber: 1 }, { seasonNumber: 2 }]);
    expect(placesOf(await get('/v2/tvdb/shows/eng/7/dvd'))).toBe('1x1 1x2 1x3');
  });

  test("keeps the network's day, whatever the air time", async () => {
    const episodes = [
      {
        tvdbId: 1,
        seasonNumber: 1,
        episodeNumber: 1,
        airDate: '2020-07-15',
        airDateUtc: '2020-07-16T04:35:00Z',
      },
      { tvdbId: 2, seasonNumber: 1, episodeNumber: 2, airDate: '2020-12-01' },
    ];
    const { get, admin, workPath } = await startWithShow({ episodes });
    const times = async () =>
      (await get(V1)).episodes.map(({ airDate, airDateUtc }) => `${airDate} ${airDateUtc}`);
    expect(await times()).toEqual([
      '2020-07-15 2020-07-16T04:35:00Z',
      '2020-12-01 2020-12-01T00:00:00Z',
    ]);

    const locks = `${await workPath('series', 7)}/locks`;
    await ok(admin.put(locks, { field: 'airDate', value: '2020-07-17', season: 1, episode: 1 }));
    expect((await times())[0]).toBe('2020-07-17 2020-07-18T04:35:00Z');
    const set = [
      { field: 'airTime', value: '23:30' },
      { field: 'timeZone', value: 'america/new_york' },
    ];
    await ok(admin.patch(locks, { set }));
    expect(await times()).toEqual([
      '2020-07-17 2020-07-18T03:30:00Z',
      '2020-12-01 2020-12-02T04:30:00Z',
    ]);
  });

  test("a locked air time stays on the network's clock when its zone is unknown", async () => {
    const episode = { seasonNumber: 1, episodeNumber: 1, airDate: '2020-07-15' };
    const { get, admin, workPath } = await startWithShow({
      timeOfDay: { hours: 20, minutes: 0 },
      episodes: [{ ...episode, airDateUtc: '2020-07-16T00:00:00Z' }],
    });
    await ok(
      admin.put(`${await workPath('series', 7)}/locks`, { field: 'airTime', value: '21:30' }),
    );
    expect((await get(V1)).episodes).toMatchObject([
      { ...episode, airDateUtc: '2020-07-16T01:30:00Z' },
    ]);
  });

  test('a lock is lifted in any letter case that set it', async () => {
    const { get, admin, workPath } = await startWithShow();
    const locks = `${await workPath('series', 7)}/locks`;
    await ok(admin.put(locks, { field: 'Title', value: 'Ebb' }));
    await ok(admin.patch(locks, { lift: [{ field: 'Title' }] }));
    expect((await get(V1)).title).toBe('Tide Tables');
  });

  test('gives namesakes distinct titles and slugs, and maps a shared alias to neither', async () => {
    const alike = (id, alias) => ({
      slug: 'tide',
      alternativeTitles: [{ title: 'The Tides' }, { title: alias }],
      firstAired: `20${id}-01-01`,
    });
    const { get, putShow, admin, workPath, remote, anonymous } = await startWithShow();
    putShow(makeShow(11, alike(11, 'Gezeiten')));
    putShow(makeShow(12, alike(12, 'Taken Name')));
    const both = async () =>
      [await get('/v1/tvdb/shows/en/11'), await get('/v1/tvdb/shows/en/12')].map(
        ({ title, slug }) => `${title}: ${slug}`,
      );
    expect(await both()).toEqual(['Tide Tables: tide', 'Tide Tables (2012): tide-tables-12']);
    await ok(admin.put(`${await workPath('series', 12)}/locks`, { field: 'title', value: 'Ebb' }));
    expect((await both())[1]).toBe('Ebb: tide-tables-12');

    expect(await outcome(anonymous.get('/v1/scenemapping'))).toBe('502 sources_down');
    remote.answers.set('/v1/scenemapping', [
      { tvdbId: 3, title: 'taken.name', searchTitle: 'Taken' },
      { tvdbId: 4 },
    ]);
    const mappingId = expect.stringMatching(/^homeport[\da-f]{24}$/);
    const mappings = await get('/v1/scenemapping', 'sonarr-show#sceneMappings');
    expect(mappings).toMatchObject([
      { tvdbId: 3, mappingId },
      { tvdbId: 11, title: 'Gezeiten', mappingId },
    ]);
  });

  test('leaves a title to XEM that is mapped there, also while XEM is down', async () => {
    const alternativeTitles = [{ title: 'Gezeiten' }, { title: 'The Neap Tide' }];
    const { get, remote, clock } = await startWithShow({ alternativeTitles });
    await get(V1);
    remote.answers.set('/v1/scenemapping', [{ tvdbId: 3, title: 'Other', searchTitle: 'Other' }]);
    const titles = async () =>
      (await get('/v1/scenemapping', 'sonarr-show#sceneMappings')).map(({ title }) => title);
    expect(await titles()).toEqual(['Other', 'Gezeiten', 'The Neap Tide']);

    const data = { 9: [{ 'Neap Tide': 2 }, null] };
    remote.answers.set('/map/allNames?origin=tvdb&seasonNumbers=true', { result: 'success', data });
    expect(await titles()).toEqual(['Other', 'Gezeiten']);
    remote.stop();
    clock.advance(2 * HOUR_MS);
    expect(await titles()).toEqual(['Other', 'Gezeiten']);
  });

  test('maps the title that a lock replaced, and tells namesakes of one year apart', async () => {
    const { get, putShow, admin, workPath, remote } = await startWithShow({ title: 'Neap' });
    await ok(admin.put(`${await workPath('series', 7)}/locks`, { field: 'title', value: 'Ebb' }));
    const titles = [];
    for (const id of [11, 12, 13]) {
      putShow(makeShow(id));
      titles.push((await get(`/v1/tvdb/shows/en/${id}`)).title);
    }
    expect(titles).toEqual(['Tide Tables', 'Tide Tables (2020)', 'Tide Tables (13)']);
    remote.answers.set('/v1/scenemapping', [{ tvdbId: 3, title: 'Other', searchTitle: 'Other' }]);
    expect(await get('/v1/scenemapping', 'sonarr-show#sceneMappings')).toMatchObject([
      { tvdbId: 3 },
      { tvdbId: 7, title: 'Neap' },
    ]);
  });

  test("takes a source's address with its edition as the one without", async () => {
    const { remote } = await startWithShow();
    const { anonymous, configure } = await (await startWithSources()).restart({ env: {} });
    await configure({ 'sources.seriesApi.url': `${remote.url}/v1/` });
    expect(await outcome(anonymous.get(V1))).toBe('200');
  });

  test('finds a series by the ids that arrive as a term, and never by their text', async () => {
    const { get, remote, putShow } = await startWithShow({ malIds: [1], imdbId: 'tt0000042' });
    await get(V1);
    remote.answers.set('/v2/tvdb/search/', [makeShow(9, { title: 'mal:2', tmdbId: 90 })]);
    putShow(makeShow(9, { tmdbId: 90 }));
    const idsFor = async (term) =>
      (await get(`/v1/tvdb/search/en/?term=${term}`, 'sonarr-show#search')).map(
        ({ tvdbId }) => tvdbId,
      );
    const expected = {
      'mal:1': [7],
      'imdb:tt0000042': [7],
      'tmdb:90': [9],
      'mal:2': [],
      'anilist:x': [],
      '': [],
    };
    for (const [term, ids] of Object.entries(expected)) {
      expect(await idsFor(term), term).toEqual(ids);
    }
  });

  test('a search shows corrections, drops a bad result, and works offline for what is held', async () => {
    const { get, remote, admin, anonymous, workPath } = await startWithShow();
    await ok(
      admin.put(`${await workPath('series', 7)}/locks`, { field: 'title', value: 'Spring Tide' }),
    );
    remote.answers.set('/v2/tvdb/search/', [makeShow(9), { title: 'No id' }, makeShow(7)]);
    const titles = async (term) =>
      (await get(`/v2/tvdb/search/?language=eng&term=${term}`, 'sonarr-show#search')).map(
        ({ title }) => title,
      );
    expect(await titles('tables')).toEqual(['Tide Tables', 'Spring Tide']);
    expect((await ok(admin.get('/api/v1/admin/works'))).total).toBe(1);

    remote.stop();
    expect(await titles('spring')).toEqual(['Spring Tide']);
    expect(await outcome(anonymous.get('/v1/tvdb/search/en/?term=kraken'))).toBe(
      '502 sources_down',
    );
  });

  test('a series made by hand has a lasting id, and the episodes that were added', async () => {
    const { get, admin, remote } = await startWithShow();
    const { id, servedId } = await ok(
      admin.post('/api/v1/admin/works', { kind: 'series', title: 'Home Port' }),
    );
    const path = `/api/v1/admin/works/${id}/episodes`;
    await ok(
      admin.post(path, {
        episodes: [
          { season: 1, number: 1, title: 'Launch' },
          { season: 2, number: 1 },
        ],
      }),
    );
    expect(await outcome(admin.post(path, { episodes: [{ season: 1, number: 1 }] }))).toBe(
      '409 place_taken',
    );
    await ok(admin.delete(`${path}/manual-2`));
    expect(servedId).toBeGreaterThan(1e9);
    expect(await get(`/v1/tvdb/shows/en/${servedId}`)).toMatchObject({
      tvdbId: servedId,
      episodes: [{ title: 'Launch' }],
    });
    expect(remote.calls).toEqual([]);
  });
});
