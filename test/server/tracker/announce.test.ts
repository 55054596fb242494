import bencode from 'bencode';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok } from '../../support/client.ts';
import { forAll } from '../../support/properties.ts';
import { infoHashOf } from '../../support/torrents.ts';
import {
  addTorrent,
  announce,
  announcePath,
  at,
  onto,
  startSwarm,
  totalsOf,
  unpack,
} from '../../support/tracker.ts';

const STARTED = { event: 'started' };
const transferOf = async (member) => (await ok(member.get('/api/me/downloads'))).items[0];

describe('the accounts', () => {
  test('credit what a run adds, and never its first totals', async () => {
    const { maya, hash } = await startSwarm();
    await announce(maya, hash, { ...STARTED, uploaded: 900, downloaded: 900, left: 9 });
    await announce(maya, hash, { uploaded: 1000, downloaded: 950, left: 9 });
    await announce(maya, hash, { peer: 'unseen', port: 2, uploaded: 5000 });
    expect(await totalsOf(maya)).toEqual([100, 50]);
    expect(await transferOf(maya)).toMatchObject({ rawUploaded: 100, rawDownloaded: 50 });
  });

  test('book one `stopped` once, though it comes twice at once from two addresses', async () => {
    const { maya, hash } = await startSwarm();
    const both = (fields) =>
      Promise.all(['203.0.113.5', '2001:db8::5'].map((ip) => announce(at(maya, ip), hash, fields)));
    expect((await both(STARTED)).map(({ complete }) => complete)).toEqual([1, 1]);
    const answers = await both({ event: 'stopped', uploaded: 700, port: 0 });
    expect(answers).toMatchObject([{ complete: 0 }, { complete: 0 }]);
    expect(await totalsOf(maya)).toEqual([700, 0]);
  });

  test('book an announce that comes long before the interval', async () => {
    const { maya, hash, clock } = await startSwarm();
    const { interval, 'min interval': shortest } = await announce(maya, hash, STARTED);
    expect([interval >= 1800 && interval <= 1980, shortest]).toEqual([true, 900]);
    clock.advance(1);
    expect((await announce(maya, hash, { uploaded: 5 })).failure).toBeUndefined();
    expect(await totalsOf(maya)).toEqual([5, 0]);
  });

  test('credit at most 1 TiB an announce', async () => {
    const { maya, hash } = await startSwarm();
    await announce(maya, hash, STARTED);
    await announce(maya, hash, { uploaded: Number.MAX_SAFE_INTEGER });
    expect(await totalsOf(maya)).toEqual([2 ** 40, 0]);
  });

  test('record a completion when `left` falls to 0, once, and none for a seeder', async () => {
    const { maya, noor, hash } = await startSwarm();
    await announce(noor, hash, STARTED);
    for (const peer of ['first', 'second']) {
      await announce(maya, hash, { ...STARTED, peer, left: 4 });
      await announce(maya, hash, { event: 'stopped', peer, downloaded: 4 });
    }
    expect((await announce(noor, hash)).downloaded).toBe(1);
    expect((await transferOf(maya)).completedAt).toBe('2031-05-06T12:00:00.000Z');
    expect((await transferOf(noor)).completedAt).toBeNull();
  });

  test('count seed time once for two clients, and not across a long silence', async () => {
    const { maya, hash, clock } = await startSwarm();
    for (const minutes of [0, 30, 30, 91, 10]) {
      clock.advance(minutes * MINUTE_MS);
      await announce(maya, hash, { peer: 'a', port: 1 });
      await announce(maya, hash, { peer: 'b', port: 2 });
    }
    expect(await transferOf(maya)).toMatchObject({ seedSeconds: 70 * 60, activity: 'seeding' });
  });

  test("keep a silent peer's counters for seven days after it expires", async () => {
    const { maya, noor, hash, clock, restart } = await startSwarm();
    await announce(maya, hash, STARTED);
    await announce(noor, hash, STARTED);
    clock.advance(7 * DAY_MS);
    const weekLater = await restart();
    expect((await ok(weekLater.admin.get(`/api/torrents/${hash}`))).seeders).toBe(0);
    await announce(onto(weekLater, maya), hash, { uploaded: 10 });

    clock.advance(DAY_MS);
    const dayLater = await weekLater.restart();
    await announce(onto(dayLater, noor), hash, { uploaded: 10 });
    expect(await totalsOf(onto(dayLater, maya))).toEqual([10, 0]);
    expect(await totalsOf(onto(dayLater, noor))).toEqual([0, 0]);
  });
});

