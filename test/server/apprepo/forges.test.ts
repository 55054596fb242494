import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { makeSigner } from '../../support/apks/make-apk.ts';
import { ok, outcome } from '../../support/client.ts';
import {
  exceptLocally,
  GITHUB_RELEASES,
  GITLAB_PROJECT,
  heldVersions,
  SOURCE,
  startWithForge,
} from '../../support/forges.ts';
import { versionsSeenBy } from '../../support/repository.ts';
import { failWith, startRemote } from '../../support/sources.ts';

describe('choosing releases', () => {
  test.each(['github', 'forgejo'])(
    '%s: the newest at first, then all since, daily',
    async (provider) => {
      const { admin, anonymous, asset, release, follow, runJobs, forge } = await startWithForge();
      const publish = async (code, fields) =>
        release(`v${code}`, [await asset('app.apk', { versionCode: code })], fields);
      await publish(1);
      await publish(2, { body: '## New\r\n- **Faster** [sync](https://example.org/1)' });
      await publish(3, { draft: true });
      expect(await follow({ provider })).toMatchObject({
        status: 'up_to_date',
        last_release: 'v2',
      });
      expect((await ok(admin.get('/api/v1/apps/1'))).apks).toMatchObject([
        { version_code: 2, status: 'published', release_notes: { 'en-US': 'New\n- Faster sync' } },
      ]);

      await publish(4);
      await publish(5);
      await publish(6, { prerelease: true });
      await runJobs(DAY_MS);
      await runJobs(MINUTE_MS);
      const app = await ok(admin.get('/api/v1/apps/1'));
      expect(app.apks.map(({ version_code, beta }) => [version_code, beta])).toEqual([
        [6, true],
        [5, false],
        [4, false],
        [2, false],
      ]);
      expect(await versionsSeenBy(anonymous)).toHaveLength(4);

      await ok(admin.delete(`/api/v1/apks/${app.apks[1].id}`));
      await runJobs(DAY_MS);
      expect(forge.calls.filter((call) => call.startsWith('/download'))).toHaveLength(4);
    },
  );

  test.each([
    ['', ['arm64-v8a', 'x86_64']],
    ['*FOSS*.apk', ['armeabi-v7a']],
  ])('the pattern "%s" takes %j', async (asset_pattern, abis) => {
    const { admin, asset, release, follow } = await startWithForge();
    release('v1', [
      await asset('checksums.txt'),
      await asset('app-arm64-v8a.apk', { abis: ['arm64-v8a'] }),
      await asset('app-foss-armeabi-v7a.apk', { abis: ['armeabi-v7a'] }),
      await asset('app-x86_64.apk', { abis: ['x86_64'] }),
    ]);
    await follow({ asset_pattern });
    const { apks } = await ok(admin.get('/api/v1/apps/1'));
    expect(apks.flatMap((apk) => apk.native_code).sort()).toEqual(abis);
  });

  test('a beta becomes stable once, when its release does or a stable one has its file', async () => {
    const { admin, asset, release, follow, scanNow } = await startWithForge();
    async function betasAfter(check) {
      await check;
      const { apks } = await ok(admin.get('/api/v1/apps/1'));
      return apks.filter(({ beta }) => beta).map(({ version_code }) => version_code);
    }
    const first = release('v1', [await asset('app.apk')], { prerelease: true });
    expect(await betasAfter(follow())).toEqual([1]);
    first.prerelease = false;
    expect(await betasAfter(scanNow())).toEqual([]);
    await ok(admin.patch('/api/v1/apks/1', { beta: true }));
    expect(await betasAfter(scanNow())).toEqual([1]);

    const candidate = await asset('app.apk', { versionCode: 2 });
    release('v2-rc', [candidate], { prerelease: true });
    await scanNow();
    release('v2', [await asset('app.apk', { versionCode: 2, label: 'Another build' })]);
    expect(await betasAfter(scanNow())).toEqual([2, 1]);
    release('v2-again', [{ ...candidate, id: 99 }]);
    expect(await betasAfter(scanNow())).toEqual([1]);
  });

  test('a fetched file is forgotten once 1,000 checks have not seen it listed', async () => {
    const { admin, asset, release, follow, scanNow, runJobs, forge, ctx } = await startWithForge();
    release('v1', [await asset('app.apk')]);
    await follow();
    const nightly = release('nightly', [await asset('app.apk', { versionCode: 2 })], {
      prerelease: true,
    });
    await scanNow();
    nightly.assets = [await asset('app.apk', { versionCode: 3 })];
    await ok(admin.delete('/api/v1/apks/1'));
    await ctx.db.updateTable('forgeAssets').set({ unlistedChecks: 999 }).execute();
    const noted = async () =>
      (await ctx.db.selectFrom('forgeAssets').select('key').execute()).map(({ key }) => key).sort();

    await runJobs(5 * 365 * DAY_MS);
    const listing = forge.answers.get(GITHUB_RELEASES);
    forge.answers.set(GITHUB_RELEASES, []);
    await scanNow();
    expect(await noted()).toEqual(['1', '2', '3']);

    forge.answers.set(GITHUB_RELEASES, listing);
    await scanNow();
    expect(await noted()).toEqual(['1', '3']);
    expect(await heldVersions(admin)).toEqual([2, 3]);
  });

  test('it pages on until a stable release has an APK', async () => {
    const { admin, asset, release, follow, forge } = await startWithForge();
    const old = release('v1', [await asset('app.apk')]);
    const withNext = (page) => (_req, res) => {
      res.setHeader('Link', '<https://elsewhere.example/next>; rel="next"');
      return page;
    };
    forge.answers.set(`${GITHUB_RELEASES}?per_page=30&page=1`, withNext([release('docs', [])]));
    forge.answers.set(`${GITHUB_RELEASES}?per_page=30&page=2`, withNext([old]));
    await follow();
    expect(await heldVersions(admin)).toEqual([1]);
    expect(forge.calls.filter((call) => call.includes('page='))).toHaveLength(2);
  });

  test('assets that appear an hour after their release are taken then', async () => {
    const { admin, asset, release, follow, runJobs, source, clock } = await startWithForge();
    release('v1', [await asset('app.apk')]);
    const fresh = release('v2', [], { published_at: new Date(clock.now()).toISOString() });
    expect(await follow()).toMatchObject({ status: 'waiting', last_error: 'v2 has no APK yet.' });
    fresh.assets.push(await asset('app.apk', { versionCode: 2 }));
    await runJobs(HOUR_MS + 5 * MINUTE_MS);
    expect(await heldVersions(admin)).toEqual([1, 2]);
    expect(await source()).toMatchObject({ status: 'up_to_date', last_error: null });
  });
});

