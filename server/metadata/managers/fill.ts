import { setImmediate, setTimeout } from 'node:timers/promises';
import { type Actor, systemActor } from '../../platform/actor.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict, HomeportError } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { isoTime } from '../../platform/http/schemas.ts';
import { defineJob, isUnfinished, type ReportProgress } from '../../platform/jobs/job.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { catalogueTarget } from '../catalogue/events.ts';
import { metadata } from '../service.ts';
import { connectedApps, connectionTo, managerTarget } from './connections.ts';
import { type FillReport, lastFill, MAX_MISSED_LISTED, type Tally } from './fill-report.ts';
import { readLibrary, takeWork, type Wanted } from './library.ts';
import { apps } from './terms.shared.ts';

const BETWEEN_FETCHES_MS = 500;

const fillStarted = defineEvent('manager.fill_started');
const fillEnded = defineEvent<Tally & { total: number; stopped: boolean }>('manager.fill_ended');
const libraryFailed = defineEvent<{ reason: string }>('manager.library_failed');

const stateOf = inMemory((): { running?: FillReport; isClosing?: true } => ({}));

/** As against a fault of ours, which fails the job. */
const isExplained = (error: unknown) =>
  error instanceof OutboundError || error instanceof HomeportError;

async function readLibraries(ctx: Context, report: FillReport): Promise<Wanted[]> {
  const libraries: Wanted[][] = [];
  for (const app of apps) {
    const connection = connectionTo(ctx, app);
    try {
      if (connection) libraries.push(await readLibrary(ctx, connection));
    } catch (error) {
      if (!isExplained(error)) throw error;
      report.unreadable.push({ app, problem: error.message });
    }
  }
  return libraries.flat();
}

async function outcomeOf(ctx: Context, work: Wanted, pace: () => Promise<void>) {
  try {
    const outcome = await takeWork(ctx, work, pace);
    if (outcome !== 'notFound') return { outcome };
    const hasId = work.servedId ?? work.titledb;
    return { outcome, problem: hasId ? 'No source knows it.' : 'It has no id to look up.' };
  } catch (error) {
    if (!isExplained(error)) throw error;
    return { outcome: 'failed' as const, problem: error.message };
  }
}

/** A run that Homeport's own stop cuts short begins again at the next start. */
function assertNotClosing(ctx: Context): void {
  if (stateOf(ctx).isClosing) throw new Error('Homeport stopped while this job was running.');
}

async function fill(ctx: Context, report: FillReport, reportProgress: ReportProgress) {
  const works = await readLibraries(ctx, report);
  report.total = works.length;

  let fetches = 0;
  const pace = () => setTimeout(fetches++ === 0 ? 0 : BETWEEN_FETCHES_MS);
  for (const [done, work] of works.entries()) {
    assertNotClosing(ctx);
    report.wasStopped ||= !ctx.settings.get(metadata.enabled);
    if (report.wasStopped) break;

    const { outcome, problem } = await outcomeOf(ctx, work, pace);
    report.tally[outcome] += 1;
    if (problem && report.missed.length < MAX_MISSED_LISTED) {
      report.missed.push({ title: work.title, problem });
    }
    // Works that are held pass by the thousand, and are not worth a write each.
    if (outcome !== 'held') await reportProgress((done + 1) / works.length);
    await setImmediate();
  }
  assertNotClosing(ctx);
}

async function conclude(tx: Tx, report: FillReport): Promise<void> {
  await tx.settings.store(tx, lastFill, { ...report, endedAt: isoTime(tx.clock.now()) });
  for (const { app, problem } of report.unreadable) {
    await emit(tx, libraryFailed(systemActor, managerTarget(app), { reason: problem }));
  }
  const { tally, total, wasStopped } = report;
  await emit(tx, fillEnded(systemActor, catalogueTarget, { ...tally, total, stopped: wasStopped }));
}

export const fillJob = defineJob({
  name: 'arr.seed',
  title: 'Fill the catalogue from Sonarr and Radarr',
  maxAttempts: 3,
  isBulk: true,
  canRerun: async (ctx): Promise<boolean> =>
    connectedApps(ctx).length > 0 && !(await isUnfinished(ctx, fillJob, {})),
  async run(ctx, _args, reportProgress) {
    const report: FillReport = {
      startedAt: isoTime(ctx.clock.now()),
      endedAt: null,
      wasStopped: false,
      total: 0,
      tally: { imported: 0, held: 0, notFound: 0, failed: 0 },
      unreadable: [],
      missed: [],
    };
    stateOf(ctx).running = report;
    try {
      await fill(ctx, report, reportProgress);
      await transact(ctx, (tx) => conclude(tx, report));
    } finally {
      stateOf(ctx).running = undefined;
    }
  },
});

export async function describeFill(ctx: Context) {
  const isUnderWay = await isUnfinished(ctx, fillJob, {});
  const { running } = stateOf(ctx);
  if (running) return { state: 'running', report: running } as const;
  if (isUnderWay) return { state: 'queued', report: null } as const;
  return { state: 'idle', report: ctx.settings.get(lastFill) } as const;
}

export async function startFill(tx: Tx, actor: Actor): Promise<void> {
  if (connectedApps(tx).length === 0) {
    throw conflict('no_manager', 'Connect Sonarr or Radarr first.');
  }
  if (await isUnfinished(tx, fillJob, {})) {
    throw conflict('fill_running', 'The catalogue is being filled already.');
  }
  await enqueue(tx, fillJob, {}, { urgent: true });
  await emit(tx, fillStarted(actor, catalogueTarget, {}));
}

/** A run ends after the work at hand. One that has not begun never does. */
export async function stopFill(ctx: Context): Promise<void> {
  await ctx.db
    .deleteFrom('jobs')
    .where((eb) => eb.and({ name: fillJob.name, status: 'queued' }))
    .execute();
  const { running } = stateOf(ctx);
  if (running) running.wasStopped = true;
}

export function interruptFill(ctx: Context): void {
  stateOf(ctx).isClosing = true;
}
