import type { Actor } from '../../platform/actor.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { unauthorized } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { defineRateLimit } from '../../platform/http/rate-limits.ts';
import { networkOf } from '../../platform/network/addresses.ts';
import { isSameSecret } from '../../platform/secrets.ts';
import { HOUR_MS } from '../../platform/units.shared.ts';
import {
  assertMaySignIn,
  findUserByName,
  type User,
  usernameKeyOf,
  userTarget,
} from '../users/users.ts';
import { issueChallenge, spendChallenge } from './challenges.ts';
import { paced } from './pacing.ts';
import { formatSalt, SALT_BYTES } from './scheme.shared.ts';
import { deriveVerifier, isProofOf, type PasswordRecord } from './verifier.ts';

const MAX_AUDITED_FAILURES_AN_HOUR = 100;

export const authAttempts = defineRateLimit({
  key: 'limits.failedSignIns',
  label: 'Failed sign-ins and registrations',
  help: 'Per address. Every new account and every wrong invite counts.',
  fallback: 5,
  windowMinutes: 5,
});

const signInFailed = defineEvent('auth.login_failed');
const auditedFailures = inMemory(() => ({ hour: 0, count: 0 }));

/** An unknown name gets a stable made-up record, so that it answers just as a known one does. */
async function lookUp(ctx: Context, username: string) {
  const user = await findUserByName(ctx.db, username);
  const madeUp = (part: string) => ctx.secrets.sign(`made-up ${part}`, usernameKeyOf(username));
  const record: PasswordRecord = user ?? {
    salt: formatSalt(madeUp('salt').slice(0, 2 * SALT_BYTES)),
    verifier: madeUp('verifier'),
  };
  return { user, record };
}

/** Apart from all other subjects, since anyone may ask for a challenge under any name. */
const subjectOf = (username: string) => `password ${usernameKeyOf(username)}`;

export async function challengeFor(ctx: Context, username: string) {
  const { record } = await lookUp(ctx, username);
  return { salt: record.salt, challenge: issueChallenge(ctx, subjectOf(username)) };
}

/** The browser's way: it has signed a challenge with the key that it derived. */
export function checkProof(
  ctx: Context,
  caller: Actor,
  { username, challenge, proof }: { username: string; challenge: string; proof: string },
): Promise<User> {
  return check(ctx, caller, username, ({ verifier }) => {
    const isFresh = spendChallenge(ctx, subjectOf(username), challenge);
    return isFresh && isProofOf(verifier, challenge, proof);
  });
}

/** A script's way: it sends the password, and the server derives the same key. */
export function checkPassword(
  ctx: Context,
  caller: Actor,
  { username, password }: { username: string; password: string },
): Promise<User> {
  return check(ctx, caller, username, async ({ salt, verifier }) =>
    isSameSecret(await deriveVerifier(ctx, password, salt), verifier),
  );
}

async function check(
  ctx: Context,
  caller: Actor,
  username: string,
  matches: (record: PasswordRecord) => Promise<boolean> | boolean,
): Promise<User> {
  const network = networkOf(caller.ip);
  authAttempts.check(ctx, network);
  const { user, record } = await lookUp(ctx, username);
  const isMatch = await paced(ctx, usernameKeyOf(username), user, network, () => matches(record));
  // Again, or guesses sent all at once would each have passed the first look.
  authAttempts.check(ctx, network);

  if (!user || !isMatch) {
    await countFailure(ctx, caller, user);
    throw unauthorized('wrong_credentials', 'The name or the password is wrong.');
  }
  assertMaySignIn(user);
  return user;
}

/** For every wrong password, code or passkey. */
export async function countFailure(
  ctx: Context,
  caller: Actor,
  user: User | undefined,
): Promise<void> {
  authAttempts.count(ctx, networkOf(caller.ip));
  const audited = auditedFailures(ctx);
  const hour = Math.floor(ctx.clock.now() / HOUR_MS);
  if (audited.hour !== hour) Object.assign(audited, { hour, count: 0 });
  if (++audited.count > MAX_AUDITED_FAILURES_AN_HOUR) return;

  // An unknown name is left out: it is often a password typed into the wrong field.
  const target = user ? userTarget(user) : { type: 'user', id: '', name: 'unknown account' };
  await transact(ctx, (tx) => emit(tx, signInFailed(caller, target, {})));
}
