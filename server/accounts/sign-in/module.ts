import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { forbidden, unauthorized } from '../../platform/errors.shared.ts';
import { anyone, open } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { defineModule } from '../../platform/module.ts';
import { isOidcOn, providerName } from '../oidc/settings.ts';
import { describePasskeySupport, passkeySupport } from '../passkeys/relying-party.ts';
import { checkPassword, checkProof } from '../passwords/check.ts';
import { guessesAtName } from '../passwords/pacing.ts';
import { proofFields } from '../passwords/routes.ts';
import { MAX_PASSWORD_LENGTH } from '../passwords/scheme.shared.ts';
import { modeInForce, registrationModes } from '../registration/mode.ts';
import { checkCode, typedCode } from '../second-factors/codes.ts';
import { acceptedFactors } from '../second-factors/policy.ts';
import { clearCookie, SESSION_COOKIE } from '../sessions/cookies.ts';
import { currentUser, presentCurrentUser } from '../sessions/current-user.ts';
import { endSession } from '../sessions/sessions.ts';
import { tokens } from '../sessions/tokens.ts';
import { requireUser, typedUsername } from '../users/users.ts';
import { authenticateHalfWay, halfWayOf } from './half-way.ts';
import {
  afterAllFactors,
  afterFirstFactor,
  describeStep,
  nextStep,
  signInOutcome,
  type SignInOutcome,
} from './steps.ts';

const listMethods = route({
  method: 'GET',
  path: '/api/v1/auth/methods',
  summary: 'List the ways to sign in, and who may register',
  access: open,
  response: z.object({
    password: z.boolean(),
    passkey: passkeySupport,
    oidc: z.object({ name: z.string() }).nullable(),
    registration: registrationModes,
  }),
  handle: ({ ctx, http }) => ({
    password: true,
    passkey: describePasskeySupport(ctx, http.req),
    oidc: isOidcOn(ctx) ? { name: ctx.settings.get(providerName) } : null,
    registration: modeInForce(ctx),
  }),
});

const signInWithProof = route({
  method: 'POST',
  path: '/api/auth/login',
  summary: 'Sign in with a signed challenge, and get a session cookie or the next step',
  access: open,
  body: z.object({ username: typedUsername, ...proofFields }),
  response: signInOutcome,
  async handle({ ctx, actor, body, http }) {
    const user = await checkProof(ctx, actor, body);
    return afterFirstFactor(ctx, http, user, { kind: 'browser', method: 'password' });
  },
});

/** A script that knows of no further step must not take this for success. */
function requireTokens({ next, ...outcome }: SignInOutcome) {
  if (!next) return tokens.parse(outcome);
  throw next.step === 'second_factor'
    ? unauthorized(
        'second_factor_required',
        'This account has a second factor. Send its code as "code".',
        { data: next },
      )
    : forbidden(
        'enrollment_required',
        'This account must enrol a second factor first. Sign in with a browser, or use the token in "data".',
        { data: next },
      );
}

const signInWithPassword = route({
  method: 'POST',
  path: '/api/v1/auth/login',
  summary: 'Sign in with a password, and get tokens',
  access: open,
  synonyms: { totp: 'code', totp_code: 'code', recovery_code: 'code' },
  body: z.object({
    username: typedUsername,
    password: z.string().max(MAX_PASSWORD_LENGTH),
    code: typedCode.nullish(),
  }),
  response: tokens,
  async handle({ ctx, actor, body, http }) {
    const user = await checkPassword(ctx, actor, body);
    if (body.code && (await acceptedFactors(ctx, user)).length > 0) {
      const method = await checkCode(ctx, actor, user, body.code, { signingIn: true });
      return requireTokens(await afterAllFactors(ctx, http, user, { kind: 'script', method }));
    }
    return requireTokens(
      await afterFirstFactor(ctx, http, user, { kind: 'script', method: 'password' }),
    );
  },
});

const getStatus = route({
  method: 'GET',
  path: '/api/auth/status',
  summary: 'Learn who is signed in, or which step a sign-in waits for',
  access: anyone,
  response: z.object({ user: currentUser.nullable(), next: nextStep.optional() }),
  async handle({ ctx, actor }) {
    const halfWay = halfWayOf(actor);
    if (actor.kind !== 'user') {
      return { user: null, next: halfWay && (await describeStep(ctx, halfWay)) };
    }
    return { user: presentCurrentUser(await requireUser(ctx.db, actor.userId)) };
  },
});

const abandon = route({
  method: 'POST',
  path: '/api/auth/abandon',
  summary: 'Drop a sign-in that waits for a step',
  access: anyone,
  response: noContent,
  async handle({ ctx, actor, http }) {
    const halfWay = halfWayOf(actor);
    if (!halfWay) return;
    await transact(ctx, (tx) => endSession(tx, halfWay.sessionId));
    clearCookie(ctx, http, SESSION_COOKIE);
  },
});

export const signInModule = defineModule({
  name: 'Signing in',
  routes: [listMethods, signInWithProof, signInWithPassword, getStatus, abandon],
  authenticators: [authenticateHalfWay],
  settings: [guessesAtName.setting],
});
