import { hash } from 'node:crypto';
import { MalformedError } from '../../binary/malformed.ts';
import { type Certificate, fingerprintOf } from '../../pki/certificate.ts';
import type { ApkSignature, SignatureScheme } from '../types.ts';
import type { Archive } from '../zip/archive.ts';
import { verifyBlockSchemes } from './block-schemes.ts';
import type { BlockSigner } from './block-signers.ts';
import { verifyContent } from './content-digest.ts';
import { differentSigners, SignatureFault, v1Missing, v2Missing } from './fault.ts';
import { findJarSigners, verifyJarScheme } from './jar-scheme.ts';
import { verifyLineage } from './lineage.ts';
import { Sdk } from './sdk.ts';
import { findSigningBlock } from './signing-block.ts';

/** What the manifest says about the Android versions that the app is for. */
interface Platforms {
  minSdk: number;
  targetSdk: number;
  sandboxVersion: number;
}

/**
 * Accepts an APK only if every Android from its minimum version on would, as `apksigner verify`
 * does. A scheme that none of those versions reads is neither checked nor reported, and one that
 * fails is never made up for by an older one.
 */
export async function verifySignature(
  archive: Archive,
  platforms: Platforms,
): Promise<ApkSignature> {
  try {
    return await verifySchemes(archive, platforms);
  } catch (error) {
    if (error instanceof SignatureFault) return { status: 'invalid', reason: error.message };
    if (!(error instanceof MalformedError)) throw error;
    const reason = `The APK's signature cannot be verified, because the file is damaged: ${error.message}.`;
    return { status: 'invalid', reason };
  }
}

async function verifySchemes(archive: Archive, platforms: Platforms): Promise<ApkSignature> {
  const { minSdk } = platforms;
  const block = findSigningBlock(archive);
  const jarSigners = findJarSigners(archive);
  if (!block?.schemes.size && jarSigners.length === 0) {
    if (block) throw new MalformedError('its signing block holds no signature');
    return { status: 'unsigned' };
  }

  const { v2, v3, v31 } = verifyBlockSchemes(block, minSdk);
  const blockSigners = [...v2, ...v3, ...v31];
  const hasBlockScheme = block !== null && blockSigners.length > 0;
  if (hasBlockScheme) verifyContent(archive, block.start, blockSigners);
  const rotation = verifyLineage([...v3, ...v31]);

  const needsJarScheme = minSdk < Sdk.v2 || !hasBlockScheme;
  if (needsJarScheme && jarSigners.length === 0) throw v1Missing(minSdk);
  const alsoPresent = [...(block?.schemes.keys() ?? [])];
  const v1 = needsJarScheme
    ? await verifyJarScheme(jarSigners, { archive, minSdk, alsoPresent })
    : [];
  if (!hasBlockScheme && (platforms.targetSdk >= Sdk.v2Required || platforms.sandboxVersion > 1)) {
    throw v2Missing();
  }

  const certificatesOf = (signers: BlockSigner[]) => signers.map(({ certificate }) => certificate);
  return identifySigner(
    { v1, v2: certificatesOf(v2), v3: certificatesOf(v3), 'v3.1': certificatesOf(v31) },
    rotation,
  );
}

/** Old and new phones must see the same owner: the same keys, or the start of the rotation. */
function identifySigner(
  signers: Record<SignatureScheme, Certificate[]>,
  rotation: string[],
): ApkSignature {
  const originalKeys = [
    signers.v1.map(fingerprintOf),
    signers.v2.map(fingerprintOf),
    rotation.slice(0, 1),
  ].filter((keys) => keys.length > 0);
  if (new Set(originalKeys.map((keys) => keys.toSorted().join())).size > 1) {
    throw differentSigners();
  }

  const newest = signers['v3.1'].at(-1) ?? signers.v3.at(-1) ?? signers.v2[0] ?? signers.v1[0];
  if (!newest) throw new MalformedError('it has no signer');
  const sha256 = fingerprintOf(newest);
  return {
    status: 'verified',
    schemes: (['v1', 'v2', 'v3', 'v3.1'] as const).filter((scheme) => signers[scheme].length > 0),
    signer: { sha256, legacySig: hash('md5', newest.encoded.toString('hex')) },
    lineage: rotation.length > 0 ? rotation : [sha256],
    hasMultipleSigners: originalKeys.some((keys) => new Set(keys).size > 1),
  };
}
