import { ByteReader } from '../../binary/byte-reader.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { type Certificate, readCertificate } from '../../pki/certificate.ts';
import { isKeyOf, isSignedBy } from '../../pki/verify.ts';
import { blockAlgorithms } from './block-algorithms.ts';
import { notGenuine, unusable } from './fault.ts';
import { Sdk } from './sdk.ts';
import type { BlockScheme } from './signing-block.ts';

/** A signer of scheme v2 or v3 whose signature holds. The content is still to be compared. */
export interface BlockSigner {
  certificate: Certificate;
  contentDigest: { algorithm: string; value: Buffer };
  minSdk: number;
  maxSdk: number;
  attributes: Tagged[];
}

interface Tagged {
  id: number;
  value: Buffer;
}

/** Android's own limit. */
export const MAX_SIGNERS = 10;
const MAX_LIST_ITEMS = 64;

const listIn = (reader: ByteReader, maxCount = MAX_LIST_ITEMS) =>
  new ByteReader(reader.field()).fields(maxCount);

function taggedListIn(reader: ByteReader, readValue: (item: ByteReader) => Buffer): Tagged[] {
  return listIn(reader).map((bytes) => {
    const item = new ByteReader(bytes);
    return { id: item.u32(), value: readValue(item) };
  });
}

const sdkRangeIn = (reader: ByteReader, scheme: BlockScheme) =>
  scheme === 'v2'
    ? { minSdk: Sdk.v2, maxSdk: Sdk.anyLater }
    : { minSdk: reader.u32(), maxSdk: reader.u32() };

export function verifyBlockSigners(scheme: BlockScheme, bytes: Buffer): BlockSigner[] {
  const signers = listIn(new ByteReader(bytes), MAX_SIGNERS);
  if (signers.length === 0) throw new MalformedError('it has no signer');
  return signers.map((signer) => verifySigner(scheme, new ByteReader(signer)));
}

function verifySigner(scheme: BlockScheme, signer: ByteReader): BlockSigner {
  const signedBytes = signer.field();
  const statedRange = sdkRangeIn(signer, scheme);
  const signatures = taggedListIn(signer, (item) => item.field());
  const publicKey = signer.field();
  const strongest = verifySignatures(scheme, signatures, publicKey, signedBytes);

  const signed = new ByteReader(signedBytes);
  const digests = taggedListIn(signed, (item) => item.field());
  const [certificate] = listIn(signed).map(readCertificate);
  const { minSdk, maxSdk } = sdkRangeIn(signed, scheme);
  const attributes = taggedListIn(signed, (item) => item.rest());

  if (!certificate || !isKeyOf(certificate, publicKey)) throw notGenuine(scheme);
  if (minSdk !== statedRange.minSdk || maxSdk !== statedRange.maxSdk || minSdk > maxSdk) {
    throw new MalformedError('its range of Android versions is not the signed one');
  }
  // The signatures lie outside what is signed, so the strongest could have been taken away.
  const idsOf = (list: Tagged[]) => list.map(({ id }) => id).join();
  const digest = digests.find(({ id }) => id === strongest.id);
  if (!digest || idsOf(digests) !== idsOf(signatures)) {
    throw new MalformedError('its algorithms are not the signed ones');
  }
  const contentDigest = { algorithm: strongest.algorithm.digest, value: digest.value };
  return { certificate, contentDigest, minSdk, maxSdk, attributes };
}

/** Checks the signatures that Android would choose, and gives the strongest ordinary one. */
function verifySignatures(scheme: string, signatures: Tagged[], key: Buffer, signed: Buffer) {
  const known = signatures.flatMap((signature) => {
    const algorithm = blockAlgorithms.get(signature.id);
    return algorithm ? { ...signature, algorithm } : [];
  });
  const ordinary = known.filter(({ algorithm }) => !algorithm.isVerity);
  const strongest = ordinary.find(({ algorithm }) => algorithm.digest === 'sha512') ?? ordinary[0];
  if (!strongest) throw unusable(scheme, 'uses no algorithm that Homeport can check');

  const verity = known.find(({ algorithm }) => algorithm.isVerity);
  for (const { algorithm, value } of verity ? [strongest, verity] : [strongest]) {
    if (!isSignedBy(key, algorithm, signed, value)) throw notGenuine(scheme);
  }
  return strongest;
}

export function attributeValues(signer: BlockSigner, attributeId: number): Buffer[] {
  return signer.attributes.filter(({ id }) => id === attributeId).map(({ value }) => value);
}
