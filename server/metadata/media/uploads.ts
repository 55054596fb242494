import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { discardFiles, pathOfStored } from '../../platform/files/store.ts';
import { randomToken } from '../../platform/secrets.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** An admin's own pictures and themes. Unlike the cache's, they are never dropped for room. */
    workUploads: { token: string; workId: number; fileId: number };
  }
}

/** Gives an upload an address, like any picture's. The name is reserved, so it leads nowhere else. */
const UPLOADS = 'https://uploads.homeport.invalid/';

export async function recordUpload(tx: Tx, workId: number, fileId: number, extension: string) {
  const token = `${randomToken(16)}.${extension}`;
  await tx.db.insertInto('workUploads').values({ token, workId, fileId }).execute();
  return UPLOADS + token;
}

export const isUpload = (source: string) => source.startsWith(UPLOADS);

export async function findUpload(ctx: Context, source: string) {
  const file = await ctx.db
    .selectFrom('workUploads')
    .innerJoin('files', 'files.id', 'fileId')
    .select(['path', 'extension', 'sha256 as key'])
    .where('token', '=', source.slice(UPLOADS.length))
    .executeTakeFirst();
  return file && { ...file, path: pathOfStored(ctx, file) };
}

/** Deletes a work's uploads, except those that these values name. */
export async function discardUploads(
  tx: Tx,
  workId: number,
  values: unknown[] = [],
): Promise<void> {
  const kept = values.flatMap((value) =>
    typeof value === 'string' && isUpload(value) ? value.slice(UPLOADS.length) : [],
  );
  const dropped = await tx.db
    .deleteFrom('workUploads')
    .where('workId', '=', workId)
    .where('token', 'not in', kept)
    .returning('fileId')
    .execute();
  await discardFiles(
    tx,
    dropped.map(({ fileId }) => fileId),
  );
}
