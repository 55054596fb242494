import fs, {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { migrations } from '../../../migrations/index.ts';
import { restoreCommands } from '../../../server/backup/restore/commands.ts';
import { openPremises } from '../../../server/open.ts';
import { Secrets } from '../../../server/platform/secrets.ts';
import { setupPath } from '../../../server/platform/setup/setup-link.ts';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import {
  archiveForm,
  BACKUP,
  backUp,
  forgeArchive,
  manifestWith,
  modulesThatCanFail,
  PASSPHRASE,
  restore,
  sendArchive,
} from '../../support/backups.ts';
import { encode, ok, outcome } from '../../support/client.ts';
import { PASSWORD, startOn, startSetUp } from '../../support/homeport.ts';
import { signIn } from '../../support/passwords.ts';
import { occupyPort } from '../../support/processes.ts';
import { changeKey, fetchEntry, reindex, REPO, upload } from '../../support/repository.ts';
import { crashedCopyOf, scratchFolder } from '../../support/scratch.ts';
import { clockAtToday, overTls } from '../../support/tls.ts';

const packagesOf = async (admin) =>
  (await ok(admin.get('/api/v1/apps'))).items.map((app) => app.package_name).sort();
const fingerprintOf = async (client) => (await ok(client.get('/api/v1/repo'))).fingerprint;
const reportOf = async (admin) => (await ok(admin.get(`${BACKUP}/restore`))).last;
const hasApk = async (client, name) =>
  (await client.get(`${REPO}/org.example.${name}_1.apk`)).status === 200;

/** Its backup holds the app `old`. Since then that was deleted, and `new` uploaded. */
async function startChangedSinceBackup(options) {
  const homeport = await startSetUp(options);
  const { admin } = homeport;
  await ok(upload(admin, { packageName: 'org.example.old', versionCode: 1 }));
  const backup = await backUp(homeport);
  await ok(admin.delete('/api/v1/apps/1'));
  await ok(upload(admin, { packageName: 'org.example.new', versionCode: 1 }));
  return { ...homeport, backup };
}

test('a restore goes back in time on the same address, and can itself be undone', async () => {
  const homeport = await startSetUp();
  const { admin, anonymous, addUser, runJobs, dataDir, audit, clock } = homeport;
  const leaver = await addUser('leaver');
  await ok(admin.post('/api/v1/me/api-keys', { name: 'Old laptop' }));
  await ok(upload(admin, { packageName: 'org.example.old', versionCode: 1 }));
  mkdirSync(join(dataDir, 'of-a-later-feature'));
  writeFileSync(join(dataDir, 'of-a-later-feature/state'), 'then');
  const { bytes } = await backUp(homeport);

  writeFileSync(join(dataDir, 'of-a-later-feature/state'), 'now');
  await ok(admin.patch(`/api/v1/admin/users/${leaver.id}`, { disabled: true }));
  const { items: keys } = await ok(admin.get('/api/v1/me/api-keys'));
  await ok(
    admin.delete(`/api/v1/me/api-keys/${keys.find(({ name }) => name === 'Old laptop').id}`),
  );
  await ok(upload(admin, { packageName: 'org.example.new', versionCode: 1 }));
  await ok(admin.put('/api/admin/settings', { 'metadata.clientsDoorPort': 4443 }));
  await ok(
    admin.put(`${BACKUP}/schedule`, {
      folder: scratchFolder(),
      passphrase: 'kept on this machine',
    }),
  );
  await runJobs(DAY_MS);
  await reindex(admin);
  const { timestamp } = await fetchEntry(anonymous);
  const browser = await signIn(anonymous, 'admin', PASSWORD);
  clock.advance(-2 * DAY_MS);

  expect(await ok(restore(admin, bytes))).toMatchObject({
    warnings: expect.arrayContaining(['1 APK that the backup does not list will be set aside.']),
  });
  expect(await packagesOf(admin)).toEqual(['org.example.old']);
  await runJobs();
  expect((await fetchEntry(anonymous)).timestamp).toBeGreaterThan(timestamp);
  expect(await outcome(browser.get('/api/me'))).toBe('401 not_signed_in');
  expect(readFileSync(join(dataDir, 'of-a-later-feature/state'), 'utf8')).toBe('then');
  expect((await ok(admin.get('/api/admin/settings')))['metadata.clientsDoorPort']).toBe(4443);
  expect((await reportOf(admin)).revived).toEqual([
    { kind: 'Account', name: 'leaver' },
    { kind: 'API key', name: 'Old laptop, of admin' },
  ]);
  expect(await audit('backup.restored')).toMatchObject([{ detail: { size_bytes: bytes.length } }]);
  const again = await signIn(anonymous, 'admin', PASSWORD);
  expect((await ok(again.post(`${BACKUP}/schedule/passphrase`))).passphrase).toBe(
    'kept on this machine',
  );
  expect(
    (await ok(admin.get(`${BACKUP}/jobs`))).items.filter((each) => each.kind === 'stored'),
  ).toHaveLength(1);
  expect((await ok(admin.get('/api/v1/admin/jobs?status=failed'))).total).toBe(0);
  expect(homeport.files().filter((path) => path.endsWith('.apk'))).toHaveLength(1);

  await ok(admin.put('/api/v1/admin/repo/timestamp', { not_before: '2040-01-01' }));
  expect((await fetchEntry(anonymous)).timestamp).toBe(Date.parse('2040-01-01'));

  const [copy] = (await ok(admin.get(`${BACKUP}/copies`))).items;
  const { id } = await ok(admin.post(`${BACKUP}/copies/${copy.id}/check`));
  await ok(admin.post(`${BACKUP}/restores/${id}`, {}));
  expect(await packagesOf(admin)).toEqual(['org.example.new', 'org.example.old']);
  await runJobs();
  expect(await hasApk(anonymous, 'new')).toBe(true);
  await ok(admin.delete(`${BACKUP}/copies/${copy.id}`));
  expect(existsSync(copy.path)).toBe(false);
});

test('a partial restore says what will not match, and changes only what was chosen', async () => {
  const { admin, anonymous, backup, runJobs } = await startChangedSinceBackup();
  const original = await fingerprintOf(admin);
  const changed = await changeKey(admin);
  const check = () =>
    ok(admin.post(`${BACKUP}/jobs/${backup.id}/check`, { passphrase: PASSPHRASE }));
  const { id } = await check();
  const warningsFor = async (components) =>
    (await ok(admin.get(`${BACKUP}/restores/${id}?components=${components}`))).warnings;
  expect(await warningsFor('db,assets')).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^This machine keeps the app repository's signing key/),
      '1 APK will be listed with no file to download.',
      '1 APK that the backup does not list will be set aside.',
    ]),
  );
  expect(await warningsFor('apks')).toEqual([
    '1 APK that the present database does not list will be set aside.',
  ]);
  expect(await warningsFor('keystore')).toEqual([expect.stringMatching(/^The backup replaces/)]);

  await ok(admin.post(`${BACKUP}/restores/${id}`, { components: ['db'] }));
  expect(await packagesOf(admin)).toEqual(['org.example.old']);
  await runJobs();
  expect([await fingerprintOf(admin), await hasApk(anonymous, 'old')]).toEqual([changed, false]);
  await reindex(admin);

  await ok(admin.post('/api/v1/admin/users', { username: 'later', password: PASSWORD }));
  await ok(restore(admin, backup.bytes, { components: ' APKS, keystore ,' }));
  expect([await fingerprintOf(admin), await hasApk(anonymous, 'old')]).toEqual([original, true]);
  await signIn(anonymous, 'later', PASSWORD);
  expect((await ok(admin.get('/api/v1/admin/repo/keys'))).items).toHaveLength(2);
});

