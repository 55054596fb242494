import { expect, test } from 'vitest';
import { ok } from '../../support/client.ts';
import { addTorrent, announce, startTracker } from '../../support/tracker.ts';
import { xmlOf } from '../../support/xml.ts';

const LIBRARY = {
  film: ['Harbour.Lights.1968.1080p.BluRay-KEEL', 'movies', { imdbid: 'tt0063350' }],
  uhd: ['Harbour.Lights.1968.2160p.BluRay-KEEL', 'movies', { tmdbid: '10331' }],
  ledger: ["The Ferryman's Ledger 2019 DVDRip", 'movies'],
  episode: ['Rope.&.Tackle.S01E02.720p.HDTV-KEEL', 'tv', { tvdbid: '77' }],
  next: ['Rope.and.Tackle.S01E03.HDTV-KEEL', 'tv', { imdbid: '88' }],
  pack: ['Rope.and.Tackle.S01.2160p.WEB-DL-MAST', 'tv', { tvdbid: '77' }],
  special: ['Rope.and.Tackle.S00E01.1080p-MAST', 'tv', { tvdbid: '77' }],
  daily: ['Shipping.News.2024.03.15.720p.WEB-KEEL', 'tv', { tvdbid: '99' }],
  anime: ['[Keel] Minato - 07 [1080p]', 'tv-anime'],
  album: ['The Shanty Men - Low Water (2001) FLAC', 'audio-lossless'],
  book: ['Ada Reed - Knots (epub)', 'books-ebooks'],
};

async function startWithMember(options) {
  const homeport = await startTracker(options);
  const maya = await homeport.addMember('maya');
  const ask = (query, key = maya.torznabKey) =>
    homeport.anonymous.get(`/api/torznab/api?${query}&apikey=${key}`);
  const itemsOf = async (query) => (await xmlOf(ask(query))).rss.channel.item ?? [];
  const errorOf = async (answer) => `${(await answer).status} ${(await xmlOf(answer)).error.code}`;
  return { ...homeport, maya, ask, itemsOf, errorOf };
}

const attributesOf = (item) => item['torznab:attr'].map(({ name, value }) => `${name}=${value}`);

test('the queries of Sonarr, Radarr and Prowlarr find the right torrents', async () => {
  const { admin, maya, itemsOf } = await startWithMember();
  for (const [title, categoryId, ids] of Object.values(LIBRARY)) {
    await addTorrent(admin, title, { categoryId, ...ids });
  }
  await addTorrent(maya, 'Rope.and.Tackle.S01E02.1080p-PENDING', {
    categoryId: 'tv',
    tvdbid: '77',
  });

  const tv = 't=tvsearch&cat=5030,5040&offset=0&limit=100';
  const movie = 't=movie&cat=2000,2010,2020,2030,2040,2045,2050,2060&offset=0&limit=100';
  const expected = {
    [tv]: 'anime daily special next episode',
    [`${tv}&tvdbid=77&imdbid=tt0000088&tmdbid=5&season=1&ep=2`]: 'episode',
    [`${tv}&tvdbid=77&imdbid=tt0000088&season=1`]: 'next episode',
    't=tvsearch&cat=5000&tvdbid=77&season=1': 'pack episode',
    [`${tv}&q=Rope%20and%20Tackle&season=1&ep=2`]: 'episode',
    [`${tv}&tvdbid=77&season=00&ep=1`]: 'special',
    [`${tv}&tvdbid=99&season=2024&ep=03/15`]: 'daily',
    [`${tv}&tvdbid=99&season=2024&ep=03/16`]: '',
    [`${tv}&tvdbid=99&season=2024`]: 'daily',
    [`${tv}&tvdbid=12345`]: '',
    't=search&cat=5070&q=Minato+07': 'anime',
    't=tvsearch&cat=5045,2040': 'pack film',
    't=tvsearch&limit=2&offset=1': 'daily special',
    [movie]: 'ledger uhd film',
    [`${movie}&tmdbid=10331&imdbid=0063350`]: 'uhd film',
    't=movie&imdbid=0000088': '',
    't=search&q=Harbour%20Lights%201968': 'uhd film',
    't=search&q=Ferrymans%20Ledger': 'ledger',
    't=search&q=Ferrym': '',
    't=search&q=%3F%3F': '',
    't=search&limit=3&cat=100001&nonsense=1': 'book album anime',
    'T=Music&artist=Shanty+Men&album=Low+Water': 'album',
    't=book&author=Reed&cat=7000': 'book',
    't=book': 'book',
  };
  const keyOf = ({ title }) => Object.keys(LIBRARY).find((key) => LIBRARY[key][0] === title);
  for (const [query, keys] of Object.entries(expected)) {
    expect.soft((await itemsOf(`${query}&extended=1`)).map(keyOf).join(' '), query).toBe(keys);
  }
});