describe('tokens', () => {
  test('a private GitHub asset comes from its API address, and the token stays there', async () => {
    const { admin, asset, release, follow, forge, audit } = await startWithForge();
    const storage = await startRemote();
    await exceptLocally(admin, storage.url);
    const file = await asset('app.apk');
    release('v1', [file]);
    const sent = {};
    forge.answers.delete(file.path);
    forge.answers.set('/assets/1', (req, res) => {
      sent.forge = [req.headers.authorization, req.headers.accept];
      res.writeHead(302, { Location: `${storage.url}/blob` }).end();
    });
    storage.answers.set('/blob', (req) => ((sent.storage = req.headers.authorization), file.bytes));

    const source = await follow({ access_token: ' secret-token ' });
    expect(await heldVersions(admin)).toEqual([1]);
    expect(sent).toEqual({ forge: ['Bearer secret-token', 'application/octet-stream'] });
    expect(source.has_access_token).toBe(true);
    expect(JSON.stringify([source, await audit('forge_source')])).not.toContain('secret-token');
  });

  test("the server's token is the fallback, and a source's own does not move with it", async () => {
    const { follow, forge } = await startWithForge({ env: { GITHUB_TOKEN: 'servers' } });
    const sent = [];
    forge.answers.set('*', (req) => (sent.push(req.headers.authorization), []));
    await follow();
    await follow({ access_token: 'own' });
    await follow({ asset_pattern: '*.apk' });
    await follow({ repository: 'octo/other' });
    expect(sent).toEqual(['Bearer servers', 'Bearer own', 'Bearer own', 'Bearer servers']);
  });

  test.each([
    ['its name', (url) => ({ links: [{ name: 'app.apk', url: `${url}/files/7` }] })],
    ['its address', (url) => ({ links: [{ name: 'For Android', url: `${url}/files/app.apk` }] })],
  ])('a GitLab link is found by %s, and another host gets no token', async (_by, assetsAt) => {
    const { admin, asset, follow, forge } = await startWithForge();
    const host = await startRemote();
    await exceptLocally(admin, host.url);
    const { bytes } = await asset('app.apk');
    const sent = [];
    host.answers.set('*', (req) => (sent.push(req.headers['private-token']), bytes));
    forge.answers.set(`${GITLAB_PROJECT}/releases`, (req) => {
      sent.push(req.headers['private-token']);
      return [
        { tag_name: 'v9', upcoming_release: true, assets: assetsAt(forge.url) },
        { tag_name: 'v1', description: null, assets: assetsAt(host.url) },
      ];
    });
    await follow({ provider: 'gitlab', repository: 'octo/tools/app', access_token: 'glpat' });
    expect(await heldVersions(admin)).toEqual([1]);
    expect(sent).toEqual(['glpat', undefined]);
  });

  test("GitLab's pasted uploads and job artifacts are fetched through its API", async () => {
    const { admin, asset, follow, forge } = await startWithForge();
    const apkFor = async (abi) => (await asset('', { abis: [abi] })).bytes;
    forge.answers.set(`${GITLAB_PROJECT}/uploads/ab12/app-x86.apk`, await apkFor('x86'));
    forge.answers.set(
      `${GITLAB_PROJECT}/jobs/5/artifacts/out/app-arm64.apk`,
      await apkFor('arm64-v8a'),
    );
    const url = `${forge.url}/octo/tools/app/-/jobs/5/artifacts/file/out/app-arm64.apk`;
    const description = 'Get [it](/uploads/ab12/app-x86.apk)';
    forge.answers.set(`${GITLAB_PROJECT}/releases`, [
      { tag_name: 'v1-rc1', description, assets: { links: [{ name: 'ARM', url }] } },
    ]);
    await follow({ provider: 'gitlab', repository: 'octo/tools/app', access_token: 'glpat' });
    expect((await ok(admin.get('/api/v1/apps/1'))).apks).toMatchObject([
      { beta: true },
      { beta: true },
    ]);
  });

  test("a private GitLab's upload is fetched through the API, if its link has the project's number", async () => {
    const { admin, asset, follow, forge } = await startWithForge();
    forge.answers.set('/api/v4/projects/42/uploads/ab12/app.apk', (await asset('')).bytes);
    const url = `${forge.url}/-/project/42/uploads/ab12/app.apk`;
    forge.answers.set(`${GITLAB_PROJECT}/releases`, [
      { tag_name: 'v1', assets: { links: [{ name: 'app.apk', url }] } },
    ]);
    await follow({ provider: 'gitlab', repository: 'octo/tools/app', access_token: 'glpat' });
    expect(await heldVersions(admin)).toEqual([1]);
  });
});

