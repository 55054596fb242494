import { createHash } from 'node:crypto';
import bencode from 'bencode';
import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { infoHashOf, makeTorrent } from '../../support/torrents.ts';
import { addTorrent, announce, sendTorrent, startTracker } from '../../support/tracker.ts';

const FILM = 'Harbour.Lights.1968.1080p.BluRay.x264-KEEL';

test('a private, sorted torrent keeps its hash, and comes back with its fields', async () => {
  const { admin, anonymous } = await startTracker();
  const torrent = { name: FILM, files: [{ path: ['a', 'film.mkv'], size: 70_000 }] };
  const uploaded = await sendTorrent(admin, torrent, {
    categoryId: 'movies',
    description: '\uFEFF First\r\nsecond ',
    tags: '["Drama", " black & white "]',
    tmdbId: 'https://www.themoviedb.org/movie/10331-harbour-lights',
    imdbid: ' TT0063350',
    nfo: Buffer.from([0xdb, 0xb2, 0x20, 0x82, 0x0d, 0x0a]),
  });
  const infoHash = infoHashOf(torrent);
  expect(uploaded).toMatchObject({
    status: 201,
    body: { infoHash, originalInfoHash: infoHash, size: 70_000, fileCount: 1, status: 'accepted' },
  });

  expect(await ok(anonymous.get(`/api/torrents/${infoHash.toUpperCase()}`))).toMatchObject({
    title: FILM,
    description: 'First\nsecond',
    nfo: '█▓ é',
    tags: [{ slug: 'black-white' }, { name: 'Drama' }],
    filmdbid: 10331,
    seriesdbid: null,
    titledbid: 'tt0063350',
    category: { slug: 'movies' },
    uploader: { username: 'admin' },
    release: { workTitle: 'Harbour Lights', year: 1968, resolution: '1080p' },
    seeders: 0,
    canEdit: false,
  });
  expect(await ok(anonymous.get(`/api/torrents/${infoHash}/files`))).toEqual({
    items: [{ path: 'a/film.mkv', size: 70_000 }],
    total: 1,
  });
});

test("a download holds the member's own passkey, and nothing of the former site", async () => {
  const { admin, addMember, url } = await startTracker();
  const member = await addMember('maya');
  const infoHash = await addTorrent(admin, { name: 'b: "ü"', private: false });

  const { bytes, headers } = await member.get(`/api/torrents/${infoHash}/download`);
  const file = bencode.decode(bytes);
  const textOf = (value) => Buffer.from(value).toString();
  const announceUrl = `${url}/announce/${member.passkey}`;
  expect(textOf(file.announce)).toBe(announceUrl);
  expect(file['announce-list'].map((tier) => tier.map(textOf))).toEqual([
    [announceUrl, expect.stringMatching(`^udp://127.0.0.1:\\d+/announce/${member.passkey}$`)],
  ]);
  expect(file.info.private).toBe(1);
  expect(headers['content-type']).toBe('application/x-bittorrent');
  expect(Number(headers['content-length'])).toBe(bytes.length);
  expect((await ok(member.get('/api/me/downloads'))).items).toMatchObject([{ infoHash }]);
});

