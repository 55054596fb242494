import { sql } from 'kysely';
import { z } from 'zod';
import { readPage } from '../../platform/database/queries.shared.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { flag, instant, isoTime, listOf, pageQuery, rowId } from '../../platform/http/schemas.ts';

const listLog = route({
  method: 'GET',
  path: '/api/admin/torznab/logs',
  summary: 'List the Torznab requests of the last 30 days, at most 10,000, newest first',
  access: adminOnly,
  query: pageQuery.extend({ userId: rowId.optional(), failed: flag.optional() }),
  response: listOf(
    z.object({
      id: z.int(),
      at: instant,
      userId: z.int().nullable().describe('Null for a wrong key.'),
      username: z.string().nullable(),
      ip: z.string().nullable(),
      client: z.string(),
      function: z.string(),
      parameters: z.record(z.string(), z.string().optional()),
      results: z.int().nullable(),
      error: z.string().nullable(),
      durationMs: z.int(),
    }),
  ),
  async handle({ ctx, query: { userId, failed, ...page } }) {
    let requests = ctx.db
      .selectFrom('torznabRequests')
      .leftJoin('users', 'users.id', 'userId')
      .selectAll('torznabRequests')
      .select('username')
      .orderBy('torznabRequests.id', 'desc');
    if (userId !== undefined) requests = requests.where('userId', '=', userId);
    if (failed !== undefined) requests = requests.where('error', failed ? 'is not' : 'is', null);
    const { items, total } = await readPage(requests, page);
    return { items: items.map((row) => ({ ...row, at: isoTime(row.at) })), total };
  },
});

const counts = z.object({ requests: z.int(), errors: z.int() });

const stats = route({
  method: 'GET',
  path: '/api/admin/torznab/stats',
  summary: 'Sum up that log',
  access: adminOnly,
  response: counts.extend({
    users: z.int(),
    averageMs: z.number(),
    byFunction: z.array(counts.extend({ function: z.string() })),
    byDay: z.array(counts.extend({ day: z.iso.date() })),
  }),
  async handle({ ctx }) {
    const counted = ctx.db
      .selectFrom('torznabRequests')
      .select(({ fn }) => [
        fn.countAll<number>().as('requests'),
        fn.count<number>('error').as('errors'),
      ]);
    const overall = await counted
      .select(({ fn }) => fn.count<number>('userId').distinct().as('users'))
      .select(sql<number>`round(coalesce(avg(duration_ms), 0), 1)`.as('averageMs'))
      .executeTakeFirstOrThrow();
    const byFunction = counted.select('function').groupBy('function').orderBy('requests', 'desc');
    const byDay = counted
      .select(sql<string>`date(at / 1000, 'unixepoch')`.as('day'))
      .groupBy('day')
      .orderBy('day');
    return { ...overall, byFunction: await byFunction.execute(), byDay: await byDay.execute() };
  },
});

export const torznabLogRoutes = [listLog, stats];
