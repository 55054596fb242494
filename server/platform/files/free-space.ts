import { statfs } from 'node:fs/promises';
import { z } from 'zod';
import type { Context } from '../context.ts';
import { outOfSpace } from '../errors.shared.ts';
import { defineSetting } from '../settings/setting.ts';
import { formatBytes, MB_BYTES } from '../units.shared.ts';

export const reserveMb = defineSetting({
  key: 'storage.reserveMb',
  schema: z.int().min(0),
  fallback: 500,
  form: {
    input: 'number',
    label: 'Free space to keep',
    unit: 'MB',
    help: 'Uploads stop here, so that you can still sign in and delete something.',
  },
});

export async function diskSpace(ctx: Context) {
  const { bavail, blocks, bsize } = await statfs(ctx.config.dataDir);
  return {
    freeBytes: bavail * bsize,
    totalBytes: blocks * bsize,
    reserveBytes: ctx.settings.get(reserveMb) * MB_BYTES,
  };
}

export async function assertRoomFor(ctx: Context, bytes: number): Promise<void> {
  const { freeBytes, reserveBytes } = await diskSpace(ctx);
  if (freeBytes - bytes < reserveBytes) {
    throw outOfSpace(
      'disk_full',
      `There is not enough disk space: ${formatBytes(freeBytes)} is free, and Homeport keeps ${formatBytes(reserveBytes)} in reserve.`,
    );
  }
}
