import { z } from 'zod';
import { instant, isoTime, rowId } from '../../platform/http/schemas.ts';
import type { Lock } from '../catalogue/compose.ts';
import { addressOf } from './locks.ts';

export const workParams = z.object({ id: rowId });

export const lockView = z.object({
  field: z.string(),
  value: z.unknown(),
  language: z.string().nullish(),
  season: z.int().optional(),
  episodeKey: z.string().optional(),
  lockedAt: instant,
});

export const presentLock = (lock: Lock & { lockedAt: number }) => ({
  ...addressOf(lock),
  value: lock.value,
  lockedAt: isoTime(lock.lockedAt),
});