describe('the swarm', () => {
  test.each([
    { event: 'paused', left: 5 },
    { left: '18446744073709551615' },
    { left: -1 },
    { event: 'paused', left: '18446744073709551615' },
  ])('takes %j as a leecher', async (fields) => {
    const { maya, hash } = await startSwarm();
    expect(await announce(maya, hash, fields)).toMatchObject({ complete: 0, incomplete: 1 });
  });

  test('has one peer after a client restarts with a new id on the same address and port', async () => {
    const { maya, noor, hash } = await startSwarm();
    await announce(maya, hash, { ...STARTED, peer: 'old' });
    await announce(maya, hash, { ...STARTED, peer: 'new' });
    const { complete, peers } = await announce(noor, hash, { left: 1, port: 1 });
    expect([complete, unpack(peers)]).toEqual([1, ['127.0.0.1:6881']]);
  });

  test('gives a seeder no seeders, nobody themselves, and no more than was asked', async () => {
    const { maya, noor, hash } = await startSwarm();
    for (const port of [1, 2, 3]) {
      await announce(maya, hash, { peer: `${port}`, port, left: port % 3 });
    }
    const portsFor = async (fields) =>
      unpack((await announce(noor, hash, fields)).peers).map((peer) => Number(peer.split(':')[1]));
    expect(await portsFor({})).toEqual([1, 2]);
    expect(await portsFor({ event: 'started', left: 1 })).toEqual([1, 2, 3]);
    expect(await portsFor({ left: 1, numwant: 1 })).toHaveLength(1);
  });

  test('lists both families, packed or as dictionaries, and never a claimed address', async () => {
    const { maya, noor, hash } = await startSwarm();
    await announce(at(maya, '::ffff:8.8.4.4'), hash, { ip: '9.9.9.9' });
    await announce(at(maya, '2600::1'), hash);
    const packed = await announce(noor, hash, { left: 1, port: 1 });
    expect(unpack(packed.peers)).toEqual(['8.8.4.4:6881']);
    expect(unpack(packed.peers6, 16)).toEqual([`2600${'0'.repeat(27)}1:6881`]);

    const listed = await announce(noor, hash, { left: 1, port: 1, compact: 0 });
    expect(listed.peers.map(({ ip }) => Buffer.from(ip).toString())).toEqual([
      '8.8.4.4',
      '2600::1',
    ]);
    expect(listed.peers[0]['peer id']).toHaveLength(20);
    const bare = await announce(noor, hash, { left: 1, port: 1, compact: 0, no_peer_id: 1 });
    expect(Object.keys(bare.peers[0])).toEqual(['ip', 'port']);
  });

  test('gives each caller an address that it can dial', async () => {
    const { maya, noor, hash, configure } = await startSwarm();
    await configure({ 'tracker.lanPeerAddress': '192.168.1.2' });
    await announce(at(maya, '192.168.1.50'), hash, { peer: 'lan', port: 1 });
    await announce(maya, hash, { peer: 'here', port: 2 });
    const seenFrom = async (ip) => unpack((await announce(at(noor, ip), hash, { left: 1 })).peers);

    expect(await seenFrom('192.168.1.60')).toEqual(['192.168.1.2:2', '192.168.1.50:1']);
    expect(await seenFrom('8.8.4.4')).toEqual([]);
    await configure({ 'tracker.publicPeerAddress': '93.184.216.34' });
    expect(await seenFrom('8.8.4.4')).toEqual(['93.184.216.34:1', '93.184.216.34:2']);
  });

  test('ignores a forwarded address from a proxy that is not trusted', async () => {
    const { maya, noor, hash } = await startSwarm({ env: { APP_TRUSTED_PROXIES: '10.9.9.9' } });
    await announce(at(maya, '8.8.4.4'), hash);
    expect(unpack((await announce(noor, hash, { left: 1, port: 1 })).peers)).toEqual([
      '127.0.0.1:6881',
    ]);
  });

  test("is counted in the site's totals as peers come, finish, leave and fall silent", async () => {
    const { admin, maya, noor, hash, clock, restart } = await startSwarm();
    const totals = async (asker) => {
      const status = await ok(asker.get('/api/admin/debug/tracker-status'));
      return [status.seeders, status.leechers, status.activeTorrents];
    };
    const other = await addTorrent(admin, 'Ebb');
    await announce(maya, hash);
    await announce(maya, other);
    await announce(noor, hash, { left: 5 });
    expect(await totals(admin)).toEqual([2, 1, 2]);
    await announce(noor, hash, { event: 'completed' });
    await announce(maya, other, { event: 'stopped' });
    expect(await totals(admin)).toEqual([2, 0, 1]);
    await ok(admin.delete(`/api/v1/admin/users/${noor.id}`));
    expect(await totals(admin)).toEqual([1, 0, 1]);

    clock.advance(8 * DAY_MS);
    const { admin: later } = await restart();
    expect(await totals(later)).toEqual([0, 0, 0]);
    expect((await ok(later.get('/api/admin/debug/tracker-status'))).memoryBytes).toBe(0);
  });

  test('survives a restart', async () => {
    const { maya, noor, hash, restart } = await startSwarm();
    await announce(maya, hash, { port: 7 });
    const { peers } = await announce(onto(await restart(), noor), hash, { left: 1 });
    expect(unpack(peers)).toEqual(['127.0.0.1:7']);
  });
});

