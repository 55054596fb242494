// @ts-check
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { exitCodeOf, startChild } from './children.js';
import { fetchElectron, findElectron } from './electron-binary.js';
import { stopping } from './stopping.js';

/** @typedef {{ exitCode: number } | { obstacle: string }} Outcome */

const MAX_COMPLAINT_CHARS = 8192;
const LAST_WORDS_DEADLINE_MS = 1000;

function hasDisplay() {
  const hasOwnWindows = process.platform === 'darwin' || process.platform === 'win32';
  return hasOwnWindows || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/**
 * Recognises what Electron says when it gives up before any of Homeport's code has run.
 * @type {(complaint: string, electron: string) => string | undefined}
 */
function obstacleIn(complaint, electron) {
  if (/SUID sandbox helper|No usable sandbox|Failed to move to new namespace/.test(complaint)) {
    const helper = join(dirname(electron), 'chrome-sandbox');
    return `This system does not let the desktop window start its protective sandbox. To allow it:\n  sudo chown root '${helper}' && sudo chmod 4755 '${helper}'`;
  }
  if (/Missing X server|The platform failed to initialize/.test(complaint)) {
    return 'The desktop window cannot reach the display.';
  }
  const library = /error while loading shared libraries: ([^:]+)/.exec(complaint)?.[1];
  return library && `The desktop window needs the system library ${library}, which is missing.`;
}

/** @type {(electron: string, root: string, dataDir?: string) => Promise<Outcome>} */
async function runElectron(electron, root, dataDir = process.env.HOMEPORT_DATA_DIR) {
  // Chromium refuses to sandbox root. Everyone else keeps that protection.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = startChild(electron, [...flags, root], {
    // Some editors' terminals set ELECTRON_RUN_AS_NODE, which would turn Electron into plain Node.
    env: { ...process.env, HOMEPORT_DATA_DIR: dataDir, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['ignore', 'inherit', 'pipe'],
    // Out of the terminal's reach, it hears Ctrl-C once, from us. Chromium takes a second as a kill.
    detached: process.platform !== 'win32',
  });

  let complaint = '';
  child.stderr?.on('data', (chunk) => {
    process.stderr.write(chunk);
    if (complaint.length < MAX_COMPLAINT_CHARS) complaint += chunk;
  });
  const closed = once(child, 'close').catch(() => undefined);
  const exitCode = await exitCodeOf(child);
  // A browser that the window opened may hold the pipe for as long as it runs.
  await Promise.race([closed, sleep(LAST_WORDS_DEADLINE_MS, undefined, { ref: false })]);
  child.stderr?.destroy();

  const obstacle = exitCode !== 0 && !stopping.aborted && obstacleIn(complaint, electron);
  return obstacle ? { obstacle } : { exitCode };
}

/**
 * Runs the desktop app to its end, or names what keeps it from opening.
 * @type {(app: { node: string, root: string }, dataDir?: string) => Promise<Outcome>}
 */
export async function runDesktop({ node, root }, dataDir) {
  if (!hasDisplay()) return { obstacle: 'There is no display for the desktop window.' };

  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!override && !findElectron(root)) await fetchElectron(node, root);
  const electron = findElectron(root);
  if (electron) return runElectron(electron, root, dataDir);
  return {
    obstacle: override
      ? `There is no Electron in ${override}, which ELECTRON_OVERRIDE_DIST_PATH names.`
      : 'Electron, which draws the desktop window, could not be downloaded. The next start tries again.',
  };
}
