import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { forAll } from '../../support/properties.ts';
import { addTorrent, announce, startTracker, titlesAt } from '../../support/tracker.ts';

const TITLES = {
  film: 'Harbour.Lights.1968.1080p.BluRay.x264-KEEL',
  remake: 'Harbour.Lights.2021.2160p.WEB-DL.x265-MAST',
  episode: 'Tide.Tables.S01E02.720p.HDTV.x264-KEEL',
  proper: 'Tide.Tables.S01E02.PROPER.720p.HDTV.x264-KEEL',
  double: 'Tide Tables S01E03E04 1080p WEB-DL-MAST',
  pack: 'Tide.Tables.S02.1080p.BluRay-KEEL',
  boxed: 'Gezeiten.S01-S03.1080p.BluRay-MAST',
};

async function startWithLibrary() {
  const homeport = await startTracker({ env: { RATE_LIMITS: 'off' } });
  const { admin, clock } = homeport;
  const maya = await homeport.addMember('maya', { isModerator: true });
  const hashes = {};
  const add = async (client, key, size, fields) => {
    hashes[key] = await addTorrent(client, { name: TITLES[key], size }, fields);
    clock.advance(DAY_MS);
  };
  await add(admin, 'film', 7000, {
    categoryId: 'movies',
    tags: 'drama,classic',
    imdbid: 'tt0063350',
  });
  await add(maya, 'remake', 9000, { categoryId: 'movies', tags: 'drama,hdr', tmdbid: '5' });
  await add(admin, 'episode', 1000, { categoryId: 'tv', tvdbid: '77' });
  await add(admin, 'proper', 1001, { categoryId: 'tv' });
  await add(admin, 'double', 2000, { categoryId: 'tv-documentary', tags: 'hdr' });
  await add(admin, 'pack', 5000, { categoryId: 'tv' });
  await add(admin, 'boxed', 8000, { categoryId: 'tv', tvdbid: '77' });
  const keyOf = ({ title }) => Object.keys(TITLES).find((key) => TITLES[key] === title);
  const find = async (query) =>
    (await ok(maya.get(`/api/torrents?${query}`))).items.map(keyOf).join(' ');
  return { ...homeport, maya, hashes, find, keyOf };
}

test('each filter and each order finds what it should', async () => {
  const { maya, hashes, find } = await startWithLibrary();
  await announce(maya, hashes.pack, { event: 'started' });
  const expected = {
    '': 'boxed pack double proper episode remake film',
    'limit=2&page=2': 'double proper',
    'limit=2&offset=6': 'film',
    'sort=oldest&limit=2': 'film remake',
    'sort=size&limit=3': 'remake boxed film',
    'sort=size&order=asc&q=tide': 'episode proper double pack',
    'sort=name&limit=2': 'boxed film',
    'sort=size&category=tv&limit=2': 'boxed pack',
    'sort=seeders&limit=1': 'pack',
    'search=harbour&year=1968': 'film',
    'q=tide+s01': 'double proper episode',
    'q=harbour+lig': 'remake film',
    'category=tv&resolution=1080P': 'boxed pack double',
    'categoryId=tv-documentary': 'double',
    'categoryId=999': '',
    'tag=Drama,hdr': 'remake',
    'tag=drama&tag=classic': 'film',
    'tagGroups=classic,hdr;drama': 'remake film',
    'tag=unknown': '',
    'tag=!!': '',
    'tag=hdr,+,': 'double remake',
    'titledbid=63350': 'film',
    'filmdbid=5&imdbid=tt0063350': 'remake film',
    'seriesdbid=77': 'boxed episode',
    'uploader=MAYA': 'remake',
    [`uploader=${maya.id}`]: 'remake',
    'uploader=nobody': '',
    'season=2': 'boxed pack',
    'season=1&episode=4': 'double',
    'minSeeders=1': 'pack',
    'notTaken=true&season=2': 'boxed',
    'hideSuperseded=1&episode=2': 'proper',
    'source=bluray&codec=H.264': 'film',
    'since=48h': 'boxed pack',
    'since=2031-05-11': 'boxed pack',
  };
  for (const [query, keys] of Object.entries(expected)) {
    expect.soft(await find(query), query).toBe(keys);
  }
  expect((await ok(maya.get('/api/torrents?limit=2&q=tide'))).total).toBe(4);
  expect(await outcome(maya.get('/api/torrents?since=lately'))).toBe('400 invalid_input');
});

test.each([
  ["The Ferryman's Ledger", ['Ferrymans Ledger', 'ferryman’s', 'THE ledger', 'ferryman']],
  ['The.Ferryman.s.Ledger', ['Ferrymans Ledger', "Ferryman's"]],
  ['Rope & Tackle', ['Rope and Tackle', 'rope&tackle', 'rope tackle']],
  ['Rope.Tackle', ['Rope & Tackle']],
  ['Søren Æbelø à l’été', ['soren aebelo', 'ete', 'ÉTÉ']],
  ['Sea-Dog S.W.A.B.', ['seadog', 'sea dog', 'swab', 'S.W.A.B']],
  ['[Keel] Tide - 07', ['Tide 07', 'tide 7']],
  ['港の灯り', ['港', '灯り']],
])('%s is found by %j', async (title, searches) => {
  const { admin } = await startTracker();
  await addTorrent(admin, 'first', { title });
  await addTorrent(admin, 'second', { title: 'The Decoy and 17' });
  for (const typed of searches) {
    expect(await titlesAt(admin, `/api/torrents?q=${encodeURIComponent(typed)}`)).toEqual([title]);
  }
});

