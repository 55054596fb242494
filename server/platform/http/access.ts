import { type Actor, type Actors, isStaff, type UserActor } from '../actor.ts';
import type { Context } from '../context.ts';
import { forbidden, unauthorized } from '../errors.shared.ts';

/** Who may call a route. `admit` throws for all others, and tells the handler who is left. */
export interface Access<Admitted extends Actor = Actor> {
  /** Completes "Open to …" in the API description. */
  description: string;
  credential: 'ignored' | 'optional' | 'required';
  /** Where the owner decides whether callers without an account are let in. */
  needsAccount?: (ctx: Context) => boolean;
  admit(actor: Actor): Admitted;
}

export function refusalOf(actor: Actor) {
  return actor.kind === 'anonymous'
    ? unauthorized('not_signed_in', 'Sign in first, or send an API key.')
    : forbidden('out_of_scope', 'This credential is not good for this request.');
}

/** For the ways in, which a stale credential left in the request must not block. */
export const open: Access = {
  description: 'anyone',
  credential: 'ignored',
  admit: (actor) => actor,
};

export const anyone: Access<Actors['anonymous' | 'user']> = {
  description: 'anyone; an account may see more',
  credential: 'optional',
  admit(actor) {
    if (actor.kind !== 'anonymous' && actor.kind !== 'user') throw refusalOf(actor);
    return actor;
  },
};

export const signedIn: Access<UserActor> = {
  description: 'any account',
  credential: 'required',
  admit(actor) {
    if (actor.kind !== 'user') throw refusalOf(actor);
    return actor;
  },
};

export const staffOnly: Access<UserActor> = {
  description: 'moderators and admins',
  credential: 'required',
  admit(actor) {
    const user = signedIn.admit(actor);
    if (!isStaff(user)) throw forbidden('staff_only', 'Only a moderator or an admin can do this.');
    return user;
  },
};

export const adminOnly: Access<UserActor> = {
  description: 'admins',
  credential: 'required',
  admit(actor) {
    const user = signedIn.admit(actor);
    if (!user.isAdmin) throw forbidden('admin_only', 'Only an admin can do this.');
    return user;
  },
};
