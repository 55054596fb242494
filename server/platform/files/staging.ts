import { createHash } from 'node:crypto';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context } from '../context.ts';
import { randomToken } from '../secrets.ts';
import { MB_BYTES } from '../units.shared.ts';
import { makeFolder } from './durable.shared.ts';
import { assertRoomFor } from './free-space.ts';
import { freeing } from './freeing.shared.ts';

const SPACE_CHECK_STEP_BYTES = 32 * MB_BYTES;

/** A file on disk that no row names yet. */
export interface StagedFile {
  path: string;
  sizeBytes: number;
  sha256: string;
}

const stagingDir = (ctx: Context) => join(ctx.config.dataDir, 'tmp');

export const makeStaging = (ctx: Context) => makeFolder(stagingDir(ctx));

export async function clearStaging(ctx: Context): Promise<void> {
  await rm(stagingDir(ctx), { recursive: true, force: true });
  await makeStaging(ctx);
}

/** Lends a path for a temporary file, and removes whatever is still there afterwards. */
export async function withTemporaryPath<Result>(
  ctx: Context,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const path = join(stagingDir(ctx), randomToken(16));
  try {
    return await use(path);
  } finally {
    await rm(path, { force: true });
  }
}

/**
 * Writes content to `path`, measuring it on the way and stopping at the reserve of free space.
 * The chunks of a stream are freed once they are written.
 */
export async function stageFile(
  ctx: Context,
  path: string,
  content: AsyncIterable<Uint8Array> | Uint8Array,
): Promise<StagedFile> {
  const file = await open(path, 'wx', 0o600);
  const digest = createHash('sha256');
  let sizeBytes = 0;
  let nextSpaceCheck = 0;
  try {
    for await (const chunk of content instanceof Uint8Array ? [content] : freeing(content)) {
      if (sizeBytes >= nextSpaceCheck) {
        await assertRoomFor(ctx, chunk.length);
        nextSpaceCheck += SPACE_CHECK_STEP_BYTES;
      }
      digest.update(chunk);
      await file.writeFile(chunk);
      sizeBytes += chunk.length;
    }
  } finally {
    await file.close();
  }
  return { path, sizeBytes, sha256: digest.digest('hex') };
}