test('nothing that is typed is syntax to the index', async () => {
  const { admin } = await startTracker();
  await addTorrent(admin, 'Tide');
  const piece = fc.constantFrom(
    ...'" * ( ) : ^ - + \\ \' \0 { words NEAR AND OR NOT é 港 \u0301'.split(' '),
    ' ',
  );
  await forAll(fc.array(piece, { maxLength: 8 }), 100, async (pieces) => {
    const typed = encodeURIComponent(`!${pieces.join('')}`);
    expect(await titlesAt(admin, `/api/torrents?q=${typed}`)).toEqual([]);
  });
});

test('works are grouped by title and year, or by a shared id, and bucketed', async () => {
  const { maya, keyOf } = await startWithLibrary();
  const { items, total } = await ok(maya.get('/api/torrents/groups?sources=local'));
  expect(total).toBe(3);
  expect(items).toMatchObject([
    { releaseCount: 5, seasons: [1, 2, 3], resolutions: ['1080p', '720p'] },
    { title: 'Harbour Lights', year: 2021, releaseCount: 1 },
    { title: 'Harbour Lights', year: 1968 },
  ]);
  expect((await ok(maya.get('/api/torrents/groups?q=keel&sort=name'))).items).toMatchObject([
    { year: 1968 },
    { releaseCount: 3 },
  ]);

  const work = await ok(maya.get(`/api/torrents/group?key=${encodeURIComponent(items[0].key)}`));
  expect(work.integral.map(keyOf)).toEqual(['boxed']);
  const seasons = work.seasons.map(({ season, packs, episodes }) => [
    season,
    packs.map(keyOf),
    episodes.map(({ episode, releases }) => [episode, ...releases.map(keyOf)]),
  ]);
  expect(seasons).toEqual([
    [
      1,
      [],
      [
        [2, 'proper', 'episode'],
        [3, 'double'],
      ],
    ],
    [2, ['pack'], []],
  ]);
  expect(await outcome(maya.get('/api/torrents/group'))).toBe('400 invalid_input');
});

test('namesakes with different ids stay apart', async () => {
  const { admin } = await startTracker();
  await addTorrent(admin, 'Harbour.S01E01', { tvdbid: '1' });
  await addTorrent(admin, 'Harbour.S01E02', { tvdbid: '2' });
  await addTorrent(admin, 'Harbour.S01E03', { tvdbid: '2' });
  const { items } = await ok(admin.get('/api/torrents/groups'));
  expect(items.map(({ releaseCount }) => releaseCount)).toEqual([2, 1]);
});

test('a facet is counted without its own filter, and kept for 20 seconds', async () => {
  const { maya, admin, clock } = await startWithLibrary();
  const facets = () => ok(maya.get('/api/torrents/facets?q=harbour&resolution=1080p'));
  const counted = await facets();
  expect(counted).toMatchObject({ total: 1, years: [{ value: 1968, count: 1 }] });
  expect(counted.resolutions.map(({ value }) => value).sort()).toEqual(['1080p', '2160p']);
  expect(counted.tags.map(({ value }) => value)).toEqual(['classic', 'drama']);

  await addTorrent(admin, 'Harbour.Master.1080p');
  expect((await facets()).total).toBe(1);
  clock.advance(20_000);
  expect((await facets()).total).toBe(2);
});

test('only a first page of words alone counts as a miss', async () => {
  const { admin, find } = await startWithLibrary();
  const queries = [
    'q=Kraken',
    'q=+kraken',
    'q=squid',
    'q=tide',
    'q=eel&year=1',
    'q=cod&page=2',
    'year=1',
  ];
  for (const query of queries) await find(query);
  const path = '/api/admin/search-misses';
  expect((await ok(admin.get(path))).items).toEqual([
    { query: 'kraken', count: 2, lastAskedAt: expect.any(String) },
    { query: 'squid', count: 1, lastAskedAt: expect.any(String) },
  ]);
  await ok(admin.send('DELETE', path, { query: 'Kraken' }));
  expect((await ok(admin.get(path))).total).toBe(1);
  await ok(admin.delete(path));
  expect((await ok(admin.get(path))).total).toBe(0);
});

test("a saved search holds valid filters, and is its member's alone", async () => {
  const { admin, addMember } = await startTracker();
  const maya = await addMember('maya');
  const path = '/api/me/saved-searches';
  const saved = await ok(
    maya.post(path, { name: 'New', filters: { search: 'tide', since: '7d' } }),
  );
  expect(await outcome(maya.post(path, { name: 'Bad', filters: { year: 'soon' } }))).toMatch(
    /^400/,
  );
  expect((await ok(admin.get(path))).items).toEqual([]);
  expect(await outcome(admin.delete(`${path}/${saved.id}`))).toBe('404 search_not_found');
  expect((await ok(maya.get(path))).items).toEqual([saved]);
  expect(await outcome(maya.delete(`${path}/${saved.id}`))).toBe('204');
});
