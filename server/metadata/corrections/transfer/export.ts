import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { Context } from '../../../platform/context.ts';
import { isoTime } from '../../../platform/http/schemas.ts';
import { episodeKeyOf } from '../../catalogue/episodes.ts';
import { readLocks } from '../../catalogue/find.ts';
import { BY_HAND } from '../../catalogue/served-ids.ts';
import { newEpisode } from '../edits.ts';
import { addressOf } from '../locks.ts';
import { byHand } from './find-work.ts';
import { LOCKS_FORMAT, LOCKS_VERSION } from './formats.shared.ts';

const ownEpisodes = z.array(newEpisode.extend({ key: z.string() }));

/** Every lock, and all that was made by hand, under ids that a new database gives again. */
export async function exportLocks(ctx: Context) {
  const rows = await ctx.db
    .selectFrom('works')
    .leftJoin('workRecords', (join) => join.onRef('workId', '=', 'id').on('source', '=', 'manual'))
    .select(['id', 'kind', 'servedId', 'title', 'record'])
    .where('id', 'in', (eb) =>
      eb
        .selectFrom('workRecords')
        .select('workId')
        .where('source', '=', 'manual')
        .union(eb.selectFrom('workLocks').select('workId')),
    )
    .orderBy('kind')
    .orderBy('servedId')
    .execute();

  const works = [];
  for (const { id, record, ...work } of rows) {
    const episodes = record?.episodes?.map((each) => ({ ...each, key: episodeKeyOf(each) }));
    const locks = await readLocks(ctx, id);
    works.push({
      ...work,
      byHand: work.servedId >= BY_HAND ? byHand.parse(record) : undefined,
      episodes: episodes && ownEpisodes.parse(episodes),
      locks: locks.map((lock) => ({ ...addressOf(lock), value: lock.value })),
    });
    await setImmediate();
  }
  const exportedAt = isoTime(ctx.clock.now());
  return { format: LOCKS_FORMAT, version: LOCKS_VERSION, exportedAt, works };
}
