import { type KeyObject, sign } from 'node:crypto';
import type { Certificate } from '../pki/certificate.ts';
import { der, derOid, derSequence, Tag } from '../pki/der.ts';
import { Oid } from '../pki/oids.ts';

const withoutParameters = (oid: string) => derSequence(derOid(oid), der(Tag.null));

/** By key type: the block's file extension, and the spelling that the oldest Android accepts. */
const signatureKinds = new Map([
  ['rsa', { extension: 'RSA', algorithm: withoutParameters(Oid.rsa) }],
  ['ec', { extension: 'EC', algorithm: withoutParameters(Oid.ec) }],
]);

/** A detached PKCS#7 signature of a JAR's `.SF` file: SHA-256, one certificate, no attributes. */
export function writeSignatureBlock(signed: Buffer, certificate: Certificate, key: KeyObject) {
  const kind = signatureKinds.get(key.asymmetricKeyType ?? '');
  if (!kind) throw new Error('Only RSA and EC keys can sign a JAR.');

  const version = der(Tag.integer, Buffer.of(1));
  const digestAlgorithm = withoutParameters(Oid.sha256);
  const signerInfo = derSequence(
    version,
    derSequence(certificate.issuer, certificate.serial),
    digestAlgorithm,
    kind.algorithm,
    der(Tag.octetString, sign('sha256', signed, key)),
  );
  const signedData = derSequence(
    version,
    der(Tag.set, digestAlgorithm),
    derSequence(derOid(Oid.data)),
    der(Tag.context0, certificate.encoded),
    der(Tag.set, signerInfo),
  );
  return {
    extension: kind.extension,
    bytes: derSequence(derOid(Oid.signedData), der(Tag.context0, signedData)),
  };
}
