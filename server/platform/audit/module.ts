import { z } from 'zod';
import { deleteInBatches } from '../database/retention.ts';
import type { Subscriber } from '../events.ts';
import { defineModule } from '../module.ts';
import { defineSetting } from '../settings/setting.ts';
import { DAY_MS } from '../units.shared.ts';
import { auditRoutes } from './routes.ts';

/** Kept whatever their age, so that a clock which jumps ahead cannot empty the trail. */
const ALWAYS_KEPT_ENTRIES = 10_000;

const retentionDays = defineSetting({
  key: 'audit.retentionDays',
  schema: z.int().min(1).max(36_500),
  fallback: 365,
  form: {
    input: 'number',
    label: 'Keep the audit trail for',
    unit: 'days',
    help: 'The newest 10,000 entries are kept in any case.',
  },
});

const recordEveryEvent: Subscriber = {
  hears: () => true,
  async handle(tx, { action, actor, target, detail }) {
    await tx.db
      .insertInto('auditEntries')
      .values({
        at: tx.clock.now(),
        action,
        actorKind: actor.kind,
        actorUserId: actor.userId,
        actorName: actor.name,
        ip: actor.ip,
        targetType: target.type,
        targetId: String(target.id),
        targetName: target.name,
        detail: detail as Record<string, unknown>,
      })
      .execute();
  },
};

export const auditModule = defineModule({
  name: 'Audit',
  routes: auditRoutes,
  settings: [retentionDays],
  subscribers: [recordEveryEvent],
  sweep({ db, clock, settings }) {
    const cutoff = clock.now() - settings.get(retentionDays) * DAY_MS;
    const newestExpendable = db
      .selectFrom('auditEntries')
      .select('id')
      .orderBy('id', 'desc')
      .limit(1)
      .offset(ALWAYS_KEPT_ENTRIES);
    return deleteInBatches(db, 'auditEntries', (eb) =>
      eb('at', '<', cutoff).and('id', '<=', newestExpendable),
    );
  },
});
