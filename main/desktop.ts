import { app, dialog, shell } from 'electron';
import { logsDirOf } from '../server/platform/data-dir.shared.ts';
import type { Actions } from './actions.ts';
import { DesktopLog } from './desktop-log.ts';
import { Menus } from './menus.ts';
import { stopBeforeQuitting } from './quitting.ts';
import { serverSpawner } from './supervision/spawn-server.ts';
import { Supervisor } from './supervision/supervisor.ts';
import { ConsoleWindow, HOME_PAGE } from './window/console-window.ts';
import { openInBrowser } from './window/navigation.ts';

/** A sign-in link stays out of the browser, whose command line other users of the machine can read. */
async function openConsoleInBrowser(supervisor: Supervisor): Promise<void> {
  const link = await supervisor.linkTo(HOME_PAGE);
  if (link) openInBrowser(link.isSetup ? link.url : new URL(HOME_PAGE, link.url).href);
}

async function openFolder(folder: string): Promise<void> {
  const problem = await shell.openPath(folder);
  if (problem) await dialog.showMessageBox({ message: `Cannot open ${folder}`, detail: problem });
}

/** Wires the supervisor to the window, the menus and the log, and starts the server. */
export function startDesktop(dataDir: string): void {
  const log = new DesktopLog(logsDirOf(dataDir));
  const supervisor = new Supervisor(serverSpawner((text) => log.write(text)));
  const actions: Actions = {
    open: () => consoleWindow.open(),
    openInBrowser: () => void openConsoleInBrowser(supervisor),
    openLogs: () => void openFolder(log.folder),
    tryAgain: () => supervisor.tryAgain(),
    quit: () => app.quit(),
  };
  const consoleWindow = new ConsoleWindow(supervisor, actions);
  const menus = new Menus(actions);

  supervisor.on('crash', (code) => log.write(`The server ended unexpectedly (code ${code}).`));
  supervisor.on('state', (state) => {
    if (state.name === 'failed') log.write(`Homeport cannot run. ${state.failure.message}`);
    menus.show(state);
    // With the window closed, nobody would learn that the phones are no longer being served.
    if (state.name === 'failed') consoleWindow.open();
    void consoleWindow.refresh();
  });
  app.on('second-instance', actions.open).on('activate', actions.open);
  stopBeforeQuitting(() => supervisor.stop());

  supervisor.start();
  consoleWindow.open();
}
