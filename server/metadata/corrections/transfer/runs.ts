import { setImmediate } from 'node:timers/promises';
import type { Entry } from '../../../../workers/metadata/entry.ts';
import type { Actor } from '../../../platform/actor.ts';
import { type Context, inMemory } from '../../../platform/context.ts';
import { transact } from '../../../platform/database/transaction.ts';
import { conflict, HomeportError, notFound } from '../../../platform/errors.shared.ts';
import { parseInput } from '../../../platform/http/validate.ts';
import { poolsOf } from '../../../platform/outbound/connections.ts';
import { randomToken } from '../../../platform/secrets.ts';
import { requireWork } from '../../catalogue/find.ts';
import { shared } from '../../catalogue/flights.ts';
import { findWork, givenWork, remakeWork } from './find-work.ts';
import { countChanges, type Outcome } from './outcome.ts';
import { takeEntry } from './take-entry.ts';

export const runStates = ['previewing', 'previewed', 'applying', 'applied'] as const;

/** An import, from its upload to its end. Fetching its works can take longer than a request may. */
export interface Run {
  id: string;
  state: (typeof runStates)[number];
  entries: Entry[];
  onlyCorrections: boolean;
  /** Of the present pass, so far. */
  outcomes: Outcome[];
  progress: number;
  ended: Promise<void>;
}

/** Only the latest is kept. One that a restart cuts off is safe to upload again. */
const latestOf = inMemory((): { run?: Run } => ({}));

/** A preview is the real thing, rolled back. So it cannot differ from what applying does. */
class Rehearsed extends Error {}

async function take(ctx: Context, actor: Actor, run: Run, entry: Entry, outcome: Outcome) {
  const given = parseInput(givenWork, entry.work);
  outcome.title = given.byHand?.title ?? given.title ?? outcome.title;
  const found = await findWork(ctx, actor, given);
  Object.assign(outcome, found ? { title: found.title, workId: found.id } : { isNew: true });
  const workId = await transact(ctx, async (tx) => {
    const held = await (found ? requireWork(tx, found.id) : remakeWork(tx, actor, given));
    const { onlyCorrections } = run;
    await takeEntry(tx, held, given.episodes, { actor, entry, onlyCorrections, outcome });
    if (run.state === 'previewing') throw new Rehearsed();
    return held.id;
  });
  outcome.workId = workId;
}

async function outcomeOf(ctx: Context, actor: Actor, run: Run, entry: Entry, id: number) {
  const { where, faults } = entry;
  const untouched = () => ({ isNew: false, newEpisodes: 0, changes: [], unchanged: 0 });
  const outcome: Outcome = { ...untouched(), id, title: where, workId: null, faults: [...faults] };
  try {
    if (entry.work !== undefined) await take(ctx, actor, run, entry, outcome);
    return outcome;
  } catch (err) {
    if (err instanceof Rehearsed) return outcome;
    if (!(err instanceof HomeportError)) ctx.log.error({ err }, 'importing locks');
    const message =
      err instanceof HomeportError ? err.message : 'It could not be saved. The log says why.';
    return { ...outcome, ...untouched(), faults: [...outcome.faults, { where, message }] };
  }
}

/** Each work is a commit of its own. `done` is what an earlier pass said of the others. */
function startPass(ctx: Context, actor: Actor, run: Run, ids: Set<number>, done: Outcome[] = []) {
  Object.assign(run, { outcomes: done, progress: 0 });
  run.ended = shared(ctx, `import ${run.id} ${run.state}`, async () => {
    for (const [index, entry] of run.entries.entries()) {
      if (latestOf(ctx).run !== run || poolsOf(ctx).stopped.aborted) return;
      if (ids.has(index + 1)) run.outcomes.push(await outcomeOf(ctx, actor, run, entry, index + 1));
      run.progress = (index + 1) / run.entries.length;
      await setImmediate();
    }
    run.progress = 1;
    run.state = run.state === 'previewing' ? 'previewed' : 'applied';
  });
}

function assertNoneApplying(ctx: Context): void {
  if (latestOf(ctx).run?.state === 'applying') {
    throw conflict('import_running', 'An import is being applied. Wait until it has ended.');
  }
}

export function startPreview(
  ctx: Context,
  actor: Actor,
  entries: Entry[],
  onlyCorrections: boolean,
): Run {
  assertNoneApplying(ctx);
  const run: Run = {
    id: randomToken(8),
    state: 'previewing',
    entries,
    onlyCorrections,
    outcomes: [],
    progress: 0,
    ended: Promise.resolve(),
  };
  latestOf(ctx).run = run;
  startPass(ctx, actor, run, new Set(entries.map((_, index) => index + 1)));
  return run;
}

export function requireRun(ctx: Context, id: string): Run {
  const { run } = latestOf(ctx);
  if (run?.id === id) return run;
  throw notFound(
    'import_not_found',
    'This import is gone: a later one or a restart ended it. Upload it again.',
  );
}

/** Only works whose changes the preview showed are touched. Faults of the others stay listed. */
export function startApplying(ctx: Context, actor: Actor, run: Run, skip: number[]): void {
  if (run.state !== 'previewed') {
    const why = run.state === 'previewing' ? 'Its preview is not ready' : 'It was applied already';
    throw conflict('import_not_ready', `${why}.`);
  }
  const skipped = new Set(skip);
  const { changing = [], idle = [] } = Object.groupBy(
    run.outcomes.filter(({ id }) => !skipped.has(id)),
    (outcome) => (countChanges(outcome) > 0 ? 'changing' : 'idle'),
  );
  run.state = 'applying';
  startPass(ctx, actor, run, new Set(changing.map(({ id }) => id)), idle);
}

export function discardRun(ctx: Context, id: string): void {
  requireRun(ctx, id);
  assertNoneApplying(ctx);
  latestOf(ctx).run = undefined;
}
