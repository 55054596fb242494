import type { Generated, Selectable } from 'kysely';
import type { Context } from '../context.ts';
import { hasRows } from '../database/queries.shared.ts';
import type { Tables } from '../database/tables.ts';

export const jobStatuses = ['queued', 'running', 'done', 'failed'] as const;

declare module '../database/tables.ts' {
  interface Tables {
    jobs: {
      id: Generated<number>;
      name: string;
      args: object;
      status: (typeof jobStatuses)[number];
      /** Asked for at once, so it neither waited for `minIntervalMs` nor starts that wait. */
      urgent: boolean;
      attempts: Generated<number>;
      /** From 0 to 1. */
      progress: number | null;
      error: string | null;
      traceback: string | null;
      queuedAt: number;
      runAt: number;
      startedAt: number | null;
      finishedAt: number | null;
    };
  }
}

export type JobRow = Selectable<Tables['jobs']>;

export type ReportProgress = (fraction: number) => Promise<void>;

/** Work that outlives a request and a restart. It may be run again, so it must be safe to repeat. */
export interface Job<Args extends object = Record<string, never>> {
  name: string;
  title: string;
  maxAttempts: number;
  /** The first run starts at once. Those asked for within this time after it share one later run. */
  minIntervalMs?: number;
  /** Slow, or queued by the hundred. Such jobs always leave room for the others. */
  isBulk?: true;
  /** Its failure is an event of its own, or not worth one, so `job.failed` is not emitted. */
  announcesFailure?: true;
  /** What a run is about, as labelled text, where its arguments would tell an admin nothing. */
  describe?(ctx: Context, args: Args): Record<string, string> | Promise<Record<string, string>>;
  /** For work that cannot always be asked for a second time. */
  canRerun?(ctx: Context, args: Args): Promise<boolean>;
  run(ctx: Context, args: Args, reportProgress: ReportProgress): Promise<void>;
}

export function defineJob<Args extends object = Record<string, never>>(job: Job<Args>): Job<Args> {
  return job;
}

export function latestRunOf(ctx: Context, { name }: Job<object>): Promise<JobRow | undefined> {
  return ctx.db
    .selectFrom('jobs')
    .selectAll()
    .where('name', '=', name)
    .orderBy('id', 'desc')
    .executeTakeFirst();
}

/** Whether this very work is waiting or running. */
export function isUnfinished<Args extends object>(ctx: Context, job: Job<Args>, args: Args) {
  const unfinished = ctx.db
    .selectFrom('jobs')
    .where('status', 'in', ['queued', 'running'])
    .where((eb) => eb.and({ name: job.name, args: eb.val(args) }));
  return hasRows(unfinished);
}

export function findJob(ctx: Context, name: string): Job<object> | undefined {
  return ctx.modules.flatMap((module) => module.jobs ?? []).find((job) => job.name === name);
}
