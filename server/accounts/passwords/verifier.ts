import { createPrivateKey, createPublicKey, scrypt, verify } from 'node:crypto';
import { z } from 'zod';
import { type Context, inMemory } from '../../platform/context.ts';
import { unavailable } from '../../platform/errors.shared.ts';
import { randomToken } from '../../platform/secrets.ts';
import {
  costOf,
  formatSalt,
  MAX_PASSWORD_LENGTH,
  MIN_PASSWORD_LENGTH,
  SALT_BYTES,
  scryptInput,
  SEED_BYTES,
} from './scheme.shared.ts';

const MAX_WAITING_DERIVATIONS = 50;

// The fixed DER that precedes a raw Ed25519 key (RFC 8410).
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const SPKI_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');

export const newPassword = z.string().min(MIN_PASSWORD_LENGTH).max(MAX_PASSWORD_LENGTH);

/** What is stored of a password. */
export const passwordRecord = z.object({
  salt: z.string().refine(costOf, 'Write scrypt:N:r:p:hex, with at least N=32768, r=8 and p=3.'),
  verifier: z.hex().length(64).toLowerCase(),
});
export type PasswordRecord = z.output<typeof passwordRecord>;

const derivations = inMemory(() => ({ waiting: 0, last: Promise.resolve<unknown>(null) }));

/** For a password that anyone may have sent, so it is refused while many wait. */
export async function deriveVerifier(ctx: Context, password: string, salt: string) {
  if (derivations(ctx).waiting >= MAX_WAITING_DERIVATIONS) {
    throw unavailable('sign_in_busy', 'Too many people are signing in. Try again shortly.');
  }
  return deriveInTurn(ctx, password, salt);
}

/** One at a time: each takes 32 MB, and one of the four threads that all file reads share. */
async function deriveInTurn(ctx: Context, password: string, salt: string) {
  const queue = derivations(ctx);
  queue.waiting += 1;
  const derivation = queue.last.then(() => deriveSeed(password, salt));
  queue.last = derivation.catch(() => undefined).finally(() => (queue.waiting -= 1));

  const der = Buffer.concat([PKCS8_PREFIX, await derivation]);
  const publicKey = createPublicKey(createPrivateKey({ key: der, format: 'der', type: 'pkcs8' }));
  return publicKey.export({ format: 'der', type: 'spki' }).toString('hex', SPKI_PREFIX.length);
}

function deriveSeed(passwordText: string, saltText: string): Promise<Buffer> {
  const { password, salt, cost } = scryptInput(passwordText, saltText);
  const options = { ...cost, maxmem: 2 * 128 * cost.N * cost.r };
  return new Promise((resolve, reject) => {
    scrypt(password, salt, SEED_BYTES, options, (error, seed) =>
      error ? reject(error) : resolve(seed),
    );
  });
}

const newSalt = () => formatSalt(randomToken(SALT_BYTES));

/** Looks like any other, and no password matches it. */
export const unmatchableRecord = (): PasswordRecord => ({
  salt: newSalt(),
  verifier: randomToken(SEED_BYTES),
});

/** For admins and the way back in, which a flood of sign-ins must not turn away. */
export async function recordPassword(ctx: Context, password: string): Promise<PasswordRecord> {
  const salt = newSalt();
  return { salt, verifier: await deriveInTurn(ctx, password, salt) };
}

export function isProofOf(verifier: string, challenge: string, proof: string): boolean {
  const key = Buffer.concat([SPKI_PREFIX, Buffer.from(verifier, 'hex')]);
  const signature = Buffer.from(proof, 'hex');
  return verify(null, Buffer.from(challenge), { key, format: 'der', type: 'spki' }, signature);
}
