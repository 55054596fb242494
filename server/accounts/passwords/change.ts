import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { endSessionsOf } from '../sessions/sessions.ts';
import { type User, userTarget } from '../users/users.ts';
import type { PasswordRecord } from './verifier.ts';

export const passwordChanged = defineEvent('user.password_changed');

/** Ends the account's sessions, except the one that it is done from. */
export async function setPassword(
  tx: Tx,
  actor: Actor,
  user: User,
  { salt, verifier }: PasswordRecord,
): Promise<void> {
  await tx.db.updateTable('users').set({ salt, verifier }).where('id', '=', user.id).execute();
  await endSessionsOf(tx, user.id, { except: actor.kind === 'user' ? actor.sessionId : null });
  await emit(tx, passwordChanged(actor, userTarget(user), {}));
}
