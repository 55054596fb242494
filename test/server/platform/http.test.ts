import { once } from 'node:events';
import { request } from 'node:http';
import { json as jsonOf } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MB_BYTES, SECOND_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { prove } from '../../support/passwords.ts';
import { REPO } from '../../support/repository.ts';

// The names and addresses here are only ever sent as headers, to the test's own server.

const KEYS = '/api/v1/me/api-keys';
const addKey = (client) => outcome(client.post(KEYS, { name: 'Script' }));

test('only known host names are answered', async () => {
  const { anonymous, configure } = await startSetUp();
  await configure({
    'network.allowedHosts': [' Homeport.LAN'],
    'network.publicUrl': 'https://home.example.org/',
    'repo.address': 'https://apps.example.org',
  });
  const answerTo = (host) => outcome(anonymous.with({ host }).get('/api/health'));
  const ours = ['localhost:1', '192.0.2.1', '[::1]:80', 'HOMEPORT.lan.', 'home.example.org'];
  for (const host of [...ours, 'apps.example.org']) expect(await answerTo(host), host).toBe('200');
  for (const host of ['example.org', 'localhost.example.org', '127.0.0.1.example.org']) {
    expect(await answerTo(host), host).toBe('403 unknown_host');
  }
});

test("a change from another site's page is refused, and a read is not shared with it", async () => {
  const { admin, url } = await startSetUp();
  for (const headers of [{ origin: url }, { 'sec-fetch-site': 'same-origin' }]) {
    expect(await addKey(admin.with(headers))).toBe('201');
  }
  for (const headers of [
    { origin: 'http://example.org' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site', origin: url },
  ]) {
    expect(await addKey(admin.with(headers))).toBe('403 cross_site');
  }
  const { headers } = await admin.with({ origin: 'http://example.org' }).get(KEYS);
  expect(headers).not.toHaveProperty('access-control-allow-origin');
  expect(headers).toMatchObject({
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
  });
});

test.each([
  ['', '127.0.0.1', false],
  ['192.0.2.0/24', '127.0.0.1', false],
  ['127.0.0.1', '192.0.2.2', true],
  ['127.0.0.0/8, 192.0.2.2', '192.0.2.1', true],
])('with the proxies "%s" trusted, a forwarded caller is %s', async (trusted, ip, isSecure) => {
  const { anonymous, audit } = await startSetUp({ env: { APP_TRUSTED_PROXIES: trusted } });
  const proxied = anonymous.with({
    'x-forwarded-for': '192.0.2.1, 192.0.2.2',
    'x-forwarded-proto': 'https',
  });
  const { headers } = await proxied.post(
    '/api/auth/login',
    await prove(proxied, 'admin', PASSWORD),
  );
  expect(headers['set-cookie'][0].includes('; Secure')).toBe(isSecure);
  expect(await audit('auth.login')).toMatchObject([{ ip }]);
});

describe('an error', () => {
  test('has the one shape, also for an unknown path that a browser asks for', async () => {
    const { anonymous } = await startSetUp();
    const browser = anonymous.with({ accept: 'text/html' });
    const message = 'Nothing here answers GET at this address.';
    expect((await browser.get('/api/v1/nothing?key=secret')).body).toEqual({
      url: '/api/v1/nothing',
      statusCode: 404,
      statusMessage: 'Not Found',
      message,
      code: 'unknown_path',
      data: null,
      detail: message,
    });
    expect(await outcome(browser.get('/api/v1/apps/%E0%A4%A'))).toBe('400 bad_path');
  });

  test('says what is wrong with a body, and a BOM is nothing wrong', async () => {
    const { admin } = await startSetUp();
    const send = (type, text) =>
      outcome(admin.with({ 'content-type': type }).post(KEYS, Buffer.from(text)));
    const json = 'application/json';
    expect(await send(`${json}; charset=UTF-8`, '\ufeff{"name":"Script"}\r\n')).toBe('201');
    expect(await send('text/plain', '{"name":"Script"}')).toBe('415 not_json');
    expect(await send(json, '{"name":')).toBe('400 bad_json');
    expect(await send(json, '['.repeat(100_000) + ']'.repeat(100_000))).toBe('400 invalid_input');
    expect(await send(json, ' '.repeat(MB_BYTES + 1))).toBe('413 body_too_large');
  });

  test('refuses a chunked body once it is past the limit, without waiting for its end', async () => {
    const { url, admin } = await startSetUp();
    const headers = { ...admin.headers, 'content-type': 'application/json' };
    const unending = request(url + KEYS, { method: 'POST', headers, agent: false });
    onTestFinished(() => void unending.destroy());
    unending.write(' '.repeat(MB_BYTES + 1));
    const [answer] = await once(unending, 'response');
    expect([answer.statusCode, (await jsonOf(answer)).code]).toEqual([413, 'body_too_large']);
  });

  test('names an encoding other than UTF-8, and says in plain words what a field takes', async () => {
    const { admin } = await startSetUp();
    const asJson = admin.with({ 'content-type': 'application/json' });
    const messageFor = async (answer) => (await answer).body.message;
    for (const encoding of ['latin1', 'utf16le']) {
      const body = Buffer.from('{"name":"Café"}', encoding);
      expect(await messageFor(asJson.post(KEYS, body))).toContain('not UTF-8');
    }
    expect(await messageFor(admin.post(KEYS, { name: 1, scope: 'all' }))).toBe(
      'name: Use text. scope: Use "account" or "repository".',
    );
    expect(await messageFor(admin.patch('/api/v1/admin/users/1', { colour: 'red' }))).toBe(
      'There is no field "colour".',
    );
  });
});

describe('rate limits', () => {
  async function startAllowingTwo(env) {
    const homeport = await startSetUp({ env: { APP_TRUSTED_PROXIES: '127.0.0.1', ...env } });
    await homeport.configure({
      'limits.anonymousCalls': 2,
      'limits.memberChanges': 2,
      'limits.appChanges': 2,
    });
    return homeport;
  }

  async function thrice(call) {
    return [(await call()).status, (await call()).status, (await call()).status].join(' ');
  }

  test('say how long to wait, and hold for no longer', async () => {
    const { anonymous, clock } = await startAllowingTwo();
    await ok(anonymous.get('/api/v1/apps'));
    clock.advance(45 * SECOND_MS);
    await ok(anonymous.get('/api/v1/apps'));
    const { status, headers } = await anonymous.get('/api/v1/apps');
    expect([status, headers['retry-after']]).toEqual([429, '15']);
    clock.advance(15 * SECOND_MS);
    expect(await thrice(() => anonymous.get('/api/v1/apps'))).toBe('200 429 429');
  });

  test('count an IPv6 network as one caller, and others apart', async () => {
    const { anonymous } = await startAllowingTwo();
    const from = (ip) => anonymous.with({ 'x-forwarded-for': ip }).get('/api/v1/apps');
    let host = 0;
    expect(await thrice(() => from(`2001:db8::${++host}`))).toBe('200 200 429');
    expect(await thrice(() => from(`192.0.2.${++host}`))).toBe('200 200 200');
  });

  test('count wrong keys, but no phone, monitor or reader with a key', async () => {
    const { anonymous, addUser } = await startAllowingTwo();
    const member = await addUser('member');
    expect(await thrice(() => anonymous.bearer('fdr_0_0').get(KEYS))).toBe('401 401 429');
    expect(await thrice(() => anonymous.get(`${REPO}/entry.jar`))).toBe('200 200 200');
    expect(await thrice(() => anonymous.get('/api/health'))).toBe('200 200 200');
    expect(await thrice(() => member.get(KEYS))).toBe('200 200 200');
  });

  test('count app edits apart from other changes, and never stop a revocation', async () => {
    const dev = await (await startAllowingTwo()).addUser('dev', { isUploader: true });
    const app = { package_name: 'org.example.app', title: 'Example' };
    expect(await thrice(() => dev.post(KEYS, { name: 'Script' }))).toBe('201 201 429');
    expect(await thrice(() => dev.post('/api/v1/apps', app))).toBe('201 409 429');
    const [newest] = (await ok(dev.get(KEYS))).items;
    expect(await outcome(dev.delete(`${KEYS}/${newest.id}`))).toBe('204');
  });

  test('are lifted by RATE_LIMITS=off', async () => {
    const { anonymous } = await startAllowingTwo({ RATE_LIMITS: ' OFF ' });
    expect(await thrice(() => anonymous.get('/api/v1/apps'))).toBe('200 200 200');
  });
});

test('the API’s pages exist only in development mode, and show both descriptions', async () => {
  const { anonymous, restart } = await startSetUp();
  for (const path of ['/api/docs', '/api/redoc']) {
    expect(await outcome(anonymous.get(path))).toBe('404 development_only');
  }

  const developing = await restart({ env: { NODE_ENV: 'development' } });
  const pageAt = async (path) => String((await developing.anonymous.get(path)).bytes);
  const reference = await pageAt('/api/redoc');
  expect(reference).toContain('<b>POST</b> /api/v1/apks/upload/{');
  expect(reference).toContain('<b>GET</b> /api/health');
  expect(reference).toContain('&lt;package>_&lt;versionCode>.apk.json');
  expect(reference).not.toMatch(/<form|<script/);
  expect(await pageAt('/api/docs')).toContain('data-method="GET" data-path="/api/health"');
});
