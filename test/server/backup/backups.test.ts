import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commands } from '../../../server/commands.ts';
import { withFilesHeld } from '../../../server/platform/files/store.ts';
import { DAY_MS, HOUR_MS } from '../../../server/platform/units.shared.ts';
import { BACKUP, backUp, PASSPHRASE } from '../../support/backups.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { signIn } from '../../support/passwords.ts';
import { changeKey, upload } from '../../support/repository.ts';
import { scratchFolder } from '../../support/scratch.ts';

const warningsOf = async (admin) => (await ok(admin.get(BACKUP))).warnings.map(({ code }) => code);
const archivesIn = (folder) => readdirSync(folder).filter((name) => name.includes('.tar.enc'));

test('a backup is listed, downloaded, audited and deleted, and its passphrase is not kept', async () => {
  const homeport = await startSetUp();
  const { admin, audit, ctx, dataDir } = homeport;
  const start = (body) =>
    outcome(admin.post(`${BACKUP}/jobs`, { passphrase: PASSPHRASE, ...body }));
  expect(await start({ passphrase: 'short' })).toBe('400 invalid_input');
  expect(await start({ components: [] })).toBe('400 invalid_input');
  expect(await start({ components: ['database'] })).toBe('400 invalid_input');
  expect(await warningsOf(admin)).toEqual(['keys_not_backed_up', 'no_backup']);

  const backup = await backUp(homeport, ['APKS ', 'db', 'db']);
  expect(backup).toMatchObject({ status: 'done', components: ['db', 'apks'], available: true });
  expect(backup.bytes.length).toBe(backup.size_bytes);
  expect(backup.bytes.includes('SQLite format')).toBe(false);
  expect(await warningsOf(admin)).toEqual(['keys_not_backed_up']);
  expect((await audit('backup.')).map(({ action }) => action)).toEqual([
    'backup.downloaded',
    'backup.job_completed',
    'backup.job_created',
  ]);
  const [row] = await ctx.db.selectFrom('backups').selectAll().execute();
  expect(row.sealedPassphrase).toBeNull();

  await backUp(homeport, ['keystore']);
  expect(await warningsOf(admin)).toEqual([]);
  await changeKey(admin);
  homeport.clock.advance(31 * DAY_MS);
  expect(await warningsOf(admin)).toEqual(['keys_not_backed_up', 'backup_old']);

  await ok(admin.delete(`${BACKUP}/jobs/${backup.id}`));
  expect(archivesIn(join(dataDir, 'backups'))).toHaveLength(1);
  expect(await outcome(admin.get(`${BACKUP}/jobs/${backup.id}/download`))).toBe(
    '404 backup_not_found',
  );
});

test('a backup that fails leaves no file, says why, and can be run again', async () => {
  const { admin, runJobs, dataDir } = await startSetUp();
  await ok(admin.put('/api/admin/settings', { 'storage.reserveMb': 2 ** 40 }));
  const { id } = await ok(admin.post(`${BACKUP}/jobs`, { passphrase: PASSPHRASE }));
  await runJobs();
  expect(await ok(admin.get(`${BACKUP}/jobs/${id}`))).toMatchObject({
    status: 'failed',
    available: false,
    error: expect.stringContaining('not enough disk space'),
  });
  expect(readdirSync(join(dataDir, 'backups'))).toEqual([]);
  expect(await outcome(admin.get(`${BACKUP}/jobs/${id}/download`))).toBe('409 backup_not_done');
  expect(await warningsOf(admin)).toContain('backup_failed');

  await ok(admin.put('/api/admin/settings', { 'storage.reserveMb': 0 }));
  const { items } = await ok(admin.get('/api/v1/admin/jobs?name=create_backup'));
  expect(items).toMatchObject([
    { can_rerun: true, facts: { File: expect.stringMatching(/backups.homeport-.*\.tar\.enc$/) } },
  ]);
  const rerun = () => outcome(admin.post(`/api/v1/admin/jobs/${items[0].id}/rerun`));
  expect(await rerun()).toBe('202');
  await runJobs();
  expect(await rerun()).toBe('409 job_not_repeatable');
  const after = await ok(admin.get('/api/v1/admin/jobs?name=create_backup'));
  expect(after.items).toMatchObject([{ can_rerun: false }, { can_rerun: false }]);
  expect((await ok(admin.get(`${BACKUP}/jobs/${id}`))).status).toBe('done');
  expect(await warningsOf(admin)).toEqual(['same_disk']);
});

