import { z } from 'zod';
import { type Context, inMemory } from '../context.ts';
import { tooManyRequests } from '../errors.shared.ts';
import { defineSetting, type Setting } from '../settings/setting.ts';
import { MINUTE_MS, SECOND_MS } from '../units.shared.ts';

const MAX_TRACKED_CALLERS = 50_000;

export const rateLimitsEnabled = defineSetting({
  key: 'limits.enabled',
  variable: 'RATE_LIMITS',
  schema: z.boolean('Write on or off.'),
  fallback: true,
  form: { input: 'switch', label: 'Rate limits', help: 'Switch them off only for bulk scripts.' },
});

/** At most so many of something per caller, in a sliding window. */
export interface RateLimit {
  setting: Setting<number>;
  /** Throws a 429 if the caller has used up the window. */
  check(ctx: Context, caller: string): void;
  isSpent(ctx: Context, caller: string): boolean;
  count(ctx: Context, caller: string): void;
  /** Takes back the last count. */
  refund(ctx: Context, caller: string): void;
  /** Drops what is counted against one caller, or against all. */
  forget(ctx: Context, caller?: string): void;
  /** Checks and counts, for where every attempt counts. */
  spend(ctx: Context, caller: string): void;
  /** The same, where a refusal is not ours to word: says whether there was room. */
  trySpend(ctx: Context, caller: string): boolean;
}

interface RateLimitSpec {
  key: string;
  /** What is counted, in the plural. */
  label: string;
  help: string;
  fallback: number;
  windowMinutes: number;
  variable?: string;
}

export function defineRateLimit(spec: RateLimitSpec): RateLimit {
  const { key, label, help, fallback, windowMinutes } = spec;
  const windowMs = windowMinutes * MINUTE_MS;
  const unit = windowMinutes === 1 ? 'a minute' : `in ${windowMinutes} minutes`;
  const setting = defineSetting({
    key,
    variable: spec.variable,
    schema: z.int().min(1).max(100_000),
    fallback,
    form: { input: 'number', label, help, unit },
  });
  // Callers are kept in the order of their last hit, so the stale ones are always at the front.
  const hitsByCaller = inMemory(() => new Map<string, number[]>());

  const recentHits = (ctx: Context, caller: string) => {
    const now = ctx.clock.now();
    return (hitsByCaller(ctx).get(caller) ?? []).filter((at) => at <= now && at > now - windowMs);
  };

  return {
    setting,
    check(ctx, caller) {
      if (!ctx.settings.get(rateLimitsEnabled)) return;
      const blockingHit = recentHits(ctx, caller).at(-ctx.settings.get(setting));
      if (blockingHit === undefined) return;
      const seconds = Math.ceil((blockingHit + windowMs - ctx.clock.now()) / SECOND_MS);
      throw tooManyRequests(
        'rate_limited',
        `Too many ${label.toLowerCase()}. Try again in ${seconds} seconds.`,
        { headers: { 'Retry-After': String(seconds) }, data: { retryAfterSeconds: seconds } },
      );
    },
    isSpent: (ctx, caller) =>
      ctx.settings.get(rateLimitsEnabled) &&
      recentHits(ctx, caller).length >= ctx.settings.get(setting),
    refund: (ctx, caller) => void hitsByCaller(ctx).get(caller)?.pop(),
    forget(ctx, caller) {
      if (caller === undefined) hitsByCaller(ctx).clear();
      else hitsByCaller(ctx).delete(caller);
    },
    count(ctx, caller) {
      if (!ctx.settings.get(rateLimitsEnabled)) return;
      const callers = hitsByCaller(ctx);
      const hits = [...recentHits(ctx, caller), ctx.clock.now()];
      callers.delete(caller);
      for (const oldest of callers.keys()) {
        if (callers.size < MAX_TRACKED_CALLERS && recentHits(ctx, oldest).length > 0) break;
        callers.delete(oldest);
      }
      callers.set(caller, hits);
    },
    spend(ctx, caller) {
      this.check(ctx, caller);
      this.count(ctx, caller);
    },
    trySpend(ctx, caller) {
      if (this.isSpent(ctx, caller)) return false;
      this.count(ctx, caller);
      return true;
    },
  };
}

export const anonymousCalls = defineRateLimit({
  key: 'limits.anonymousCalls',
  label: 'Anonymous requests',
  help: 'API calls per address. Pages, pictures and repository files are not counted.',
  fallback: 100,
  windowMinutes: 1,
});

export const memberChanges = defineRateLimit({
  key: 'limits.memberChanges',
  label: 'Changes',
  help: 'Per member. Admins and moderators are not counted.',
  fallback: 10,
  windowMinutes: 1,
});
