import { systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { inBatches } from '../../platform/database/batches.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { readCategories } from '../categories/tree.ts';
import { openStatuses } from '../requests/tables.ts';
import { type Linkable, withWorks } from './links.ts';

const ROWS_PER_COMMIT = 100;
const LINK_COLUMNS = ['categoryId', 'filmdbId', 'seriesdbId', 'titledbId'] as const;

const askForWorks = async (tx: Tx, rows: Linkable[]) =>
  withWorks(tx, systemActor, await readCategories(tx), rows);

/**
 * Asks for the work of each listed torrent and open request, so that the catalogue does not forget
 * it. Their lists and searches depend on it, and fetch nothing.
 */
export async function keepLinkedWorks(ctx: Context): Promise<void> {
  await inBatches(ctx, async (tx, afterPosition) => {
    const torrents = await tx.db
      .selectFrom('torrents')
      .select(['position', 'workKey', ...LINK_COLUMNS])
      .where('position', '>', afterPosition)
      .orderBy('position')
      .limit(ROWS_PER_COMMIT)
      .execute();
    await askForWorks(tx, torrents);
    return torrents.flatMap(({ position }) => position ?? []);
  });
  for (const status of openStatuses) {
    await inBatches(ctx, async (tx, afterId) => {
      const requests = await tx.db
        .selectFrom('uploadRequests')
        .select(['id', ...LINK_COLUMNS])
        .where('status', '=', status)
        .where('id', '>', afterId)
        .orderBy('id')
        .limit(ROWS_PER_COMMIT)
        .execute();
      await askForWorks(tx, requests);
      return requests.map(({ id }) => id);
    });
  }
}
