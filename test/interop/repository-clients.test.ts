import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { attempt, run, VERIFIED_SELF_SIGNED } from '../support/apks/tools.ts';
import { ok } from '../support/client.ts';
import { fdroidserverNeeds, readWithFdroidserver } from '../support/fdroidserver.ts';
import { startSetUp } from '../support/homeport.ts';
import { describeNeeding, findProgram, program } from '../support/needs.ts';
import { changeKey, reindex, REPO, upload, uploadVersions } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';
import { spawnServer } from '../support/server-process.ts';

/** A public app with two releases and a beta, a private app, and the key of a phone. */
async function startStocked() {
  // The tools judge the certificate by the real date.
  const homeport = await startSetUp({ clock: { now: Date.now } });
  const { admin, anonymous } = homeport;
  const full = { icon: true, permissions: [{ name: 'android.permission.CAMERA', maxSdk: 30 }] };
  const [, suggested] = await uploadVersions(admin, [1, 2], full);
  await ok(upload(admin, { versionCode: 3 }, { beta: true }));
  await ok(upload(admin, { packageName: 'org.example.diary' }, { visibility: 'private' }));
  await ok(
    admin.patch(`/api/v1/apps/${suggested.app_id}`, {
      title: 'Zoë’s notes 谢',
      summary: 'Jots things down',
      categories: ['Note'],
      anti_features: ['Ads'],
      links: { donate: 'https://example.org/give' },
    }),
  );

  const fingerprint = await changeKey(admin);
  await reindex(admin);
  expect(await ok(anonymous.get('/api/v1/repo'))).toMatchObject({ fingerprint });
  const { key } = await ok(
    admin.post('/api/v1/me/api-keys', { name: 'Phone', scope: 'repository' }),
  );
  return { ...homeport, fingerprint, key, suggested };
}

describeNeeding(fdroidserverNeeds, 'fdroidserver', () => {
  test('verifies both indexes, and finds the private app only with a key', async () => {
    const { url, fingerprint, key } = await startStocked();
    const open = [1, 2, 3].map((code) => `org.example.app_${code}.apk`);
    const all = [...open, 'org.example.diary_1.apk'];

    expect(await readWithFdroidserver(url, fingerprint)).toEqual({ v1: open, v2: open });
    expect(await readWithFdroidserver(url, fingerprint, key)).toEqual({ v1: all, v2: all });
    await expect(readWithFdroidserver(url, fingerprint, 'fdr_0_0')).rejects.toThrow('401');
    await expect(readWithFdroidserver(url, 'ab'.repeat(32))).rejects.toThrow('does not match');
  });
});

describeNeeding(['jarsigner', 'apksigner'].map(program), 'jarsigner and apksigner', () => {
  test('accept both JARs, public and private', async () => {
    const { anonymous, fingerprint, key } = await startStocked();
    const folder = scratchFolder();
    for (const client of [anonymous, anonymous.basic(key)]) {
      for (const jar of ['entry.jar', 'index-v1.jar']) {
        writeFileSync(join(folder, jar), (await client.get(`${REPO}/${jar}`)).bytes);
        const [jarsigner, apksigner] = await Promise.all([
          attempt(folder, 'jarsigner', '-verify', '-strict', jar),
          run(
            folder,
            `apksigner verify --min-sdk-version 23 --max-sdk-version 23 --print-certs ${jar}`,
          ),
        ]);
        expect(jarsigner.code).toBe(VERIFIED_SELF_SIGNED);
        expect(apksigner).toContain(fingerprint);
      }
    }
  });
});

describeNeeding(['fdroidcl', 'unshare', 'nsenter', 'ip'].map(program), 'fdroidcl', () => {
  /** fdroidcl also looks for adb, so it and the server get a network with nothing else in it. */
  async function serveApart(dataDir) {
    const loopbackOnly = ['unshare', '-rn', 'sh', '-c', 'ip link set lo up && exec "$0" "$@"'];
    const node = [...loopbackOnly, process.execPath];
    const server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir }, { node });
    onTestFinished(() => server.stop());
    expect(server.url, server.output()).toBeDefined();
    return server;
  }

  async function clientOf({ pid }, address) {
    const home = scratchFolder();
    mkdirSync(join(home, 'fdroidcl'));
    // Without a configuration, it would add the public F-Droid repository.
    writeFileSync(join(home, 'fdroidcl/config.json'), '{"repos":[]}');
    const variables = ['HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME', 'PATH'].map(
      (name) => `${name}=${home}`,
    );
    const enter = `nsenter -t ${pid} -U -n --preserve-credentials env -i`;
    const fdroidcl = (...args) => run(home, enter, ...variables, findProgram('fdroidcl'), ...args);
    await fdroidcl('repo', 'add', 'home', address);
    await fdroidcl('update');
    return fdroidcl;
  }

  test('lists apps, downloads the suggested version, and needs a key for a private app', async () => {
    const { dataDir, stop, key, suggested } = await startStocked();
    await stop();
    const server = await serveApart(dataDir);

    const stranger = await clientOf(server, `${server.url}/fdroid/repo`);
    expect(await stranger('search', '-q')).toBe('org.example.app\n');
    expect(await stranger('show', 'org.example.app')).toMatch(/Zoë’s notes 谢[^]*Jots things down/);
    const [, path] = /APK available in (.*)/.exec(await stranger('download', 'org.example.app'));
    expect(hash('sha256', readFileSync(path))).toBe(suggested.sha256);

    const member = await clientOf(server, server.url.replace('//', `//phone:${key}@`) + REPO);
    expect(await member('search', '-q')).toBe('org.example.app\norg.example.diary\n');
  });
});
