import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { makeApk, makeSigner } from '../../support/apks/make-apk.ts';
import { Client, ok, outcome } from '../../support/client.ts';
import { exceptLocally, heldVersions } from '../../support/forges.ts';
import { startSetUp } from '../../support/homeport.ts';
import { startExampleProxy } from '../../support/proxies.ts';
import { upload } from '../../support/repository.ts';
import { failWith, startRemote } from '../../support/sources.ts';

const PROXIES = '/api/v1/admin/proxies';
const SOURCES = '/api/v1/apps/1/proxy-sources';

async function startWith({ url, secret }, options = {}) {
  const homeport = await startSetUp(options);
  const { admin, runJobs } = homeport;
  await exceptLocally(admin, url);
  await ok(admin.post('/api/v1/apps', { package_name: 'org.example.app', title: 'App' }));
  const registered = await ok(
    admin.post(PROXIES, { name: 'Shelf', base_url: url, shared_secret: secret }),
  );
  const source = async () => (await ok(admin.get(SOURCES))).items[0];
  async function follow(provider = 'none', secrets = undefined) {
    await ok(admin.post(SOURCES, { proxy_id: 1, provider, url: 'org.example.app', secrets }));
    await runJobs();
    return source();
  }
  return { ...homeport, registered, source, follow };
}

/** A proxy that says whatever a test wants of one APK. */
async function startStandIn(claims = {}) {
  const remote = await startRemote();
  const bytes = await makeApk({ versionCode: 3 });
  remote.answers.set('/healthz', {});
  remote.answers.set('/sources', { providers: [{ id: 'none', auth_kind: 'none' }] });
  remote.answers.set('/app.apk', bytes);
  remote.answers.set('/resolve', {
    release_id: 3,
    package_name: 'org.example.app',
    version_code: 3,
    apk_url: `${remote.url}/app.apk`,
    apk_size_bytes: bytes.length,
    apk_sha256_hint: hash('sha256', bytes).toUpperCase(),
    ...claims,
  });
  return remote;
}

test.each([
  ['none', undefined],
  ['api_token', { token: 'open sesame' }],
  ['basic', { username: 'reader', password: 'open sesame' }],
])('the example proxy feeds an app with credentials of the kind %s', async (kind, secrets) => {
  const proxy = await startExampleProxy();
  await proxy.publish(1);
  const { admin, follow, runJobs, audit, registered } = await startWith(proxy);
  const source = await follow(kind, secrets);
  expect(source).toMatchObject({
    status: 'up_to_date',
    has_secrets: kind !== 'none',
    last_release_id: 'org.example.app_1.apk',
  });

  await runJobs(DAY_MS);
  await proxy.publish(2);
  await runJobs(DAY_MS);
  expect(await heldVersions(admin)).toEqual([1, 2]);
  expect(await audit('proxy_source.imported')).toHaveLength(2);
  expect(await audit('proxy_source.created')).toMatchObject([
    { detail: { secret_keys: Object.keys(secrets ?? {}) } },
  ]);
  expect(JSON.stringify([source, registered, await audit('proxy')])).not.toMatch(
    /open sesame|shared-secret/,
  );
});

test('OAuth ends at the callback once, with a state that Homeport signed', async () => {
  const proxy = await startExampleProxy();
  await proxy.publish(1);
  const { admin, anonymous, follow, addUser, clock } = await startWith(proxy);
  const begin = () => ok(admin.post(`${SOURCES}/oauth`, { proxy_id: 1, provider: 'oauth2' }));
  const returnFrom = async (url) => new URL((await new Client(url).get('')).headers.location);
  const call = ({ pathname, search }) => anonymous.get(pathname + search);

  const late = await returnFrom((await begin()).url);
  clock.advance(16 * MINUTE_MS);
  expect(await outcome(call(late))).toBe('400 bad_state');

  const { url, state } = await begin();
  const popup = anonymous.with({ accept: 'text/html,*/*;q=0.8' });
  for (const [search, words] of [
    [late.search, 'This link has expired'],
    [`?state=${state}&error=access_denied`, 'Access was not granted'],
    ['', 'answer is incomplete'],
  ]) {
    const { status, headers, bytes } = await popup.get(late.pathname + search);
    expect([status, headers['content-type']]).toEqual([400, 'text/html; charset=utf-8']);
    expect(String(bytes)).toContain(words);
  }
  const back = await returnFrom(url);
  expect(await outcome(call(new URL(back.href.replace('state=1.', 'state=2.'))))).toBe(
    '400 bad_state',
  );
  expect((await call(back)).bytes.toString()).toContain('opener?.postMessage');
  expect(await outcome(call(back))).toBe('400 bad_state');

  const result = `/api/v1/me/proxy-oauth?state=${state}`;
  expect(await outcome((await addUser('other')).get(result))).toBe('404 flow_not_found');
  expect((await follow('oauth2', await ok(admin.get(result)))).status).toBe('up_to_date');
});

test('refused credentials stop the daily checks until they are edited', async () => {
  const proxy = await startExampleProxy();
  await proxy.publish(1);
  const { admin, follow, runJobs, audit, source } = await startWith(proxy);
  expect((await follow('api_token', { token: 'wrong' })).status).toBe('auth_required');
  await runJobs(DAY_MS);
  expect(await audit('proxy_source.import_failed')).toHaveLength(1);

  expect(await outcome(admin.patch(`${SOURCES}/1`, { url: 'elsewhere' }))).toBe(
    '400 invalid_input',
  );
  await ok(admin.patch(`${SOURCES}/1`, { secrets: { token: proxy.password } }));
  await runJobs();
  expect((await source()).status).toBe('up_to_date');
});

