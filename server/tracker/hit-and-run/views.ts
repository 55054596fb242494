import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { HOUR_MS, SECOND_MS } from '../../platform/units.shared.ts';
import {
  graceHours,
  hnrEnabled,
  isEnforced,
  type Obligation,
  obligationStates,
  requiredHours,
  selectObligations,
} from './obligations.ts';

export const obligationView = z.object({
  id: z.int(),
  userId: z.int(),
  username: z.string(),
  infoHash: z.string(),
  title: z.string(),
  state: z.enum(obligationStates),
  isEnforced: z
    .boolean()
    .describe('False for staff, a deleted torrent, and one taken before the rules.'),
  seedSeconds: z.int(),
  requiredSeconds: z.int(),
  graceHoursLeft: z.int(),
  uploaded: z.int().describe('Bytes, as the clients reported them.'),
  downloaded: z.int(),
  createdAt: instant,
  completedAt: instant.nullable(),
});

export const presentObligation = (ctx: Context, row: Obligation) => ({
  ...row,
  isEnforced: isEnforced(ctx, row),
  seedSeconds: Math.floor(row.seedMs / SECOND_MS),
  requiredSeconds: Math.round((ctx.settings.get(requiredHours) * HOUR_MS) / SECOND_MS),
  graceHoursLeft: Math.max(ctx.settings.get(graceHours) - row.absentHours, 0),
  uploaded: row.rawUploaded,
  downloaded: row.rawDownloaded,
  createdAt: isoTime(row.createdAt),
  completedAt: isoTime(row.completedAt),
});

/** By torrent. There are none while hit-and-run is off. */
export async function obligationsOn(ctx: Context, userId: number, torrentIds: number[]) {
  const mine = selectObligations(ctx)
    .where('obligations.userId', '=', userId)
    .where((eb) => isOneOf(eb.ref('obligations.torrentId'), torrentIds));
  const rows = ctx.settings.get(hnrEnabled) ? await mine.execute() : [];
  return new Map(rows.map((row) => [row.torrentId, presentObligation(ctx, row)]));
}
