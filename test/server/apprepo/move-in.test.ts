import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeApk, makeSigner } from '../../support/apks/make-apk.ts';
import { ok, outcome } from '../../support/client.ts';
import { MOVE_IN, moveIn, oldConfig, oldFolder, writeFolder } from '../../support/fdroid-folder.ts';
import { startSetUp } from '../../support/homeport.ts';
import {
  fetchIndexV2,
  isIndexSignedBy,
  packagesSeenBy,
  upload,
  versionsSeenBy,
} from '../../support/repository.ts';
import { scratchFolder } from '../../support/scratch.ts';

const NOTES = 'org.example.notes';
const ADDED = Date.parse('2019-02-03');
const AHEAD = Date.parse('2040-01-01');

function withIndex(folder) {
  const apkName = `${NOTES}_2.apk`;
  const apk = readFileSync(join(folder, 'repo', apkName));
  const listed = { packageName: NOTES, apkName, hash: hash('sha256', apk), size: apk.length };
  const index = {
    repo: { timestamp: AHEAD },
    apps: [{ packageName: NOTES, added: ADDED - 1, localized: { fr: { summary: 'Des notes' } } }],
    packages: { [NOTES]: [{ ...listed, versionCode: 2, added: ADDED }] },
  };
  return writeFolder({ 'repo/index-v1.json': JSON.stringify(index) }, folder);
}

test('a folder moves in whole, with its key and dates, and a second time changes nothing', async () => {
  const { admin, anonymous, audit, files, configure } = await startSetUp();
  await configure({ 'repo.defaultRetention': 1 });
  const folder = withIndex(await oldFolder());
  const preview = await ok(admin.post(`${MOVE_IN}/preview`, { folder: ` "${folder}/repo" ` }));
  expect(files()).toEqual([]);
  expect(preview.warnings.join()).toMatch(/example\.org\/fdroid\/repo.*newest 1/);

  const report = await moveIn(admin, { folder });
  expect(report.apps[1]).toEqual(preview.apps[1]);
  expect(report.apps).toMatchObject([
    { title: 'Clock', apks_added: 1, left_behind: [] },
    { title: 'Notes', apks_added: 3, left_behind: ['Homeport has no field for Liberapay.'] },
  ]);
  expect(await isIndexSignedBy(anonymous, makeSigner('old repository'))).toBe(true);
  expect(await versionsSeenBy(anonymous, NOTES)).toEqual(['3 beta', '2', '1']);
  const index = await fetchIndexV2(anonymous);
  expect(index.repo.timestamp).toBeGreaterThan(AHEAD);
  expect(index.repo.name).toEqual({ 'en-US': 'Our apps' });
  expect(index.packages[NOTES].metadata).toMatchObject({
    added: ADDED - 1,
    name: { 'en-US': 'Notes', de: 'Notizen' },
    summary: { 'en-US': 'Takes notes', fr: 'Des notes' },
    categories: ['Homemade', 'Writing'],
    screenshots: { phone: { de: [{}] } },
  });
  expect(Object.values(index.packages[NOTES].versions)[1]).toMatchObject({
    added: ADDED,
    whatsNew: { 'en-US': 'Faster' },
  });

  const state = async () => [await audit(''), files(), await fetchIndexV2(anonymous)];
  const before = await state();
  expect((await moveIn(admin, { folder })).apps[1]).toMatchObject({
    apks_added: 0,
    apks_present: 3,
  });
  expect(await state()).toEqual(before);
});

test('what cannot or must not move is named, and stops nothing else', async () => {
  const { admin, anonymous } = await startSetUp();
  const apkOf = (name, more = {}) => makeApk({ packageName: `org.example.${name}`, ...more });
  const folder = await oldFolder({
    'metadata/org.example.broken.yml': 'Name: a\nSummary: b: c\n',
    'metadata/org.example.off.yml': 'Disabled: Unsafe\n',
    'metadata/org.example.other.yml': `AllowedAPKSigningKeys: ${'a'.repeat(64)}\n`,
    'metadata/org.example.clock/en-US/phoneScreenshots/1.png': 'no picture',
    'repo/off.apk': await apkOf('off'),
    'repo/other.apk': await apkOf('other'),
    'repo/stray.apk': await apkOf('stray'),
    'repo/unsigned.apk': await apkOf('clock', { versionCode: 2, unsigned: true }),
    'repo/damaged.apk': 'not an APK',
    'config/categories.yml': 'Writing:\n  name: Writing\n',
    'config/de/config.yml': 'repo:\n  name: Unsere Apps\n',
    'config/writing.png': '',
    'metadata/org.example.notes.yml':
      'Builds:\n  - versionCode: 2\n    antifeatures: [Ads]\n  - versionCode: 8\n    antifeatures: [Tracking]\n',
    'repo/main.1.org.example.clock.obb': '',
  });
  const { apps, left_behind } = await moveIn(admin, { folder });
  const told = Object.fromEntries(
    apps.map((app) => [app.package_name.split('.')[2], app.left_behind.join(' ')]),
  );
  expect(told).toMatchObject({
    broken: expect.stringMatching(/broken\.yml: Line 2/),
    clock: expect.stringMatching(/unsigned\.apk: This APK is unsigned.*1\.png: The file is not/),
    notes: expect.stringMatching(/version 2 loses its own: Ads\.$/),
    off: expect.stringMatching(/disabled/),
    other: expect.stringMatching(/AllowedAPKSigningKeys/),
    stray: expect.stringMatching(/does not publish/),
  });
  expect(left_behind.join(' ')).toMatch(/damaged\.apk: .*\.obb: /);
  expect(left_behind.at(-1)).toMatch(/^config\/categories.yml, config\/de\/config.yml: Not read/);
  expect(await packagesSeenBy(anonymous)).toEqual(['org.example.clock', NOTES]);
});

test('an app that is here keeps its texts and visibility, and the key can stay', async () => {
  const { admin } = await startSetUp();
  const { fingerprint } = await ok(admin.get('/api/v1/repo'));
  await ok(
    upload(admin, { packageName: NOTES, versionCode: 9, label: 'Mine' }, { visibility: 'private' }),
  );
  const folder = await oldFolder();
  expect((await ok(admin.post(`${MOVE_IN}/preview`, { folder }))).warnings[0]).toMatch(
    /key changes/,
  );
  await moveIn(admin, { folder, keep_key: true });
  expect(await ok(admin.get(`/api/v1/apps/${NOTES}`))).toMatchObject({
    title: 'Mine',
    visibility: 'private',
    published_apks: 4,
  });
  expect(await ok(admin.get('/api/v1/repo'))).toMatchObject({ fingerprint });
});

test('a folder or a key that cannot be used is refused before anything moves', async () => {
  const { admin } = await startSetUp();
  const folder = await oldFolder({ 'config.yml': `${oldConfig}keystorepass: {env: PASS}\n` });
  const preview = (request) => outcome(admin.post(`${MOVE_IN}/preview`, request));
  expect(await preview({ folder: 'fdroid' })).toMatch(/^400/);
  expect(await preview({ folder: scratchFolder() })).toBe('422 not_fdroid_folder');
  expect(await outcome(admin.post(MOVE_IN, { folder }))).toBe('422 password_needed');
  expect(await preview({ folder, store_password: 'wrong' })).toMatch(/^422 .*password/);
  expect(await preview({ folder, store_password: '012345' })).toBe('200');
  writeFolder({ 'repo/index-v1.json': '{' }, folder);
  expect(await preview({ folder })).toBe('422 bad_old_index');
});
