import { hash } from 'node:crypto';
import { childrenOf, expectTag, readDer, Tag } from './der.ts';

/** The parts of an X.509 certificate that signing needs, each in its original encoding. */
export interface Certificate {
  encoded: Buffer;
  serial: Buffer;
  issuer: Buffer;
  subject: Buffer;
  /** A SubjectPublicKeyInfo. */
  publicKey: Buffer;
}

/** Looks no further than it must: Android accepts certificates that stricter parsers refuse. */
export function readCertificate(bytes: Buffer): Certificate {
  const certificate = readDer(bytes);
  const fields = childrenOf(childrenOf(certificate)[0]);
  const hasVersion = fields[0]?.tag === Tag.context0;
  const [serial, , issuer, , subject, publicKey] = fields.slice(hasVersion ? 1 : 0);
  return {
    encoded: certificate.encoded,
    serial: expectTag(serial, Tag.integer).encoded,
    issuer: expectTag(issuer, Tag.sequence).encoded,
    subject: expectTag(subject, Tag.sequence).encoded,
    publicKey: expectTag(publicKey, Tag.sequence).encoded,
  };
}

/** SHA-256 as lower-case hex, by which Android and F-Droid know a signer. */
export const fingerprintOf = (certificate: Certificate) => hash('sha256', certificate.encoded);
