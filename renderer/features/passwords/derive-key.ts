import { ed25519 } from '@noble/curves/ed25519.js';
import { scryptAsync } from '@noble/hashes/scrypt.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import {
  formatSalt,
  SALT_BYTES,
  scryptInput,
  SEED_BYTES,
} from '../../../server/accounts/passwords/scheme.shared.ts';

/** In plain JavaScript, because pages on the LAN have no `crypto.subtle`. */
export async function deriveKey(
  passwordText: string,
  saltText = formatSalt(bytesToHex(randomBytes(SALT_BYTES))),
) {
  const { password, salt, cost } = scryptInput(passwordText, saltText);
  const seed = await scryptAsync(password, salt, { ...cost, dkLen: SEED_BYTES });
  return {
    /** What Homeport stores of the password. */
    record: { salt: saltText, verifier: bytesToHex(ed25519.getPublicKey(seed)) },
    sign: (challenge: string) => bytesToHex(ed25519.sign(utf8ToBytes(challenge), seed)),
  };
}