test('an item has what the managers read, and its link needs no cookie', async () => {
  const { admin, maya, anonymous, url, itemsOf } = await startWithMember();
  const title = `<Tide> & "Time's" ]]> &amp; S01E01 1080p`;
  const fields = { title: `${title}\uFFFE`, categoryId: 'tv-anime', imdbid: '63350', tvdbid: '7' };
  const hash = await addTorrent(admin, { name: 'x', size: 5000 }, fields);
  await announce(maya, hash, { peer: 'a', port: 1 });
  await announce(maya, hash, { peer: 'b', port: 2, left: 1 });

  const [item] = await itemsOf('t=search');
  expect(item).toMatchObject({
    title,
    guid: { '#text': hash },
    pubDate: 'Tue, 06 May 2031 12:00:00 +0000',
    comments: `${url}/torrents/${hash}`,
    enclosure: { length: '5000', type: 'application/x-bittorrent' },
  });
  expect(attributesOf(item).join(' ')).toBe(
    'category=5000 category=5070 category=5040 size=5000 files=1 grabs=0 seeders=1 peers=2 ' +
      `infohash=${hash} tvdbid=7 imdb=0063350 imdbid=tt0063350 ` +
      'downloadvolumefactor=1 uploadvolumefactor=1',
  );

  const download = () => anonymous.get(item.enclosure.url.slice(url.length));
  expect((await download()).bytes.includes(maya.passkey)).toBe(true);
  await ok(admin.delete(`/api/torrents/${hash}`));
  expect((await download()).status).toBe(404);
});

test('caps offer every search, and every category that an item can carry', async () => {
  const { ask, anonymous, maya } = await startWithMember();
  const { caps } = await xmlOf(ask('t=caps'));
  expect(caps.limits).toEqual({ default: '100', max: '100' });
  expect(Object.keys(caps.searching).join()).toBe(
    'search,tv-search,movie-search,audio-search,book-search',
  );
  expect(caps.searching['tv-search']).toEqual({
    available: 'yes',
    supportedParams: 'q,season,ep,tvdbid,imdbid,tmdbid',
  });
  const tv = caps.categories.category.find(({ name }) => name === 'TV');
  expect(tv.subcat.map(({ id }) => id).join()).toBe('5030,5040,5045,5060,5070,5080');
  const head = await anonymous.head(`/api/torznab/api?t=caps&apikey=${maya.torznabKey}`);
  expect(head).toMatchObject({ status: 200, bytes: Buffer.alloc(0) });
});

test('errors are XML, under a status that Sonarr reads them with', async () => {
  const { admin, ask, errorOf, maya } = await startWithMember();
  expect(await errorOf(ask('t=search', ''))).toBe('200 100');
  expect(await errorOf(ask('t=search', maya.passkey))).toBe('200 100');
  expect(await errorOf(ask('q=x'))).toBe('200 200');
  expect(await errorOf(ask('t=movie&imdbid=soon'))).toBe('200 201');
  expect(await errorOf(ask('t=constructor'))).toBe('200 202');

  await ok(admin.put('/api/admin/torznab', { requestsPerMinute: 3 }));
  const limited = await ask('t=search');
  expect(await errorOf(limited)).toBe('429 500');
  expect(limited.headers['retry-after']).toBe('60');
  await ok(admin.put('/api/admin/torznab', { enabled: false }));
  expect(await errorOf(ask('t=caps'))).toBe('503 910');
});

