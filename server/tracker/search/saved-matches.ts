import { setImmediate } from 'node:timers/promises';
import { defineNotice } from '../../notifications/notices.ts';
import { systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import { tracker as service } from '../service.ts';
import { selectListed } from './criteria.shared.ts';
import { criteriaOf, filterFields } from './filters.ts';
import { filtersOf, type SavedSearch } from './saved.ts';

const SEARCHES_A_TURN = 20;

const tellMatch = defineNotice({
  type: 'saved_search_matched',
  label: 'a new torrent matches a search that I saved',
  service,
});

/** A job, since a site's members can have thousands of searches. */
export const matchSavedSearches = defineJob<{ torrentId: number }>({
  name: 'match_saved_searches',
  title: 'Match a new torrent against saved searches',
  maxAttempts: 3,
  async run(ctx, { torrentId }) {
    const torrent = await ctx.db
      .selectFrom('torrents')
      .selectAll()
      .where('id', '=', torrentId)
      .executeTakeFirst();
    if (!torrent) return;
    const namesByUser = new Map<number, string[]>();
    const searches = await ctx.db.selectFrom('savedSearches').selectAll().execute();
    for (const [index, search] of searches.entries()) {
      if (index % SEARCHES_A_TURN === 0) await setImmediate();
      if (search.userId === torrent.uploaderId || !(await finds(ctx, search, torrentId))) continue;
      namesByUser.set(search.userId, [...(namesByUser.get(search.userId) ?? []), search.name]);
    }
    await transact(ctx, async (tx) => {
      for (const [userId, names] of namesByUser) {
        const title = `New for ${names.map((name) => `"${name}"`).join(', ')}`;
        await tellMatch(tx, {
          to: [userId],
          title,
          text: torrent.title,
          link: `/torrents/${torrent.infoHash}`,
        });
      }
    });
  },
});

async function finds(ctx: Context, search: SavedSearch, torrentId: number): Promise<boolean> {
  const filters = filterFields.safeParse(filtersOf(search)).data;
  if (!filters) return false;
  const criteria = await criteriaOf(ctx, { ...systemActor, userId: search.userId }, filters);
  // No torrent has seeders in the moment that it is listed.
  const listed = selectListed(ctx.db, { ...criteria, minSeeders: undefined });
  return hasRows(listed.where('torrents.id', '=', torrentId));
}

export async function matchSoon(tx: Tx, torrentId: number): Promise<void> {
  if (await hasRows(tx.db.selectFrom('savedSearches'))) {
    await enqueue(tx, matchSavedSearches, { torrentId });
  }
}
