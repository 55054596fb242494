import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { anyone, open } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { checkPassword, checkProof } from '../passwords/check.ts';
import { proofFields } from '../passwords/routes.ts';
import { MAX_PASSWORD_LENGTH } from '../passwords/scheme.shared.ts';
import { modeInForce, registrationModes } from '../registration/mode.ts';
import { requireUser, typedUsername } from '../users/users.ts';
import { clearSessionCookie, openCookieSession } from './cookies.ts';
import { currentUser, presentCurrentUser } from './current-user.ts';
import { inSession, signOut } from './sessions.ts';
import { openTokenSession, refreshTokens } from './tokens.ts';

const tokens = z.object({
  access_token: z.string(),
  refresh_token: z.string(),
  token_type: z.literal('bearer'),
  expires_in: z.int().describe('Seconds.'),
});

const listMethods = route({
  method: 'GET',
  path: '/api/v1/auth/methods',
  summary: 'List the ways to sign in, and who may register',
  access: open,
  response: z.object({ password: z.boolean(), registration: registrationModes }),
  handle: ({ ctx }) => ({ password: true, registration: modeInForce(ctx) }),
});

const signInWithProof = route({
  method: 'POST',
  path: '/api/auth/login',
  summary: 'Sign in with a signed challenge, and get a session cookie',
  access: open,
  body: z.object({ username: typedUsername, ...proofFields }),
  response: z.object({ user: currentUser }),
  async handle({ ctx, actor, body, http }) {
    const user = await checkProof(ctx, actor, body);
    await openCookieSession(ctx, http, user, 'browser');
    return { user: presentCurrentUser(user) };
  },
});

const signInWithPassword = route({
  method: 'POST',
  path: '/api/v1/auth/login',
  summary: 'Sign in with a password, and get tokens',
  access: open,
  body: z.object({ username: typedUsername, password: z.string().max(MAX_PASSWORD_LENGTH) }),
  response: tokens,
  handle: async ({ ctx, actor, body }) =>
    openTokenSession(ctx, await checkPassword(ctx, actor, body), actor.ip),
});

const refresh = route({
  method: 'POST',
  path: '/api/v1/auth/refresh',
  summary: 'Trade a refresh token for new tokens; using one twice ends the session',
  access: open,
  body: z.object({ refresh_token: z.string().trim().max(200) }),
  response: tokens,
  handle: ({ ctx, actor, body }) => refreshTokens(ctx, body.refresh_token, actor.ip),
});

const getStatus = route({
  method: 'GET',
  path: '/api/auth/status',
  summary: 'Learn who is signed in',
  access: anyone,
  response: z.object({ user: currentUser.nullable() }),
  async handle({ ctx, actor }) {
    if (actor.kind !== 'user') return { user: null };
    return { user: presentCurrentUser(await requireUser(ctx.db, actor.userId)) };
  },
});

const endOwnSession = route({
  method: 'POST',
  path: '/api/auth/logout',
  summary: 'End this session',
  access: inSession,
  rateLimit: 'none',
  response: noContent,
  async handle({ ctx, actor, http }) {
    await transact(ctx, (tx) => signOut(tx, actor));
    clearSessionCookie(ctx, http);
  },
});

export const sessionRoutes = [
  listMethods,
  signInWithProof,
  signInWithPassword,
  refresh,
  getStatus,
  endOwnSession,
];
