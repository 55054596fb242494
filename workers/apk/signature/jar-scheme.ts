import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { quoted } from '../../binary/printable.ts';
import type { Certificate } from '../../pki/certificate.ts';
import type { SignatureScheme } from '../types.ts';
import type { Archive } from '../zip/archive.ts';
import { readEntry } from '../zip/entry-content.ts';
import type { ZipEntry } from '../zip/entry.ts';
import { MAX_SIGNERS } from './block-signers.ts';
import { altered, stripped, unusable } from './fault.ts';
import { digestsIn, matchesAll } from './jar-digests.ts';
import { added, whileVerifyingEntries } from './jar-entries.ts';
import { attributesIn, bytesOf, type JarManifest, readJarManifest } from './jar-manifest.ts';
import { verifySignatureBlock } from './jar-signature-block.ts';

// Scheme v1 is a chain: a block signs a .SF file, which has the digest of MANIFEST.MF, which has
// the digest of every entry.

const SIGNATURE_BLOCK = /^(META-INF\/.*)\.(?:RSA|DSA|EC)$/s;
const MAX_MANIFEST_BYTES = 16 * MB_BYTES;
const MAX_BLOCK_BYTES = MB_BYTES;

interface SignerFiles {
  block: ZipEntry;
  signatureFile: ZipEntry;
}

interface JarContext {
  archive: Archive;
  minSdk: number;
  /** The newer schemes that the APK has. */
  alsoPresent: SignatureScheme[];
}

export function findJarSigners({ entries }: Archive): SignerFiles[] {
  return [...entries.values()].flatMap((block) => {
    const stem = SIGNATURE_BLOCK.exec(block.name)?.[1];
    const signatureFile = stem && entries.get(`${stem}.SF`);
    return signatureFile ? { block, signatureFile } : [];
  });
}

export async function verifyJarScheme(signers: SignerFiles[], context: JarContext) {
  const { archive, minSdk } = context;
  if (signers.length > MAX_SIGNERS) throw unusable('v1', `has more than ${MAX_SIGNERS} signers`);
  const manifest = readManifest(archive);
  const content = [...archive.entries.values()].filter(needsSigning);

  return whileVerifyingEntries(content, { archive, manifest, minSdk }, () => {
    const certificates = signers.flatMap((files) =>
      verifySigner(files, manifest, content, context),
    );
    if (certificates.length === 0) throw unusable('v1', 'covers none of its files');
    return certificates;
  });
}

const needsSigning = (entry: ZipEntry) =>
  !entry.name.startsWith('META-INF/') && !entry.name.endsWith('/');

function readManifest(archive: Archive): JarManifest {
  const entry = archive.entries.get('META-INF/MANIFEST.MF');
  if (!entry) throw new MalformedError('META-INF/MANIFEST.MF is missing');
  const manifest = readJarManifest(readEntry(archive, entry, MAX_MANIFEST_BYTES));
  const removed = manifest.byEntryName.keys().find((entryName) => !archive.entries.has(entryName));
  if (removed !== undefined) throw altered(`${quoted(removed)} was removed`);
  return manifest;
}

/** Gives the signer's certificate, or nothing for one who signed none of the content. */
function verifySigner(
  files: SignerFiles,
  manifest: JarManifest,
  content: ZipEntry[],
  { archive, minSdk, alsoPresent }: JarContext,
): Certificate[] {
  const signed = readEntry(archive, files.signatureFile, MAX_MANIFEST_BYTES);
  const block = readEntry(archive, files.block, MAX_BLOCK_BYTES);
  const certificate = verifySignatureBlock(block, signed, minSdk);

  const signatureFile = readJarManifest(signed);
  const attributes = attributesIn(signatureFile.main);
  if (!attributes.has('signature-version')) return [];
  const promised = (attributes.get('x-android-apk-signed') ?? '').split(',').map(Number);
  if (promised.includes(2) && !alsoPresent.includes('v2')) throw stripped('v2');
  if (promised.includes(3) && !alsoPresent.includes('v3')) throw stripped('v3');
  if (!coversManifest(signatureFile, manifest, minSdk)) {
    throw altered('its list of files does not match its signature');
  }

  const unsigned = content.filter((entry) => !signatureFile.byEntryName.has(entry.name));
  if (unsigned.length === content.length) return [];
  if (unsigned[0]) throw added(unsigned[0]);
  return [certificate];
}

function coversManifest(
  signatureFile: JarManifest,
  manifest: JarManifest,
  minSdk: number,
): boolean {
  const ofMain = digestsIn(signatureFile.main, '-digest-manifest-main-attributes', minSdk);
  if (ofMain.length > 0 && !matchesAll(ofMain, bytesOf(manifest.main))) return false;
  if (matchesAll(digestsIn(signatureFile.main, '-digest-manifest', minSdk), manifest.bytes)) {
    return true;
  }
  // A later signer may have added to the manifest, so each section has a digest of its own too.
  return signatureFile.byEntryName.entries().every(([entryName, section]) => {
    const listed = manifest.byEntryName.get(entryName);
    return listed && matchesAll(digestsIn(section, '-digest', minSdk), bytesOf(listed));
  });
}
