import { mkdir, open, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { systemCodeOf } from '../errors.shared.ts';

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export const syncFile = (file: string) => sync(file, 'r+');

/** Makes a folder's list of names durable. Windows cannot open a folder, and journals them itself. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform !== 'win32') await sync(folder, 'r');
}

/** Creates a folder and its parents, readable by this user alone. */
export async function makeFolder(folder: string): Promise<void> {
  const firstCreated = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (firstCreated === undefined) return;
  for (let made = folder; made.length >= firstCreated.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

/** Gives a synced file its final name, in a way that survives a power cut. */
export async function moveIntoPlace(from: string, to: string): Promise<void> {
  await rename(from, to);
  await syncFolder(dirname(to));
}

/** Writes a small private file. Whenever it is interrupted, the old or the new content is whole. */
export async function replaceFile(file: string, content: string): Promise<void> {
  const partial = `${file}.partial`;
  await makeFolder(dirname(file));
  await writeFile(partial, content, { mode: 0o600, flush: true });
  await moveIntoPlace(partial, file);
}

export async function readTextIfPresent(file: string): Promise<string | undefined> {
  try {
    return await readFile(file, 'utf8');
  } catch (error) {
    if (systemCodeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}
