// @ts-check
import { readFileSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const packageRoot = join(dirname(fileURLToPath(import.meta.url)), '../..');

export const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'homeport');

/** @param {string} file */
export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** @type {{ version: string, files: string[] }} */
export const manifest = readJson(join(packageRoot, 'package.json'));

/**
 * Fills a folder under another name and then renames it, so that it is never seen half made.
 * @type {(folder: string, fill: (partial: string) => Promise<void>) => Promise<void>}
 */
export async function makeWhole(folder, fill) {
  const partial = `${folder}.partial`;
  await rm(partial, { recursive: true, force: true });
  await fill(partial);
  await rm(folder, { recursive: true, force: true });
  await rename(partial, folder);
}