test('one that was cut off is failed at the next start, and its part is removed', async () => {
  const homeport = await startSetUp();
  const { file_name, folder, id } = await backUp(homeport, ['keystore']);
  renameSync(join(folder, file_name), join(folder, `${file_name}.partial`));
  await homeport.ctx.db.updateTable('backups').set({ status: 'running' }).execute();
  const { admin } = await homeport.restart();
  expect((await ok(admin.get(`${BACKUP}/jobs/${id}`))).error).toMatch(/stopped before/);
  expect(readdirSync(folder)).toEqual([]);
});

test('a file deleted during a backup stays on the disk until its end', async () => {
  const { admin, ctx, files } = await startSetUp();
  await ok(upload(admin));
  const before = files();
  await withFilesHeld(ctx, async () => {
    await ok(admin.delete('/api/v1/apps/1'));
    expect(files()).toEqual(before);
  });
  expect(files()).toEqual([]);
});

test('stored files that are gone or changed are counted, and the rest is still saved', async () => {
  const homeport = await startSetUp();
  for (const versionCode of [1, 2, 3]) await ok(upload(homeport.admin, { versionCode }));
  const [gone, changed] = homeport.files().filter((path) => path.endsWith('.apk'));
  rmSync(join(homeport.dataDir, gone));
  writeFileSync(join(homeport.dataDir, changed), 'rot');
  expect(await backUp(homeport)).toMatchObject({ status: 'done', damaged_files: 2 });
  expect(await warningsOf(homeport.admin)).toEqual(['files_damaged']);

  const findings = await commands.doctor.run(homeport.ctx, {}, () => undefined);
  expect(findings.filter(({ verdict }) => verdict === 'problem')).toEqual([
    { verdict: 'problem', message: expect.stringContaining('missing: 1') },
  ]);
});

test('the schedule keeps its newest files and no others, and catches up once after a sleep', async () => {
  const { admin, anonymous, runJobs, dataDir } = await startSetUp();
  const folder = join(scratchFolder(), 'Homeport backups');
  const put = (body) => admin.put(`${BACKUP}/schedule`, { folder, keep: 2, ...body });
  expect(await outcome(put({}))).toBe('400 invalid_input');
  for (const bad of ['backups', join(dataDir, 'mine'), join(dataDir, '../\0')]) {
    expect(await outcome(put({ folder: bad, passphrase: PASSPHRASE }))).toBe('400 invalid_input');
  }

  mkdirSync(folder);
  const foreign = 'homeport-2001-01-01T0000-abcdef.tar.enc';
  writeFileSync(join(folder, foreign), 'from another Homeport');
  await ok(put({ folder: ` "${folder}/" `, passphrase: PASSPHRASE }));
  await runJobs();
  const [first] = archivesIn(folder).slice(1);
  await runJobs(23 * HOUR_MS);
  expect(archivesIn(folder)).toEqual([foreign, first]);
  await runJobs(HOUR_MS);
  await runJobs(5 * DAY_MS);
  const kept = archivesIn(folder);
  expect(kept.map((name) => name.slice(9, 19))).toEqual(['2001-01-01', '2031-05-07', '2031-05-12']);

  // An unplugged drive leaves an empty folder where it was.
  renameSync(folder, `${folder} away`);
  mkdirSync(folder);
  await runJobs(2 * DAY_MS + HOUR_MS);
  expect(readdirSync(folder)).toEqual([]);
  expect(await warningsOf(admin)).toEqual(['backup_old', 'folder_missing']);
  rmSync(folder, { recursive: true });
  renameSync(`${folder} away`, folder);
  expect(archivesIn(folder)).toEqual(kept);
  await runJobs(3 * HOUR_MS);
  expect(await warningsOf(admin)).toEqual(['same_disk']);

  expect(await outcome(admin.post(`${BACKUP}/schedule/passphrase`))).toBe('403 needs_sign_in');
  const browser = await signIn(anonymous, 'admin', PASSWORD);
  expect(await ok(browser.post(`${BACKUP}/schedule/passphrase`))).toEqual({
    passphrase: PASSPHRASE,
  });
  await ok(admin.delete(`${BACKUP}/schedule`));
  const last = archivesIn(folder);
  await runJobs(3 * DAY_MS);
  expect(archivesIn(folder)).toEqual(last);
});

test('two drives that take turns at one path each keep their own newest', async () => {
  const { admin, runJobs } = await startSetUp();
  const [folder, away, moving] = ['in', 'away', 'moving'].map((name) =>
    join(scratchFolder(), name),
  );
  const choose = () =>
    ok(admin.put(`${BACKUP}/schedule`, { folder, keep: 2, passphrase: PASSPHRASE }));
  const daysIn = (drive) => archivesIn(drive).map((name) => name.slice(17, 19));
  await choose();
  await runJobs();
  await runJobs(DAY_MS);
  renameSync(folder, away);
  await choose();
  await runJobs();
  await runJobs(DAY_MS);

  renameSync(folder, moving);
  renameSync(away, folder);
  await runJobs(DAY_MS);
  expect([daysIn(folder), daysIn(moving)]).toEqual([
    ['07', '09'],
    ['07', '08'],
  ]);
  await runJobs(366 * DAY_MS);
  expect((await ok(admin.get(`${BACKUP}/jobs`))).total).toBe(2);
});

