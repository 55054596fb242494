import type { Generated } from 'kysely';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { notFound, unauthorized } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { hashToken, randomToken } from '../../platform/secrets.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { DAY_MS, MINUTE_MS } from '../../platform/units.shared.ts';
import { actorOf, isActive, type User, userTarget } from '../users/users.ts';
import type { SessionActor } from './access.ts';
import { forgetCallers, noteUse, type Recognition } from './known-callers.ts';

const HALF_SIGNED_IN_MS = 10 * MINUTE_MS;
const MAX_SESSIONS_PER_ACCOUNT = 200;

/** A browser and the desktop window hold a cookie. A script holds tokens. */
export const sessionKinds = ['browser', 'desktop', 'script'] as const;
export type SessionKind = (typeof sessionKinds)[number];

/** The last proof that was given. */
export const signInMethods = [
  'password',
  'oidc',
  'link',
  'totp',
  'recovery_code',
  'passkey',
] as const;
export type SignInMethod = (typeof signInMethods)[number];

export type AwaitedStep = 'second_factor' | 'enrollment';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    sessions: {
      id: Generated<number>;
      userId: number;
      kind: SessionKind;
      /** While this is set, the session is good for that step alone. */
      awaits: AwaitedStep | null;
      method: SignInMethod;
      tokenHash: string;
      /** Of the half of a script's refresh token that changes with each use. */
      refreshHash: string | null;
      device: string;
      ip: string | null;
      createdAt: number;
      lastUsedAt: number | null;
      expiresAt: number;
    };
  }
}

export interface NewSession {
  kind: SessionKind;
  method: SignInMethod;
  awaits?: AwaitedStep;
  device: string;
  ip: string | null;
}

export const sessionDays = defineSetting({
  key: 'sessions.days',
  variable: 'REFRESH_TOKEN_EXPIRE_DAYS',
  schema: z.int().min(1).max(365),
  fallback: 30,
  form: {
    input: 'number',
    label: 'Stay signed in for',
    unit: 'days',
    help: "For a browser, and for a script's refresh token.",
  },
});

type SignInDetail = Pick<NewSession, 'method' | 'device'> & {
  session: SessionKind;
  is_first?: true;
};
const signedInOnce = defineEvent<SignInDetail>('auth.login');
const signedInTwice = defineEvent<SignInDetail>('auth.login.mfa');
const signedInByPasskey = defineEvent<SignInDetail>('auth.login.passkey');
export const signInEvents = [signedInOnce, signedInTwice, signedInByPasskey];
const eventByMethod = {
  password: signedInOnce,
  oidc: signedInOnce,
  link: signedInOnce,
  totp: signedInTwice,
  recovery_code: signedInTwice,
  passkey: signedInByPasskey,
};

const signedOutEvent = defineEvent('auth.logout');
const sessionRevoked = defineEvent<{ device: string }>('auth.session_revoked');

export const sessionLifetimeMs = (ctx: Context) => ctx.settings.get(sessionDays) * DAY_MS;

export async function openSession(tx: Tx, user: User, session: NewSession) {
  const { kind, method, device, ip, awaits } = session;
  const now = tx.clock.now();
  // Checking a password takes a while, during which it may be changed or the account disabled.
  const { numUpdatedRows } = await tx.db
    .updateTable('users')
    .set(awaits ? { id: user.id } : { lastLoginAt: now, lastIp: ip })
    .where((eb) => eb.and({ id: user.id, verifier: user.verifier }))
    .where(isActive)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) {
    throw unauthorized('account_changed', 'The account has just changed. Sign in again.');
  }

  const token = randomToken();
  const lifetimeMs = awaits ? HALF_SIGNED_IN_MS : sessionLifetimeMs(tx);
  const times = { createdAt: now, lastUsedAt: now, expiresAt: now + lifetimeMs };
  const { id } = await tx.db
    .insertInto('sessions')
    .values({ ...session, ...times, userId: user.id, tokenHash: hashToken(token) })
    .returning('id')
    .executeTakeFirstOrThrow();
  await endSurplus(tx, user.id, awaits);
  if (!awaits) {
    const detail = {
      session: kind,
      method,
      device,
      ...(user.lastLoginAt === null && { is_first: true as const }),
    };
    await emit(tx, eventByMethod[method](actorOf(user, id, ip), userTarget(user), detail));
  }
  return { id, token, lifetimeMs };
}

/** Half-open ones are counted apart, or knowing the password alone could end the real ones. */
async function endSurplus(tx: Tx, userId: number, awaits: AwaitedStep | undefined): Promise<void> {
  const surplus = tx.db
    .selectFrom('sessions')
    .select('id')
    .where('userId', '=', userId)
    .where('awaits', awaits ? 'is not' : 'is', null)
    .orderBy('lastUsedAt', 'desc')
    .orderBy('id', 'desc')
    .limit(-1)
    .offset(MAX_SESSIONS_PER_ACCOUNT);
  await tx.db.deleteFrom('sessions').where('id', 'in', surplus).execute();
}

/** Sessions that have not expired, each with its account. `half` gives those that await a step. */
export function selectLiveSessions(ctx: Context, { half = false } = {}) {
  return ctx.db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .selectAll('users')
    .select(['sessions.id as sessionId', 'refreshHash', 'awaits', 'kind', 'method'])
    .select(['lastUsedAt', 'expiresAt'])
    .where('expiresAt', '>', ctx.clock.now())
    .where('awaits', half ? 'is not' : 'is', null)
    .where(isActive);
}

export async function recogniseSession(
  ctx: Context,
  sessions: ReturnType<typeof selectLiveSessions>,
  ip: string | null,
): Promise<Recognition | undefined> {
  const session = await sessions.executeTakeFirst();
  if (!session) return undefined;
  const { sessionId, lastUsedAt, expiresAt } = session;
  const use = { lastUsedAt: ctx.clock.now(), ip };
  await noteUse(
    ctx,
    lastUsedAt,
    ctx.db.updateTable('sessions').set(use).where('id', '=', sessionId),
  );
  return { actor: actorOf(session, sessionId, ip), expiresAt };
}

/** Says whether there was one to end. */
export async function endSession(tx: Tx, sessionId: number): Promise<boolean> {
  forgetCallers(tx);
  const ended = await tx.db.deleteFrom('sessions').where('id', '=', sessionId).executeTakeFirst();
  return ended.numDeletedRows > 0n;
}

export async function signOut(tx: Tx, actor: SessionActor): Promise<void> {
  await endSession(tx, actor.sessionId);
  await emit(tx, signedOutEvent(actor, userTarget({ id: actor.userId, username: actor.name }), {}));
}

export async function revokeSession(tx: Tx, actor: Actor, user: User, id: number): Promise<void> {
  const session = await tx.db
    .deleteFrom('sessions')
    .where((eb) => eb.and({ id, userId: user.id }))
    .returning('device')
    .executeTakeFirst();
  if (!session) throw notFound('session_not_found', 'There is no such session.');
  await emit(tx, sessionRevoked(actor, userTarget(user), session));
}

export async function endSessionsOf(
  tx: Tx,
  userId: number,
  { except = null }: { except?: number | null } = {},
): Promise<void> {
  forgetCallers(tx);
  await tx.db
    .deleteFrom('sessions')
    .where('userId', '=', userId)
    .where('id', 'is not', except)
    .execute();
}
