import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import type { Holding } from '../../platform/module.ts';
import { assertAnotherAdminRemains } from './change-user.ts';
import { ownerId } from './owner.ts';
import { assertUsable, isActive, requireUser, type User, userTarget } from './users.ts';

/** Emitted while the account's rows are still there. `new_owner` takes what must have an owner. */
export const userDeleted = defineEvent<{ new_owner: string | null }>('user.deleted');

export async function holdingsOf(ctx: Context, userId: number): Promise<Holding[]> {
  const holdings = [];
  for (const module of ctx.modules) {
    holdings.push(...((await module.holdings?.(ctx, userId)) ?? []));
  }
  return holdings.filter(({ count }) => count > 0);
}

export async function deleteUser(tx: Tx, actor: Actor, id: number, newOwner?: User) {
  const user = await requireUser(tx.db, id);
  await assertAnotherAdminRemains(tx, user);
  if (actor.userId === id) {
    throw conflict('own_account', 'You cannot delete your own account. Ask another admin.');
  }
  if (newOwner?.id === id) throw conflict('same_account', 'Name another account as the new owner.');
  if (newOwner) assertUsable(newOwner);

  await emit(tx, userDeleted(actor, userTarget(user), { new_owner: newOwner?.username ?? null }));
  await tx.db.deleteFrom('users').where('id', '=', id).execute();
  if (tx.settings.get(ownerId) === id) await passOnOwnership(tx);
}

/** The desktop window goes on to sign in as the oldest admin. */
async function passOnOwnership(tx: Tx): Promise<void> {
  const oldest = await tx.db
    .selectFrom('users')
    .select('id')
    .where('isAdmin', '=', true)
    .where(isActive)
    .orderBy('id')
    .executeTakeFirstOrThrow();
  await tx.settings.store(tx, ownerId, oldest.id);
}
