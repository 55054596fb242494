import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { readSnapshot } from '../../server/platform/database/connect.shared.ts';
import { MB_BYTES } from '../../server/platform/units.shared.ts';
import { makeApk } from '../support/apks/make-apk.ts';
import { Client, ok } from '../support/client.ts';
import { fdroidserverNeeds, readWithFdroidserver } from '../support/fdroidserver.ts';
import { startSetUp, storedFiles } from '../support/homeport.ts';
import { describeNeeding } from '../support/needs.ts';
import { changeKey, fetchIndexV2, fetchNamed, reindex } from '../support/repository.ts';
import { spawnServer } from '../support/server-process.ts';

const UPLOADS_AT_ONCE = 3;

async function changeIn(folder) {
  const watcher = watch(folder);
  await once(watcher, 'change').finally(() => watcher.close());
}

/** Each resolves at the moment to kill. The pauses reach the steps that leave nothing to watch. */
const moments = [
  ['while a file arrives', ({ dataDir }) => changeIn(join(dataDir, 'tmp'))],
  ['as an icon is stored', ({ dataDir }) => changeIn(join(dataDir, 'files/assets'))],
  ['as an APK is stored', ({ dataDir }) => changeIn(join(dataDir, 'files/apks'))],
  ['at the first answer', ({ answers }) => Promise.race(answers)],
  ['at the last answer', ({ answers }) => Promise.all(answers)],
  ...[1, 2, 4, 8, 16, 32].map((ms) => [
    `${ms} ms after an icon is stored`,
    ({ dataDir }) => changeIn(join(dataDir, 'files/assets')).then(() => setTimeout(ms)),
  ]),
  [
    'while the index is written',
    async ({ dataDir, answers, admin }) => {
      await Promise.all(answers);
      await Promise.all([changeIn(join(dataDir, 'index')), void reindex(admin).catch(() => {})]);
    },
  ],
];

async function expectNoStrays({ dataDir, ctx }) {
  const { files, apks, editions } = await readSnapshot(ctx.config.databaseFile, async (db) => ({
    files: await db.selectFrom('files').selectAll().execute(),
    apks: await db.selectFrom('apks').select(['fileId', 'iconFileId']).execute(),
    editions: await db.selectFrom('indexEditions').select('folder').distinct().execute(),
  }));
  const named = apks.flatMap(Object.values);
  expect(files.filter(({ id, state }) => state !== 'kept' || !named.includes(id))).toEqual([]);
  expect(storedFiles(dataDir)).toEqual(files.map(({ path }) => `files/${path}`).sort());
  expect(readdirSync(join(dataDir, 'index')).sort()).toEqual(
    editions.map(({ folder }) => folder).sort(),
  );
}

describeNeeding(fdroidserverNeeds, 'kill -9 during uploads', () => {
  test('loses no acknowledged APK, leaves no stray file, and the index verifies @thorough', async () => {
    const prepared = await startSetUp({ clock: { now: Date.now } });
    const { dataDir, adminKey } = prepared;
    const fingerprint = await changeKey(prepared.admin);

    let versionCode = 0;
    const extraFiles = { 'assets/data.bin': randomBytes(2 * MB_BYTES) };
    const nextApk = () => makeApk({ versionCode: ++versionCode, icon: true, extraFiles });
    const acknowledged = [await ok(prepared.admin.upload('/api/v1/apks/upload', await nextApk()))];
    await prepared.stop();

    // A fixed address, since a new port at each start would be reason enough for a new index.
    const env = { HOMEPORT_DATA_DIR: dataDir, PUBLIC_REPO_URL: 'https://apps.example.org' };
    let server = await spawnServer(env);
    onTestFinished(() => server.stop());
    const connect = () => new Client(server.url).bearer(adminKey);

    let served;
    for (const [name, moment] of moments) {
      const apks = await Promise.all(Array.from({ length: UPLOADS_AT_ONCE }, nextApk));
      const admin = connect();
      const answers = apks.map((apk) => admin.upload('/api/v1/apks/upload', apk).catch(() => null));
      await moment({ dataDir, answers, admin });
      await server.stop('SIGKILL');
      for (const answer of await Promise.all(answers)) {
        if (answer) acknowledged.push(await ok(answer));
      }

      server = await spawnServer(env);
      const { versions } = (await fetchIndexV2(connect())).packages['org.example.app'];
      expect(Object.keys(versions), name).toEqual(
        expect.arrayContaining(acknowledged.map(({ sha256 }) => sha256)),
      );
      await expectNoStrays(prepared);
      served = Object.values(versions).map(({ file }) => file);
    }

    expect(acknowledged.length).toBeLessThan(versionCode);
    for (const file of served) await fetchNamed(connect(), file);
    const names = served.map(({ name }) => name.slice(1)).sort();
    expect(await readWithFdroidserver(server.url, fingerprint)).toEqual({ v1: names, v2: names });
  });
});
