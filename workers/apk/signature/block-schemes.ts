import { u32At } from '../../binary/byte-reader.ts';
import { attributeValues, type BlockSigner, verifyBlockSigners } from './block-signers.ts';
import { stripped, unusable } from './fault.ts';
import { Sdk } from './sdk.ts';
import type { BlockScheme, SigningBlock } from './signing-block.ts';

const ALSO_SIGNED_WITH_ATTRIBUTE = 0xbeeff00d;
const ROTATION_MIN_SDK_ATTRIBUTE = 0x559f8b02;
const PREVIEW_ROTATION_ATTRIBUTE = 0xc2a6b3ba;

/** The signers of each scheme that some Android from `minSdk` on would go by. */
export function verifyBlockSchemes(block: SigningBlock | null, minSdk: number) {
  const signersOf = (scheme: BlockScheme) => {
    const bytes = block?.schemes.get(scheme);
    const signers = bytes ? verifyBlockSigners(scheme, bytes) : [];
    return signers.sort((one, other) => one.maxSdk - other.maxSdk);
  };
  const v31 = signersOf('v3.1');
  const v3 = signersOf('v3');
  const v2 = minSdk < Sdk.v3 || v3.length === 0 ? signersOf('v2') : [];

  const rotationSdk = v31[0]?.minSdk;
  const promisesV3 = v31.length > 0 || numbersIn(v2, ALSO_SIGNED_WITH_ATTRIBUTE).includes(3);
  if (promisesV3 && v3.length === 0) throw stripped('v3');
  if (numbersIn(v3, ROTATION_MIN_SDK_ATTRIBUTE).some((sdk) => sdk !== rotationSdk)) {
    throw stripped('v3.1');
  }
  checkCoverage('v3', v3, Math.max(minSdk, Sdk.v3), rotationSdk ? rotationSdk - 1 : Sdk.anyLater);
  checkCoverage('v3.1', v31, rotationSdk ?? Sdk.v31, Sdk.anyLater);
  return { v2, v3, v31 };
}

function numbersIn(signers: BlockSigner[], attributeId: number): number[] {
  return signers
    .flatMap((signer) => attributeValues(signer, attributeId))
    .map((value) => u32At(value, 0));
}

/** Each Android version in the range must find exactly one signer meant for it. */
function checkCoverage(
  scheme: BlockScheme,
  signers: BlockSigner[],
  from: number,
  to: number,
): void {
  const isCovered = signers.every((signer, index) => {
    const previous = signers[index - 1];
    const startsWell = previous ? follows(signer, previous) : signer.minSdk <= from;
    return startsWell && (index < signers.length - 1 || signer.maxSdk >= to);
  });
  if (!isCovered) {
    throw unusable(scheme, 'does not cover each Android version that the app runs on');
  }
}

function follows(signer: BlockSigner, previous: BlockSigner): boolean {
  // A preview of Android shares its API level with the release before it.
  const isForPreview = attributeValues(signer, PREVIEW_ROTATION_ATTRIBUTE).length > 0;
  return (
    signer.minSdk === previous.maxSdk + 1 || (isForPreview && signer.minSdk === previous.maxSdk)
  );
}
