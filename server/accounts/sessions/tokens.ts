import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { unauthorized } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import type { Authenticator } from '../../platform/http/authenticate.ts';
import { hashToken, randomToken } from '../../platform/secrets.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { SECOND_MS } from '../../platform/units.shared.ts';
import { actorOf, type User, userTarget } from '../users/users.ts';
import { endSession, openSession, selectLiveSessions, sessionLifetimeMs } from './sessions.ts';

export const accessTokenMinutes = defineSetting({
  key: 'sessions.accessTokenMinutes',
  variable: 'ACCESS_TOKEN_EXPIRE_MINUTES',
  schema: z.int().min(1).max(10_080),
  fallback: 60,
  form: { input: 'number', label: "A script's access token lasts", unit: 'minutes' },
});

const refreshed = defineEvent('auth.refresh');
const refreshReused = defineEvent('auth.refresh_reused');

interface Grant {
  userId: number;
  sessionId: number;
  refreshToken: string;
}

export async function openTokenSession(ctx: Context, user: User, ip: string | null) {
  const grant = await transact(ctx, async (tx) => {
    const { id, token } = await openSession(tx, user, 'script', ip);
    return { userId: user.id, sessionId: id, refreshToken: await rotate(tx, id, token) };
  });
  return issueTokens(ctx, grant);
}

/**
 * A refresh token is the session's token, a dot, and a half that changes with each use. One that
 * has the first half right and the second wrong was used before, so somebody holds a copy.
 */
export async function refreshTokens(ctx: Context, refreshToken: string, ip: string | null) {
  const [sessionToken = '', changingHalf = ''] = refreshToken.split('.');
  const grant = await transact(ctx, async (tx) => {
    const session = await selectLiveSessions(tx)
      .where('sessions.tokenHash', '=', hashToken(sessionToken))
      .where('sessions.kind', '=', 'script')
      .executeTakeFirst();
    if (!session) return undefined;

    const { id: userId, sessionId } = session;
    const actor = actorOf(session, sessionId, ip);
    if (session.refreshHash !== hashToken(changingHalf)) {
      await endSession(tx, sessionId);
      await emit(tx, refreshReused(actor, userTarget(session), {}));
      return undefined;
    }
    await emit(tx, refreshed(actor, userTarget(session), {}));
    return { userId, sessionId, refreshToken: await rotate(tx, sessionId, sessionToken) };
  });
  if (!grant) {
    throw unauthorized(
      'bad_refresh_token',
      'This refresh token is spent or expired. Sign in again.',
    );
  }
  return issueTokens(ctx, grant);
}

async function rotate(tx: Tx, sessionId: number, sessionToken: string): Promise<string> {
  const changingHalf = randomToken();
  await tx.db
    .updateTable('sessions')
    .set({
      refreshHash: hashToken(changingHalf),
      expiresAt: tx.clock.now() + sessionLifetimeMs(tx),
    })
    .where('id', '=', sessionId)
    .execute();
  return `${sessionToken}.${changingHalf}`;
}

const signingKey = (ctx: Context) => ctx.secrets.keyFor('access token');

async function issueTokens(ctx: Context, { userId, sessionId, refreshToken }: Grant) {
  const { SignJWT } = await import('jose/jwt/sign');
  const issuedAt = Math.floor(ctx.clock.now() / SECOND_MS);
  const lifetimeSeconds = ctx.settings.get(accessTokenMinutes) * 60;
  const accessToken = await new SignJWT({ sid: sessionId })
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject(String(userId))
    .setJti(randomToken(8))
    .setIssuedAt(issuedAt)
    .setExpirationTime(issuedAt + lifetimeSeconds)
    .sign(signingKey(ctx));
  return {
    access_token: accessToken,
    refresh_token: refreshToken,
    token_type: 'bearer' as const,
    expires_in: lifetimeSeconds,
  };
}

/** The token names its session, which is looked up each time, so ending it takes effect at once. */
export const authenticateAccessToken: Authenticator = async (ctx, { token, ip }) => {
  if (token?.split('.').length !== 3) return undefined;
  const { jwtVerify } = await import('jose/jwt/verify');
  const options = { algorithms: ['HS256'], currentDate: new Date(ctx.clock.now()) };
  const verified = await jwtVerify(token, signingKey(ctx), options).catch(() => undefined);
  if (!verified) return undefined;

  const session = await selectLiveSessions(ctx)
    .where('sessions.id', '=', Number(verified.payload.sid))
    .where('users.id', '=', Number(verified.payload.sub))
    .executeTakeFirst();
  return session && actorOf(session, session.sessionId, ip);
};
