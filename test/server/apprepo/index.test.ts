import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { makeSigner } from '../../support/apks/make-apk.ts';
import { makePng } from '../../support/apks/png.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import {
  applyMergePatch,
  fetchEntry,
  fetchIndexV1,
  fetchIndexV2,
  fetchNamed,
  packagesSeenBy,
  reindex,
  REPO,
  upload,
  uploadVersions,
  versionsSeenBy,
} from '../../support/repository.ts';

describe('what the indexes say', () => {
  async function startWithFullApp() {
    const homeport = await startSetUp();
    const { admin } = homeport;
    const apk = await ok(
      upload(
        admin,
        {
          versionCode: 7,
          versionName: '1.7',
          minSdk: 24,
          targetSdk: 34,
          permissions: ['android.permission.CAMERA'],
          features: ['android.hardware.camera'],
          abis: ['arm64-v8a'],
          icon: true,
        },
        { release_notes: 'Faster.' },
      ),
    );
    await ok(
      admin.patch(`/api/v1/apps/${apk.app_id}`, {
        title: 'Notes',
        summary: 'Jots',
        description: 'Fish & <b>chips</b>',
        translations: { pt_br: { title: 'Notas' } },
        license: 'MIT',
        links: { website: 'https://example.org', donate: 'https://example.org/give' },
        author: { name: 'A. Writer' },
        anti_features: ['Tracking'],
        categories: ['note'],
      }),
    );
    await ok(admin.upload(`/api/v1/apps/${apk.app_id}/screenshots`, makePng(8), { locale: 'de' }));
    await reindex(admin);
    return { ...homeport, apk };
  }

  test('v2 describes an app, and every file that it names can be fetched', async () => {
    const { anonymous, apk, url, clock } = await startWithFullApp();
    const { repo, packages } = await fetchIndexV2(anonymous);
    const { metadata, versions } = packages['org.example.app'];
    const signer = makeSigner().sha256;

    expect(repo).toMatchObject({ address: url + REPO, name: { 'en-US': 'Homeport' } });
    expect(repo.categories.Note.name).toEqual({ 'en-US': 'Note', fr: 'Notes' });
    expect(Object.keys(repo.antiFeatures)).toEqual(['Tracking']);
    const { icon, screenshots, ...plain } = metadata;
    expect(plain).toEqual({
      added: clock.ms,
      lastUpdated: clock.ms,
      name: { 'en-US': 'Notes', 'pt-BR': 'Notas' },
      summary: { 'en-US': 'Jots' },
      description: { 'en-US': 'Fish &amp; &lt;b&gt;chips&lt;/b&gt;' },
      categories: ['Note'],
      license: 'MIT',
      webSite: 'https://example.org',
      donate: ['https://example.org/give'],
      authorName: 'A. Writer',
      preferredSigner: signer,
    });
    expect(versions).toEqual({
      [apk.sha256]: {
        added: clock.ms,
        file: { name: '/org.example.app_7.apk', sha256: apk.sha256, size: apk.size },
        manifest: {
          versionName: '1.7',
          versionCode: 7,
          usesSdk: { minSdkVersion: 24, targetSdkVersion: 34 },
          signer: { sha256: [signer] },
          usesPermission: [{ name: 'android.permission.CAMERA' }],
          nativecode: ['arm64-v8a'],
          features: [{ name: 'android.hardware.camera' }],
        },
        antiFeatures: { Tracking: {} },
        whatsNew: { 'en-US': 'Faster.' },
      },
    });
    const files = [
      repo.icon['en-US'],
      icon['en-US'],
      screenshots.phone.de[0],
      versions[apk.sha256].file,
    ];
    for (const file of files) await fetchNamed(anonymous, file);
  });

  test('v1 keeps the order, types and picture paths that its readers need', async () => {
    const { anonymous } = await startWithFullApp();
    const index = await fetchIndexV1(anonymous);
    const [app] = index.apps;

    expect(Object.keys(index)).toEqual(['repo', 'requests', 'apps', 'packages']);
    expect(app).toMatchObject({ suggestedVersionCode: '7', donate: 'https://example.org/give' });
    expect(app).not.toHaveProperty('name');
    expect(app.localized['en-US']).toMatchObject({ name: 'Notes', whatsNew: 'Faster.' });
    expect(index.packages['org.example.app']).toMatchObject([
      {
        apkName: 'org.example.app_7.apk',
        sig: expect.stringMatching(/^[0-9a-f]{32}$/),
        'uses-permission': [['android.permission.CAMERA', null]],
      },
    ]);
    for (const path of [
      `/icons/${index.repo.icon}`,
      `/org.example.app/en-US/${app.localized['en-US'].icon}`,
      `/org.example.app/de/phoneScreenshots/${app.localized.de.phoneScreenshots[0]}`,
    ]) {
      expect((await anonymous.get(REPO + path)).headers['content-type']).toBe('image/png');
    }
  });

  test('a beta after 3 and 4 leaves 4 suggested, and is the only one marked', async () => {
    const { admin, anonymous } = await startSetUp();
    await uploadVersions(admin, [3, 4]);
    await ok(upload(admin, { versionCode: 5 }, { beta: 'true' }));
    await reindex(admin);

    expect(await versionsSeenBy(anonymous)).toEqual(['5 beta', '4', '3']);
    expect((await fetchIndexV1(anonymous)).apps[0].suggestedVersionCode).toBe('4');
  });

  test("an admin's choice of version holds back all that is newer", async () => {
    const { admin, anonymous } = await startSetUp();
    const [{ app_id }] = await uploadVersions(admin, [1, 2, 3]);
    const choose = (code) =>
      admin.patch(`/api/v1/admin/apps/${app_id}`, { suggested_version_code: code });

    expect(await outcome(choose(9))).toBe('422 version_not_published');
    await ok(choose(1));
    await reindex(admin);
    expect(await versionsSeenBy(anonymous)).toEqual(['3 beta', '2 beta', '1']);
    expect((await fetchIndexV1(anonymous)).apps[0].suggestedVersionCode).toBe('1');
  });

  test('an app with nothing but a beta suggests a code below it', async () => {
    const { admin, anonymous } = await startSetUp();
    await ok(upload(admin, { versionCode: 5 }, { beta: ' TRUE ' }));
    expect(await versionsSeenBy(anonymous)).toEqual(['5 beta']);
    expect((await fetchIndexV1(anonymous)).apps[0].suggestedVersionCode).toBe('4');
  });
});

