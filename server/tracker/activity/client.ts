import { sql } from 'kysely';
import type { Calls, Client } from '../../platform/clients/client.ts';
import type { Context } from '../../platform/context.ts';
import { clientOf } from '../announce/core/clients.ts';
import { catchUp } from '../announce/live.ts';
import { wasAnnounced } from './unused-transfers.ts';

/** A client announces all its torrents in turn, so the newest ones tell when it last did. */
const NEWEST_TRANSFERS = 500;

/** From what announces store anyway, so that they cost no more for it. */
async function readCalls(ctx: Context, userId: number): Promise<Calls | undefined> {
  await catchUp(ctx);
  const announced = ctx.db
    .selectFrom('transfers')
    .selectAll()
    .where('userId', '=', userId)
    .where(wasAnnounced);
  const first = await announced.orderBy('startedAt').limit(1).executeTakeFirst();
  if (!first) return undefined;

  // A peer is forgotten a week after its last announce, and then only its transfer tells.
  const at = sql<number>`coalesce(announced_at, max(seeded_until, coalesce(completed_at, started_at)))`;
  const last = await ctx.db
    .selectFrom(announced.orderBy('startedAt', 'desc').limit(NEWEST_TRANSFERS).as('newest'))
    .leftJoin('peers', (join) =>
      join.onRef('peers.torrentId', '=', 'newest.torrentId').on('peers.userId', '=', userId),
    )
    .select(['peerId', at.as('at')])
    .orderBy('at', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow();
  const program = clientOf(last.peerId ?? '');
  return {
    // The transfer is dated as it is saved, a moment after the announce that began it.
    firstAt: Math.min(first.startedAt, last.at),
    lastAt: last.at,
    program: program === 'unknown' ? null : program,
  };
}

export const torrentClient: Client = {
  id: 'torrent',
  name: 'Torrent client',
  purpose: 'Download and seed with qBittorrent, Transmission or another.',
  readCalls,
};
