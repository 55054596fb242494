// Every way in ends here: a first factor, a second if the account has one, then what a policy asks.
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { clientIp } from '../../platform/network/addresses.ts';
import { acceptedFactors, factorKinds, owedEnrolment } from '../second-factors/policy.ts';
import { isTrustedDevice } from '../second-factors/trusted-devices.ts';
import { type Exchange, SESSION_COOKIE, setCookie } from '../sessions/cookies.ts';
import { currentUser, presentCurrentUser } from '../sessions/current-user.ts';
import { deviceOf } from '../sessions/device.ts';
import {
  type AwaitedStep,
  endSession,
  type NewSession,
  openSession,
} from '../sessions/sessions.ts';
import { issueTokens, rotate, tokens } from '../sessions/tokens.ts';
import { assertMaySignIn, type User } from '../users/users.ts';
import { HALF_WAY_PREFIX, type HalfWay, signInExpired } from './half-way.ts';

type Way = Pick<NewSession, 'kind' | 'method'> & { replaces?: HalfWay };

export const nextStep = z.object({
  step: z.enum(['second_factor', 'enrollment']),
  username: z.string(),
  factors: z.array(z.enum(factorKinds)).describe('Any one of these is to be given, or enrolled.'),
  may_trust_device: z.boolean(),
  token: z
    .string()
    .optional()
    .describe("A script's bearer token for that step. A browser has a cookie."),
});

export const signInOutcome = tokens.partial().extend({
  user: currentUser.nullable().describe('Null until the last step is done.'),
  next: nextStep.optional(),
});
export type SignInOutcome = z.infer<typeof signInOutcome>;

export async function afterFirstFactor(ctx: Context, http: Exchange, user: User, way: Way) {
  assertMaySignIn(user);
  const hasSecond = (await acceptedFactors(ctx, user)).length > 0;
  if (hasSecond && !(await isTrustedDevice(ctx, http.req, user))) {
    return askFor(ctx, http, user, { ...way, awaits: 'second_factor' });
  }
  return afterAllFactors(ctx, http, user, way);
}

export async function afterAllFactors(ctx: Context, http: Exchange, user: User, way: Way) {
  assertMaySignIn(user);
  if (await owedEnrolment(ctx, user)) {
    return askFor(ctx, http, user, { ...way, awaits: 'enrollment' });
  }
  return letIn(ctx, http, user, way);
}

/** Goes on from a step that has just been done. Its token is spent. */
export const afterStep = (
  ctx: Context,
  http: Exchange,
  halfWay: HalfWay,
  method = halfWay.method,
) => afterAllFactors(ctx, http, halfWay.user, { kind: halfWay.kind, method, replaces: halfWay });

/** Opens a whole session, with no further question. */
export async function letIn(
  ctx: Context,
  http: Exchange,
  user: User,
  way: Way,
): Promise<SignInOutcome> {
  const outcome = { user: presentCurrentUser(user) };
  if (way.kind !== 'script') {
    const { token, lifetimeMs } = await transact(ctx, (tx) => open(tx, http, user, way));
    setCookie(ctx, http, SESSION_COOKIE, token, lifetimeMs);
    return outcome;
  }
  const grant = await transact(ctx, async (tx) => {
    const { id, token } = await open(tx, http, user, way);
    return { userId: user.id, sessionId: id, refreshToken: await rotate(tx, id, token) };
  });
  return { ...outcome, ...(await issueTokens(ctx, grant)) };
}

async function askFor(
  ctx: Context,
  http: Exchange,
  user: User,
  way: Way & { awaits: AwaitedStep },
): Promise<SignInOutcome> {
  const session = await transact(ctx, (tx) => open(tx, http, user, way));
  const token = HALF_WAY_PREFIX + session.token;
  const next = await describeStep(ctx, { ...way, user });
  if (way.kind === 'script') return { user: null, next: { ...next, token } };
  setCookie(ctx, http, SESSION_COOKIE, token, session.lifetimeMs);
  return { user: null, next };
}

export async function describeStep(
  ctx: Context,
  { user, awaits, kind }: Pick<HalfWay, 'user' | 'awaits' | 'kind'>,
) {
  const isSecond = awaits === 'second_factor';
  return {
    step: awaits,
    username: user.username,
    factors: isSecond ? await acceptedFactors(ctx, user) : ((await owedEnrolment(ctx, user)) ?? []),
    may_trust_device: isSecond && kind !== 'script' && user.trustsDevices,
  };
}

async function open(tx: Tx, { req }: Exchange, user: User, way: Way & { awaits?: AwaitedStep }) {
  const { replaces, ...session } = way;
  if (replaces && !(await endSession(tx, replaces.sessionId))) throw signInExpired();
  return openSession(tx, user, { ...session, device: deviceOf(req), ip: clientIp(req) });
}
