// A work that only the tracker has wanted tells what the tracker holds, so panic mode seals it too.
// Once a client asks for it or an admin corrects it, it is part of the owner's library.

import { type Actor, isAdmin, systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { emit, onAny } from '../../platform/events.ts';
import { noteAsked } from './asks.ts';
import { itemEdited, itemImported, itemSwitched, overrideSet, workTarget } from './events.ts';
import { readRecords } from './find.ts';
import { sourcesIn } from './merge.ts';
import type { Held } from './tables.ts';

export const trackerActor: Actor = { ...systemActor, name: 'the tracker' };

/** It counts as imported only now, or destinations would hear of all that members share. */
async function adopt(tx: Tx, actor: Actor, id: number): Promise<void> {
  const work = await tx.db
    .updateTable('works')
    .set({ isForTracker: false })
    .where((eb) => eb.and({ id, isForTracker: true }))
    .returning(['id', 'title'])
    .executeTakeFirst();
  if (!work) return;
  const sources = sourcesIn(await readRecords(tx, id));
  await emit(tx, itemImported(actor, workTarget(work), { sources }));
}

export async function noteWanted(ctx: Context, actor: Actor, held: Held | undefined) {
  noteAsked(ctx, held);
  if (held && !held.isAddedByAdmin && isAdmin(actor)) {
    await ctx.db
      .updateTable('works')
      .set({ isAddedByAdmin: true })
      .where('id', '=', held.id)
      .execute();
  }
  if (held?.isForTracker && actor !== trackerActor) {
    // A full disk must not stop the answer.
    await transact(ctx, (tx) => adopt(tx, actor, held.id)).catch((err: unknown) =>
      ctx.log.warn({ err }, 'adopting a work'),
    );
  }
  return held;
}

export const adoptCorrected = onAny(
  [overrideSet, itemEdited, itemSwitched],
  (tx, { actor, target }) => adopt(tx, actor, Number(target.id)),
);
