// Earlier copies of the data, which would give away all that was sealed.

import type { KeyObject } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { ARCHIVE_EXTENSION } from '../backup/components.shared.ts';
import type { Context } from '../platform/context.ts';
import { HomeportError } from '../platform/errors.shared.ts';
import { makeFolder, moveIntoPlace } from '../platform/files/durable.shared.ts';
import { assertRoomFor } from '../platform/files/free-space.ts';
import { withTemporaryPath } from '../platform/files/staging.ts';
import { UNHURRIED } from '../platform/workers.ts';
import { newVaultKey, secretBetween } from './keys.ts';

/** A vault is named by its sender. Its extension keeps it out of backups, as what it holds was. */
const vaultsDir = ({ config }: Context) => join(config.dataDir, 'sealed');

export async function filesUnder(folder: string): Promise<string[]> {
  const entries = existsSync(folder)
    ? await readdir(folder, { recursive: true, withFileTypes: true })
    : [];
  return entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
}

/** Moves files of the data folder into one new vault. */
export async function sealCopy(ctx: Context, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const sizes = await Promise.all(paths.map(async (path) => (await stat(path)).size));
  await assertRoomFor(
    ctx,
    sizes.reduce((sum, size) => sum + size),
  );
  const files = paths.map((path): [string, string] => [
    relative(ctx.config.dataDir, path).replaceAll(sep, '/'),
    path,
  ]);
  const { sender, secret } = newVaultKey(ctx);
  await withTemporaryPath(ctx, async (path) => {
    await ctx.workers.run('sealFiles', { path, secret, files }, UNHURRIED);
    await makeFolder(vaultsDir(ctx));
    await moveIntoPlace(path, join(vaultsDir(ctx), sender + ARCHIVE_EXTENSION));
  });
  for (const path of paths) await rm(path, { force: true });
}

/** Lends a folder that holds a vault's files. */
export async function withUnsealed(
  ctx: Context,
  path: string,
  secret: string,
  use: (folder: string, names: string[]) => Promise<void>,
) {
  await assertRoomFor(ctx, (await stat(path)).size);
  await withTemporaryPath(ctx, async (folder) => {
    try {
      await use(folder, await ctx.workers.run('unsealFiles', { path, secret, folder }, UNHURRIED));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

export async function putBack({ config }: Context, folder: string, names: string[]): Promise<void> {
  for (const name of names) {
    const place = join(config.dataDir, name);
    await makeFolder(dirname(place));
    await moveIntoPlace(join(folder, name), place);
  }
}

export const listSealedCopies = (ctx: Context) => filesUnder(vaultsDir(ctx));

/** One that this key does not open, or that there is no room for, stays as it is. */
export async function unsealCopies(ctx: Context, key: KeyObject): Promise<void> {
  for (const path of await listSealedCopies(ctx)) {
    const [, sender] = /([\da-f]{64})\.[\w.]+$/.exec(path) ?? [];
    if (!sender) continue;
    try {
      await withUnsealed(ctx, path, secretBetween(key, sender), (folder, names) =>
        putBack(ctx, folder, names),
      );
      await rm(path);
    } catch (err) {
      if (!(err instanceof HomeportError)) throw err;
      ctx.log.warn({ err }, 'a sealed copy stays sealed');
    }
  }
}
