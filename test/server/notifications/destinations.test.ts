import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { describe, expect, test } from 'vitest';
import { beyondThisMachine, publicOnly } from '../../../server/platform/outbound/policies.ts';
import { ok, outcome } from '../../support/client.ts';
import { DESTINATIONS, startNotifying } from '../../support/notifications.ts';
import { hangUp } from '../../support/receivers.ts';
import { filesIn } from '../../support/scratch.ts';
import { ownersCertificate } from '../../support/tls.ts';

describe('a destination', () => {
  test('starts with the usual events, and groups by its kind', async () => {
    const { admin, receiver, addDestination } = await startNotifying();
    const events = await ok(admin.get('/api/v1/admin/webhooks/events'));
    expect(await addDestination({ events: undefined })).toMatchObject({
      address: receiver.url,
      events: ['item.imported', 'item.created', 'item.deleted', 'dataset.imported'],
      enabled: true,
      grouped: false,
      secretSet: false,
    });
    expect(await addDestination({ kind: ' Discord' })).toMatchObject({
      kind: 'chat_a',
      grouped: true,
    });
    expect(events.facts).toEqual(expect.arrayContaining(events.trouble));
    expect(events.actions).toEqual(
      expect.arrayContaining(['apk.published', 'torrent.moderated', ...events.defaults]),
    );
  });

  test('is refused with the field at fault', async () => {
    const { admin, receiver } = await startNotifying();
    for (const [field, fields] of [
      ['name', { name: 'n'.repeat(101) }],
      ['kind', { kind: 'pigeon' }],
      ['address', { address: '' }],
      ['address', { address: `ftp://${receiver.host}` }],
      ['address', { address: `${receiver.url}/${'é'.repeat(1000)}` }],
      ['address', { kind: 'ntfy' }],
      ['token', { kind: 'gotify' }],
      ['token', { kind: 'gotify', token: 'two words' }],
      ['token', { kind: 'gotify', token: 't'.repeat(501) }],
      ['events', { events: ['item created'] }],
      ['events', { events: Array.from({ length: 201 }, (_, index) => `e${index}`) }],
    ]) {
      const given = { name: 'Hook', kind: 'json', address: receiver.url, ...fields };
      const { status, body } = await admin.post(DESTINATIONS, given);
      expect([status < 500 && status >= 400, body.message]).toEqual([
        true,
        expect.stringContaining(field),
      ]);
    }
  });

  test('shows a signing secret once, and gets a new one with a new address', async () => {
    const { admin, receiver, addDestination } = await startNotifying();
    const { path } = await addDestination();
    expect(await outcome(admin.post(`${path}/secret`))).toBe('409 not_signed');
    const secrets = [
      await ok(admin.patch(path, { kind: 'standard' })),
      await ok(admin.post(`${path}/secret`)),
      await ok(admin.patch(path, { address: `${receiver.url}/other` })),
    ].map(({ secret }) => secret);
    expect([...new Set(secrets)]).toEqual(Array(3).fill(expect.stringMatching(/^whsec_.{44}$/)));

    const renamed = await ok(admin.patch(path, { name: 'Other', address: '' }));
    expect(renamed).toMatchObject({ name: 'Other', secretSet: true });
    expect(JSON.stringify([renamed, await ok(admin.get(DESTINATIONS))])).not.toContain('whsec_');
  });

  test('keeps its token, but never for another server or kind', async () => {
    const { admin, receiver, addDestination, addReceiver } = await startNotifying();
    const other = await addReceiver();
    const { path } = await addDestination({ kind: 'ntfy', token: 'tk_1' });
    const keeps = async (change) => (await ok(admin.patch(path, change))).secretSet;
    expect(await keeps({ name: 'Phone', address: `${receiver.url}/topic` })).toBe(true);
    expect((await admin.patch(path, { kind: 'gotify' })).body.message).toContain('token');
    expect(await keeps({ address: `${other.url}/topic` })).toBe(false);
    expect(await keeps({ token: 'tk_2' })).toBe(true);
    expect(await keeps({ token: '' })).toBe(false);
  });

  test('is tested though it is off, which is written nowhere, and is deleted with its log', async () => {
    const { ctx, admin, receiver, addDestination, happen, logOf } = await startNotifying();
    const hook = await addDestination();
    await happen('Alien');
    await ok(admin.patch(hook.path, { enabled: false }));
    expect(await ok(admin.post(`${hook.path}/test`))).toEqual({
      delivered: true,
      status: 200,
      millis: expect.any(Number),
    });
    expect(receiver.posts[1].json).toMatchObject({ event: 'webhook.test', actor: 'admin' });
    expect(await logOf(hook)).toHaveLength(1);
    await ok(admin.delete(hook.path));
    expect(await ctx.db.selectFrom('deliveries').selectAll().execute()).toEqual([]);
  });
});