describe('trouble', () => {
  const SECONDARY_LIMIT = '{"message":"You have exceeded a secondary rate limit."}';
  const changed = (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.from('x')]);
  test.each([
    [
      'is longer than advertised',
      (bytes) => Buffer.concat([bytes, bytes]),
      'more than the advertised',
    ],
    ['is cut short', (bytes) => bytes.subarray(0, 100), 'only 100 bytes'],
    ['is a login page', () => Buffer.from('\n<!DOCTYPE html><title>Sign in'), 'a web page'],
    ['fails its hash', changed, 'SHA-256'],
    ['stalls', (bytes) => (_req, res) => void res.write(bytes.subarray(0, 100)), 'stopped sending'],
  ])('a download that %s is dropped, audited and tried again', async (what, spoil, words) => {
    const homeport = await startWithForge();
    const { admin, asset, release, follow, forge, audit, files, runJobs, configure } = homeport;
    const setStall = (seconds) => configure({ 'repo.stallSeconds': seconds });
    if (what === 'stalls') await setStall(0.3);
    const file = await asset('app.apk');
    release('v1', [file]);
    forge.answers.set(file.path, spoil(file.bytes));
    expect(await follow()).toMatchObject({
      status: 'error',
      last_error: expect.stringContaining(words),
    });
    expect(await audit('forge_source.failed')).toMatchObject([
      { detail: { reason: expect.stringContaining(words) } },
    ]);
    expect(files()).toEqual([]);

    await setStall(60);
    forge.answers.set(file.path, file.bytes);
    await runJobs(HOUR_MS + 5 * MINUTE_MS);
    expect(await heldVersions(admin)).toEqual([1]);
  });

  test('an APK that is refused is shown on the source, and fetched again only on demand', async () => {
    const { asset, release, follow, forge, runJobs, source, scanNow } = await startWithForge();
    release('v1', [await asset('app.apk')]);
    await follow();
    const forged = await asset('app.apk', { versionCode: 2, signer: makeSigner('other') });
    release('v2', [forged]);
    const downloads = () => forge.calls.filter((call) => call === forged.path).length;
    await runJobs(DAY_MS);
    await runJobs(DAY_MS);
    expect((await source()).last_error).toMatch(/^app.apk of v2: This APK is signed by/);
    expect(downloads()).toBe(1);
    await scanNow();
    expect(downloads()).toBe(2);
  });

  test.each([
    [429, () => ({ 'retry-after': '600' }), 10],
    [403, (now) => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': now / 1000 + 1800 }), 30],
    [429, () => ({}), 1],
    [403, () => ({ 'x-ratelimit-remaining': '45' }), 1, SECONDARY_LIMIT],
  ])('a rate limit by %i is waited out', async (status, headersAt, minutes, body = '{}') => {
    const { admin, follow, forge, clock, runJobs, source } = await startWithForge();
    forge.answers.set('*', failWith(status, body, headersAt(clock.now())));
    const retry_at = new Date(clock.now() + minutes * MINUTE_MS).toISOString();
    expect(await follow()).toMatchObject({ status: 'rate_limited', retry_at });
    expect(await outcome(admin.post(`${SOURCE}/scan`))).toBe('429 source_rate_limited');
    forge.answers.delete('*');
    await runJobs((minutes + 5) * MINUTE_MS);
    expect(await source()).toMatchObject({
      status: 'waiting',
      last_error: 'The project has no releases.',
    });
  });

  test('a download that meets a rate limit is waited out too', async () => {
    const { admin, asset, release, follow, forge, runJobs } = await startWithForge();
    const file = await asset('app.apk');
    release('v1', [file]);
    forge.answers.set(file.path, failWith(403, SECONDARY_LIMIT));
    expect((await follow()).status).toBe('rate_limited');
    forge.answers.set(file.path, file.bytes);
    await runJobs(6 * MINUTE_MS);
    expect(await heldVersions(admin)).toEqual([1]);
  });

  test('a 403 that speaks of no limit asks for another token', async () => {
    const { follow, forge } = await startWithForge();
    forge.answers.set('*', failWith(403, '{"error":"insufficient_scope"}'));
    expect(await follow({ access_token: 'narrow' })).toMatchObject({
      status: 'auth_required',
      retry_at: null,
    });
  });

  test('one failing source stops no other, and its maintainer hears of it once', async () => {
    const { admin, asset, release, follow, runJobs, source } = await startWithForge();
    await follow({ repository: 'octo/gone' });
    await ok(admin.post('/api/v1/apps', { package_name: 'org.example.two', title: 'Two' }));
    await ok(admin.put('/api/v1/apps/2/forge-source', { repository: 'octo/app' }));
    release('v1', [await asset('two.apk', { packageName: 'org.example.two' })]);
    await runJobs(DAY_MS);
    expect((await source()).last_error).toContain('has no project octo/gone');
    expect((await ok(admin.get('/api/v1/admin/failing-sources'))).items).toMatchObject([
      { last_error: expect.stringContaining('has no project octo/gone') },
    ]);
    expect((await ok(admin.get('/api/v1/apps/2'))).apks).toMatchObject([{ status: 'pending' }]);
    const { items } = await ok(admin.get('/api/me/notifications'));
    expect(items.filter(({ type }) => type === 'source_failing')).toHaveLength(1);
  });
});

