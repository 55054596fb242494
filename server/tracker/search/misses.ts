import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, line, listOf, pageQuery } from '../../platform/http/schemas.ts';
import type { Filters } from './filters.ts';

/** Visitors can search too. Past this, those that were asked longest ago make room. */
const MAX_MISSES = 1000;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** Never who asked. */
    searchMisses: { query: string; count: number; lastAskedAt: number };
  }
}

const missesCleared = defineEvent<{ count: number }>('search_misses.cleared');

/** Only for words alone: with another filter set, the torrent may well be here. */
export async function noteMiss(ctx: Context, { search, ...others }: Filters): Promise<void> {
  if (!search || Object.values(others).some((value) => value !== false)) return;
  const lastAskedAt = ctx.clock.now();
  await transact(ctx, async ({ db }) => {
    await db
      .insertInto('searchMisses')
      .values({ query: search.toLowerCase(), count: 1, lastAskedAt })
      .onConflict((known) =>
        known.doUpdateSet((eb) => ({ count: eb('count', '+', 1), lastAskedAt })),
      )
      .execute();
    const surplus = db
      .selectFrom('searchMisses')
      .select('query')
      .orderBy('lastAskedAt', 'desc')
      .limit(-1)
      .offset(MAX_MISSES);
    await db.deleteFrom('searchMisses').where('query', 'in', surplus).execute();
  }).catch((err: unknown) => ctx.log.warn({ err }, 'noting a search that found nothing'));
}

const listMisses = route({
  method: 'GET',
  path: '/api/admin/search-misses',
  summary: 'List the searches that found nothing, most asked first',
  access: adminOnly,
  query: pageQuery,
  response: listOf(z.object({ query: z.string(), count: z.int(), lastAskedAt: instant })),
  async handle({ ctx, query }) {
    const misses = ctx.db
      .selectFrom('searchMisses')
      .selectAll()
      .orderBy('count', 'desc')
      .orderBy('lastAskedAt', 'desc')
      .orderBy('query');
    const { items, total } = await readPage(misses, query);
    return {
      items: items.map((row) => ({ ...row, lastAskedAt: isoTime(row.lastAskedAt) })),
      total,
    };
  },
});

const clearMisses = route({
  method: 'DELETE',
  path: '/api/admin/search-misses',
  summary: 'Forget one of those searches, or with no body all',
  access: adminOnly,
  body: z.strictObject({ query: line(400).toLowerCase().optional() }),
  response: noContent,
  handle: ({ ctx, actor, body: { query } }) =>
    transact(ctx, async (tx) => {
      const all = tx.db.deleteFrom('searchMisses');
      const chosen = query === undefined ? all : all.where('query', '=', query);
      const { numDeletedRows } = await chosen.executeTakeFirstOrThrow();
      const target = { type: 'system', id: 'search-misses', name: 'Search misses' };
      await emit(tx, missesCleared(actor, target, { count: Number(numDeletedRows) }));
    }),
});

export const missRoutes = [listMisses, clearMisses];