test('each kind of bad archive gets its own message, and the data is untouched', async () => {
  const { admin, backup, dataDir, files } = await startChangedSinceBackup();
  const { bytes } = backup;
  const before = files();
  const flipped = (at) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const master = ['master.key', 'secret'];
  const holding = (header) => forgeArchive([manifestWith(), master, [header]]);
  const cases = [
    ['422 not_a_backup', Buffer.from('PK\x03\x04 some other file')],
    ['422 not_a_backup', Buffer.alloc(0)],
    ['422 not_a_backup', await forgeArchive([['master.key', 'and no manifest']])],
    ['422 wrong_passphrase', bytes, { passphrase: `${PASSPHRASE} ` }],
    ['422 backup_incomplete', bytes.subarray(0, -1)],
    ['422 backup_incomplete', bytes.subarray(0, 80)],
    ['422 backup_damaged', bytes.subarray(0, -16)],
    ['422 backup_damaged', flipped(60)],
    ['422 backup_damaged', flipped(80)],
    ['422 backup_damaged', flipped(bytes.length - 1)],
    ['422 backup_too_new', Buffer.concat([Buffer.from('HOMEPORT-BAK-v2\n'), bytes.subarray(16)])],
    [
      '422 backup_too_new',
      await forgeArchive([manifestWith({ migrations: ['2099-later'] }), master]),
    ],
    ['422 backup_unsafe', await holding('data/files/../../../outside')],
    ['422 backup_unsafe', await holding('/etc/outside')],
    ['422 backup_unsafe', await holding('data/files\\..\\..\\outside')],
    ['422 backup_unsafe', await holding('data/Master.key')],
    ['422 backup_unsafe', await holding({ name: 'data/files', type: 'symlink', linkname: '/' })],
    ['422 component_missing', await forgeArchive([manifestWith(), master]), { components: 'db' }],
    ['400 invalid_input', bytes, { components: 'everything' }],
  ];
  for (const [expected, archive, fields] of cases) {
    expect.soft(await outcome(restore(admin, archive, fields))).toBe(expected);
  }
  await ok(admin.put('/api/admin/settings', { 'storage.reserveMb': 2 ** 40 }));
  const check = admin.post(`${BACKUP}/jobs/${backup.id}/check`, { passphrase: PASSPHRASE });
  expect(await outcome(check)).toBe('507 disk_full');

  expect(await packagesOf(admin)).toEqual(['org.example.new']);
  expect([files(), readdirSync(join(dataDir, 'restore'))]).toEqual([before, []]);
});

