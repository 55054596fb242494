import type { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { HOUR_MS } from '../../platform/units.shared.ts';
import { shared } from '../catalogue/flights.ts';
import { type Call, getPart } from './call.ts';
import { sourcesDown } from './gather.ts';
import { observed } from './health.ts';
import { isUsable } from './keys.ts';
import { type Source, SourceFailure } from './source.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    relayedLists: { name: string; fetchedAt: number; entries: unknown[] };
  }
}

/** Asks one source on a client's behalf. Any failure is a 502. */
export async function relayPart<Shape>(
  ctx: Context,
  source: Source,
  call: Call,
  shape: z.ZodType<Shape>,
) {
  if (!isUsable(ctx, source)) throw sourcesDown({});
  return observed(ctx, source, () => getPart(ctx, source, call, shape)).catch((error: unknown) => {
    throw error instanceof SourceFailure ? sourcesDown({ [source.name]: error.message }) : error;
  });
}

/** A list that Homeport does not own. Its last copy is served for an hour, and whenever `fetch` fails. */
export async function keptCopy<Entry>(
  ctx: Context,
  name: string,
  shape: z.ZodType<Entry[]>,
  fetch: () => Promise<Entry[]>,
) {
  const copy = await ctx.db
    .selectFrom('relayedLists')
    .selectAll()
    .where('name', '=', name)
    .executeTakeFirst();
  if (copy && Math.abs(ctx.clock.now() - copy.fetchedAt) < HOUR_MS) {
    return shape.parse(copy.entries);
  }
  return shared(ctx, `list ${name}`, async () => {
    const entries = await fetch();
    await ctx.db
      .replaceInto('relayedLists')
      .values({ name, fetchedAt: ctx.clock.now(), entries })
      .execute();
    return entries;
  }).catch((error: unknown) => {
    if (!copy) throw error;
    return shape.parse(copy.entries);
  });
}

export const keptList = <Entry>(
  ctx: Context,
  source: Source,
  call: Call,
  shape: z.ZodType<Entry[]>,
) => keptCopy(ctx, call.path, shape, () => relayPart(ctx, source, call, shape));
