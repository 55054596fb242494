import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { emit } from '../../platform/events.ts';
import { itemCreated, itemDeleted, itemSwitched, workTarget } from '../catalogue/events.ts';
import { requireWork } from '../catalogue/find.ts';
import { type Draft, sourceRecord } from '../catalogue/record.ts';
import { insertWork, removeWork } from '../catalogue/store.ts';
import type { Kind } from '../catalogue/terms.shared.ts';
import { discardUploads } from '../media/uploads.ts';

/** A work that no source knows: a home film, or a fan-made series. Locks fill in the rest. */
export async function createWork(
  tx: Tx,
  actor: Actor,
  kind: Kind,
  draft: Draft,
  servedId?: number,
) {
  const numbering = kind === 'series' ? 'manual' : null;
  const held = await insertWork(tx, {
    kind,
    servedId,
    numbering,
    records: { manual: sourceRecord.parse(draft) },
  });
  await emit(tx, itemCreated(actor, workTarget(held), {}));
  return held;
}

export async function switchWork(
  tx: Tx,
  actor: Actor,
  id: number,
  isEnabled: boolean,
): Promise<void> {
  const held = await requireWork(tx, id);
  if (held.isEnabled === isEnabled) return;
  await tx.db
    .updateTable('works')
    .set({ isEnabled, changedAt: tx.clock.now() })
    .where('id', '=', id)
    .execute();
  await emit(tx, itemSwitched(actor, workTarget(held), { enabled: isEnabled }));
}

/** Its locks go too. A work from a source comes back, uncorrected, when a client next asks for it. */
export async function deleteWork(tx: Tx, actor: Actor, id: number): Promise<void> {
  const held = await requireWork(tx, id);
  await discardUploads(tx, id);
  await removeWork(tx, held);
  await emit(tx, itemDeleted(actor, workTarget(held), {}));
}
