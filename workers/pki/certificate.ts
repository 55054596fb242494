import { hash } from 'node:crypto';
import { childrenOf, type DerValue, expectTag, octetsOf, oidOf, readDer, Tag } from './der.ts';
import { Oid } from './oids.ts';

const DIGITAL_SIGNATURE = 0x80;
const NON_REPUDIATION = 0x40;
const STANDARD_EXTENSION = /^(2\.5\.29|1\.3\.6\.1\.5\.5\.7\.1)\./;

/** The parts of an X.509 certificate that signing needs, each in its original encoding. */
export interface Certificate {
  encoded: Buffer;
  serial: Buffer;
  issuer: Buffer;
  subject: Buffer;
  /** A SubjectPublicKeyInfo. */
  publicKey: Buffer;
  /** False if its key usage rules out signatures, or it has an unknown critical extension. */
  maySign: boolean;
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
    maySign: allowsSigning(fields.find(({ tag }) => tag === Tag.context3)),
  };
}

function allowsSigning(extensions: DerValue | undefined): boolean {
  if (!extensions) return true;
  const all = childrenOf(readDer(extensions.content)).map((extension) => childrenOf(extension));
  const critical = all.filter(([, flag]) => flag?.tag === Tag.boolean && flag.content[0] !== 0);
  if (critical.some(([id]) => !STANDARD_EXTENSION.test(oidOf(id)))) return false;

  const keyUsage = all.find(([id]) => oidOf(id) === Oid.keyUsage);
  if (!keyUsage) return true;
  const [, usages = 0] = readDer(octetsOf(keyUsage.at(-1))).content;
  return (usages & (DIGITAL_SIGNATURE | NON_REPUDIATION)) !== 0;
}

/** SHA-256 as lower-case hex, by which Android and F-Droid know a signer. */
export const fingerprintOf = (certificate: Certificate) => hash('sha256', certificate.encoded);
