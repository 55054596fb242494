import { defineNotice } from '../../notifications/notices.ts';
import { type Actor, systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { inBatches } from '../../platform/database/batches.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { switchOf } from '../../platform/system/serving.ts';
import { HOUR_MS } from '../../platform/units.shared.ts';
import { activityOf, catchUp } from '../announce/live.ts';
import { forAllMembers } from '../members/people.ts';
import { applyRoles } from '../roles/engine.ts';
import { tracker } from '../service.ts';
import {
  graceHours,
  isEnforced,
  isMet,
  type Obligation,
  type ObligationState,
  openObligations,
  selectObligations,
} from './obligations.ts';

const ROWS_PER_COMMIT = 15;
const WARNING_HOURS = 24;

/** A violation is among them, because seeding makes up for it. */
const UNSETTLED = ['seeding', 'warned', 'violation'] as const;

const violationChanged = defineEvent<{
  torrent: string;
  from: ObligationState;
  to: ObligationState;
}>('hnr.changed');

const tell = defineNotice({
  type: 'hit_and_run',
  label: 'I am close to a hit-and-run, get one, or have one lifted',
  service: tracker,
  severity: 'warning',
});

function newsOf(tx: Tx, row: Obligation, to: ObligationState) {
  if (to === 'violation') {
    return {
      title: `${row.title} counts as a hit-and-run`,
      text: 'Seeding it for the required time lifts that.',
    };
  }
  if (row.state === 'violation') return { title: `Your hit-and-run on ${row.title} is lifted` };
  if (to === 'exempt' || to === 'cleared') {
    return { title: `You no longer have to seed ${row.title}` };
  }
  if (to !== 'warned') return undefined;
  const hours = tx.settings.get(graceHours) - row.absentHours;
  return {
    title: `Seed ${row.title} again`,
    text: `In about ${hours > 1 ? `${hours} hours` : 'an hour'} it will count as a hit-and-run.`,
  };
}

export async function moveObligation(tx: Tx, actor: Actor, row: Obligation, to: ObligationState) {
  const { id, userId, state: from } = row;
  if (from === to) return;
  const settledAt = UNSETTLED.some((state) => state === to) ? null : tx.clock.now();
  const completedAt = to === 'completed' ? settledAt : null;
  await tx.db
    .updateTable('obligations')
    .set({ state: to, completedAt, settledAt })
    .where('id', '=', id)
    .execute();
  const news = newsOf(tx, row, to);
  if (news) await tell(tx, { ...news, to: [userId], link: `/torrents/${row.infoHash}` });
  if (from === 'violation' || to === 'violation' || actor.kind === 'user') {
    await emit(
      tx,
      violationChanged(
        actor,
        { type: 'user', id: userId, name: row.username },
        { torrent: row.title, from, to },
      ),
    );
  }
  if (to !== 'seeding' && to !== 'warned') await applyRoles(tx, [userId]);
}

function isAbsent(ctx: Context, row: Obligation): boolean {
  // Who cannot finish the download for want of a seeder cannot seed it either.
  const isStranded = row.downloadedAt === null && row.seeders === 0;
  const wasThere =
    row.seedMs > row.seenSeedMs || activityOf(ctx, row.torrentId, row.userId) !== 'idle';
  return isEnforced(ctx, row) && !wasThere && !isStranded;
}

async function countHour(tx: Tx, row: Obligation, hour: number): Promise<void> {
  if (isMet(tx, row)) return moveObligation(tx, systemActor, row, 'completed');
  if (row.state === 'violation' || row.countedHour === hour) return;
  const absentHours = isAbsent(tx, row) ? row.absentHours + 1 : 0;
  if (absentHours === row.absentHours && row.seedMs === row.seenSeedMs) return;
  await tx.db
    .updateTable('obligations')
    .set({ absentHours, seenSeedMs: row.seedMs, countedHour: hour })
    .where('id', '=', row.id)
    .execute();

  const grace = tx.settings.get(graceHours);
  const isClose = absentHours >= Math.max(grace - WARNING_HOURS, grace / 2);
  // A grace that has just been shortened still brings its warning first.
  const isOver = absentHours >= grace && row.state === 'warned';
  await moveObligation(
    tx,
    systemActor,
    { ...row, absentHours },
    isOver ? 'violation' : isClose ? 'warned' : 'seeding',
  );
}

export const sweepObligations = defineJob({
  name: 'sweep_obligations',
  title: 'See who has seeded enough, and who has run',
  maxAttempts: 1,
  async run(ctx) {
    if (switchOf(ctx, tracker) !== 'on') return;
    await catchUp(ctx);
    await forAllMembers(ctx, openObligations);
    const hour = Math.floor(ctx.clock.now() / HOUR_MS);
    for (const state of UNSETTLED.toReversed()) {
      await inBatches(ctx, async (tx, afterId) => {
        const page = selectObligations(tx)
          .where('state', '=', state)
          .where('obligations.id', '>', afterId);
        const rows = await page.orderBy('obligations.id').limit(ROWS_PER_COMMIT).execute();
        for (const row of rows) await countHour(tx, row, hour);
        return rows.map(({ id }) => id);
      });
    }
  },
});

/** Brings a member's rows up to their last announce, before they look. It counts no absence. */
export async function refreshObligations(ctx: Context, userId: number): Promise<void> {
  await catchUp(ctx);
  await transact(ctx, async (tx) => {
    await openObligations(tx, [userId]);
    const unsettled = selectObligations(tx)
      .where('obligations.userId', '=', userId)
      .where((eb) => isOneOf(eb.ref('state'), UNSETTLED));
    for (const row of await unsettled.execute()) {
      if (isMet(tx, row)) await moveObligation(tx, systemActor, row, 'completed');
    }
  }).catch((err: unknown) => ctx.log.warn({ err }, 'refreshing obligations'));
}
