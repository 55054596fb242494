import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { components } from '../../server/backup/components.shared.ts';
import { commands } from '../../server/commands.ts';
import { fill, see } from '../support/browser.ts';
import { Client, outcome } from '../support/client.ts';
import { makeNewerData } from '../support/data-folders.ts';
import {
  consoleAt,
  desktopNeeds,
  launchDesktop,
  machineOn,
  signedInAs,
  submit,
  unattended,
} from '../support/desktop.ts';
import { startSetUp } from '../support/homeport.ts';
import { describeNeeding } from '../support/needs.ts';
import { expectEnded, familyOf, occupyPort, patiently } from '../support/processes.ts';
import { scratchFolder } from '../support/scratch.ts';
import { spawnServer } from '../support/server-process.ts';
import { suiteDisplay } from '../support/virtual-display.ts';

const headline = (page, name) => page.getByRole('heading', { name }).waitFor();
const press = (page, name) => page.getByRole('link', { name }).click({ noWaitAfter: true });
const health = (url) => outcome(new Client(url).get('/api/health'));

describeNeeding(desktopNeeds, 'the desktop supervises its server', () => {
  const display = suiteDisplay();
  const machine = (changes) => machineOn(display, { ...unattended, ...changes });

  test('a killed server comes back, and the window with it, on the page it was on @thorough', async () => {
    const env = machine();
    const { page, killServer } = await launchDesktop(env);
    await page.goto(`${await consoleAt(page, '/admin')}/admin/jobs?status=done`);

    await Promise.all([killServer(), headline(page, 'Homeport is restarting')]);
    await consoleAt(page, '/admin/jobs');
    expect(new URL(page.url()).search).toBe('?status=done');
    expect(await signedInAs(page)).toBe('admin');
    const log = readFileSync(join(env.HOMEPORT_DATA_DIR, 'logs/desktop.log'), 'utf8');
    expect(log).toContain('The server ended unexpectedly');
  });

  test('a server that keeps ending is given up on, until the owner tries again @thorough', async () => {
    const { page, killServer } = await launchDesktop(machine());
    await consoleAt(page, '/admin');
    for (let crashes = 0; crashes < 4; crashes++) await killServer();

    await headline(page, 'Homeport keeps stopping');
    await press(page, 'Try again');
    expect(await health(await consoleAt(page, '/admin'))).toBe('200');
  });

  test('a taken port is explained, and is used once it is free @thorough', async () => {
    const { port, address, release } = await occupyPort();
    const env = machine({ APP_BIND_ADDRESS: address });
    const { page, opened } = await launchDesktop(env);
    await headline(page, 'Another program has Homeport’s port');
    expect(await page.getByRole('alert').innerText()).toContain(`Port ${port} is already in use`);

    await press(page, 'Open logs');
    await expect.poll(opened, patiently).toEqual([join(env.HOMEPORT_DATA_DIR, 'logs')]);

    await release();
    await page.evaluate(() => document.querySelector('a').click());
    expect(await consoleAt(page, '/admin')).toBe(`http://${address}`);
  });

  test('newer data is explained, and the screen can quit @thorough', async () => {
    const { page, exited } = await launchDesktop(
      machine({ HOMEPORT_DATA_DIR: await makeNewerData() }),
    );
    await headline(page, 'Your data needs a newer Homeport');
    await press(page, 'Quit').catch(() => undefined);
    expect(await exited).toBe(0);
  });

  test('damaged data is replaced from a backup, once the owner has seen what it holds @thorough', async () => {
    const { ctx, dataDir, stop } = await startSetUp();
    const backup = { file: join(scratchFolder(), 'b.tar.enc'), passphrase: 'året runt & 100%' };
    await commands.backup.run(ctx, { ...backup, components: [...components] }, () => undefined);
    await stop();
    writeFileSync(ctx.config.databaseFile, 'no database '.repeat(1000));

    const { page, sheetFrom, willPick } = await launchDesktop(
      machine({ HOMEPORT_DATA_DIR: dataDir }),
    );
    await headline(page, 'Homeport’s data is damaged');
    await willPick(backup.file);
    const sheet = await sheetFrom(() => press(page, 'Restore a backup…'));
    await submit(sheet, 'Choose the file…');
    await fill(sheet, { Passphrase: 'a guess' });
    await submit(sheet, 'Check the backup');
    await see(sheet, 'The passphrase does not open this backup.');
    await fill(sheet, { Passphrase: backup.passphrase });
    await submit(sheet, 'Check the backup');
    await see(sheet, 'Database · Keys and certificates');
    await submit(sheet, 'Restore and start');
    await consoleAt(page, '/admin');
    expect(await signedInAs(page)).toBe('admin');
  });

  test('newer data gives way to the copy from before its upgrade @thorough', async () => {
    const [dataDir, older] = [await makeNewerData(), await startSetUp()];
    await older.stop();
    cpSync(older.ctx.config.databaseFile, join(dataDir, 'before-upgrade/older.db'));

    const { page, sheetFrom } = await launchDesktop(machine({ HOMEPORT_DATA_DIR: dataDir }));
    await headline(page, 'Your data needs a newer Homeport');
    const sheet = await sheetFrom(() => press(page, 'Go back to an earlier copy…'));
    await see(sheet, 'Before the upgrade of');
    await submit(sheet, 'Check the copy');
    await submit(sheet, 'Restore and start');
    expect(await health(await consoleAt(page, '/admin'))).toBe('200');
  });

  test('data that a headless Homeport is using is explained @thorough', async () => {
    const env = machine();
    const headless = await spawnServer(env);
    try {
      const { page } = await launchDesktop(env);
      await headline(page, 'Homeport is already running');
      expect(await health(headless.url)).toBe('200');
    } finally {
      await headless.stop();
    }
  });

  test.each([
    ['the menu', (desktop) => desktop.choose('Quit Homeport')],
    ['SIGTERM', (desktop) => process.kill(desktop.pid, 'SIGTERM')],
    ['SIGINT', (desktop) => process.kill(desktop.pid, 'SIGINT')],
  ])('quitting by %s closes the database and leaves no process @thorough', async (_way, quit) => {
    const env = machine();
    const desktop = await launchDesktop(env);
    await consoleAt(desktop.page, '/admin');
    const family = familyOf(desktop.pid);
    expect(readdirSync(env.HOMEPORT_DATA_DIR)).toContain('homeport.db-wal');

    await quit(desktop);
    expect(await desktop.exited).toBe(0);
    // SQLite removes this file when its last connection is closed in good order.
    expect(readdirSync(env.HOMEPORT_DATA_DIR)).not.toContain('homeport.db-wal');
    await expectEnded(family);
  });

  test('the server does not outlive a killed app', async () => {
    const { page, pid } = await launchDesktop(machine());
    const url = await consoleAt(page, '/admin');
    const family = familyOf(pid);

    process.kill(pid, 'SIGKILL');
    await expectEnded(family);
    // A process counts as ended a moment before its last thread has closed the port.
    await expect.poll(() => health(url).catch(({ code }) => code)).toBe('ECONNREFUSED');
  });
});
