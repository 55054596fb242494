import { constants, createPublicKey, type KeyObject, verify } from 'node:crypto';
import type { Certificate } from './certificate.ts';
import { childrenOf, oidOf, readDer } from './der.ts';
import { verifyDsa } from './dsa.ts';
import { MalformedError, unlessMalformed } from '../binary/malformed.ts';
import { Oid } from './oids.ts';

export interface SignatureAlgorithm {
  keyType: 'rsa' | 'ec' | 'dsa';
  /** Node's name for it, such as `sha256`. */
  digest: string;
  /** RSA-PSS, with a salt as long as the digest. */
  pss?: boolean;
}

const pssOptions = {
  padding: constants.RSA_PKCS1_PSS_PADDING,
  saltLength: constants.RSA_PSS_SALTLEN_DIGEST,
};

/** Whether the owner of `publicKey`, a SubjectPublicKeyInfo, signed `data`. */
export function isSignedBy(
  publicKey: Buffer,
  { keyType, digest, pss }: SignatureAlgorithm,
  data: Buffer,
  signature: Buffer,
): boolean {
  const [keyAlgorithm] = childrenOf(readDer(publicKey));
  if (oidOf(childrenOf(keyAlgorithm)[0]) !== Oid[keyType]) return false;
  if (keyType === 'dsa') {
    return unlessMalformed(
      () => verifyDsa(digest, data, publicKey, signature),
      () => false,
    );
  }
  const key = loadPublicKey(publicKey);
  try {
    return verify(digest, data, { key, ...(pss && pssOptions) }, signature);
  } catch {
    // OpenSSL and BoringSSL differ in which bad signatures they throw for.
    return false;
  }
}

/** Whether `stated` is the key in a certificate, either as written there or in plain DER. */
export function isKeyOf({ publicKey }: Certificate, stated: Buffer): boolean {
  if (stated.equals(publicKey)) return true;
  return stated.equals(loadPublicKey(publicKey).export({ format: 'der', type: 'spki' }));
}

function loadPublicKey(key: Buffer): KeyObject {
  try {
    return createPublicKey({ key, format: 'der', type: 'spki' });
  } catch (cause) {
    throw new MalformedError('a public key is invalid or of an unsupported kind', { cause });
  }
}
