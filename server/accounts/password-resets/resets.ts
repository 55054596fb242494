import type { UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { hashToken, randomToken } from '../../platform/secrets.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { hasPassword } from '../oidc/identities.ts';
import { setPassword } from '../passwords/change.ts';
import { type PasswordRecord, unmatchableRecord } from '../passwords/verifier.ts';
import { clearSecondFactors } from '../second-factors/removal.ts';
import { endSessionsOf } from '../sessions/sessions.ts';
import {
  actorOf,
  assertMaySignIn,
  assertUsable,
  requireUser,
  type User,
  userTarget,
} from '../users/users.ts';

const LIFETIME_MS = DAY_MS;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** An account has at most one link. */
    passwordResets: {
      userId: number;
      tokenHash: string;
      clearsSecondFactors: boolean;
      createdBy: number;
      expiresAt: number;
    };
  }
}

const linkMade = defineEvent<{ clears_second_factors: boolean; forced: boolean }>(
  'user.reset_link_made',
);
const linkUsed = defineEvent<{ clears_second_factors: boolean }>('user.reset_link_used');
const linkWithdrawn = defineEvent('user.reset_link_withdrawn');

export const selectLiveResets = ({ db, clock }: Context) =>
  db.selectFrom('passwordResets').selectAll().where('expiresAt', '>', clock.now());

interface ResetTerms {
  clearsSecondFactors: boolean;
  /** Otherwise nothing about the account changes until the link is used. */
  isForced: boolean;
}

/** For a password that somebody else may know. */
async function voidPassword(tx: Tx, actor: UserActor, user: User): Promise<void> {
  if (actor.userId === user.id) {
    throw conflict('own_account', 'This would sign you out. Change your password instead.');
  }
  // An account that began at a provider is known to have none by its record, so that stays.
  if (await hasPassword(tx, user)) await setPassword(tx, actor, user, unmatchableRecord());
  else await endSessionsOf(tx, user.id);
}

export async function makeReset(
  tx: Tx,
  actor: UserActor,
  userId: number,
  { clearsSecondFactors, isForced }: ResetTerms,
) {
  const user = await requireUser(tx.db, userId);
  assertUsable(user);
  // First, since a change of password voids the account's link.
  if (isForced) await voidPassword(tx, actor, user);
  const token = randomToken();
  const expiresAt = tx.clock.now() + LIFETIME_MS;
  const link = { tokenHash: hashToken(token), createdBy: actor.userId, expiresAt };
  await tx.db
    .replaceInto('passwordResets')
    .values({ ...link, userId, clearsSecondFactors })
    .execute();
  const detail = { clears_second_factors: clearsSecondFactors, forced: isForced };
  await emit(tx, linkMade(actor, userTarget(user), detail));
  return { token, expiresAt };
}

export async function withdrawReset(tx: Tx, actor: UserActor, userId: number): Promise<void> {
  const user = await requireUser(tx.db, userId);
  const { numDeletedRows } = await tx.db
    .deleteFrom('passwordResets')
    .where('userId', '=', userId)
    .executeTakeFirst();
  if (numDeletedRows === 0n) throw notFound('reset_not_found', 'The account has no reset link.');
  await emit(tx, linkWithdrawn(actor, userTarget(user), {}));
}

/** The link for this account, and those that it made for others. */
export async function voidResetsOf(tx: Tx, userId: number): Promise<void> {
  await tx.db
    .deleteFrom('passwordResets')
    .where((eb) => eb.or({ userId, createdBy: userId }))
    .execute();
}

export async function requireReset(ctx: Context, token: string) {
  const reset = await selectLiveResets(ctx)
    .where('tokenHash', '=', hashToken(token))
    .executeTakeFirst();
  if (!reset) {
    throw forbidden(
      'bad_reset_link',
      'This link is incomplete, used or expired. Ask an admin for a new one.',
    );
  }
  const user = await requireUser(ctx.db, reset.userId);
  assertMaySignIn(user);
  return { ...reset, user };
}

export async function spendReset(tx: Tx, token: string, record: PasswordRecord, ip: string | null) {
  const { user, clearsSecondFactors } = await requireReset(tx, token);
  await voidResetsOf(tx, user.id);
  if (clearsSecondFactors) await clearSecondFactors(tx, user.id);
  const actor = actorOf(user, null, ip);
  await emit(tx, linkUsed(actor, userTarget(user), { clears_second_factors: clearsSecondFactors }));
  await setPassword(tx, actor, user, record);
  return { ...user, ...record };
}
