import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { listOf, wholeList } from '../../platform/http/schemas.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { defineModule } from '../../platform/module.ts';
import { switchOf } from '../../platform/system/serving.ts';
import { DAY_MS, HOUR_MS, utcDay } from '../../platform/units.shared.ts';
import { catchUp } from '../announce/live.ts';
import { countPeers } from '../announce/status.ts';
import { tracker } from '../service.ts';

const KEPT_DAYS = 10 * 365;

const totalsView = z.object({
  users: z.int(),
  torrents: z.int().describe('The listed ones.'),
  torrentBytes: z.number(),
  snatches: z.int(),
  seeders: z.int(),
  leechers: z.int(),
  peers: z.int(),
  uploadedBytes: z.number().describe('By all members, as their clients reported.'),
  downloadedBytes: z.number(),
  points: z.number().describe('In members’ hands.'),
});

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** As they last were on that day. */
    siteDays: { day: string; totals: z.infer<typeof totalsView> };
  }
}

/** `total` cannot overflow, where `sum` would fail. */
async function readTotals(ctx: Context) {
  await catchUp(ctx);
  const library = await ctx.db
    .selectFrom('torrentCategories')
    .select(({ fn }) => [
      fn('total', ['listedCount']).as('torrents'),
      fn('total', ['listedBytes']).as('torrentBytes'),
      fn('total', ['listedSnatches']).as('snatches'),
    ])
    .executeTakeFirstOrThrow();
  const members = await ctx.db
    .selectFrom('trackerMembers')
    .select(({ fn }) => [
      fn.countAll().as('users'),
      fn('total', ['rawUploaded']).as('uploadedBytes'),
      fn('total', ['rawDownloaded']).as('downloadedBytes'),
      fn('total', ['bonusPoints']).as('points'),
    ])
    .executeTakeFirstOrThrow();
  return totalsView.parse({ ...library, ...members, ...countPeers(ctx) });
}

const recordTotals = defineJob({
  name: 'record_tracker_totals',
  title: 'Record the tracker’s totals',
  maxAttempts: 2,
  async run(ctx) {
    if (switchOf(ctx, tracker) === 'off') return;
    const totals = await readTotals(ctx);
    await ctx.db
      .replaceInto('siteDays')
      .values({ day: utcDay(ctx.clock.now()), totals })
      .execute();
  },
});

const now = route({
  method: 'GET',
  path: '/api/admin/stats',
  summary: 'Total the tracker as it is now',
  access: adminOnly,
  response: totalsView,
  handle: ({ ctx }) => readTotals(ctx),
});

const history = route({
  method: 'GET',
  path: '/api/admin/stats/history',
  summary: 'Read the totals of each day on which Homeport ran, up to now',
  access: adminOnly,
  query: z.object({ days: z.coerce.number().int().min(1).max(KEPT_DAYS).default(30) }),
  response: listOf(totalsView.extend({ day: z.iso.date() })),
  async handle({ ctx, query }) {
    const today = utcDay(ctx.clock.now());
    const earlier = await ctx.db
      .selectFrom('siteDays')
      .selectAll()
      .where('day', '>', utcDay(ctx.clock.now() - query.days * DAY_MS))
      .where('day', '<', today)
      .orderBy('day')
      .execute();
    return wholeList(
      [...earlier, { day: today, totals: await readTotals(ctx) }].map(({ day, totals }) => ({
        day,
        ...totals,
      })),
    );
  },
});

export const trackerStatisticsModule = defineModule({
  name: 'Tracker statistics',
  service: tracker,
  routes: [now, history],
  jobs: [recordTotals],
  schedules: [{ job: recordTotals, everyMs: 6 * HOUR_MS, offsetMs: 5 * HOUR_MS }],
  async sweep({ db, clock }) {
    await db
      .deleteFrom('siteDays')
      .where('day', '<', utcDay(clock.now() - KEPT_DAYS * DAY_MS))
      .execute();
  },
});
