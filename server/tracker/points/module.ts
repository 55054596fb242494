import { signInEvents } from '../../accounts/sessions/sessions.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import { onAny } from '../../platform/events.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { defineModule } from '../../platform/module.ts';
import { DAY_MS, HOUR_MS } from '../../platform/units.shared.ts';
import { forAllMembers } from '../members/people.ts';
import { tracker } from '../service.ts';
import { carryForward, settleAccrued } from './ledger.ts';
import { rewardVisit } from './rewards.ts';
import { pointRoutes } from './routes.ts';
import { ruleRoutes } from './rule-routes.ts';
import { earningRules } from './rules.ts';

const KEEP_ENTRIES_MS = 2 * 365 * DAY_MS;

export const payForSeeding = defineJob({
  name: 'pay_for_seeding',
  title: 'Pay the points that seeding has earned',
  maxAttempts: 3,
  run: (ctx) => forAllMembers(ctx, settleAccrued),
});

export const pointsModule = defineModule({
  name: 'Points',
  service: tracker,
  routes: [...pointRoutes, ...ruleRoutes],
  settings: [earningRules],
  jobs: [payForSeeding],
  schedules: [
    {
      job: payForSeeding,
      everyMs: HOUR_MS,
      offsetMs: 0,
      when: ({ db }) => hasRows(db.selectFrom('trackerMembers').where('accruedPoints', '>=', 1)),
    },
  ],
  subscribers: [onAny(signInEvents, (tx, { target }) => rewardVisit(tx, Number(target.id)))],
  sweep: (ctx) =>
    forAllMembers(ctx, (tx, ids) => carryForward(tx, ids, tx.clock.now() - KEEP_ENTRIES_MS)),
});
