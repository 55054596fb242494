// @ts-check
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { exitCodeOf, startChild } from './children.js';
import { say } from './report.js';
import { stopping } from './stopping.js';

const STALLED_AFTER_MS = 10_000;

/** @param {string} root */
const electronPackage = (root) => join(root, 'node_modules/electron');

/**
 * Electron's binary, if it is here. Asking the `electron` package would start a download.
 * @param {string} root
 */
export function findElectron(root) {
  const nameFile = join(electronPackage(root), 'path.txt');
  const name = existsSync(nameFile) ? readFileSync(nameFile, 'utf8') : 'electron';
  const dist = process.env.ELECTRON_OVERRIDE_DIST_PATH || join(electronPackage(root), 'dist');
  // The name file is written last, so without it the package's own folder may be half unpacked.
  const isWhole = process.env.ELECTRON_OVERRIDE_DIST_PATH || existsSync(nameFile);
  return isWhole && existsSync(join(dist, name)) ? join(dist, name) : undefined;
}

/** @param {string} folder */
function bytesUnder(folder) {
  try {
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((path) => statSync(join(folder, path)))
      .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  } catch {
    // The folder is not there yet, or a file has just moved on.
    return 0;
  }
}

/**
 * Runs Electron's own download for as long as it keeps moving, since a slow line is no failure.
 * @type {(node: string, root: string) => Promise<void>}
 */
export async function fetchElectron(node, root) {
  say('Fetching Electron, for the desktop window…');
  const scratch = mkdtempSync(join(tmpdir(), 'homeport-electron-'));
  const download = startChild(node, [join(electronPackage(root), 'install.js')], {
    stdio: 'ignore',
    env: { ...process.env, TMPDIR: scratch, TEMP: scratch, TMP: scratch },
  });

  let bytesBefore = 0;
  const watch = setInterval(() => {
    const bytes = bytesUnder(scratch) + bytesUnder(join(electronPackage(root), 'dist'));
    if (bytes === bytesBefore) download.kill('SIGKILL');
    bytesBefore = bytes;
  }, STALLED_AFTER_MS);

  await exitCodeOf(download);
  clearInterval(watch);
  rmSync(scratch, { recursive: true, force: true });
  stopping.throwIfAborted();
}