describe('addresses', () => {
  test('are understood as people paste them', async () => {
    const { admin } = await startWithForge();
    for (const [typed, provider, repository, base_url] of [
      [' https://GitHub.com/octo/app/releases/tag/v1 ', 'github', 'octo/app', null],
      ['git@github.com:octo/app.git', 'github', 'octo/app', null],
      ['codeberg.org/octo/app', 'gitea', 'octo/app', 'https://codeberg.org'],
      ['https://code.example.org/a/b/c/-/releases', 'gitlab', 'a/b/c', 'https://code.example.org'],
    ]) {
      const saved = await ok(admin.put(SOURCE, { repository: typed, enabled: false }));
      expect(saved).toMatchObject({ provider, repository, base_url });
    }
  });

  test('are refused unless they are HTTPS and public, or an exception that an admin uses', async () => {
    const resolveHost = () => Promise.resolve(['192.168.1.5']);
    const { admin, addUser } = await startWithForge({ resolveHost });
    const maintainer = await addUser('maintainer');
    await ok(admin.post('/api/v1/apps/1/maintainers', { username: 'maintainer' }));
    const save = (client, fields) =>
      outcome(
        client.put(SOURCE, { provider: 'gitea', repository: 'a/b', enabled: false, ...fields }),
      );

    for (const base_url of [
      'http://git.lan',
      'https://git.lan',
      'https://[::ffff:192.168.1.5]',
      'ftp://x',
    ]) {
      expect(await save(admin, { base_url })).toBe('400 invalid_input');
    }
    expect(await save(admin, { repository: 'https://github.com/a/b' })).toBe('400 invalid_input');
    expect(await save(admin, { repository: '../..' })).toBe('400 invalid_input');
    await exceptLocally(admin, 'http://git.lan:443');
    expect(await save(maintainer, { base_url: 'https://git.lan' })).toBe('400 invalid_input');
    expect(await save(admin, { base_url: 'https://git.lan' })).toBe('200');
  });
});

test("an app is made from a project's address in one step, or not at all", async () => {
  const { admin, asset, release, forge, runJobs, source } = await startWithForge({ hasApp: false });
  const add = () => admin.post('/api/v1/apps/from-forge', { url: 'https://github.com/octo/app' });
  expect(await outcome(add())).toBe('422 no_apk_released');
  expect((await ok(admin.get('/api/v1/apps'))).total).toBe(0);

  const html_url = 'https://github.com/octo/app';
  const about = { description: 'Notes', homepage: 'javascript:x', license: { spdx_id: 'MIT' } };
  forge.answers.set('/repos/octo/app', { ...about, html_url });
  release('v1', [
    await asset('app-x86.apk', { abis: ['x86'] }),
    await asset('app-arm64-v8a.apk', { abis: ['arm64-v8a'] }),
  ]);
  expect(await ok(add())).toMatchObject({
    summary: 'Notes',
    license: 'MIT',
    links: { source_code: html_url, website: '' },
    management: { auto_publish: true },
  });
  await runJobs();
  expect((await ok(admin.get('/api/v1/apps/1'))).published_apks).toBe(2);
  expect((await source()).status).toBe('up_to_date');
  expect(await outcome(add())).toBe('409 package_taken');
});
