import { ByteReader } from '../../binary/byte-reader.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { type Certificate, fingerprintOf, readCertificate } from '../../pki/certificate.ts';
import { isSignedBy } from '../../pki/verify.ts';
import { blockAlgorithms } from './block-algorithms.ts';
import { attributeValues, type BlockSigner } from './block-signers.ts';
import { differentSigners, SignatureFault } from './fault.ts';

const LINEAGE_ATTRIBUTE = 0x3ba06f8c;
const LINEAGE_VERSION = 1;
const MAX_LINEAGE_KEYS = 32;

interface LineageNode {
  certificate: Certificate;
  /** The certificate and `signedWith`, as the previous key signed them. */
  signed: Buffer;
  signature: Buffer;
  signedWith: number;
  signsNextWith: number;
}

const unproven = (problem: string) =>
  new SignatureFault(`The APK's key rotation lineage is not valid: ${problem}.`);

/**
 * The fingerprints of the keys that the app has had, oldest first, ending with the last signer's.
 * `signers` are those of v3 and v3.1, from the oldest Android to the newest.
 */
export function verifyLineage(signers: BlockSigner[]): string[] {
  let lineage: string[] = [];
  for (const signer of signers) {
    const own = lineageOf(signer);
    if (!lineage.every((fingerprint, index) => own[index] === fingerprint)) {
      throw differentSigners();
    }
    lineage = own;
  }
  return lineage;
}

function lineageOf(signer: BlockSigner): string[] {
  const fingerprint = fingerprintOf(signer.certificate);
  const proof = attributeValues(signer, LINEAGE_ATTRIBUTE).at(-1);
  if (!proof) return [fingerprint];

  const nodes = readNodes(proof);
  nodes.forEach((node, index) => {
    const previous = nodes[index - 1];
    if (previous && !vouchesFor(previous, node)) {
      throw unproven(`key ${index + 1} was not signed by the key before it`);
    }
  });
  const lineage = nodes.map(({ certificate }) => fingerprintOf(certificate));
  if (new Set(lineage).size < lineage.length) throw unproven('it holds one key twice');
  if (lineage.at(-1) !== fingerprint) throw unproven("it does not end with the APK's own key");
  return lineage;
}

function readNodes(proof: Buffer): LineageNode[] {
  const reader = new ByteReader(proof);
  if (reader.u32() !== LINEAGE_VERSION) {
    throw new MalformedError('its lineage is of an unknown kind');
  }
  return reader.fields(MAX_LINEAGE_KEYS).map((bytes) => {
    const node = new ByteReader(bytes);
    const signed = node.field();
    node.u32(); // What the old key may still do on a phone, which the phone enforces.
    const signedFields = new ByteReader(signed);
    return {
      signed,
      certificate: readCertificate(signedFields.field()),
      signedWith: signedFields.u32(),
      signsNextWith: node.u32(),
      signature: node.field(),
    };
  });
}

function vouchesFor(previous: LineageNode, next: LineageNode): boolean {
  const algorithm = blockAlgorithms.get(previous.signsNextWith);
  if (!algorithm || next.signedWith !== previous.signsNextWith) return false;
  return isSignedBy(previous.certificate.publicKey, algorithm, next.signed, next.signature);
}
