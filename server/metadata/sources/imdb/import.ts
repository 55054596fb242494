import { isDeepStrictEqual } from 'node:util';
import { setImmediate } from 'node:timers/promises';
import type { RatingRow } from '../../../../workers/metadata/read-ratings.ts';
import { systemActor } from '../../../platform/actor.ts';
import type { Context } from '../../../platform/context.ts';
import { transact, type Tx } from '../../../platform/database/transaction.ts';
import { HomeportError } from '../../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../../platform/events.ts';
import { stageFile, withTemporaryPath } from '../../../platform/files/staging.ts';
import { defineJob } from '../../../platform/jobs/job.ts';
import { poolsOf } from '../../../platform/outbound/connections.ts';
import { MINUTE_MS } from '../../../platform/units.shared.ts';
import { sourceTarget } from '../../catalogue/events.ts';
import { sourceRecord } from '../../catalogue/record.ts';
import { recompose, saveRecord } from '../../catalogue/store.ts';
import { metadata } from '../../service.ts';
import { observed } from '../health.ts';
import { SourceFailure } from '../source.ts';
import { imdb, requestRatings } from './imdb.ts';

const WORKS_PER_COMMIT = 20;
const DOWNLOAD_SHARE = 0.2;

const datasetImported = defineEvent<{ rated: number; changed: number }>('dataset.imported');

const selectImdbIds = ({ db }: Context) => db.selectFrom('workIds').where('scheme', '=', 'titledb');

async function downloadRatings(ctx: Context): Promise<RatingRow[]> {
  return withTemporaryPath(ctx, async (path) => {
    await requestRatings(ctx, 10 * MINUTE_MS, ({ content }) => stageFile(ctx, path, content));
    const ids = (await selectImdbIds(ctx).select('value').execute()).map(({ value }) => value);
    return ctx.workers.run('readRatings', { path, ids }).catch((error: unknown) => {
      throw error instanceof HomeportError ? new SourceFailure(error.message) : error;
    });
  });
}

/** Gives the number of works that it changed. */
async function saveRatings(tx: Tx, rows: RatingRow[]): Promise<number> {
  let changed = 0;
  for (const [id, value, count] of rows) {
    const record = sourceRecord.parse({ ratings: { titledb: { value, count } } });
    if (!record.ratings?.titledb) continue;
    const works = await selectImdbIds(tx)
      .leftJoin('workRecords', (join) =>
        join.onRef('workRecords.workId', '=', 'workIds.workId').on('source', '=', 'imdb'),
      )
      .select(['workIds.workId', 'record'])
      .where('kind', 'in', ['series', 'film'])
      .where('value', '=', id)
      .execute();
    for (const { workId, record: stored } of works) {
      if (isDeepStrictEqual(stored?.ratings, record.ratings)) continue;
      await saveRecord(tx, workId, 'imdb', record);
      await recompose(tx, workId);
      changed += 1;
    }
  }
  return changed;
}

export const importRatings = defineJob({
  name: 'import_imdb_ratings',
  title: "Import IMDb's ratings",
  maxAttempts: 3,
  async run(ctx, _args, reportProgress) {
    if (!ctx.settings.get(metadata.enabled) || !ctx.settings.get(imdb.enabled)) return;
    const rows = await observed(ctx, imdb, () => downloadRatings(ctx));
    let changed = 0;
    for (let done = 0; done < rows.length; done += WORKS_PER_COMMIT) {
      poolsOf(ctx).stopped.throwIfAborted();
      await reportProgress(DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * (done / rows.length));
      const batch = rows.slice(done, done + WORKS_PER_COMMIT);
      changed += await transact(ctx, (tx) => saveRatings(tx, batch));
      // The database answers at once, so without this no request would get a turn.
      await setImmediate();
    }
    const detail = { rated: rows.length, changed };
    await transact(ctx, (tx) => emit(tx, datasetImported(systemActor, sourceTarget(imdb), detail)));
  },
});