test("an admin blocks, unblocks and resets a member's use, and sees it in the log", async () => {
  const { admin, maya, ask, errorOf, itemsOf } = await startWithMember();
  const path = '/api/admin/torznab';
  await ok(admin.post(`${path}/users/${maya.id}/block`, { reason: 'Too eager' }));
  expect(await errorOf(ask('t=search'))).toBe('200 102');
  expect((await ok(admin.get(`${path}/blacklist`))).items).toMatchObject([
    { username: 'maya', blockReason: 'Too eager', requests: 1 },
  ]);
  await ok(admin.post(`${path}/unblock`, { userId: maya.id }));
  expect(await itemsOf('t=movie&q=tide')).toEqual([]);
  await ok(admin.post(`${path}/users/${maya.id}/reset`));
  expect(await errorOf(ask('t=search'))).toBe('200 100');

  const log = await admin.get(`${path}/logs`);
  expect(log.body.items).toMatchObject([
    { username: null, error: 'bad_key' },
    { username: 'maya', function: 'movie', parameters: { q: 'tide' }, results: 0, error: null },
    { error: 'torznab_blocked' },
  ]);
  expect(log.bytes.includes(maya.torznabKey)).toBe(false);
  expect(await ok(admin.get(`${path}/stats`))).toMatchObject({
    requests: 3,
    errors: 2,
    users: 1,
    byDay: [{ day: '2031-05-06', requests: 3 }],
  });

  await ok(admin.put(path, { logging: false }));
  await ask('t=search');
  expect((await ok(admin.get(`${path}/logs`))).total).toBe(3);
});

test('a feed has download links only with a passkey', async () => {
  const { admin, maya, anonymous, url, configure } = await startWithMember();
  const hash = await addTorrent(admin, 'Rope & <Tackle>', { categoryId: 'tv-sport' });
  await addTorrent(admin, 'Harbour', { categoryId: 'movies' });
  const entries = async (path) => (await xmlOf(anonymous.get(`/api/rss/${path}`))).feed.entry;

  const page = { rel: 'alternate', href: `${url}/torrents/${hash}` };
  expect(await entries('latest')).toMatchObject([
    { title: 'Harbour' },
    { title: 'Rope & <Tackle>', link: [page] },
  ]);
  await configure({ 'tracker.membersOnly': true });
  const [entry, ...others] = await entries(`category/tv?passkey=${maya.passkey}`);
  expect(others).toEqual([]);
  const { bytes } = await anonymous.get(entry.link.at(-1).href.slice(url.length));
  expect(bytes.includes(`/announce/${maya.passkey}`)).toBe(true);

  expect((await anonymous.get('/api/rss/latest?passkey=wrong')).status).toBe(401);
  expect((await anonymous.get(`/api/rss/category/none?passkey=${maya.passkey}`)).status).toBe(404);
});

test('a feed counts as updated when a filter lets in an older torrent', async () => {
  const { admin, maya, anonymous, clock } = await startWithMember();
  const read = async () => (await xmlOf(anonymous.get('/api/rss/latest?minSeeders=1'))).feed;
  const older = await addTorrent(admin, 'Tide');
  await announce(maya, await addTorrent(admin, 'Harbour'));
  const before = await read();
  clock.advance(1000);
  await announce(maya, older);
  const after = await read();
  expect(after.entry).toMatchObject([{ title: 'Harbour' }, { title: 'Tide' }]);
  expect(after.updated).not.toBe(before.updated);
});