test('restored data that does not start is taken back out', async () => {
  const { modules, failures } = modulesThatCanFail();
  const { admin, backup, runJobs, anonymous, files } = await startChangedSinceBackup({ modules });
  const before = files();
  failures.push(new Error('No room at the inn.'));
  await ok(restore(admin, backup.bytes));
  expect(await packagesOf(admin)).toEqual(['org.example.new']);
  expect((await reportOf(admin)).error).toBe('No room at the inn.');
  await runJobs();
  expect([await hasApk(anonymous, 'new'), files()]).toEqual([true, before]);

  const wizard = await startOn(scratchFolder(), { modules });
  const holder = wizard.anonymous.bearer(wizard.ctx.setupToken);
  failures.push(new Error('No room at the inn.'));
  await ok(restore(holder, backup.bytes));
  expect((await reportOf(holder)).error).toBe('No room at the inn.');
  await ok(holder.get('/api/v1/setup'));
});

test('where the old data does not start either, both reasons are given', async () => {
  const { modules, failures } = modulesThatCanFail();
  const { admin, backup, failed } = await startChangedSinceBackup({ modules });
  const damage = Object.assign(new Error('malformed'), { code: 'SQLITE_CORRUPT' });
  failures.push(new Error('No room at the inn.'), damage);
  await ok(restore(admin, backup.bytes));
  expect(await failed).toMatchObject({
    code: 'data_damaged',
    message: expect.stringMatching(/is damaged.*Restore a backup.*undone.*No room at the inn\./s),
  });
});

test('stray files with names that a restore would refuse do not spoil a backup', async () => {
  const homeport = await startSetUp();
  const { admin, dataDir } = homeport;
  mkdirSync(join(dataDir, 'old stuff.'));
  for (const name of ['key.p12:Zone.Identifier', 'Icon\r', 'a\\b', 'notes ', 'old stuff./a']) {
    writeFileSync(join(dataDir, name), 'stray');
  }
  const { bytes } = await backUp(homeport);
  expect(await outcome(sendArchive(admin, 'restores', bytes))).toBe('201');
});

test('a restore over HTTPS is answered, and the door comes back with the same authority', async () => {
  const { address, port, release } = await occupyPort();
  await release();
  const options = { env: { APP_HTTPS_BIND: address }, clock: clockAtToday() };
  const { anonymous, admin, backup } = await startChangedSinceBackup(options);
  const ca = (await anonymous.get('/api/v1/network/ca.crt')).bytes.toString();
  const call = (path, request) => overTls(port, 'localhost', path, { ca, ...request });
  const { payload, type } = await encode(archiveForm(backup.bytes));
  const headers = { ...admin.headers, 'content-type': type };
  const answer = await call(`${BACKUP}/restore`, { method: 'POST', headers, body: payload });
  expect(answer.status).toBe(202);
  await expect.poll(async () => (await call('/api/v1/apps')).text).toContain('org.example.old');
});

