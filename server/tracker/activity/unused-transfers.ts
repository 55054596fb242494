import { sql } from 'kysely';
import type { Context } from '../../platform/context.ts';
import { inBatches } from '../../platform/database/batches.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { enforcedSince } from '../hit-and-run/obligations.ts';

const KEEP_UNUSED_MS = 2 * 365 * DAY_MS;
const ROWS_PER_COMMIT = 100;

/** A transfer begins as the torrent's file is fetched, and only an announce leaves one of these. */
export const wasAnnounced = sql<boolean>`(
  seeded_until > 0 or raw_uploaded > 0 or raw_downloaded > 0 or completed_at is not null
  or exists (select 1 from peers
    where (peers.torrent_id, peers.user_id) = (transfers.torrent_id, transfers.user_id)))`;

/** Any other transfer stays, on a deleted torrent too: totals add up from it, and a restore needs it. */
export function forgetUnusedTransfers(ctx: Context): Promise<void> {
  return inBatches(ctx, async ({ db, clock, settings }, afterId) => {
    const later = db.selectFrom('transfers').select('torrentId').where('torrentId', '>', afterId);
    const page = await later.orderBy('torrentId').limit(ROWS_PER_COMMIT).execute();
    const torrentIds = page.map(({ torrentId }) => torrentId);
    const unused = await later
      .select('userId')
      .where('torrentId', '<=', torrentIds.at(-1) ?? afterId)
      .where('startedAt', '<', clock.now() - KEEP_UNUSED_MS)
      // An earlier one is what frees its member from the hit-and-run rules.
      .where('startedAt', '>=', settings.get(enforcedSince))
      .where((eb) => eb.not(wasAnnounced))
      .execute();
    for (const key of unused) {
      await db
        .deleteFrom('transfers')
        .where((eb) => eb.and(key))
        .execute();
    }
    return torrentIds;
  });
}
