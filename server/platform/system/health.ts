import { z } from 'zod';
import type { Context } from '../context.ts';
import { hasRows } from '../database/queries.shared.ts';
import { open } from '../http/access.ts';
import { route } from '../http/route.ts';
import { unavailable } from '../errors.shared.ts';
import { readStoredValue } from '../settings/settings.ts';
import { setupComplete } from '../setup/setup-link.ts';
import { version } from '../version.ts';

const check = z.object({
  status: z.enum(['ok', 'error']),
  latency: z.number().describe('Milliseconds.'),
});

async function measure(probe: () => Promise<boolean>): Promise<z.infer<typeof check>> {
  const started = performance.now();
  const isWell = await probe().catch(() => false);
  const latency = Number((performance.now() - started).toFixed(2));
  return { status: isWell ? 'ok' : 'error', latency };
}

const databaseAnswers = ({ db }: Context) => hasRows(db.selectFrom('settings'));

/** What Homeport caches is its settings, so the cache is well while it agrees with the table. */
async function cacheAgrees(ctx: Context): Promise<boolean> {
  const stored = await readStoredValue(ctx.db, setupComplete.key);
  return (stored ?? setupComplete.fallback) === ctx.settings.get(setupComplete);
}

export const health = route({
  method: 'GET',
  path: '/api/health',
  summary: 'Check that Homeport is well; 503 when it is not',
  access: open,
  rateLimit: 'none',
  response: z.object({
    status: z.literal('ok'),
    version: z.string(),
    uptime: z.number().describe('Seconds.'),
    checks: z.object({ database: check, cache: check, postgres: check, redis: check }),
  }),
  async handle({ ctx }) {
    const database = await measure(() => databaseAnswers(ctx));
    const cache = await measure(() => cacheAgrees(ctx));
    // Monitors written for a server on PostgreSQL and Redis look for those two names.
    const checks = { database, cache, postgres: database, redis: cache };
    if (database.status !== 'ok' || cache.status !== 'ok') {
      throw unavailable('unhealthy', 'A health check failed.', { data: { checks } });
    }
    return { status: 'ok' as const, version, uptime: Math.round(process.uptime()), checks };
  },
});
