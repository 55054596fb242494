import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';

const makeFolder = () => mkdtempSync(join(tmpdir(), 'homeport-test-'));
const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

/** An empty folder that lasts until the running test ends. */
export function scratchFolder() {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/** An empty folder that lasts until the enclosing suite ends. */
export function suiteFolder() {
  const folder = makeFolder();
  afterAll(() => removeFolder(folder));
  return folder;
}

/** Every file in a folder or below it, by its whole path. */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

/** `cpSync` would abort the process where a job removes a folder under it. */
function copyWhatStays(from, to) {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    if (/(-shm|\.lock)$/.test(entry.name)) continue;
    const copy = entry.isDirectory() ? copyWhatStays : copyFileSync;
    try {
      copy(join(from, entry.name), join(to, entry.name));
    } catch (error) {
      if (error.code !== 'ENOENT') throw error;
    }
  }
}

/** A scratch copy of a data folder in use: what `kill -9` would leave at this instant. */
export function crashedCopyOf(dataDir) {
  const folder = scratchFolder();
  copyWhatStays(dataDir, folder);
  return folder;
}
