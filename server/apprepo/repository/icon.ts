import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { discardFiles, pathOfStored, type StoredFile } from '../../platform/files/store.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { changeSetting } from '../../platform/settings/settings.ts';
import { repoConfigUpdated } from '../service.ts';

export const repoIconFileId = defineSetting({
  key: 'repo.iconFileId',
  schema: z.int().nullable(),
  fallback: null,
  changeEvent: repoConfigUpdated,
});

/** The owner's icon or else Homeport's, since index v1 must name one. Its path is absolute. */
export async function readRepoIcon(ctx: Context): Promise<StoredFile> {
  const uploaded = await ctx.db
    .selectFrom('files')
    .select(['path', 'extension', 'sha256', 'sizeBytes'])
    .where('id', '=', ctx.settings.get(repoIconFileId))
    .executeTakeFirst();
  if (uploaded) return { ...uploaded, path: pathOfStored(ctx, uploaded) };

  const path = join(ctx.config.resourcesDir, 'icons/repository.png');
  const bytes = await readFile(path);
  return { path, extension: 'png', sha256: hash('sha256', bytes), sizeBytes: bytes.length };
}

export async function replaceRepoIcon(tx: Tx, actor: Actor, fileId: number | null): Promise<void> {
  const previous = tx.settings.get(repoIconFileId);
  await changeSetting(tx, actor, repoIconFileId, fileId);
  await discardFiles(tx, [previous]);
}