describe('rebuilding', () => {
  test('timestamps rise with the clock frozen, then set back, and across a restart', async () => {
    let homeport = await startSetUp();
    const seen = [];
    const rebuildAndNote = async () => {
      await reindex(homeport.admin);
      for (const client of [homeport.anonymous, homeport.admin]) {
        const { timestamp } = await fetchEntry(client);
        expect((await fetchIndexV2(client)).repo.timestamp).toBe(timestamp);
        expect((await fetchIndexV1(client)).repo.timestamp).toBe(timestamp);
        const { headers } = await client.head(`${REPO}/index-v1.jar`);
        seen.push([timestamp, Date.parse(headers['last-modified'])]);
      }
    };

    await rebuildAndNote();
    await rebuildAndNote();
    homeport.clock.advance(-365 * DAY_MS);
    await rebuildAndNote();
    homeport = await homeport.restart();
    await rebuildAndNote();

    for (const [position, [timestamp, modified]] of seen.slice(1).entries()) {
      expect(timestamp).toBeGreaterThan(seen[position][0]);
      expect(modified).toBeGreaterThan(seen[position][1]);
    }
  });

  test('the files that an entry names outlive a rebuild', async () => {
    const { admin, anonymous } = await startSetUp();
    await uploadVersions(admin, [1]);
    const entries = [await fetchEntry(anonymous), await fetchEntry(admin)];
    await uploadVersions(admin, [2]);
    await reindex(admin);

    for (const [position, client] of [anonymous, admin].entries()) {
      const { index, diffs } = entries[position];
      expect((await fetchEntry(client)).index.sha256).not.toBe(index.sha256);
      for (const file of [index, ...Object.values(diffs)]) await fetchNamed(client, file);
    }
  });

  test('each of the last ten indexes has a diff that turns it into the new one', async () => {
    const { admin, anonymous, configure } = await startSetUp();
    const [first] = await uploadVersions(admin, [1]);
    const edit = (details) => ok(admin.patch(`/api/v1/apps/${first.app_id}`, details));
    const changes = [
      () => edit({ summary: 'One', categories: ['Games', 'Note'], anti_features: ['Ads'] }),
      () => ok(upload(admin, { versionCode: 2 }, { beta: true })),
      () => ok(upload(admin, { packageName: 'org.example.other', icon: true })),
      () => edit({ translations: { de: { title: 'Eins' } } }),
      () => uploadVersions(admin, [3]),
      () => ok(admin.delete(`/api/v1/apks/${first.id}`)),
      () => edit({ summary: '', translations: {}, categories: ['Note'], anti_features: [] }),
      () => configure({ 'repo.name': 'Ours' }),
      ...Array(4).fill(() => undefined),
    ];
    const earlier = new Map();
    for (const change of changes) {
      const before = await fetchIndexV2(anonymous);
      earlier.set(String(before.repo.timestamp), before);
      await change();
      const meanwhile = await fetchIndexV2(anonymous);
      earlier.set(String(meanwhile.repo.timestamp), meanwhile);
      await reindex(admin);

      const { index, diffs } = await fetchEntry(anonymous);
      const current = await fetchNamed(anonymous, index);
      expect(diffs).toHaveProperty(String(before.repo.timestamp));
      for (const [timestamp, old] of earlier) {
        if (!diffs[timestamp]) continue;
        expect(applyMergePatch(old, await fetchNamed(anonymous, diffs[timestamp]))).toEqual(
          current,
        );
      }
    }
    expect(Object.keys((await fetchEntry(anonymous)).diffs)).toHaveLength(10);
  });

  test('the first change is indexed at once, and later ones share a run a minute after', async () => {
    const { admin, anonymous, runJobs } = await startSetUp();
    await runJobs();
    const runs = async () => (await ok(admin.get('/api/v1/admin/jobs?name=rebuild_index'))).total;
    const before = await runs();

    await uploadVersions(admin, [1]);
    expect(await versionsSeenBy(anonymous)).toEqual(['1']);
    await uploadVersions(admin, [2, 3]);
    await runJobs(MINUTE_MS - 1);
    expect(await versionsSeenBy(anonymous)).toEqual(['1']);
    expect((await ok(admin.get('/api/v1/admin/repo'))).index.state).toBe('waiting');

    await runJobs(1);
    expect(await versionsSeenBy(anonymous)).toEqual(['3', '2', '1']);
    expect(await runs()).toBe(before + 2);
  });

  test('a waiting rebuild runs at the next start', async () => {
    const first = await startSetUp({ env: { PUBLIC_REPO_URL: 'https://apps.example.org' } });
    await uploadVersions(first.admin, [1]);
    await first.runJobs();
    await uploadVersions(first.admin, [2]);
    expect(await versionsSeenBy((await first.restart()).anonymous)).toEqual(['2', '1']);
  });

  test('a lost index folder is built again', async () => {
    const { admin, anonymous, dataDir, runJobs } = await startSetUp();
    await uploadVersions(admin, [1]);
    await runJobs();
    await runJobs(MINUTE_MS);
    rmSync(join(dataDir, 'index'), { recursive: true });
    expect(await versionsSeenBy(anonymous)).toEqual(['1']);
  });

  test('without its key, the old index stays up, but never with an app that was hidden', async () => {
    const { admin, anonymous, dataDir } = await startSetUp();
    const [{ app_id }] = await uploadVersions(admin, [1]);
    await reindex(admin);
    renameSync(join(dataDir, 'keystore'), join(dataDir, 'elsewhere'));

    expect(await outcome(admin.post('/api/v1/admin/repo/reindex'))).toBe('409 signing_key_missing');
    expect(await packagesSeenBy(anonymous)).toEqual(['org.example.app']);
    await ok(admin.patch(`/api/v1/apps/${app_id}`, { visibility: 'private' }));
    expect(await outcome(anonymous.get(`${REPO}/entry.jar`))).toBe('503 index_not_ready');

    renameSync(join(dataDir, 'elsewhere'), join(dataDir, 'keystore'));
    await reindex(admin);
    expect(await packagesSeenBy(anonymous)).toEqual([]);
  });
});