test('a source is listed as failing only while its proxy is switched on', async () => {
  const proxy = await startStandIn();
  proxy.answers.set('/resolve', failWith(500));
  const { admin, follow } = await startWith(proxy);
  await follow();
  const countFailing = async () => (await ok(admin.get('/api/v1/admin/failing-sources'))).total;
  expect(await countFailing()).toBe(1);
  await ok(admin.patch(`${PROXIES}/1`, { enabled: false }));
  expect(await countFailing()).toBe(0);
});

test('a cooldown lasts a day at most', async () => {
  const proxy = await startStandIn();
  const answer = proxy.answers.get('/resolve');
  proxy.answers.set('/resolve', failWith(429, '{"retry_after": 999999}'));
  const { admin, follow, runJobs, clock } = await startWith(proxy);
  const retry_at = new Date(clock.now() + DAY_MS).toISOString();
  expect(await follow()).toMatchObject({ status: 'rate_limited', retry_at });
  proxy.answers.set('/resolve', answer);
  await runJobs(23 * HOUR_MS);
  expect(await heldVersions(admin)).toEqual([]);
  await runJobs(HOUR_MS + 5 * MINUTE_MS);
  expect(await heldVersions(admin)).toEqual([3]);
});

test.each([
  [{ apk_size_bytes: 10 }, 'more than the advertised'],
  [{ apk_sha256_hint: '0'.repeat(64) }, 'SHA-256'],
  [{ version_code: 4 }, 'but the APK is org.example.app 3'],
  [{ package_name: 'org.example.other' }, 'but the app is'],
  [{ apk_url: 'file:///app.apk' }, 'at apk_url'],
])('the claim %j is caught', async (claims, words) => {
  const { follow, audit, files } = await startWith(await startStandIn(claims));
  expect(await follow()).toMatchObject({
    status: 'error',
    last_release_id: null,
    last_error: expect.stringContaining(words),
  });
  expect(await audit('proxy_source.import_failed')).toHaveLength(1);
  expect(await audit('proxy_source.sha256_mismatch')).toHaveLength(words === 'SHA-256' ? 1 : 0);
  expect(files()).toEqual([]);
});

test('a proxy cannot send Homeport to a local address other than its own', async () => {
  const neighbour = await startRemote();
  const apk_url = `${neighbour.url.replace('127.0.0.1', 'files.test')}/app.apk`;
  const resolveHost = () => Promise.resolve(['127.0.0.1']);
  const { follow } = await startWith(await startStandIn({ apk_url }), { resolveHost });
  expect((await follow()).last_error).toContain('private network');
  expect(neighbour.calls).toEqual([]);
});

test('an APK that is refused is shown on the source, and fetched again only on demand', async () => {
  const proxy = await startStandIn();
  const { admin, follow, source, runJobs } = await startWith(proxy);
  await ok(upload(admin, { signer: makeSigner('other') }));
  const downloads = () => proxy.calls.filter((call) => call === '/app.apk').length;
  await follow();
  await runJobs(DAY_MS);
  expect(await source()).toMatchObject({
    status: 'error',
    last_error: expect.stringMatching(/is signed by/),
  });
  expect(downloads()).toBe(1);
  await ok(admin.post(`${SOURCES}/1/scan`));
  await runJobs();
  expect(downloads()).toBe(2);
});

test('a source that is removed during its download brings no APK', async () => {
  const proxy = await startStandIn();
  const { admin, follow } = await startWith(proxy);
  const bytes = proxy.answers.get('/app.apk');
  proxy.answers.set('/app.apk', () => admin.delete(`${SOURCES}/1`).then(() => bytes));
  await follow();
  expect(proxy.calls).toContain('/app.apk');
  expect(await heldVersions(admin)).toEqual([]);
});

test('health says what is wrong, and the last catalogue is kept', async () => {
  const proxy = await startStandIn();
  const { admin, registered } = await startWith(proxy);
  const check = () => ok(admin.post(`${PROXIES}/1/check`));
  expect(registered.health).toBe('ok');
  proxy.answers.set('/sources', Buffer.from('<html>'));
  expect((await check()).health).toBe('bad_response');
  proxy.answers.set('/healthz', failWith(401));
  expect((await check()).health).toBe('auth_refused');
  proxy.stop();
  expect(await check()).toMatchObject({
    health: 'unreachable',
    cached_sources_json: registered.cached_sources_json,
  });
});

test('uploaders see only names and catalogues, and a shared secret does not move', async () => {
  const { admin, addUser } = await startWith(await startExampleProxy());
  const uploader = await addUser('uploader', { isUploader: true });
  const [slim] = (await ok(uploader.get('/api/v1/proxies'))).items;
  expect(Object.keys(slim)).toEqual(['id', 'name', 'cached_sources_json']);
  expect(await outcome((await addUser('member')).get('/api/v1/proxies'))).toBe('403 not_uploader');

  expect(await ok(admin.patch(`${PROXIES}/1`, { name: 'Store' }))).toMatchObject({
    health: 'ok',
    has_secret: true,
  });
  const moved = await ok(admin.patch(`${PROXIES}/1`, { base_url: (await startStandIn()).url }));
  expect(moved.has_secret).toBe(false);
});