describe('a request', () => {
  test('may spell the hash with a bare plus, meaning either byte', async () => {
    const { admin, maya } = await startSwarm();
    for (const byte of ['2b', '20']) {
      const names = Array.from({ length: 2000 }, (_, index) => `torrent ${index}`);
      const name = names.find((each) => infoHashOf({ name: each }).startsWith(byte));
      const hash = await addTorrent(admin, name);
      const info_hash = hash.replace(/../g, '%$&').replace(`%${byte}`, '+');
      expect((await announce(maya, hash, { info_hash })).complete).toBe(1);
    }
  });

  test('may carry the passkey in its query', async () => {
    const { maya, hash } = await startSwarm();
    const path = announcePath('', hash, { passkey: maya.passkey }).replace('/?', '?');
    expect(bencode.decode((await maya.get(path)).bytes).complete).toBe(1);
  });

  test('that is refused says why, under status 200', async () => {
    const { admin, maya, noor, hash } = await startSwarm();
    const faults = [
      [{ info_hash: '%12' }, /"info_hash" must be 20 bytes/],
      [{ peer_id: '%zz'.repeat(20) }, /"peer_id"/],
      [{ port: 0 }, /"port"/],
      [{ port: 65_536 }, /"port"/],
      [{ uploaded: -1 }, /"uploaded"/],
      [{ downloaded: 2 ** 53 }, /"downloaded"/],
      [{ left: undefined }, /"left"/],
      [{ info_hash: 'x'.repeat(20) }, /unregistered torrent/i],
    ];
    for (const [fields, reason] of faults) {
      expect((await announce(maya, hash, fields)).failure).toMatch(reason);
    }
    for (const path of ['/scrape', '/scrape.php', `/scrape/${maya.passkey}?info_hash=x`]) {
      expect((await maya.get(path)).bytes.toString()).toMatch(
        /^d14:failure reason.*does not scrape/,
      );
    }

    await announce(noor, hash, STARTED);
    await ok(admin.patch(`/api/v1/admin/users/${noor.id}`, { disabled: true }));
    expect((await announce(noor, hash)).failure).toMatch(/disabled/);
    expect((await announce(maya, hash, { left: 1 })).complete).toBe(0);
  });

  test('is limited per member and torrent, and a stranger never costs a member', async () => {
    const { admin, maya, hash, clock, configure } = await startSwarm();
    const other = await addTorrent(admin, 'Other');
    await configure({ 'limits.announces': 2 });
    const thrice = async (member) => {
      await announce(member, hash);
      await announce(member, hash);
      return (await announce(member, hash)).failure;
    };
    expect(await thrice(Object.assign(maya.with({}), { passkey: 'f00' }))).toMatch(/too many/i);
    expect(await thrice(maya)).toMatch(/too many/i);
    expect((await announce(maya, other)).complete).toBe(1);
    clock.advance(MINUTE_MS);
    expect((await announce(maya, hash)).complete).toBe(1);
  });

  test('of any shape gets a bencoded answer', async () => {
    const { maya, hash } = await startSwarm({ env: { RATE_LIMITS: 'off' } });
    const names = 'info_hash peer_id port uploaded downloaded left event numwant compact __proto__';
    const piece = fc.constantFrom(
      ...'% %0 %ff %00 + & = ? - 0 9 1e9 . stopped 99999999999999999999'.split(' '),
    );
    const value = fc.array(piece, { maxLength: 22 }).map((pieces) => pieces.join(''));
    const fields = fc.dictionary(fc.constantFrom(...names.split(' ')), value, { maxKeys: 3 });
    await forAll(fields, 300, async (given) => {
      const { failure = 'Malformed', interval } = await announce(maya, hash, given);
      expect(failure).toMatch(/^Malformed|^Unregistered/);
      expect(interval).toBeGreaterThan(0);
    });
  });
});