test('rotation never trades a whole backup for one with fewer components', async () => {
  const { admin, runJobs } = await startSetUp();
  const schedule = { folder: scratchFolder(), keep: 1 };
  await ok(admin.put(`${BACKUP}/schedule`, { ...schedule, passphrase: PASSPHRASE }));
  await runJobs();
  await ok(admin.put(`${BACKUP}/schedule`, { ...schedule, components: ['db'] }));
  await runJobs(DAY_MS);
  await runJobs(DAY_MS);
  const { items } = await ok(admin.get(`${BACKUP}/jobs`));
  expect(items.map(({ components }) => components.length)).toEqual([1, 4]);
  expect(items.every(({ folder, file_name }) => existsSync(join(folder, file_name)))).toBe(true);
});

test('rotation spares the last backup that held every file whole', async () => {
  const { admin, runJobs, dataDir, files } = await startSetUp();
  await ok(upload(admin));
  const schedule = { folder: scratchFolder(), keep: 1, passphrase: PASSPHRASE };
  await ok(admin.put(`${BACKUP}/schedule`, schedule));
  await runJobs();
  const damageByBackup = async () =>
    (await ok(admin.get(`${BACKUP}/jobs`))).items.map((backup) => backup.damaged_files);
  writeFileSync(
    join(
      dataDir,
      files().find((path) => path.endsWith('.apk')),
    ),
    'rot',
  );
  await runJobs(DAY_MS);
  await runJobs(DAY_MS);
  expect(await damageByBackup()).toEqual([1, 0]);

  await ok(admin.delete('/api/v1/apps/1'));
  await runJobs(DAY_MS);
  expect(await damageByBackup()).toEqual([0]);
});

test('a scheduled backup that was deleted from its folder no longer counts', async () => {
  const { admin, runJobs } = await startSetUp();
  const folder = scratchFolder();
  await ok(admin.put(`${BACKUP}/schedule`, { folder, passphrase: PASSPHRASE }));
  await runJobs();
  rmSync(join(folder, archivesIn(folder)[0]));
  expect(await warningsOf(admin)).toEqual(['keys_not_backed_up', 'no_backup']);
});

test('a folder is checked for the wizard without being made', async () => {
  const { admin, dataDir } = await startSetUp();
  const drive = scratchFolder();
  writeFileSync(join(drive, 'a file'), '');
  const check = (folder) => admin.post(`${BACKUP}/folders/check`, { folder });
  expect(await ok(check(` "${drive}/new/" `))).toEqual({ folder: join(drive, 'new') });
  for (const folder of [join(dataDir, 'inside'), join(drive, 'a file/below'), 'relative']) {
    expect((await check(folder)).body.data.fields).toEqual({ folder: expect.any(String) });
  }
  expect(readdirSync(drive)).toEqual(['a file']);
});

test.runIf(process.getuid?.() === 0)('places are offered under a user id that has no name', () => {
  const folders = import.meta.resolve('../../../server/backup/folders.ts');
  const script = `const { likelyPlaces } = await import('${folders}');
    process.setuid(54321);
    console.log((await likelyPlaces())[0]);`;
  const options = { env: { HOME: '/data' }, encoding: 'utf8' };
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], options)).toBe(
    '/data\n',
  );
});

test('an export replaces its file only once the new one is verified', async () => {
  const { ctx, admin } = await startSetUp();
  const file = join(scratchFolder(), 'mine.tar.enc');
  writeFileSync(file, 'last year');
  const { input, run } = commands.backup;
  const exportTo = (path) =>
    run(ctx, input.parse({ file: path, passphrase: PASSPHRASE }), () => {});
  await ok(admin.put('/api/admin/settings', { 'storage.reserveMb': 2 ** 40 }));
  await expect(exportTo(file)).rejects.toMatchObject({ code: 'disk_full' });
  await expect(exportTo(join(file, 'no/such.tar.enc'))).rejects.toMatchObject({
    code: 'no_such_folder',
  });
  expect(readFileSync(file, 'utf8')).toBe('last year');

  await ok(admin.put('/api/admin/settings', { 'storage.reserveMb': 0 }));
  expect((await exportTo(file)).sizeBytes).toBe(readFileSync(file).length);
});
