import { spawn } from 'node:child_process';
import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { Client, ok } from '../support/client.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { CHANNELS, ROUTING, SITE_CHANNELS, startNotifying } from '../support/notifications.ts';
import { freePort, patiently } from '../support/processes.ts';
import { hang } from '../support/receivers.ts';
import { scratchFolder } from '../support/scratch.ts';
import { spawnServer } from '../support/server-process.ts';
import { clockAtToday } from '../support/tls.ts';

const TITLE = 'Café 日本語\r\nBcc: eve@example.org';
const ONE_LINE = 'Café 日本語 Bcc: eve@example.org';

async function serve(command, args, address, healthPath) {
  const child = spawn(command, args, { stdio: 'ignore' });
  onTestFinished(() => void child.kill());
  const client = new Client(`http://${address}`);
  await expect.poll(async () => (await client.get(healthPath)).status, patiently).toBe(200);
  return client;
}

test('the Standard Webhooks library verifies a post, and only with the secret in force', async () => {
  const { admin, receiver, addDestination, happen } = await startNotifying({
    clock: clockAtToday(),
  });
  const { path, secret } = await addDestination({ kind: 'standard' });
  await happen(TITLE);
  const renewed = await ok(admin.post(`${path}/secret`));
  await happen('Alien');

  const verify = (key, { text, headers }) => new Webhook(key).verify(text, headers);
  const [first, second] = receiver.posts;
  expect(verify(secret, first)).toEqual({
    type: 'item.created',
    timestamp: expect.stringMatching(/Z$/),
    data: { actor: 'system', target: { type: 'work', id: 1, name: TITLE }, detail: {} },
  });
  expect(verify(renewed.secret, second).data.target.name).toBe('Alien');
  expect(() => verify(secret, second)).toThrow('No matching signature');
});

describeNeeding([program('ntfy')], 'ntfy', () => {
  test('shows a title in any script, and takes the longest text as text', async () => {
    const { address } = await freePort();
    const ntfy = await serve('ntfy', ['serve', '--listen-http', address], address, '/v1/health');
    const { admin, set, tell, runJobs, url } = await startNotifying();
    await set({ 'network.localExceptions': [address] });
    await ok(admin.put(`${CHANNELS}/ntfy`, { address: `http://${address}/harbour` }));
    await ok(admin.put(ROUTING, { news: 'ntfy' }));
    await tell([1], TITLE, { text: '語'.repeat(3000), link: '/apps' });
    await runJobs();

    const { body } = await ntfy.get('/harbour/json?poll=1');
    expect(body).toMatchObject({ title: ONE_LINE, tags: ['news'], click: `${url}/apps` });
    expect(body.message).toMatch(/^語{1364}…$/);
  });
});

describeNeeding([program('mailpit')], 'Mailpit', () => {
  test('gets an e-mail after a sign-in, with no header forged', async () => {
    const [web, smtp] = [await freePort(), await freePort()];
    const mailpit = await serve(
      'mailpit',
      [
        ...['--listen', web.address, '--smtp', smtp.address],
        ...['--database', join(scratchFolder(), 'mail.db')],
        ...['--disable-version-check', '--smtp-disable-rdns'],
        ...['--smtp-auth-accept-any', '--smtp-auth-allow-insecure'],
      ],
      web.address,
      '/readyz',
    );
    const { admin, addUser, tell, runJobs } = await startNotifying();
    const account = { username: 'port', password: 'secret', from: 'port@example.org' };
    const mailServer = { host: '127.0.0.1', port: smtp.port, security: 'none', ...account };
    await ok(admin.put(`${SITE_CHANNELS}/email`, { mailServer }));
    const mara = await addUser('mara');
    await ok(mara.put(`${CHANNELS}/email`, { email: ' mara@example.org ' }));
    await ok(mara.put(ROUTING, { news: 'email' }));
    await tell([mara.id], TITLE, { text: '<b>Bold</b>' });
    await runJobs();

    expect(await ok(mailpit.get('/api/v1/message/latest'))).toMatchObject({
      Username: 'port',
      From: { Address: 'port@example.org' },
      To: [{ Address: 'mara@example.org' }],
      Bcc: [],
      Subject: ONE_LINE,
      Text: expect.stringContaining('<b>Bold</b>'),
      HTML: '',
    });
  });
});

