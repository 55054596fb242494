import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { forbidden } from '../../platform/errors.shared.ts';
import { defineRateLimit } from '../../platform/http/rate-limits.ts';
import { networkOf } from '../../platform/network/addresses.ts';
import { markUsed, requireUsableInvite } from '../invites/invites.ts';
import { authAttempts } from '../passwords/check.ts';
import type { PasswordRecord } from '../passwords/verifier.ts';
import { createUser, memberRoles, type User } from '../users/users.ts';
import { modeInForce } from './mode.ts';

export const uninvitedRegistrations = defineRateLimit({
  key: 'limits.uninvitedRegistrations',
  label: 'Registrations without an invite',
  help: 'From all addresses together.',
  fallback: 100,
  windowMinutes: 60,
});

const EVERYONE = 'everyone';

interface Application extends PasswordRecord {
  username: string;
  email: string | null;
  /** The code as typed, or nothing. */
  invite: string;
}

export function assertNotClosed(ctx: Context): void {
  if (modeInForce(ctx) === 'closed') {
    throw forbidden('registration_closed', 'Registration is closed. Ask an admin for an account.');
  }
}

/** Transactions run one at a time, so requests sent at once cannot share an invite or pass a limit. */
export async function register(tx: Tx, caller: Actor, application: Application): Promise<User> {
  const { invite: code, ...account } = application;
  const network = networkOf(caller.ip);
  authAttempts.check(tx, network);

  if (!code) admitUninvited(tx);
  const invite = code
    ? await requireUsableInvite(tx, code, account.email).catch((error: unknown) => {
        authAttempts.count(tx, network);
        throw error;
      })
    : undefined;

  // A name that is taken is an honest mistake, and counts against no limit.
  const user = await createUser(tx, caller, { ...account, ...memberRoles });
  authAttempts.count(tx, network);
  if (invite) await markUsed(tx, invite, user, caller.ip);
  else uninvitedRegistrations.count(tx, EVERYONE);
  return user;
}

function admitUninvited(ctx: Context): void {
  if (modeInForce(ctx) !== 'open') {
    throw forbidden('invite_required', 'You need an invite to join. Ask an admin for one.');
  }
  uninvitedRegistrations.check(ctx, EVERYONE);
}
