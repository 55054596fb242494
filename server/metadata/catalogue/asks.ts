// When each work was last asked for. Time is counted here in days on which the metadata server ran,
// so a clock that jumps, or a year in a cupboard, is one day.

import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { type Context, inMemory } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { MINUTE_MS, utcDay } from '../../platform/units.shared.ts';
import type { WorkRow } from './tables.ts';

const WORKS_PER_COMMIT = 200;

export const daysServed = defineSetting({
  key: 'metadata.daysServed',
  schema: z.object({ count: z.int(), lastDate: z.string() }),
  fallback: { count: 0, lastDate: '' },
});

export const todayOf = ({ settings }: Context) => settings.get(daysServed).count;

export async function countDay(tx: Tx): Promise<void> {
  const { count, lastDate } = tx.settings.get(daysServed);
  const date = utcDay(tx.clock.now());
  if (date === lastDate) return;
  await tx.settings.store(tx, daysServed, { count: count + 1, lastDate: date });
}

/** Kept in memory, so that no answer waits for the disk. A crash loses a minute's worth. */
const unsaved = inMemory(() => ({ ids: new Set<number>(), savedAt: 0 }));

type Asked = Pick<WorkRow, 'id' | 'askedOn'>;

export function noteAsked(ctx: Context, work: Asked | undefined): void {
  if (work && work.askedOn !== todayOf(ctx)) unsaved(ctx).ids.add(work.id);
}

export const daysUnasked = (ctx: Context, { id, askedOn }: Asked) =>
  unsaved(ctx).ids.has(id) ? 0 : todayOf(ctx) - askedOn;

export async function saveAsks(ctx: Context): Promise<void> {
  const state = unsaved(ctx);
  if (state.ids.size > 0) state.savedAt = ctx.clock.now();
  while (state.ids.size > 0) {
    const ids = state.ids.values().take(WORKS_PER_COMMIT).toArray();
    await ctx.db
      .updateTable('works')
      .set({ askedOn: todayOf(ctx) })
      .where((eb) => isOneOf(eb.ref('id'), ids))
      .execute();
    for (const id of ids) state.ids.delete(id);
    await setImmediate();
  }
}

export async function saveAsksWhenDue(ctx: Context): Promise<void> {
  if (Math.abs(ctx.clock.now() - unsaved(ctx).savedAt) >= MINUTE_MS) await saveAsks(ctx);
}
