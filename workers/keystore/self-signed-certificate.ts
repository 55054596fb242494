import { createPublicKey, type KeyObject, randomBytes, sign } from 'node:crypto';
import { der, derOid, derSequence, Tag } from '../pki/der.ts';
import { Oid } from '../pki/oids.ts';

const signatureAlgorithms = new Map([
  ['rsa', derSequence(derOid(Oid.rsaWithSha256), der(Tag.null))],
  ['ec', derSequence(derOid(Oid.ecdsaWithSha256))],
  ['dsa', derSequence(derOid(Oid.dsaWithSha256))],
]);

interface CertificateRequest {
  /** An encoded distinguished name. */
  subject: Buffer;
  privateKey: KeyObject;
  validFrom: number;
  validUntil: number;
}

export function selfSignedCertificate(request: CertificateRequest): Buffer {
  const { subject, privateKey, validFrom, validUntil } = request;
  const algorithm = signatureAlgorithms.get(privateKey.asymmetricKeyType ?? '');
  if (!algorithm) throw new Error('Only RSA, EC and DSA keys can sign a certificate.');

  const version3 = der(Tag.context0, der(Tag.integer, Buffer.of(2)));
  // The leading byte keeps the number positive and its encoding minimal.
  const serial = der(Tag.integer, Buffer.of(1), randomBytes(15));
  const signed = derSequence(
    version3,
    serial,
    algorithm,
    subject,
    derSequence(encodeTime(validFrom), encodeTime(validUntil)),
    subject,
    createPublicKey(privateKey).export({ format: 'der', type: 'spki' }),
  );
  const signature = der(Tag.bitString, Buffer.of(0), sign('sha256', signed, privateKey));
  return derSequence(signed, algorithm, signature);
}

/** X.509 wants two-digit years until 2049, and four digits from then on. */
function encodeTime(time: number): Buffer {
  const date = new Date(time);
  const text = date.toISOString().replace(/[-:T]|\.\d+/g, '');
  return date.getUTCFullYear() < 2050
    ? der(Tag.utcTime, Buffer.from(text.slice(2)))
    : der(Tag.generalizedTime, Buffer.from(text));
}
