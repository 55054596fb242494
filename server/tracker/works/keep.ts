import { systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { inBatches } from '../../platform/database/batches.ts';
import { readCategories } from '../categories/tree.ts';
import { withWorks } from './links.ts';

const ROWS_PER_COMMIT = 100;

/**
 * Asks for the work of each listed torrent, so that the catalogue does not forget it. Searches by
 * a work's other ids depend on it, and fetch nothing.
 */
export function keepWorksOfTorrents(ctx: Context): Promise<void> {
  return inBatches(ctx, async (tx, afterPosition) => {
    const torrents = await tx.db
      .selectFrom('torrents')
      .select(['position', 'categoryId', 'workKey', 'filmdbId', 'seriesdbId', 'titledbId'])
      .where('position', '>', afterPosition)
      .orderBy('position')
      .limit(ROWS_PER_COMMIT)
      .execute();
    await withWorks(tx, systemActor, await readCategories(tx), torrents);
    return torrents.flatMap(({ position }) => position ?? []);
  });
}
