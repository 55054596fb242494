import { expect, test } from 'vitest';
import { commands } from '../../../server/commands.ts';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { expirePeers } from '../../../server/tracker/announce/upkeep.ts';
import { obey } from '../../../server/utility-commands.ts';
import { statusOf } from '../../../server/utility-status.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { signIn } from '../../support/passwords.ts';
import { occupyPort } from '../../support/processes.ts';
import { announce, onto, startSwarm } from '../../support/tracker.ts';
import { udpClient } from '../../support/udp.ts';

const setPaused = (admin, paused) => ok(admin.put('/api/v1/admin/serving', { paused }));
const statesOf = async (ctx) => (await statusOf(ctx)).services.map(({ state }) => state);

/** Asks as the desktop app does, and gives the outcome. */
async function command(ctx, name, input) {
  const said = [];
  await obey(commands, ctx, { id: 1, name, input }, (message) => said.push(message));
  return said.at(-1).outcome;
}

test('a pause turns every client away, and leaves admins their console', async () => {
  const { ctx, admin, adminKey, anonymous, maya, hash, audit } = await startSwarm();
  const udp = await udpClient(admin);
  const browser = await signIn(anonymous, 'admin', PASSWORD);
  const asClients = async () => [
    await outcome(anonymous.get('/fdroid/repo/entry.jar')),
    await outcome(anonymous.basic(adminKey).get('/fdroid/repo/entry.jar')),
    await outcome(anonymous.get('/mediaserver')),
    await outcome(maya.get('/api/torrents')),
    (await anonymous.get(`/api/torznab/api?t=caps&apikey=${maya.torznabKey}`)).status,
    (await announce(maya, hash)).failure,
    (await udp.announce(maya, hash)).failure,
  ];

  await setPaused(admin, true);
  await setPaused(admin, true);
  const later = 'The tracker is switched off for now.';
  expect(await asClients()).toEqual([...Array(4).fill('503 serving_paused'), 503, later, later]);
  expect(await outcome(anonymous.get('/v1/tvdb/shows/en/1'))).toMatch(/^503/);
  expect((await announce(maya, hash)).interval).toBe(300);
  for (const path of ['/api/torrents', '/api/v1/repo', '/fdroid/repo/entry.jar']) {
    expect(await outcome(browser.get(path))).toBe('200');
  }
  expect(await outcome(admin.post('/api/v1/admin/repo/reindex'))).toBe('200');
  expect(await ok(anonymous.get('/api/v1/site'))).toMatchObject({ paused: true });
  expect(await statesOf(ctx)).toEqual(['paused', 'paused', 'paused']);

  expect(await command(ctx, 'pause', { paused: false })).toEqual({ output: undefined });
  expect(await asClients()).toEqual([...Array(4).fill('200'), 200, undefined, undefined]);
  expect(await audit('serving.paused')).toHaveLength(1);
  expect(await audit('serving.resumed')).toHaveLength(1);
});

test('a pause outlives a restart, and a service that is off stays off for admins too', async () => {
  const { admin, maya, hash, restart, configure } = await startSwarm();
  await setPaused(admin, true);
  await configure({ 'repo.enabled': false });
  const again = await restart();
  expect((await announce(onto(again, maya), hash)).failure).toContain('switched off');
  expect(await outcome(again.admin.get('/api/v1/repo'))).toBe('503 surface_disabled');
  expect(await statesOf(again.ctx)).toEqual(['off', 'paused', 'paused']);
  expect(await statusOf(again.ctx)).toMatchObject({ isPaused: true, repositoryAddress: null });
});

test('a service in trouble says why', async () => {
  const { address, port } = await occupyPort();
  const { admin } = await startSetUp({ env: { APP_CLIENTS_BIND: address } });
  expect((await ok(admin.get('/api/v1/admin/services'))).items).toMatchObject([
    { name: 'App repository', state: 'on', problem: null },
    { name: 'Tracker', state: 'on', problem: null },
    { name: 'Metadata server', state: 'trouble', problem: expect.stringContaining(`${port}`) },
  ]);
});

test('a command that is unknown, or given bad input, fails with a code and changes nothing', async () => {
  const { ctx } = await startSetUp();
  expect((await command(ctx, 'dance', {})).failure.code).toBe('unknown_command');
  expect((await command(ctx, 'pause', { paused: 'yes' })).failure.message).toContain('paused');
  expect((await statusOf(ctx)).isPaused).toBe(false);
});

test.each([40, 8 * 60, 10 * 24 * 60])(
  'a sleep of %i minutes is neither seed time nor silence',
  async (minutes) => {
    const { ctx, clock, maya, noor, hash } = await startSwarm();
    await announce(maya, hash);
    clock.advance(10 * MINUTE_MS);
    await announce(maya, hash);
    clock.advance(20 * MINUTE_MS);
    const asleepSince = clock.now();
    clock.advance(minutes * MINUTE_MS);
    await command(ctx, 'wake', { asleepSince });
    expirePeers(ctx);
    expect((await announce(noor, hash, { left: 1, port: 2 })).complete).toBe(1);

    clock.advance(5 * MINUTE_MS);
    await announce(maya, hash, { uploaded: 7 });
    const [transfer] = (await ok(maya.get('/api/me/downloads'))).items;
    expect(transfer).toMatchObject({ seedSeconds: 35 * 60, rawUploaded: 7 });
  },
);

test('waking queues what fell due in the night', async () => {
  const { ctx, clock, admin } = await startSetUp();
  const asleepSince = clock.now();
  clock.advance(20 * 60 * MINUTE_MS);
  await command(ctx, 'wake', { asleepSince });
  expect((await ok(admin.get('/api/v1/admin/jobs?name=sweep'))).total).toBe(1);
});
