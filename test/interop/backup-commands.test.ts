import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commands } from '../../server/commands.ts';
import { MB_BYTES } from '../../server/platform/units.shared.ts';
import { BACKUP, backUp, PASSPHRASE, restore } from '../support/backups.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { PASSWORD, startSetUp } from '../support/homeport.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { fetchIndexV2, fetchNamed, upload } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';
import { cliFile, isolatedEnv, spawnServer } from '../support/server-process.ts';

/** Runs the built command with `input` on its standard input. */
async function homeport(dataDir, args, input = '', address = '127.0.0.1:0') {
  const child = spawn(process.execPath, [cliFile, ...args, '--data-dir', dataDir], {
    env: { ...isolatedEnv, APP_BIND_ADDRESS: address },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  child.stdin.end(input);
  const [code] = await once(child, 'close');
  return `${code}: ${output}`;
}

/** Runs it on a terminal, and types each reply once its prompt has appeared. */
async function atKeyboard(dataDir, args, replies) {
  const command = [process.execPath, cliFile, ...args, '--data-dir', dataDir];
  const line = `exec ${command.map((word) => `'${word}'`).join(' ')}`;
  const child = spawn('script', ['--quiet', '--return', '--command', line, '/dev/null'], {
    env: { PATH: process.env.PATH, ...isolatedEnv },
  });
  onTestFinished(() => void child.kill());
  const waiting = Object.entries(replies);
  let screen = '';
  child.stdout.on('data', (text) => {
    screen += text;
    if (waiting.length > 0 && screen.includes(waiting[0][0])) child.stdin.write(waiting.shift()[1]);
  });
  const [code] = await once(child, 'close');
  return `${code}: ${screen}`;
}

const addApp = (admin, name, apk = {}) =>
  ok(upload(admin, { packageName: `org.example.${name}`, ...apk }));

/** The apps in the index, each of whose APKs must be there, whole. */
async function appsServedBy(client) {
  const { packages } = await fetchIndexV2(client);
  for (const { versions } of Object.values(packages)) {
    for (const { file } of Object.values(versions)) await fetchNamed(client, file);
  }
  return Object.keys(packages)
    .map((name) => name.split('.').at(-1))
    .sort();
}

const signInWith = (client, password) =>
  outcome(client.post('/api/v1/auth/login', { username: 'admin', password }));

const startToday = (options = {}) =>
  startSetUp({ clock: { now: Date.now, advance() {} }, ...options });

test('the four commands reach a Homeport that is serving', async () => {
  const { admin, anonymous, dataDir, audit } = await startToday();
  const folder = scratchFolder();
  const passphraseFile = join(scratchFolder(), 'passphrase.txt');
  writeFileSync(passphraseFile, `\uFEFF \r\n${PASSPHRASE}\r\n`, 'utf16le');
  await addApp(admin, 'old');
  expect(await homeport(dataDir, ['backup', join(dataDir, 'homeport.db')], PASSPHRASE)).toMatch(
    /^1: .* is in the data folder/,
  );
  expect(await homeport(dataDir, ['backup', folder, '--passphrase-file', passphraseFile])).toMatch(
    /^0: .*Wrote and verified/s,
  );
  const file = join(folder, readdirSync(folder)[0]);

  await addApp(admin, 'new');
  expect(await homeport(dataDir, ['restore', file], PASSPHRASE)).toMatch(/^1: .*Add --yes/s);
  expect(await homeport(dataDir, ['restore', file, '--yes'], PASSPHRASE)).toMatch(
    /^0: .*1 APK that the backup does not list.*Restored/s,
  );
  expect(await appsServedBy(anonymous)).toEqual(['old']);

  expect(await homeport(dataDir, ['reset-password'], 'a new password\n')).toMatch(/^0: admin can/);
  expect(await signInWith(anonymous, 'a new password')).toBe('200');
  expect(await signInWith(anonymous, PASSWORD)).toMatch(/^401/);
  expect(await audit('user.recovered')).toHaveLength(1);
  expect(await homeport(dataDir, ['doctor'])).toMatch(/^0: .*is serving at.*database is sound/s);
});

test('and work on a data folder where none is @thorough', async () => {
  const { admin, dataDir, stop, files } = await startToday();
  await addApp(admin, 'old');
  await stop();
  const [file, elsewhere] = ['all.tar.enc', 'data'].map((name) => join(scratchFolder(), name));
  expect(await homeport(dataDir, ['backup', file], `${PASSPHRASE} \n`)).toMatch(/^1: .*a space/);
  expect(await homeport(dataDir, ['backup', `${elsewhere}/`], PASSPHRASE)).toMatch(
    /^1: There is no folder/,
  );
  expect(await homeport(elsewhere, ['restore', file], PASSPHRASE)).toMatch(/^1: There is no file/);
  expect(await homeport(elsewhere, ['doctor'])).toMatch(/^1: There is no Homeport data/);
  expect(await homeport(dataDir, ['backup', file], PASSPHRASE, '127.0.0.1:8431')).toMatch(/^0: /);
  rmSync(join(dataDir, files()[0]));
  expect(await homeport(dataDir, ['doctor'])).toMatch(/^1: .*not running.*files are missing: 1/s);

  expect(await homeport(elsewhere, ['restore', file], PASSPHRASE)).toMatch(
    /^0: .*as http:\/\/127.0.0.1:8431\..*Admin account: admin/s,
  );
  expect(await homeport(elsewhere, ['reset-password', 'Admin'], 'a new password')).toMatch(/^0: /);
  const { anonymous } = await startToday({ dataDir: elsewhere });
  expect(await appsServedBy(anonymous)).toEqual(['old']);
  expect(await signInWith(anonymous, 'a new password')).toBe('200');
});

test('restore gives way to a backup, and leaves nothing waiting for the next start', async () => {
  const prepared = await startToday();
  const { ctx, dataDir } = prepared;
  const { folder, file_name } = await backUp(prepared);
  const args = ['restore', join(folder, file_name), '--yes'];

  const released = Promise.withResolvers();
  const run = ctx.workers.run.bind(ctx.workers);
  const slow = vi.spyOn(ctx.workers, 'run').mockImplementation(async (task, ...rest) => {
    if (task === 'writeArchive') await released.promise;
    return run(task, ...rest);
  });
  onTestFinished(() => slow.mockRestore());
  const input = { file: scratchFolder(), passphrase: PASSPHRASE, components: ['db'] };
  const backingUp = commands.backup.run(ctx, input, () => {});
  const refusal = await homeport(dataDir, args, PASSPHRASE).finally(released.resolve);
  expect(refusal).toMatch(/^1: .*A backup is being made/s);
  await backingUp;
  expect(readdirSync(join(dataDir, 'restore'))).toEqual([]);
});

test('a command whose Homeport is killed under it says so', async () => {
  const { dataDir, stop } = await startToday();
  await stop();
  const server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir });
  onTestFinished(() => server.stop());
  const folder = scratchFolder();
  const writing = changeOf(folder, /partial$/);
  const said = homeport(dataDir, ['backup', folder], PASSPHRASE);
  await writing;
  await server.stop('SIGKILL');
  expect(await said).toMatch(/^1: (.*…\n)*Homeport stopped before it had finished\.\n$/);
});