describe('serving', () => {
  test.each(['entry.jar', 'index-v1.jar', 'index-v2.json', 'org.example.app_1.apk'])(
    '%s answers HEAD, ranges and validators, under both paths',
    async (name) => {
      const { admin, anonymous } = await startSetUp();
      await uploadVersions(admin, [1]);
      const path = `${REPO}/${name}`;
      const { bytes, headers } = await anonymous.get(path);
      const asking = (request) => anonymous.with(request).get(path);

      expect((await anonymous.get(`/fdroid/repo/${name}`)).bytes).toEqual(bytes);
      expect(headers.vary).toContain('Authorization');
      expect((await anonymous.head(path)).headers).toMatchObject({
        etag: headers.etag,
        'content-length': String(bytes.length),
      });
      expect(await asking({ range: 'bytes=100-' })).toMatchObject({
        status: 206,
        bytes: bytes.subarray(100),
      });
      expect(await asking({ range: 'bytes=100-', 'if-range': '"other"' })).toMatchObject({
        status: 200,
        bytes,
      });
      expect(await outcome(asking({ range: 'bytes=99999999-' }))).toBe('416 bad_range');
      expect(await outcome(asking({ 'if-none-match': headers.etag }))).toBe('304');
    },
  );

  test('two rebuilds within a second are told apart by If-Modified-Since', async () => {
    const { admin, anonymous } = await startSetUp();
    await reindex(admin);
    const { headers } = await anonymous.get(`${REPO}/index-v1.jar`);
    const droidify = anonymous.with({ 'if-modified-since': headers['last-modified'] });

    expect(await outcome(droidify.get(`${REPO}/index-v1.jar`))).toBe('304');
    await reindex(admin);
    expect(await outcome(droidify.get(`${REPO}/index-v1.jar`))).toBe('200');
  });

  test.each([
    '/apprepo',
    '/apprepo/repo/index.jar',
    '/apprepo/repo/none_1.apk',
    '/apprepo/repo/index-v2-x.json',
    '/apprepo/repo/diff/1-2.json',
    '/apprepo/repo/icons/..%2F..%2Fmaster.key',
    '/fdroid/repo/a/b/c.png',
  ])('%s is a 404, and not a page', async (path) => {
    const answer = await (await startSetUp()).anonymous.with({ accept: 'text/html' }).get(path);
    expect(answer).toMatchObject({ status: 404, body: { statusCode: 404 } });
  });

  test('the address itself gives clients the index, and browsers the catalogue', async () => {
    const { anonymous } = await startSetUp();
    expect((await anonymous.get(REPO)).body).toEqual(await fetchIndexV2(anonymous));
    const browser = anonymous.with({ accept: 'text/html,*/*;q=0.8' });
    expect((await browser.get(`${REPO}?fingerprint=AB`)).headers.location).toBe('/apps');
  });

  test('switched off, phones are told to try later', async () => {
    const { anonymous, configure } = await startSetUp();
    await configure({ 'repo.enabled': false });
    expect(await outcome(anonymous.get(`${REPO}/entry.jar`))).toBe('503 surface_disabled');
    expect((await ok(anonymous.get('/api/v1/site'))).services).not.toContain('apprepo');
  });

  test.each([
    [
      { PUBLIC_REPO_URL: 'https://Apps.example.org/fdroid/repo/' },
      'https://apps.example.org/fdroid/repo',
    ],
    [{ PUBLIC_REPO_URL: ' https://apps.example.org ' }, 'https://apps.example.org/apprepo/repo'],
    [{ APP_PUBLIC_URL: 'https://home.example.org/' }, 'https://home.example.org/apprepo/repo'],
  ])('with %o the address is %s', async (env, address) => {
    const { anonymous } = await startSetUp({ env });
    const underThatName = anonymous.with({ host: new URL(address).host });
    expect((await ok(underThatName.get('/api/v1/repo'))).address).toBe(address);
    expect((await fetchIndexV2(underThatName)).repo.address).toBe(address);
  });
});
