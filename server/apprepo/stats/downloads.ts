import type { Request, Response } from 'express';
import { type Context, inMemory } from '../../platform/context.ts';
import { deleteInBatches } from '../../platform/database/retention.ts';
import { transact } from '../../platform/database/transaction.ts';
import { DAY_MS, MINUTE_MS, utcDay } from '../../platform/units.shared.ts';
import { findApp } from '../apps/find.ts';
import { countDownloads, downloadDays } from './settings.ts';

interface Tally {
  day: string;
  appId: number;
  downloads: number;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    appDownloads: Tally;
    /** Their sums over all apps, kept by triggers. */
    downloadDays: Omit<Tally, 'appId'>;
  }
}

/** Counted in memory, so that no download waits for the disk. A crash loses a minute's worth. */
const unsaved = inMemory(() => ({ tallies: new Map<string, Tally>(), savedAt: 0 }));

/** Counts the answer if it turns out to be a file from its start, so a resumed one counts once. */
export function countDownload(
  ctx: Context,
  { req, res }: { req: Request; res: Response },
  appId: number,
) {
  if (req.method !== 'GET' || !ctx.settings.get(countDownloads)) return;
  res.once('close', () => {
    const isFromStart = res.statusCode === 200 || res.get('Content-Range')?.startsWith('bytes 0-');
    if (!res.headersSent || !isFromStart) return;
    const { tallies } = unsaved(ctx);
    const day = utcDay(ctx.clock.now());
    const key = `${day} ${appId}`;
    tallies.set(key, { day, appId, downloads: (tallies.get(key)?.downloads ?? 0) + 1 });
  });
}

export async function saveDownloads(ctx: Context): Promise<void> {
  const state = unsaved(ctx);
  const tallies = [...state.tallies.values()];
  if (tallies.length === 0) return;
  state.tallies.clear();
  state.savedAt = ctx.clock.now();
  await transact(ctx, async ({ db }) => {
    for (const tally of tallies) {
      if (!(await findApp(db, tally.appId))) continue;
      await db
        .insertInto('appDownloads')
        .values(tally)
        .onConflict((clash) =>
          clash.doUpdateSet((eb) => ({ downloads: eb('downloads', '+', tally.downloads) })),
        )
        .execute();
    }
  });
}

export async function saveDownloadsWhenDue(ctx: Context): Promise<void> {
  if (Math.abs(ctx.clock.now() - unsaved(ctx).savedAt) >= MINUTE_MS) await saveDownloads(ctx);
}

export function forgetOldDownloads(ctx: Context): Promise<void> {
  const lastGone = utcDay(ctx.clock.now() - ctx.settings.get(downloadDays) * DAY_MS);
  return deleteInBatches(ctx.db, 'appDownloads', (eb) => eb('day', '<=', lastGone));
}
