import { pbkdf2Sync } from 'node:crypto';
import forge from 'node-forge';
import { MalformedError } from '../binary/malformed.ts';
import { type DerValue, numberOf, octetsOf } from '../pki/der.ts';
import { tooManyIterations } from './refusals.ts';

/** For a whole keystore. keytool spends 30,000 on one with a single key, old versions 300,000. */
const MAX_TOTAL_ITERATIONS = 3_000_000;
const MAX_SALT_BYTES = 1024;

/** What PKCS#12's own derivation makes a key for. */
export const Purpose = { cipherKey: 1, iv: 2, macKey: 3 } as const;

export const pkcs12Digests = ['sha1', 'sha256', 'sha384', 'sha512'] as const;

interface Derivation {
  password: string;
  salt: DerValue | undefined;
  /** Absent means one. */
  iterations: DerValue | undefined;
  length: number;
}

/** Derives keys from passwords for one keystore, and refuses before the work gets out of hand. */
export class PasswordKeys {
  #iterationsLeft = MAX_TOTAL_ITERATIONS;

  /** Takes the password as UTF-8. */
  pbkdf2(digest: string, derivation: Derivation): Buffer {
    const { salt, count } = this.#admit(derivation);
    return pbkdf2Sync(derivation.password, salt, count, derivation.length, digest);
  }

  /** Takes the password as UTF-16. */
  pkcs12(digest: (typeof pkcs12Digests)[number], purpose: number, derivation: Derivation): Buffer {
    const { salt, count } = this.#admit(derivation);
    const { password, length } = derivation;
    const saltBuffer = forge.util.createBuffer(salt.toString('binary'));
    const hasher = forge.md[digest].create();
    const key = forge.pkcs12.generateKey(password, saltBuffer, purpose, count, length, hasher);
    return Buffer.from(key.getBytes(), 'binary');
  }

  #admit(derivation: Derivation) {
    const salt = octetsOf(derivation.salt);
    const count = derivation.iterations ? numberOf(derivation.iterations) : 1;
    if (count === 0 || salt.length > MAX_SALT_BYTES) {
      throw new MalformedError('its password settings are invalid');
    }
    this.#iterationsLeft -= count;
    if (this.#iterationsLeft < 0) throw tooManyIterations(MAX_TOTAL_ITERATIONS);
    return { salt, count };
  }
}
