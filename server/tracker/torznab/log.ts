import type { Request } from 'express';
import type { Generated } from 'kysely';
import type { Context } from '../../platform/context.ts';
import { deleteInBatches } from '../../platform/database/retention.ts';
import { transact } from '../../platform/database/transaction.ts';
import { HomeportError } from '../../platform/errors.shared.ts';
import { clientIp } from '../../platform/network/addresses.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { torznabLogging } from './settings.ts';

const MAX_ROWS = 10_000;
const KEEP_MS = 30 * DAY_MS;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    torznabRequests: {
      id: Generated<number>;
      at: number;
      /** Null for a wrong key. */
      userId: number | null;
      ip: string | null;
      client: string;
      function: string;
      /** Never the key. */
      parameters: Record<string, string | undefined>;
      results: number | null;
      error: string | null;
      durationMs: number;
    };
  }
}

/** Filled in as a request goes along. */
export interface Entry {
  function: string;
  parameters: Record<string, string | undefined>;
  userId?: number;
  results?: number;
}

export async function logged<Result>(
  ctx: Context,
  req: Request,
  entry: Entry,
  answer: (entry: Entry) => Promise<Result>,
): Promise<Result> {
  const started = performance.now();
  let error: string | null = null;
  try {
    return await answer(entry);
  } catch (thrown) {
    error = thrown instanceof HomeportError ? thrown.code : 'internal_error';
    throw thrown;
  } finally {
    // What the limit turns away must not cost a commit each.
    if (ctx.settings.get(torznabLogging) && error !== 'rate_limited') {
      await write(ctx, req, {
        ...entry,
        error,
        durationMs: Math.round(performance.now() - started),
      });
    }
  }
}

async function write(
  ctx: Context,
  req: Request,
  entry: Entry & { error: string | null; durationMs: number },
) {
  const client = (req.get('user-agent') ?? '').slice(0, 100);
  const row = { ...entry, at: ctx.clock.now(), ip: clientIp(req), client };
  await transact(ctx, async ({ db }) => {
    const added = db.insertInto('torznabRequests').values(row).returning('id');
    const { id } = await added.executeTakeFirstOrThrow();
    await db
      .deleteFrom('torznabRequests')
      .where('id', '<=', id - MAX_ROWS)
      .execute();
  }).catch((err: unknown) => ctx.log.warn({ err }, 'logging a Torznab request'));
}

export function sweepLog(ctx: Context): Promise<void> {
  return deleteInBatches(ctx.db, 'torznabRequests', (eb) =>
    eb('at', '<', ctx.clock.now() - KEEP_MS),
  );
}
