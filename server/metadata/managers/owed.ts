import type { Generated } from 'kysely';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { type Event, on, onAny } from '../../platform/events.ts';
import { MINUTE_MS, SECOND_MS } from '../../platform/units.shared.ts';
import {
  itemEdited,
  itemRefreshed,
  itemSwitched,
  overrideLifted,
  overrideSet,
  refreshReviewed,
} from '../catalogue/events.ts';
import { dialects } from './client.ts';
import { connectedApps, pushRefresh } from './connections.ts';
import type { App, PushReason } from './terms.shared.ts';

const QUIET_MS = 10 * SECOND_MS;
const LONGEST_WAIT_MS = MINUTE_MS;
const MAX_WORKS_PER_COMMAND = 100;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    owedPushes: {
      /** New with each change, so a push under way cannot settle a change made after it began. */
      id: Generated<number>;
      workId: number;
      app: App;
      reason: PushReason;
      firstChangedAt: number;
      lastChangedAt: number;
    };
  }
}

async function owe(tx: Tx, { target }: Event<unknown>, reason: PushReason): Promise<void> {
  if (!tx.settings.get(pushRefresh)) return;
  const workId = Number(target.id);
  const { kind, isForTracker, firstChangedAt } = await tx.db
    .selectFrom('works')
    .leftJoin('owedPushes', 'owedPushes.workId', 'works.id')
    .select(['kind', 'isForTracker', 'firstChangedAt'])
    .where('works.id', '=', workId)
    .executeTakeFirstOrThrow();
  // No manager has read such a work, and asking for it would tell what the tracker holds.
  if (isForTracker && reason === 'refresh') return;
  const app = connectedApps(tx).find((each) => dialects[each].kind === kind);
  if (!app) return;
  const now = tx.clock.now();
  await tx.db
    .replaceInto('owedPushes')
    .values({ workId, app, reason, firstChangedAt: firstChangedAt ?? now, lastChangedAt: now })
    .execute();
}

export const changesToTell = [
  onAny([overrideSet, overrideLifted], (tx, event) => owe(tx, event, 'lock')),
  onAny([itemEdited, itemSwitched], (tx, event) => owe(tx, event, 'edit')),
  on(itemRefreshed, async (tx, event) => {
    const { askedBy } = event.detail;
    if (askedBy !== 'client') await owe(tx, event, askedBy === 'admin' ? 'sync' : 'refresh');
  }),
  on(refreshReviewed, async (tx, event) => {
    if (event.detail.accepted) await owe(tx, event, 'refresh');
  }),
];

/** The next batch, longest owed first. */
export function readDue({ db, clock }: Context, app: App) {
  const now = clock.now();
  return db
    .selectFrom('owedPushes')
    .innerJoin('works', 'works.id', 'owedPushes.workId')
    .select(['owedPushes.id', 'workId', 'reason', 'servedId', 'title', 'isEnabled', 'isAdult'])
    .where('app', '=', app)
    .where((eb) =>
      eb.or([
        eb('lastChangedAt', '<=', now - QUIET_MS),
        eb('firstChangedAt', '<=', now - LONGEST_WAIT_MS),
        // The clock was set back.
        eb('firstChangedAt', '>', now),
      ]),
    )
    .orderBy('firstChangedAt')
    .orderBy('owedPushes.id')
    .limit(MAX_WORKS_PER_COMMAND)
    .execute();
}

export type Owed = Awaited<ReturnType<typeof readDue>>[number];

export async function forgetOwed(tx: Tx, app: App): Promise<void> {
  await tx.db.deleteFrom('owedPushes').where('app', '=', app).execute();
}
