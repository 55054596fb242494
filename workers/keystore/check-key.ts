import { createPrivateKey, type KeyObject, randomBytes, sign } from 'node:crypto';
import { MalformedError } from '../binary/malformed.ts';
import type { Certificate } from '../pki/certificate.ts';
import { childrenOf, oidOf, readDer, Tag } from '../pki/der.ts';
import { Oid } from '../pki/oids.ts';
import { isSignedBy } from '../pki/verify.ts';
import {
  certificateNotForSigning,
  certificateTooSmall,
  keyMismatch,
  unusableKey,
} from './refusals.ts';
import type { SigningKey } from './types.ts';

const MIN_CERTIFICATE_BYTES = 256;

/** Java treats a JAR signed with a shorter key as unsigned. */
const MIN_RSA_BITS = 1024;

/** P-256, P-384 and P-521, which Android and Electron both have. */
const curves = ['1.2.840.10045.3.1.7', '1.3.132.0.34', '1.3.132.0.35'];

/** Lets through only a key that clients accept and that signs for its certificate. */
export function checkKey(pkcs8: Buffer, certificate: Certificate): SigningKey {
  const keyType = usableKeyTypeOf(certificate);
  const size = certificate.encoded.length;
  if (size < MIN_CERTIFICATE_BYTES) throw certificateTooSmall(size, MIN_CERTIFICATE_BYTES);
  if (!certificate.maySign) throw certificateNotForSigning();

  const key = loadPrivateKey(pkcs8);
  const bits = key.asymmetricKeyDetails?.modulusLength ?? Infinity;
  if (bits < MIN_RSA_BITS) throw unusableKey(`a key of only ${bits} bits`);
  if (!answersTestSignature(key, keyType, certificate)) throw keyMismatch();
  return {
    certificate: certificate.encoded.toString('base64'),
    privateKey: key.export({ format: 'der', type: 'pkcs8' }).toString('base64'),
  };
}

/** Judged by identifiers, so that Node and Electron agree, and a data folder moves between them. */
function usableKeyTypeOf({ publicKey }: Certificate): 'rsa' | 'ec' {
  const [algorithm, parameters] = childrenOf(childrenOf(readDer(publicKey))[0]);
  switch (oidOf(algorithm)) {
    case Oid.rsa:
      return 'rsa';
    case Oid.ec:
      if (parameters?.tag === Tag.oid && curves.includes(oidOf(parameters))) return 'ec';
      throw unusableKey('an EC key on this curve');
    case Oid.dsa:
      // Electron's BoringSSL cannot sign with one.
      throw unusableKey('a DSA key');
    default:
      throw unusableKey('this type of key');
  }
}

function loadPrivateKey(key: Buffer): KeyObject {
  try {
    return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
  } catch (cause) {
    throw new MalformedError('its private key cannot be read', { cause });
  }
}

function answersTestSignature(key: KeyObject, keyType: 'rsa' | 'ec', certificate: Certificate) {
  const challenge = randomBytes(32);
  try {
    const signature = sign('sha256', challenge, key);
    return isSignedBy(certificate.publicKey, { keyType, digest: 'sha256' }, challenge, signature);
  } catch {
    return false;
  }
}
