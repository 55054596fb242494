import { existsSync } from 'node:fs';
import { access, constants, mkdir, readdir, stat, statfs, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import type { Context } from '../platform/context.ts';
import { conflict, messageOf } from '../platform/errors.shared.ts';
import { invalidField } from '../platform/http/validate.ts';

const MAX_LISTED_FOLDERS = 500;

/** A drive that is unplugged can leave an empty folder of the same name. This file tells them apart. */
const MARKER = 'About these backups.txt';
const MARKER_TEXT = `Homeport writes its scheduled backups to this folder, and stops if this file is missing.

To restore one: install Homeport, choose "Restore a backup" on its first screen, and give it the
newest .tar.enc file and the passphrase from your recovery sheet.
`;

/** As people paste one: in quotes, from ~, or with a slash at the end. */
export const folderPath = z
  .string()
  .trim()
  .max(1000)
  .overwrite((text) => text.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=$|[/\\])/, homedir))
  .refine((path) => isAbsolute(path) && !/\p{Cc}/u.test(path), 'Write the whole path of a folder.')
  .transform((path) => resolve(path));

export const isBackupFolder = (folder: string) => existsSync(join(folder, MARKER));

export function assertBackupFolder(folder: string): void {
  if (isBackupFolder(folder)) return;
  throw conflict(
    'backup_folder_missing',
    `The folder ${folder} is not there, or is no longer the one that you chose. Plug its drive in, or choose the folder again.`,
  );
}

export function isInDataFolder({ config }: Context, path: string): boolean {
  const fromData = relative(config.dataDir, path);
  return !isAbsolute(fromData) && !/^\.\.($|[/\\])/.test(fromData);
}

/** The folder itself, or the one in which it would be made. */
export function nearestExisting(folder: string): string {
  const parent = dirname(folder);
  return existsSync(folder) || parent === folder ? folder : nearestExisting(parent);
}

function cannotWrite(error: unknown): never {
  throw invalidField('folder', `Homeport cannot write there (${messageOf(error)}).`);
}

/** Refuses a folder that backups could not go to, and changes nothing. */
export async function checkBackupFolder(ctx: Context, folder: string): Promise<void> {
  if (isInDataFolder(ctx, folder)) {
    throw invalidField('folder', "Choose a folder outside Homeport's own data folder.");
  }
  // With the separator at its end, a file does not pass for a folder.
  await access(nearestExisting(folder) + sep, constants.W_OK).catch(cannotWrite);
}

/** Makes a folder the schedule's. */
export async function claimBackupFolder(ctx: Context, folder: string): Promise<void> {
  await checkBackupFolder(ctx, folder);
  await mkdir(folder, { recursive: true }).catch(cannotWrite);
  await writeFile(join(folder, MARKER), MARKER_TEXT, { flush: true }).catch(cannotWrite);
}

export async function sharesDataDisk(ctx: Context, path: string): Promise<boolean> {
  const [data, other] = await Promise.all([stat(ctx.config.dataDir), stat(path).catch(() => null)]);
  return data.dev === other?.dev;
}

export async function freeBytesIn(folder: string): Promise<number | null> {
  const disk = await statfs(folder).catch(() => null);
  return disk && disk.bavail * disk.bsize;
}

export async function subfoldersOf(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join(folder, name))
    .sort()
    .slice(0, MAX_LISTED_FOLDERS);
}

/** The home folder, and wherever this system puts other drives. */
export async function likelyPlaces(): Promise<string[]> {
  if (process.platform === 'win32') {
    const drives = Array.from('CDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `${letter}:\\`);
    return [homedir(), ...drives.filter((drive) => existsSync(drive))];
  }
  // `userInfo` would throw in a container, whose user id often has no name.
  const username = basename(homedir());
  const mounts = ['/Volumes', `/media/${username}`, `/run/media/${username}`, '/mnt'];
  return [homedir(), ...(await Promise.all(mounts.map(subfoldersOf))).flat()];
}