test('a duplicate is known by either hash, also when both arrive at once', async () => {
  const { admin, addMember, files } = await startTracker();
  const member = await addMember('maya');
  const torrent = { name: FILM, private: false };
  const both = await Promise.all([sendTorrent(admin, torrent), sendTorrent(admin, torrent)]);
  expect(both.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect(files().filter((path) => path.includes('torrents'))).toHaveLength(1);

  const { infoHash, originalInfoHash, changes } = both.find(({ status }) => status === 201).body;
  expect(changes).toEqual(['made_private']);
  const { bytes } = await member.get(`/api/torrents/${infoHash}/download`);
  expect(await outcome(sendTorrent(member, bytes))).toBe('409 duplicate_torrent');
  for (const hash of [infoHash, originalInfoHash.toUpperCase()]) {
    const found = await ok(member.post('/api/torrents/check', { infoHash: hash }));
    expect(found).toMatchObject({ exists: true, infoHash });
  }
  const unknown = await ok(member.post('/api/torrents/check', { infoHash: '0'.repeat(40) }));
  expect(unknown).toEqual({ exists: false });

  const inspected = await ok(member.upload('/api/torrents/inspect', makeTorrent(torrent)));
  expect(inspected).toMatchObject({
    title: FILM,
    duplicate: { infoHash },
    release: { year: 1968 },
  });
});

test('a source stamp changes the hash, and the unstamped file is still a duplicate', async () => {
  const { admin, configure } = await startTracker();
  await addTorrent(admin, 'before');
  await configure({ 'tracker.sourceStamp': 'HOME' });
  expect(await ok(sendTorrent(admin, 'after'))).toMatchObject({ changes: ['source_stamped'] });
  expect(await outcome(sendTorrent(admin, 'before'))).toBe('409 duplicate_torrent');
});

test('a refused upload names its cause, and leaves nothing behind', async () => {
  const { admin, files } = await startTracker();
  const before = files();
  const whole = makeTorrent({ name: FILM });
  const refusals = [
    [Buffer.from('<!doctype html>'), {}, 400, /not a torrent/i],
    [whole.subarray(0, -10), {}, 400, /cut short/i],
    [{ name: 'x', files: [{ path: ['..', 'up'], size: 1 }] }, {}, 400, /folder/i],
    [Buffer.alloc(20 * 2 ** 20 + 1), {}, 413, /20 MB/],
    [whole, { categoryId: undefined }, 400, /categoryId/],
    [whole, { categoryId: 'nowhere' }, 400, /no category "nowhere"/],
    [whole, { imdbid: 'soon' }, 400, /IMDb id/],
    [whole, { title: 'x'.repeat(301) }, 400, /300 characters/],
    [whole, { nfo: Buffer.alloc(2 ** 20 + 1, 'x') }, 413, /"nfo" is over/],
  ];
  for (const [torrent, fields, status, message] of refusals) {
    expect((await sendTorrent(admin, torrent, fields)).body).toMatchObject({
      statusCode: status,
      message: expect.stringMatching(message),
    });
  }
  expect(files()).toEqual(before);
  expect((await ok(admin.get('/api/me/uploads'))).total).toBe(0);
});

test('only the uploader and the staff edit a torrent, and an edit is searchable', async () => {
  const { admin, addMember } = await startTracker();
  const [maya, other] = [await addMember('maya'), await addMember('other')];
  const hash = await addTorrent(maya, FILM, { tmdbid: '7', tags: 'old' });
  await ok(admin.post(`/api/mod/torrents/${hash}/approve`));
  const path = `/api/torrents/${hash}`;

  expect(await outcome(other.patch(path, { title: 'Mine' }))).toBe('403 not_your_torrent');
  expect(await outcome(other.delete(path))).toBe('403 not_your_torrent');
  const change = { title: 'Tide.Tables.S02E03.720p', filmdbid: null, tvdbid: 9, categoryId: 'tv' };
  expect(await ok(maya.patch(path, change))).toMatchObject({
    status: 'accepted',
    filmdbid: null,
    seriesdbid: 9,
    tags: [{ name: 'old' }],
    release: { season: 2, episode: 3 },
  });
  expect((await ok(admin.put(`${path}/tags`, { tags: ['new', 'NEW'] }))).tags).toHaveLength(1);
  expect((await ok(other.get('/api/torrents?q=tide&tag=new&category=tv'))).total).toBe(1);
});

test('deleting closes the swarm but keeps the totals, and can be undone in two ways', async () => {
  const { admin, addMember, files } = await startTracker();
  const maya = await addMember('maya');
  const hash = await addTorrent(admin, FILM);
  await announce(maya, hash, { event: 'started' });
  await announce(maya, hash, { uploaded: 500 });

  await ok(admin.delete(`/api/torrents/${hash}`));
  expect(await outcome(admin.get(`/api/torrents/${hash}`))).toBe('404 torrent_not_found');
  expect((await announce(maya, hash)).failure).toMatch(/unregistered torrent/i);
  expect((await ok(maya.get('/api/torrents?q=harbour'))).total).toBe(0);
  expect((await ok(maya.get('/api/me'))).uploaded).toBe(500);
  expect((await ok(admin.get('/api/mod/torrents/pending?status=deleted'))).total).toBe(1);

  await ok(admin.post(`/api/mod/torrents/${hash}/restore`));
  expect((await announce(maya, hash, { uploaded: 500 })).complete).toBe(1);
  await ok(admin.delete(`/api/torrents/${hash}`));
  expect(await ok(sendTorrent(maya, FILM))).toMatchObject({ infoHash: hash, status: 'pending' });
  expect((await ok(maya.get('/api/me/downloads'))).items).toMatchObject([{ uploaded: 500 }]);
  expect(files().filter((path) => path.includes('torrents'))).toHaveLength(1);
});

test.each([
  ['public', { private: false }],
  ['hybrid', { extraInfo: { 'meta version': 2, 'file tree': { Tide: { '': { length: 4 } } } } }],
])('a %s torrent is announced under the hash of its download', async (_kind, options) => {
  const { admin, addMember } = await startTracker();
  const maya = await addMember('maya');
  const { infoHash, originalInfoHash } = await ok(sendTorrent(admin, { name: 'Tide', ...options }));
  const { info } = bencode.decode((await maya.get(`/api/torrents/${infoHash}/download`)).bytes);
  const downloaded = createHash('sha1').update(bencode.encode(info)).digest('hex');
  expect(await announce(maya, downloaded)).toMatchObject({ complete: 1, failure: undefined });
  expect((await announce(maya, originalInfoHash)).failure).toMatch(/download it from the site/);
});

test('fields are read as shells send them, and never with their accents replaced', async () => {
  const { admin } = await startTracker();
  /** Each character stands for one byte, as from `curl -F 'name=<FILE'`. */
  function sendRaw(fields) {
    const parts = Object.entries({ categoryId: 'other', ...fields }).map(([name, bytes]) => [
      `name="${name}"`,
      bytes,
    ]);
    parts.push(['name="torrent"; filename="a"', makeTorrent({ name: FILM }).toString('latin1')]);
    const body = parts.map(
      ([names, bytes]) => `--edge\r\nContent-Disposition: form-data; ${names}\r\n\r\n${bytes}\r\n`,
    );
    return admin
      .with({ 'content-type': 'multipart/form-data; boundary=edge' })
      .post('/api/torrents', Buffer.from(`${body.join('')}--edge--\r\n`, 'latin1'));
  }
  expect((await sendRaw({ title: 'Caf\xe9' })).body.message).toMatch(/^title.*not UTF-8/);

  const fields = { title: 'Caf\xc3\xa9', nfo: '\xdb\xb0 caf\x82', tags: 'a\rb', tmdbid: '5' };
  const path = `/api/torrents/${(await ok(sendRaw(fields))).infoHash}`;
  expect(await ok(admin.patch(path, { tmdbid: ' ' }))).toMatchObject({
    title: 'Café',
    nfo: '█░ café',
    tags: [{ name: 'a' }, { name: 'b' }],
    filmdbid: null,
  });
});
