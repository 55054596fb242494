import { type Actor, systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { emit } from '../../platform/events.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { poolsOf } from '../../platform/outbound/connections.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../platform/units.shared.ts';
import { metadata } from '../service.ts';
import { describeFailures, findSuccessor, gather, type Gathered } from '../sources/gather.ts';
import { type Asker, itemRefreshed, refreshFailed, refreshHeld, workTarget } from './events.ts';
import { readRecords, requireWork } from './find.ts';
import { shared } from './flights.ts';
import { sourcesIn } from './merge.ts';
import type { SourceRecord } from './record.ts';
import { carryOver, largeLossBetween } from './renumbering.ts';
import { idsBehind } from './served-ids.ts';
import { recompose, reportMoves, saveRecord } from './store.ts';
import type { Held } from './tables.ts';
import { type SourceName, sourceTitles } from './terms.shared.ts';

const RETRY_MS = HOUR_MS;
const SETTLED_AFTER_MS = 90 * DAY_MS;
/** Jobs take turns, so a long backlog is worked off over several runs. */
const MAX_RUN_MS = 2 * MINUTE_MS;

/** What is still changing is read twice a day, and what has settled seldom. */
function lifetimeOf({ kind, document }: Held, now: number): number {
  if (kind === 'collection') return 7 * DAY_MS;
  if (document.unreadOrders?.length) return RETRY_MS;
  const { status, lastAired, inCinema, digitalRelease, physicalRelease, year } = document;
  const days = [lastAired, inCinema, digitalRelease, physicalRelease].flatMap((day) => day ?? []);
  const lastDay = days.sort().at(-1) ?? `${year ?? 9999}-12-31`;
  const isSettled =
    (kind === 'film' || status === 'ended') && Date.parse(lastDay) < now - SETTLED_AFTER_MS;
  return isSettled ? 14 * DAY_MS : 12 * HOUR_MS;
}

export async function markFetched(tx: Tx, held: Held): Promise<void> {
  const now = tx.clock.now();
  await tx.db
    .updateTable('works')
    .set({ fetchedAt: now, refreshAt: now + lifetimeOf(held, now), failure: null })
    .where('id', '=', held.id)
    .execute();
}

/** Gives the stored copy at once, and renews it meanwhile. */
export function refreshIfStale(ctx: Context, held: Held): Held {
  if (held.isEnabled && held.refreshAt !== null && held.refreshAt <= ctx.clock.now()) {
    refresh(ctx, systemActor, held.id, 'client').catch((err: unknown) =>
      ctx.log.warn({ err }, 'refreshing a work'),
    );
  }
  return held;
}

/** A source that fails keeps its stored record, so a refresh never takes anything away by accident. */
export function refresh(ctx: Context, actor: Actor, id: number, askedBy: Asker): Promise<Held> {
  return shared(ctx, `refresh ${id}`, async () => {
    const { kind, servedId, document, numbering, fetchedAt } = await requireWork(ctx, id);
    const gathered = await gather(ctx, kind, { ...document.ids, ...idsBehind(kind, servedId) });
    const isGone = numbering && gathered.missing.includes(numbering);
    const successor =
      isGone && fetchedAt ? await findSuccessor(ctx, gathered, fetchedAt) : undefined;
    if (poolsOf(ctx).stopped.aborted) return requireWork(ctx, id);
    return transact(ctx, (tx) => applyRefresh(tx, actor, id, { ...gathered, successor }, askedBy));
  });
}

async function applyRefresh(
  tx: Tx,
  actor: Actor,
  id: number,
  gathered: Gathered,
  askedBy: Asker,
): Promise<Held> {
  const before = await requireWork(tx, id);
  const stored = await readRecords(tx, id);
  const sources = sourcesIn(gathered.records);
  for (const source of sources) {
    const fresh = gathered.records[source];
    if (fresh) {
      await takeRecord(tx, before, source, stored[source], carryOver(stored[source], fresh));
    }
  }

  const { held, hasChanged } = await recompose(tx, id);
  if (hasChanged) await emit(tx, itemRefreshed(actor, workTarget(held), { sources, askedBy }));
  await reportMoves(tx, before, held);
  const failure = failureOf(held, gathered);
  await (failure ? markFailed(tx, held, failure) : markFetched(tx, held));
  return requireWork(tx, id);
}

async function takeRecord(
  tx: Tx,
  held: Held,
  source: SourceName,
  stored: SourceRecord | undefined,
  fresh: SourceRecord,
) {
  if (source !== held.numbering) return saveRecord(tx, held.id, source, fresh);
  const loss = largeLossBetween(stored, fresh);
  const { id: workId } = held;
  const earlier = await tx.db
    .deleteFrom('heldRefreshes')
    .where('workId', '=', workId)
    .returning('heldAt')
    .executeTakeFirst();
  if (!loss) return saveRecord(tx, workId, source, fresh);

  const heldAt = earlier?.heldAt ?? tx.clock.now();
  await tx.db
    .insertInto('heldRefreshes')
    .values({ workId, source, heldAt, record: fresh })
    .execute();
  if (earlier) return;
  const { lostSeasons, lostEpisodes } = loss;
  await emit(tx, refreshHeld(systemActor, workTarget(held), { lostSeasons, lostEpisodes }));
}

/** A source that only fills gaps may fail unremarked. */
function failureOf(
  { numbering }: Held,
  { records, failures, missing, successor }: Gathered,
): string | undefined {
  const lead = numbering === 'manual' ? null : numbering;
  if (lead ? records[lead] : Object.keys(records).length > 0) return undefined;
  if (successor) {
    return `TVDB has merged it into the series ${successor}. Use that one in its place.`;
  }
  if (lead && missing.includes(lead)) return `${sourceTitles[lead]} no longer knows it.`;
  if (lead && !failures[lead]) return `${sourceTitles[lead]}, which numbers it, is switched off.`;
  return describeFailures(failures) || 'No source knows it.';
}

async function markFailed(tx: Tx, held: Held, failure: string): Promise<void> {
  await tx.db
    .updateTable('works')
    .set({ failure, refreshAt: held.refreshAt === null ? null : tx.clock.now() + RETRY_MS })
    .where('id', '=', held.id)
    .execute();
  if (held.failure === null) {
    await emit(tx, refreshFailed(systemActor, workTarget(held), { reason: failure }));
  }
}

export const refreshCatalogue = defineJob({
  name: 'refresh_catalogue',
  title: 'Refresh the catalogue',
  maxAttempts: 1,
  async run(ctx, _args, reportProgress) {
    if (!ctx.settings.get(metadata.enabled)) return;
    const due = await ctx.db
      .selectFrom('works')
      .select('id')
      .where('refreshAt', '<=', ctx.clock.now())
      .where('isEnabled', '=', true)
      .orderBy('refreshAt')
      .execute();
    const end = performance.now() + MAX_RUN_MS;
    for (const [done, { id }] of due.entries()) {
      if (performance.now() > end || poolsOf(ctx).stopped.aborted) return;
      await refresh(ctx, systemActor, id, 'schedule').catch((err: unknown) =>
        ctx.log.warn({ err }, 'refreshing a work'),
      );
      await reportProgress((done + 1) / due.length);
    }
  },
});
