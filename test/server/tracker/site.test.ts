import { expect, test } from 'vitest';
import { DAY_MS, GB_BYTES, HOUR_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { addTorrent, announce, startTracker } from '../../support/tracker.ts';

test('members-only closes the public routes to visitors alone', async () => {
  const { admin, anonymous, addMember, configure } = await startTracker();
  const maya = await addMember('maya');
  const hash = await addTorrent(admin, 'Tide');
  const paths = ['torrents', `torrents/${hash}`, `torrents/${hash}/files`, 'categories', 'tags']
    .concat('upload-rules', 'stats/public', 'rss/latest', 'rss/category/tv')
    .map((path) => `/api/${path}`);
  const outcomes = (client) => Promise.all(paths.map((path) => outcome(client.get(path))));

  expect(new Set(await outcomes(anonymous))).toEqual(new Set(['200']));
  await configure({ 'tracker.membersOnly': true });
  expect(new Set(await outcomes(anonymous))).toEqual(new Set(['401 not_signed_in']));
  expect(new Set(await outcomes(maya))).toEqual(new Set(['200']));
  expect((await ok(anonymous.get('/api/runtime-config'))).membersOnly).toBe(true);
});

test('switched off, callers are told to try later, and accounts go on', async () => {
  const { admin, addMember, configure } = await startTracker();
  const maya = await addMember('maya');
  const hash = await addTorrent(admin, 'Tide');
  await configure({ 'tracker.enabled': false });
  expect(await outcome(maya.get('/api/torrents'))).toBe('503 surface_disabled');
  expect((await maya.get(`/api/torznab/api?t=caps&apikey=${maya.torznabKey}`)).status).toBe(503);
  expect((await announce(maya, hash)).failure).toMatch(/switched off/);
  expect((await ok(maya.patch('/api/me', { bio: 'Ashore.' }))).bio).toBe('Ashore.');
  await configure({ 'tracker.enabled': true });
  expect((await announce(maya, hash)).complete).toBe(1);
});

test('a member starts with no credit unless one is set, and can replace each key', async () => {
  const { admin, addMember, configure } = await startTracker();
  expect(await ok(admin.get('/api/me'))).toMatchObject({
    id: 1,
    uploaded: 0,
    bonusPoints: 0,
    ratio: null,
  });
  await configure({ 'tracker.starterCreditGb': 2 });
  const maya = await addMember('maya');
  const hash = await addTorrent(admin, 'Tide');
  await announce(maya, hash, { event: 'started' });

  const { passkey, ...me } = await ok(maya.post('/api/me/passkey/rotate'));
  expect(me).toMatchObject({
    uploaded: 2 * GB_BYTES,
    bonusUploaded: 2 * GB_BYTES,
    torznabKey: maya.torznabKey,
  });
  expect((await announce(maya, hash)).failure).toMatch(/unknown passkey/i);
  expect((await ok(maya.get('/api/me/seeds'))).total).toBe(0);
  expect((await announce(Object.assign(maya, { passkey }), hash)).complete).toBe(1);
  expect((await ok(maya.post('/api/me/torznab-key/rotate'))).torznabKey).not.toBe(maya.torznabKey);
});

test('the status routes show the swarm as it is', async () => {
  const { admin, anonymous, addMember } = await startTracker();
  const maya = await addMember('maya');
  const hash = await addTorrent(admin, 'Tide');
  await announce(maya, hash, { event: 'started', left: 9, port: 7001 });

  const counts = { peers: 1, seeders: 0, leechers: 1 };
  expect(await ok(anonymous.get('/api/stats/public'))).toMatchObject({
    ...counts,
    torrents: 1,
    users: 2,
  });
  expect(await ok(anonymous.get('/api/tracker-health'))).toMatchObject({
    status: 'ok',
    udp: { available: true },
  });
  const debug = (path) => ok(admin.get(`/api/admin/debug/${path}`));
  expect(await debug('tracker-status')).toMatchObject({
    ...counts,
    announces: { http: { accepted: 1 } },
  });
  const peer = {
    username: 'maya',
    client: 'qBittorrent',
    endpoints: [{ ip: '127.0.0.1', port: 7001 }],
  };
  expect((await debug(`redis-peers?info_hash=${hash}`)).items).toMatchObject([peer]);
  expect((await debug('redis-all-peers')).items).toMatchObject([{ ...peer, title: 'Tide' }]);
  expect(await ok(admin.get(`/api/debug/${hash}`))).toMatchObject({
    torrent: { leechers: 1 },
    peers: [peer],
  });
});

test("history keeps each day's peak for seven days", async () => {
  const { admin, addMember, runJobs } = await startTracker();
  const maya = await addMember('maya');
  const hash = await addTorrent(admin, 'Tide');
  const history = async () => (await ok(maya.get(`/api/torrents/${hash}/stats-history`))).items;
  await runJobs();
  await announce(maya, hash, { event: 'started' });
  await runJobs(3 * HOUR_MS);
  await announce(maya, hash, { event: 'stopped' });
  await runJobs(6 * HOUR_MS);
  await runJobs(DAY_MS);
  expect(await history()).toEqual([
    { day: '2031-05-06', seeders: 1, leechers: 0 },
    { day: '2031-05-07', seeders: 0, leechers: 0 },
  ]);
  await runJobs(6 * DAY_MS);
  expect((await history()).map(({ day }) => day)).toEqual(['2031-05-07', '2031-05-13']);
});

test('torrents of the same files are cross-seeds, with their overlap and share', async () => {
  const { admin, addMember } = await startTracker();
  const [maya, noor] = [await addMember('maya'), await addMember('noor')];
  const first = await addTorrent(admin, { name: 'Tide', size: 99_000 });
  const second = await addTorrent(admin, { name: 'Tide', size: 99_000, pieceLength: 32_768 });
  await addTorrent(admin, { name: 'Tide', size: 99_001 });
  for (const [member, hash, uploaded] of [
    [maya, first, 100],
    [maya, second, 300],
    [noor, first, 0],
  ]) {
    await announce(member, hash, { event: 'started' });
    await announce(member, hash, { uploaded });
  }
  const siblings = await ok(maya.get(`/api/torrents/${first}/cross-seeds`));
  expect(siblings).toMatchObject({ items: [{ infoHash: second }], total: 1 });
  expect(await ok(maya.get(`/api/torrents/${first}/cross-seed-stats`))).toMatchObject({
    members: 2,
    overlap: 0.5,
    volumeShare: 0.25,
  });
});
