import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok } from '../../support/client.ts';
import { forAll } from '../../support/properties.ts';
import { announce, at, startSwarm, totalsOf, unpack } from '../../support/tracker.ts';
import { announcePacket, connectPacket, udpClient, urlData } from '../../support/udp.ts';

test('UDP and HTTP share one swarm and one set of books', async () => {
  const { admin, maya, noor, hash } = await startSwarm();
  const udp = await udpClient(admin);
  await announce(noor, hash, { port: 7 });
  const answer = await udp.announce(maya, hash, { event: 'started', left: 2n ** 64n - 1n });
  expect({ ...answer, peers: unpack(answer.peers) }).toMatchObject({
    complete: 1,
    incomplete: 1,
    peers: ['127.0.0.1:7'],
  });
  await udp.announce(maya, hash, { event: 'paused', uploaded: 2 ** 33, downloaded: 5, left: 1 });
  await announce(maya, hash, { uploaded: 2 ** 33, downloaded: 6 });
  expect(await totalsOf(maya)).toEqual([2 ** 33, 6]);
});

test('a caller over IPv6 gets peers of that family', async ({ skip }) => {
  const { admin, maya, noor, hash } = await startSwarm({ env: { TRACKER_UDP_BIND: '[::1]:0' } });
  const { udp: door } = await ok(admin.get('/api/admin/debug/tracker-status'));
  skip(door.port === null, 'this machine has no IPv6 loopback');
  for (const ip of ['2600::1', '8.8.4.4']) await announce(at(noor, ip), hash);
  const { peers } = await (
    await udpClient(admin, { from: '::1' })
  ).announce(maya, hash, { left: 1 });
  expect(unpack(peers, 16)).toEqual([`2600${'0'.repeat(27)}1:6881`]);
});

test('the passkey is read from among other options, and its absence is an error', async () => {
  const { admin, maya, hash } = await startSwarm();
  const udp = await udpClient(admin);
  const options = Buffer.concat([
    Buffer.of(1, 9, 2, 0xff, 0xff),
    urlData('/announce?pass'),
    urlData(`key=${maya.passkey}`),
    Buffer.of(0),
    urlData('junk'),
  ]);
  expect((await udp.announce(maya, hash, {}, options)).complete).toBe(1);
  expect((await udp.announce(maya, hash, {}, Buffer.alloc(0))).failure).toMatch(/no passkey/);

  const scrape = Buffer.concat([udp.id, Buffer.from(`0000000200000007${hash}`, 'hex')]);
  expect((await udp.ask(scrape)).toString('latin1')).toMatch(/^\0{3}.\0{3}.This tracker does not/);
});

test('a short packet, or an id that is forged, borrowed or old, gets silence', async () => {
  const { admin, maya, hash, clock } = await startSwarm();
  const udp = await udpClient(admin);
  const packetWith = (id) => announcePacket(id, hash, urlData(`/announce/${maya.passkey}`));
  expect(await udp.isIgnored(connectPacket().subarray(0, 15))).toBe(true);
  expect(await udp.isIgnored(packetWith(udp.id).subarray(0, 97))).toBe(true);
  expect(await udp.isIgnored(packetWith(Buffer.alloc(8, 7)))).toBe(true);
  const elsewhere = await udpClient(admin, { from: '127.0.0.2' });
  expect(await elsewhere.isIgnored(packetWith(udp.id))).toBe(true);

  clock.advance(2 * MINUTE_MS);
  const otherPort = await udpClient(admin);
  expect((await otherPort.ask(packetWith(udp.id))).readUInt32BE(0)).toBe(1);
  clock.advance(MINUTE_MS);
  expect(await udp.isIgnored(packetWith(udp.id))).toBe(true);
});

test('any damage to an announce gets an answer or an error, and noise gets none', async () => {
  const { admin, maya, hash } = await startSwarm({ env: { RATE_LIMITS: 'off' } });
  const udp = await udpClient(admin);
  const whole = announcePacket(udp.id, hash, urlData(`/announce/${maya.passkey}`));
  const damage = fc.tuple(fc.integer({ min: 12, max: whole.length - 1 }), fc.nat(255));
  const noises = fc.uint8Array({ minLength: 1, maxLength: 200 });
  await forAll(fc.tuple(fc.array(damage), noises), 300, async ([bytes, noise]) => {
    const packet = Buffer.from(whole);
    for (const [offset, value] of bytes) packet[offset] = value;
    const answer = await udp.ask(packet);
    expect([1, 3]).toContain(answer.readUInt32BE(0));
    expect(answer.subarray(4, 8)).toEqual(packet.subarray(12, 16));
    expect(await udp.isIgnored(noise)).toBe(true);
  });
});

test('without its port, or switched off, UDP is left out of the torrents', async () => {
  const taken = createSocket('udp4').bind(0, '127.0.0.1');
  onTestFinished(() => void taken.close());
  await once(taken, 'listening');
  for (const [bind, status] of [
    [`127.0.0.1:${taken.address().port}`, 'degraded'],
    ['off', 'ok'],
  ]) {
    const { maya } = await startSwarm({ env: { TRACKER_UDP_BIND: bind } });
    expect((await ok(maya.get('/api/me'))).announceUrls).toEqual([expect.stringMatching(/^http:/)]);
    expect(await ok(maya.get('/api/tracker-health'))).toMatchObject({
      status,
      udp: { available: false },
    });
  }
});
