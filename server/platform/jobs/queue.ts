import type { Context } from '../context.ts';
import { transact, type Tx } from '../database/transaction.ts';
import type { Job } from './job.ts';
import { outcomeOf, wakeRunner } from './runner.ts';

/** Queues a job with the caller's commit. The same job, if already waiting, serves both. */
export async function enqueue<Args extends object>(
  tx: Tx,
  job: Job<Args>,
  args: Args,
  { urgent = false } = {},
): Promise<number> {
  const now = tx.clock.now();
  tx.afterCommit(wakeRunner);

  const waiting = await tx.db
    .selectFrom('jobs')
    .select('id')
    .where((eb) => eb.and({ status: 'queued', name: job.name, args: eb.val(args) }))
    .executeTakeFirst();
  if (waiting && urgent) {
    await tx.db
      .updateTable('jobs')
      .set({ urgent, runAt: now })
      .where('id', '=', waiting.id)
      .execute();
  }
  if (waiting) return waiting.id;

  const runAt = urgent ? now : await earliestStart(tx, job);
  const { id } = await tx.db
    .insertInto('jobs')
    .values({ name: job.name, args, status: 'queued', urgent, queuedAt: now, runAt })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

async function earliestStart(tx: Tx, { name, minIntervalMs = 0 }: Job<object>): Promise<number> {
  const now = tx.clock.now();
  const lastRun = await tx.db
    .selectFrom('jobs')
    .select('startedAt')
    .where('name', '=', name)
    .where('urgent', '=', false)
    .where('startedAt', '<=', now)
    .orderBy('startedAt', 'desc')
    .limit(1)
    .executeTakeFirst();
  return Math.max(now, (lastRun?.startedAt ?? -Infinity) + minIntervalMs);
}

/** Runs a job at once and waits for it. If that attempt fails, its error is thrown. */
export async function runNow<Args extends object>(ctx: Context, job: Job<Args>, args: Args) {
  // Listening starts before the commit, so the run cannot end unheard.
  const { outcome } = await transact(ctx, async (tx) => ({
    outcome: outcomeOf(tx, await enqueue(tx, job, args, { urgent: true })),
  }));
  const failure = await outcome;
  if (failure) throw failure;
}
