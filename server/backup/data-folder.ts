import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Premises } from '../platform/context.ts';
import { makeFolder, syncFolder } from '../platform/files/durable.shared.ts';
import { UNHURRIED } from '../platform/workers.ts';

export const examineDatabase = ({ workers }: Premises, file: string) =>
  workers.run('examineDatabase', { file }, UNHURRIED);

export const listDataFiles = ({ workers }: Premises, folder: string) =>
  workers.run('listDataFiles', { folder }, UNHURRIED);

export const listMissingFiles = ({ workers, config: { dataDir, databaseFile } }: Premises) =>
  workers.run('listMissingFiles', { dataDir, databaseFile }, UNHURRIED);

/** Passes over those that are not there, so a move that was cut short can be repeated. */
export async function moveThoseThere(
  from: string,
  to: string,
  wanted: readonly string[],
): Promise<void> {
  const paths = wanted.filter((path) => existsSync(join(from, path)));
  const folders = new Set(paths.map((path) => dirname(path)));
  for (const folder of folders) await makeFolder(join(to, folder));
  for (const path of paths) await rename(join(from, path), join(to, path));
  for (const folder of folders) {
    await syncFolder(join(to, folder));
    await syncFolder(join(from, folder));
  }
}
