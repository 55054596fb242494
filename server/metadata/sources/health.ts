import { type Context, inMemory } from '../../platform/context.ts';
import { type Source, SourceFailure } from './source.ts';

/** Since the start. */
class Health {
  answered = 0;
  failed = 0;
  lastAnsweredAt: number | null = null;
  lastFailedAt: number | null = null;
  /** Until it answers again. */
  problem: string | null = null;
  /** When it may be asked again, after it has told us to wait. */
  restsUntil = 0;
  /** On the monotonic clock. */
  nextTurnAt = 0;
}

const healthsOf = inMemory(() => new Map<string, Health>());

export function healthOf(ctx: Context, { name }: Pick<Source, 'name'>): Health {
  const health = healthsOf(ctx).get(name) ?? new Health();
  healthsOf(ctx).set(name, health);
  return health;
}

/** Runs one question to a source, however many requests it takes, and notes how that went. */
export async function observed<Result>(ctx: Context, source: Source, ask: () => Promise<Result>) {
  const health = healthOf(ctx, source);
  try {
    const result = await ask();
    if (result === undefined) return result;
    health.answered += 1;
    health.lastAnsweredAt = ctx.clock.now();
    health.problem = null;
    return result;
  } catch (err) {
    const failure =
      err instanceof SourceFailure ? err : new SourceFailure('Its answer could not be read.');
    if (failure !== err) ctx.log.warn({ err }, `reading an answer of ${source.name}`);
    health.failed += 1;
    health.lastFailedAt = ctx.clock.now();
    health.problem = failure.message;
    throw failure;
  }
}
