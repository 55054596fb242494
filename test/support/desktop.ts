import { once } from 'node:events';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findElectron } from '../../scripts/launcher/electron-binary.js';
import { PASSWORD } from './homeport.ts';
import { drivableApp } from './packages.ts';
import { patiently } from './processes.ts';
import { scratchFolder } from './scratch.ts';
import { isolatedEnv } from './server-process.ts';
import { display } from './virtual-display.ts';

const root = join(import.meta.dirname, '../..');

/** For `describeNeeding`. Electron is used where it is already present, and never downloaded. */
export const desktopNeeds = [findElectron(root) ? undefined : 'Electron', display()];

export const unattended = { HOMEPORT_ADMIN_USERNAME: 'admin', HOMEPORT_ADMIN_PASSWORD: PASSWORD };

/** The variables of one owner's machine, with a home and a data folder that last for the test. */
export function machineOn(displayEnv, changes = {}) {
  const home = scratchFolder();
  return {
    PATH: process.env.PATH,
    HOME: home,
    ELECTRON_OVERRIDE_DIST_PATH: process.env.ELECTRON_OVERRIDE_DIST_PATH,
    HOMEPORT_DATA_DIR: join(home, 'data'),
    ...isolatedEnv,
    ...displayEnv,
    ...changes,
  };
}

/** Starts the built app in real Electron, until the test ends. */
export const launchDesktop = (env) =>
  drive({ executablePath: findElectron(root), args: [root], env });

/** The same for the app as electron-builder packs it, which takes some seconds once in a run. */
export const launchPackaged = async (env) => drive({ executablePath: await drivableApp(), env });

async function drive(launchOptions) {
  const app = await _electron.launch(launchOptions);
  const child = app.process();
  const exited = once(child, 'exit').then(([code]) => code);
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await exited;
  });

  // Stands in for the system's browser and file manager.
  await app.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (url) => void globalThis.opened.push(url);
    shell.openPath = async (path) => (globalThis.opened.push(path), '');
  });

  const serverPid = () =>
    app.evaluate(({ app }) => app.getAppMetrics().find((p) => p.name === 'Homeport server')?.pid);

  return {
    app,
    pid: child.pid,
    page: await app.firstWindow(),
    /** Resolves with the exit code. */
    exited,
    opened: () => app.evaluate(() => globalThis.opened),

    async killServer() {
      await expect.poll(serverPid, patiently).toBeGreaterThan(0);
      const pid = await serverPid();
      process.kill(pid, 'SIGKILL');
      await expect.poll(serverPid, patiently).not.toBe(pid);
    },

    /** Freezes the server while `during` runs, so that a request stays under way. */
    async whileServerPaused(during) {
      const pid = await serverPid();
      process.kill(pid, 'SIGSTOP');
      await during().finally(() => process.kill(pid, 'SIGCONT'));
    },

    menu: () =>
      app.evaluate(({ Menu }) =>
        Menu.getApplicationMenu().items[0].submenu.items.map((item) => item.label),
      ),

    /** Stands in for the system's file dialogs, in which the owner then picks `path`. */
    willPick: (path) =>
      app.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      }, path),

    /** The small window that `open` brings up. */
    sheetFrom: async (open) => (await Promise.all([app.waitForEvent('window'), open()]))[0],

    /** Picks an item of the menu that the tray and the menu bar share. */
    choose: (label) =>
      app.evaluate(({ Menu }, wanted) => {
        const { items } = Menu.getApplicationMenu().items[0].submenu;
        const item = items.find((each) => each.label === wanted && each.enabled && each.visible);
        // Later, so that this call has answered before the app can quit.
        setTimeout(item.click);
      }, label),
  };
}

/** Waits until the window shows a page of the console, and gives the server's address. */
export async function consoleAt(page, path) {
  await page.waitForURL((url) => url.protocol === 'http:' && url.pathname === path);
  return new URL(page.url()).origin;
}

/** Sends a sheet's form. The window may close before the click has been confirmed. */
export async function submit(sheet, name) {
  const target = sheet.getByRole('button', { name, exact: true });
  await target.waitFor();
  await target.click({ noWaitAfter: true }).catch((error) => {
    if (!error.message.includes('closed')) throw error;
  });
}

/** The name of the account that the page's cookie belongs to, if any. */
export function signedInAs(page) {
  return page.evaluate(async () => (await (await fetch('/api/auth/status')).json()).user?.username);
}
