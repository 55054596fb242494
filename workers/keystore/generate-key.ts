import { generateKeyPair } from 'node:crypto';
import { promisify } from 'node:util';
import { DAY_MS } from '../../server/platform/units.shared.ts';
import { encodeDistinguishedName } from './distinguished-name.ts';
import { selfSignedCertificate } from './self-signed-certificate.ts';
import type { SigningKey } from './types.ts';

const KEY_BITS = 3072;
const VALIDITY_MS = 10_000 * DAY_MS;

interface KeyRequest {
  /** In keytool's spelling: `CN=Homeport, OU=Home`. */
  distinguishedName: string;
  now: number;
}

export async function generateKey({ distinguishedName, now }: KeyRequest): Promise<SigningKey> {
  const subject = encodeDistinguishedName(distinguishedName);
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: KEY_BITS });
  // A day early, so that a phone whose clock is behind accepts it at once.
  const validFrom = now - DAY_MS;
  const validUntil = validFrom + VALIDITY_MS;
  const certificate = selfSignedCertificate({ subject, privateKey, validFrom, validUntil });
  return {
    certificate: certificate.toString('base64'),
    privateKey: privateKey.export({ format: 'der', type: 'pkcs8' }).toString('base64'),
  };
}
