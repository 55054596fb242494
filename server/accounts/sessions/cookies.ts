import type { Request, Response } from 'express';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import type { Authenticator } from '../../platform/http/authenticate.ts';
import { clientIp } from '../../platform/network/addresses.ts';
import { hashToken } from '../../platform/secrets.ts';
import { actorOf, type User } from '../users/users.ts';
import { openSession, selectLiveSessions, sessionLifetimeMs } from './sessions.ts';

interface Exchange {
  req: Request;
  res: Response;
}

/**
 * Cookies ignore ports, so the name is unique to this install. HTTPS has a name of its own,
 * because a plain page may not replace a Secure cookie.
 */
function cookieName(ctx: Context, secure: boolean): string {
  const install = ctx.secrets.keyFor('cookie name').toString('hex', 0, 4);
  return `${secure ? '__Host-' : ''}homeport_${install}`;
}

const attributes = (secure: boolean) => ({ httpOnly: true, sameSite: 'lax', secure }) as const;

export async function openCookieSession(
  ctx: Context,
  { req, res }: Exchange,
  user: User,
  kind: 'browser' | 'desktop',
): Promise<void> {
  const { token } = await transact(ctx, (tx) => openSession(tx, user, kind, clientIp(req)));
  const maxAge = sessionLifetimeMs(ctx);
  res.cookie(cookieName(ctx, req.secure), token, { ...attributes(req.secure), maxAge });
}

export function clearSessionCookie(ctx: Context, { req, res }: Exchange): void {
  res.clearCookie(cookieName(ctx, req.secure), attributes(req.secure));
}

export const authenticateCookie: Authenticator = async (ctx, { cookies, ip }) => {
  const tokens = [true, false].flatMap((secure) => cookies[cookieName(ctx, secure)] ?? []);
  for (const token of tokens) {
    const session = await selectLiveSessions(ctx)
      .where('sessions.tokenHash', '=', hashToken(token))
      .where('sessions.kind', '!=', 'script')
      .executeTakeFirst();
    if (session) return actorOf(session, session.sessionId, ip);
  }
  return undefined;
};