test('whichever step a restore is cut off at, the old data or the new starts, whole', async () => {
  const { admin, backup, dataDir, adminKey, stop } = await startChangedSinceBackup();
  const { id } = await ok(sendArchive(admin, 'restores', backup.bytes));

  // A killed process leaves the folder as it is between two renames, so each such state is copied.
  const states = [];
  const { rename } = fs.promises;
  const putBack = () => void ((fs.promises.rename = rename), syncBuiltinESMExports());
  onTestFinished(putBack);
  fs.promises.rename = (from, to) => {
    if (/restore|set-aside/.test(from + to) && from.startsWith(dataDir)) {
      states.push(crashedCopyOf(dataDir));
    }
    return rename(from, to);
  };
  syncBuiltinESMExports();
  await ok(admin.post(`${BACKUP}/restores/${id}`, {}));
  await packagesOf(admin);
  await stop();
  putBack();

  const found = [];
  for (const state of states) {
    const homeport = await startOn(state);
    const [name, ...others] = await packagesOf(homeport.anonymous.bearer(adminKey));
    expect([others, await hasApk(homeport.anonymous, name.split('.')[2])]).toEqual([[], true]);
    found.push(name);
    await homeport.stop();
  }
  expect(found.length).toBeGreaterThan(7);
  expect(found).toEqual(['org.example.new', ...found.slice(1).fill('org.example.old')]);
});

test('where the database is damaged and the master secret lost, a backup still goes in', async () => {
  const { backup, dataDir, adminKey, stop, ctx, admin } = await startChangedSinceBackup();
  const fingerprint = await fingerprintOf(admin);
  await stop();
  writeFileSync(join(dataDir, 'homeport.db'), 'not a database, any more'.repeat(100));
  writeFileSync(join(dataDir, 'keystore/repository-keys.json'), '{"format');
  rmSync(join(dataDir, 'master.key'));
  await expect(startOn(dataDir)).rejects.toMatchObject({ code: 'data_damaged' });

  const premises = openPremises({ HOMEPORT_DATA_DIR: dataDir }, { workers: ctx.workers });
  const file = join(backup.folder, backup.file_name);
  const { checkArchive, confirmRestore } = restoreCommands;
  const { id, replaces_data } = await checkArchive.run(
    premises,
    { file, passphrase: PASSPHRASE },
    () => {},
  );
  expect(replaces_data).toBe(false);
  await expect(confirmRestore.run(premises, { id, components: ['apks'] })).rejects.toMatchObject({
    code: 'restore_needs_database',
  });
  await confirmRestore.run(premises, { id });

  const mended = await startOn(dataDir);
  const again = mended.anonymous.bearer(adminKey);
  await reindex(again);
  await mended.runJobs();
  expect([await packagesOf(again), await fingerprintOf(again)]).toEqual([
    ['org.example.old'],
    fingerprint,
  ]);
  expect((await ok(again.get(`${BACKUP}/copies`))).total).toBe(1);
});

test('a backup that cannot be read is told apart from a data folder that cannot be written', async () => {
  const { ctx, dataDir } = await startSetUp();
  const plainFile = join(dataDir, 'master.key');
  const check = (HOMEPORT_DATA_DIR, file) =>
    restoreCommands.checkArchive.run(
      openPremises({ HOMEPORT_DATA_DIR }, { workers: ctx.workers }),
      { file, passphrase: PASSPHRASE },
      () => {},
    );
  const below = join(plainFile, 'below');
  await expect(check(dataDir, below)).rejects.toMatchObject({ code: 'file_not_readable' });
  await expect(check(below, plainFile)).rejects.toMatchObject({ code: 'data_not_writable' });
});

test("the wizard's link restores an older version's backup, which is upgraded", async () => {
  const file = join(scratchFolder(), 'old.db');
  const early = migrations.slice(0, 2);
  const sqlite = new Sqlite(file);
  sqlite.exec('create table migrations (name text primary key)');
  for (const { name, sql } of early) {
    sqlite.exec(`${sql}; insert into migrations values ('${name}')`);
  }
  const check = JSON.stringify(new Secrets('secret').sign('check', ''));
  sqlite.exec(
    `insert into settings values ('setup.complete', 'true'), ('secrets.check', '${check}'), ('repo.name', '"From long ago"')`,
  );
  sqlite.close();
  const archive = await forgeArchive([
    manifestWith({ components: ['db'], migrations: early.map(({ name }) => name) }),
    ['master.key', 'secret'],
    ['homeport.db', readFileSync(file)],
  ]);

  const { ctx, anonymous, current } = await startOn(scratchFolder());
  expect(await outcome(restore(anonymous, archive))).toBe('401 not_signed_in');
  await ok(restore(anonymous.bearer(setupPath(ctx).split('=')[1]), archive));
  expect((await ok(anonymous.get('/api/v1/site'))).setup_complete).toBe(true);
  const { db } = current();
  expect(await db.selectFrom('migrations').selectAll().execute()).toHaveLength(migrations.length);
  expect(
    await db.selectFrom('settings').select('value').where('key', '=', 'repo.name').execute(),
  ).toEqual([{ value: '"From long ago"' }]);
});
