import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { markUsed, requireUsableInvite } from '../invites/invites.ts';
import { unmatchableRecord } from '../passwords/verifier.ts';
import { assertNotClosed } from '../registration/register.ts';
import { optionalEmail } from '../users/email.ts';
import {
  createUser,
  findUserByName,
  memberRoles,
  newUsername,
  requireUser,
  type User,
  userTarget,
} from '../users/users.ts';
import type { Identity } from './provider.ts';
import { autoCreate } from './settings.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    oidcIdentities: {
      userId: number;
      issuer: string;
      subject: string;
      label: string;
      /** What an account that began here has for a password, which matches none. */
      standInVerifier: string | null;
      linkedAt: number;
    };
  }
}

const identityLinked = defineEvent<{ issuer: string }>('oidc.linked');
const identityUnlinked = defineEvent<{ issuer: string }>('oidc.unlinked');

export const identityOf = ({ db }: Context, userId: number) =>
  db.selectFrom('oidcIdentities').selectAll().where('userId', '=', userId).executeTakeFirst();

export const hasPassword = async (ctx: Context, user: User) =>
  (await identityOf(ctx, user.id))?.standInVerifier !== user.verifier;

/** By the provider's own id alone. Anyone can claim an e-mail address, here or there. */
const findHolder = ({ db }: Context, { issuer, subject }: Identity) =>
  db
    .selectFrom('oidcIdentities')
    .select('userId')
    .where((eb) => eb.and({ issuer, subject }))
    .executeTakeFirst();

export async function link(tx: Tx, actor: Actor, user: User, identity: Identity, isNew = false) {
  const holder = await findHolder(tx, identity);
  if (holder && holder.userId !== user.id) {
    throw conflict(
      'oidc_linked_elsewhere',
      'That identity already signs in to another account here.',
    );
  }
  const { issuer, subject, names } = identity;
  const standInVerifier = isNew || !(await hasPassword(tx, user)) ? user.verifier : null;
  const label = (names[0] ?? subject).slice(0, 200);
  await tx.db
    .replaceInto('oidcIdentities')
    .values({ userId: user.id, issuer, subject, label, standInVerifier, linkedAt: tx.clock.now() })
    .execute();
  await emit(tx, identityLinked(actor, userTarget(user), { issuer }));
}

export async function unlink(tx: Tx, actor: Actor, user: User): Promise<void> {
  const identity = await identityOf(tx, user.id);
  if (!identity) throw notFound('oidc_not_linked', 'Your account has no single sign-on.');
  if (!(await hasPassword(tx, user))) {
    throw conflict('password_needed', 'Set a password first, or you could not sign in again.');
  }
  await tx.db.deleteFrom('oidcIdentities').where('userId', '=', user.id).execute();
  await emit(tx, identityUnlinked(actor, userTarget(user), { issuer: identity.issuer }));
}

/** The account that an identity signs in to, which is made if the identity may have one. */
export async function accountFor(tx: Tx, caller: Actor, identity: Identity, inviteCode: string) {
  const holder = await findHolder(tx, identity);
  if (holder) return requireUser(tx.db, holder.userId);

  const email = optionalEmail.catch(null).parse(identity.email);
  if (inviteCode) assertNotClosed(tx);
  else if (!tx.settings.get(autoCreate)) {
    throw forbidden(
      'oidc_no_account',
      'No account here belongs to that identity. Sign in with your password and link it under Security, or ask for an invite.',
    );
  }
  const invite = inviteCode ? await requireUsableInvite(tx, inviteCode, email) : undefined;
  const user = await createUser(tx, caller, {
    ...memberRoles,
    username: await freeNameFor(tx, identity),
    email,
    ...unmatchableRecord(),
  });
  if (invite) await markUsed(tx, invite, user, caller.ip);
  await link(tx, caller, user, identity, true);
  return user;
}

async function freeNameFor(tx: Tx, { names }: Identity): Promise<string> {
  const tidied = names.map((name) =>
    name.replace(/@.*/, '').trim().replace(/\s+/g, '.').slice(0, 56),
  );
  const base = tidied.map((name) => newUsername.safeParse(name).data).find(Boolean) ?? 'member';
  for (let number = 1; ; number += 1) {
    const username = number === 1 ? base : `${base}${number}`;
    if (!(await findUserByName(tx.db, username))) return username;
  }
}
