import { hash } from 'node:crypto';
import { MalformedError } from '../../binary/malformed.ts';
import { type Certificate, readCertificate } from '../../pki/certificate.ts';
import {
  childrenOf,
  type DerValue,
  expectTag,
  octetsOf,
  oidOf,
  readDer,
  Tag,
} from '../../pki/der.ts';
import { digestNames, Oid } from '../../pki/oids.ts';
import { isSignedBy } from '../../pki/verify.ts';
import { MAX_SIGNERS } from './block-signers.ts';
import { notGenuine, unusable } from './fault.ts';
import { findJarAlgorithm } from './jar-algorithms.ts';
import { Sdk } from './sdk.ts';

interface SignedData {
  contentType: string;
  certificates: Certificate[];
  signerInfos: DerValue[];
}

/** Checks a PKCS#7 block against the `.SF` file that it signs, and gives the signer. */
export function verifySignatureBlock(block: Buffer, signed: Buffer, minSdk: number): Certificate {
  const signedData = readSignedData(block);
  // Before Android 7, only the first is looked at.
  const signerInfos = signedData.signerInfos.slice(0, minSdk < Sdk.v2 ? 1 : MAX_SIGNERS);
  for (const signerInfo of signerInfos) {
    const certificate = verifySignerInfo(signedData, signerInfo, signed, minSdk);
    if (certificate) return certificate;
  }
  throw notGenuine('v1');
}

function readSignedData(block: Buffer): SignedData {
  const [type, content] = childrenOf(readDer(block));
  if (oidOf(type) !== Oid.signedData) throw new MalformedError('it is not a PKCS#7 signature');
  const [, , contentInfo, ...rest] = childrenOf(childrenOf(content, Tag.context0)[0]);
  return {
    contentType: oidOf(childrenOf(contentInfo)[0]),
    certificates: childrenOf(rest[0], Tag.context0).map(({ encoded }) => readCertificate(encoded)),
    signerInfos: childrenOf(rest.at(-1), Tag.set),
  };
}

function verifySignerInfo(data: SignedData, signerInfo: DerValue, signed: Buffer, minSdk: number) {
  const [, signerId, digestAlgorithm, ...rest] = childrenOf(signerInfo);
  const attributes = rest[0]?.tag === Tag.context0 ? rest.shift() : undefined;
  const [signatureAlgorithm, signature] = rest;

  const digest = digestNames.get(oidOf(childrenOf(digestAlgorithm)[0])) ?? '';
  const algorithm = findJarAlgorithm(oidOf(childrenOf(signatureAlgorithm)[0]), digest);
  if (!algorithm) throw unusable('v1', 'uses an algorithm that Android does not accept');
  const neededSdk = Math.max(algorithm.sinceSdk, attributes ? Sdk.signedAttributes : 1);
  if (minSdk < neededSdk) {
    throw unusable(
      'v1',
      `needs Android API level ${neededSdk}, but the app runs from level ${minSdk}`,
    );
  }

  const certificate = findCertificate(data.certificates, signerId);
  if (!certificate.maySign) throw unusable('v1', 'has a certificate that is not meant for signing');
  if (attributes && !describes(attributes, data.contentType, hash(digest, signed, 'buffer'))) {
    return null;
  }
  // Attributes are signed as a set, though stored under another tag.
  const covered = attributes
    ? Buffer.concat([Buffer.of(Tag.set), attributes.encoded.subarray(1)])
    : signed;
  return isSignedBy(certificate.publicKey, algorithm, covered, octetsOf(signature))
    ? certificate
    : null;
}

function findCertificate(certificates: Certificate[], signerId: DerValue | undefined): Certificate {
  const [issuer, serial] = childrenOf(signerId);
  const wantedSerial = expectTag(serial, Tag.integer).encoded;
  const wantedIssuer = comparableName(issuer);
  const found = certificates.find(
    (each) =>
      each.serial.equals(wantedSerial) && comparableName(readDer(each.issuer)) === wantedIssuer,
  );
  if (!found) throw new MalformedError("its signer's certificate is missing");
  return found;
}

/** Some signers write the issuer with other string types or spacing than the certificate has. */
function comparableName(distinguishedName: DerValue | undefined): string {
  return childrenOf(distinguishedName)
    .flatMap((part) => childrenOf(part, Tag.set))
    .map((attribute) => childrenOf(attribute))
    .map(([type, value]) => `${oidOf(type)}=${value?.content.toString().trim() ?? ''}`)
    .join()
    .replace(/ +/g, ' ')
    .toLowerCase();
}

function describes(attributes: DerValue, contentType: string, digest: Buffer): boolean {
  const all = childrenOf(attributes, Tag.context0).map((attribute) => childrenOf(attribute));
  const onlyValueOf = (oid: string) => {
    const values = all
      .filter(([type]) => oidOf(type) === oid)
      .flatMap(([, set]) => childrenOf(set, Tag.set));
    return values.length === 1 ? values[0] : undefined;
  };
  return (
    oidOf(onlyValueOf(Oid.contentType)) === contentType &&
    octetsOf(onlyValueOf(Oid.messageDigest)).equals(digest)
  );
}