/** RFC 8291, as a browser reads it, with none of the sender's code. */
function decryptPush(body, subscriber, auth) {
  const [salt, senderKey] = [body.subarray(0, 16), body.subarray(21, 86)];
  const derive = (...inputs) => Buffer.from(hkdfSync('sha256', ...inputs));
  const info = Buffer.concat([
    Buffer.from('WebPush: info\0'),
    subscriber.getPublicKey(),
    senderKey,
  ]);
  const material = derive(subscriber.computeSecret(senderKey), auth, info, 32);
  const decipher = createDecipheriv(
    'aes-128-gcm',
    derive(material, salt, 'Content-Encoding: aes128gcm\0', 16),
    derive(material, salt, 'Content-Encoding: nonce\0', 12),
  ).setAuthTag(body.subarray(-16));
  const padded = Buffer.concat([decipher.update(body.subarray(86, -16)), decipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

test("a Web Push decrypts with the subscriber's key, and a lapsed subscription goes", async () => {
  const { admin, receiver, tell, runJobs } = await startNotifying();
  const [subscriber, auth] = [createECDH('prime256v1'), randomBytes(16)];
  const keys = { p256dh: subscriber.generateKeys('base64url'), auth: auth.toString('base64url') };
  const subscription = { endpoint: `${receiver.url}/push/1`, keys };
  const { webPushKey } = await ok(admin.put(`${CHANNELS}/web_push`, { subscription }));
  await ok(admin.put(ROUTING, { news: 'web_push' }));
  receiver.answer = 201;
  await tell([1], TITLE, { text: '"語'.repeat(3000), link: '/apps?q=1' });
  await runJobs();

  const [{ bytes, headers }] = receiver.posts;
  expect(bytes.length).toBeLessThanOrEqual(4096);
  expect(headers).toMatchObject({ ttl: '86400', 'content-encoding': 'aes128gcm' });
  expect(headers.authorization).toMatch(new RegExp(`^vapid t=.+, ?k=${webPushKey}$`));
  expect(decryptPush(bytes, subscriber, auth)).toMatchObject({
    title: ONE_LINE,
    body: expect.stringMatching(/^"語/),
    link: '/apps?q=1',
  });

  receiver.answer = 404;
  await tell([1], 'Two');
  await runJobs();
  expect((await ok(admin.get(CHANNELS))).items).toEqual([]);
});

test('after kill -9, a post that was under way and one behind it are both delivered', async () => {
  const prepared = await startNotifying({ clock: clockAtToday() });
  const { receiver, dataDir, adminKey } = prepared;
  await prepared.addDestination({ kind: 'standard', events: ['api_key.created'] });
  await prepared.stop();
  async function launch() {
    const server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir });
    onTestFinished(() => server.stop('SIGKILL'));
    return server;
  }

  receiver.answer = hang;
  const first = await launch();
  const admin = new Client(first.url).bearer(adminKey);
  for (const name of ['Tried', 'Untried']) await ok(admin.post('/api/v1/me/api-keys', { name }));
  await expect.poll(() => receiver.posts.length, patiently).toBe(1);
  await first.stop('SIGKILL');

  receiver.answer = 200;
  await launch();
  await expect.poll(() => receiver.posts.length, patiently).toBe(3);
  const [cutOff, again, behind] = receiver.posts;
  expect([again.headers['webhook-id'], again.text]).toEqual([
    cutOff.headers['webhook-id'],
    cutOff.text,
  ]);
  expect(behind.text).toContain('Untried');
});
