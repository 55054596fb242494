import type { Context } from '../../platform/context.ts';
import { inBatches } from '../../platform/database/batches.ts';
import { DAY_MS } from '../../platform/units.shared.ts';

const KEEP_SETTLED_MS = 2 * 365 * DAY_MS;
const ROWS_PER_COMMIT = 50;

/** How each ended stays on its transfer, so that roles still count it and it is not opened again. */
export function forgetSettled(ctx: Context): Promise<void> {
  const before = ctx.clock.now() - KEEP_SETTLED_MS;
  return inBatches(ctx, async ({ db }, afterId) => {
    const rows = await db
      .selectFrom('obligations')
      .select(['id', 'torrentId', 'userId', 'state', 'settledAt'])
      .where('id', '>', afterId)
      .orderBy('id')
      .limit(ROWS_PER_COMMIT)
      .execute();
    for (const { id, torrentId, userId, state, settledAt } of rows) {
      if (settledAt === null || settledAt >= before) continue;
      await db
        .updateTable('transfers')
        .set({ settledAs: state })
        .where((eb) => eb.and({ torrentId, userId }))
        .execute();
      await db.deleteFrom('obligations').where('id', '=', id).execute();
    }
    return rows.map(({ id }) => id);
  });
}