describe('secrets', () => {
  test('are in no answer, delivery, audit entry, log or file', async () => {
    const homeport = await startNotifying();
    const { admin, receiver, addDestination, happen, logOf, dataDir } = homeport;
    const address = `http://ada:hush-password@${receiver.host}/hush-path?key=hush-query`;
    const hook = await addDestination({ kind: 'gotify', address, token: 'hush-token' });
    const echo = (response) =>
      response.writeHead(401).end('No hush-token at /hush-path?hush-query');
    const tests = [];
    for (const answer of [echo, hangUp]) {
      receiver.answer = answer;
      await happen('Alien');
      tests.push(await ok(admin.post(`${hook.path}/test`)));
    }
    expect(tests).toMatchObject([
      { delivered: false, status: 401, error: 'It answered 401. It said: No *** at /***?***' },
      { delivered: false, refused: 'unsent' },
    ]);
    const shown = [hook, tests, await logOf(hook), await ok(admin.get('/api/v1/admin/audit'))];
    await homeport.stop();
    const files = filesIn(dataDir).map((file) => readFileSync(file, 'latin1'));
    expect([JSON.stringify(shown), ...files].filter((text) => text.includes('hush-'))).toEqual([]);
  });

  test('such as the name typed into a failed sign-in are not passed on', async () => {
    const { anonymous, receiver, addDestination, addUser, runJobs } = await startNotifying();
    await addUser('hushed');
    await addDestination();
    for (const username of ['hushed', 'hush-my-password']) {
      await anonymous.post('/api/v1/auth/login', { username, password: 'not the one' });
    }
    await runJobs();
    expect(receiver.posts.map(({ text }) => text.includes('hush'))).toEqual([false, false]);
  });
});

describe('an address', () => {
  test('of this machine is refused however it is written', async () => {
    const resolveHost = async () => ['127.0.0.1'];
    const { admin, receiver, set } = await startNotifying({ resolveHost });
    await set({ 'network.localExceptions': [] });
    const spellings = ['127.0.0.1', '127.1', '2130706433', '0x7f.0.0.1', '[::ffff:127.0.0.1]'];
    for (const host of [...spellings, 'LOCALHOST.', 'app.localhost', 'hooks.test']) {
      const address = `http://${host}:${receiver.port}/`;
      const { body } = await admin.post(DESTINATIONS, { name: 'Hook', kind: 'json', address });
      expect(body.message, host).toContain('this machine');
    }
  });

  test('is judged again at each post, by what its name has come to mean', async () => {
    const ips = [];
    const resolveHost = async () => (ips.length > 0 ? ips : Promise.reject(new Error('Unknown.')));
    const { admin, receiver, addDestination, happen, logOf } = await startNotifying({
      resolveHost,
    });
    const hook = await addDestination({ address: `http://hooks.test:${receiver.port}/` });
    ips.push('127.0.0.1');
    await happen('Alien');
    expect((await logOf(hook))[0].error).toContain('hooks.test is this machine');
    expect(await ok(admin.post(`${hook.path}/test`))).toMatchObject({ refused: 'internal' });
    expect(receiver.posts).toEqual([]);
  });

  test.each([
    ['192.168.1.20', true],
    ['fd12::1', true],
    ['169.254.1.1', false],
    ['fe80::1', false],
    ['0.0.0.0', false],
    ['::1', false],
  ])('%s is never for members, and for admins: %s', (ip, isForAdmins) => {
    expect(publicOnly.objectionTo(ip, ip)).toBeDefined();
    expect(beyondThisMachine.objectionTo(ip, ip) === undefined).toBe(isForAdmins);
  });

  test("under the owner's own authority is trusted once that is listed", async () => {
    const resolveHost = async () => ['127.0.0.1'];
    const { admin, set, addReceiver, addDestination } = await startNotifying({ resolveHost });
    const { certificate: cert, key, ca } = await ownersCertificate(['nas.example.org']);
    const { port } = await addReceiver((handle) => createServer({ cert, key }, handle));
    await set({ 'network.localExceptions': [`nas.example.org:${port}`] });
    const { path } = await addDestination({ address: `https://nas.example.org:${port}/` });
    const tryIt = () => ok(admin.post(`${path}/test`));
    expect((await tryIt()).error).toContain('certificate');
    await set({ 'network.extraAuthorities': ca.replaceAll('\n', '\r\n') });
    expect(await tryIt()).toMatchObject({ delivered: true });
    await set({ 'network.extraAuthorities': '' });
    expect(await tryIt()).toMatchObject({ delivered: false });
  });
});