describeNeeding([program('script')], 'at a keyboard', () => {
  test('secrets are not shown, a new one is typed twice, and a restore asks first @thorough', async () => {
    const { admin, anonymous, dataDir } = await startToday();
    const file = join(scratchFolder(), 'all.tar.enc');
    const [CTRL_C, CTRL_D, BACKSPACE] = ['\x03', '\x04', '\x7f'];
    const backup = (first, again) =>
      atKeyboard(dataDir, ['backup', file], { 'New passphrase:': first, 'Once more:': again });
    const restoring = (reply) =>
      atKeyboard(dataDir, ['restore', file], { 'passphrase:': `${PASSPHRASE}\r`, '[y/N]': reply });

    await addApp(admin, 'old');
    expect(await backup(`${PASSPHRASE}\r`, 'a slip\r')).toMatch(/^1: .*not the same/s);
    expect.soft(await backup(CTRL_D)).toMatch(/^1: .*Nothing was done\.\s*$/s);
    const screen = await backup(`${PASSPHRASE}x${BACKSPACE}\r`, `${PASSPHRASE}\r`);
    expect(screen).toMatch(/^0: .*Wrote and verified/s);
    expect(screen).not.toContain(PASSPHRASE);

    await addApp(admin, 'new');
    for (const reply of ['\r', CTRL_C]) {
      expect.soft(await restoring(reply)).toMatch(/^1: .*Nothing was/s);
      expect.soft(readdirSync(join(dataDir, 'restore'))).toEqual([]);
    }
    expect(await restoring('Y\r')).toMatch(/^0: .*Restored/s);
    expect(await appsServedBy(anonymous)).toEqual(['old']);
  });
});

/** Resolves as soon as a matching name changes in the folder. */
function changeOf(folder, pattern) {
  mkdirSync(folder, { recursive: true });
  return new Promise((resolve) => {
    const watcher = watch(folder, (_event, name) => pattern.test(name) && resolve(watcher.close()));
  });
}

test('kill -9 during a backup leaves none that looks good, and during a restore, whole data', async () => {
  const prepared = await startToday();
  const { dataDir, adminKey } = prepared;
  await addApp(prepared.admin, 'old', {
    extraFiles: { 'assets/a.bin': randomBytes(8 * MB_BYTES) },
  });
  const { id, bytes } = await backUp(prepared);
  await ok(prepared.admin.delete(`${BACKUP}/jobs/${id}`));
  await addApp(prepared.admin, 'new');
  await prepared.stop();

  let server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir });
  onTestFinished(() => server.stop());
  const admin = () => new Client(server.url).bearer(adminKey);
  async function killAt(folder, name, work) {
    const moment = changeOf(join(dataDir, folder), name);
    work().catch(() => {});
    await moment;
    await server.stop('SIGKILL');
    server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir });
  }

  await killAt('backups', /partial$/, () =>
    admin().post(`${BACKUP}/jobs`, { passphrase: PASSPHRASE }),
  );
  expect((await ok(admin().get(`${BACKUP}/jobs`))).items).toMatchObject([{ status: 'failed' }]);
  expect(readdirSync(join(dataDir, 'backups'))).toEqual([]);

  const restoring = () => restore(admin(), bytes);
  await killAt('restore', /^\w+$/, restoring);
  expect(await appsServedBy(admin())).toEqual(['new', 'old']);

  await killAt('set-aside', /./, restoring);
  expect(await appsServedBy(admin())).toEqual(['old']);
  expect((await ok(admin().get(`${BACKUP}/restore`))).last).toMatchObject({ error: null });
  expect(existsSync(join(dataDir, 'restore/journal.json'))).toBe(false);
});
