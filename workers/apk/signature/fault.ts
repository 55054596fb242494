/** Why Android would refuse a signature. The message is one or two sentences for the uploader. */
export class SignatureFault extends Error {
  override readonly name = 'SignatureFault';
}

export const altered = (evidence: string) =>
  new SignatureFault(`The APK was altered or damaged after it was signed: ${evidence}.`);

export const notGenuine = (scheme: string) =>
  new SignatureFault(`The APK's ${scheme} signature does not match the certificate that it names.`);

export const stripped = (scheme: string) =>
  altered(`it says that it also has a ${scheme} signature, and that is missing`);

export const unusable = (scheme: string, problem: string) =>
  new SignatureFault(`The APK's ${scheme} signature ${problem}. Sign it again with apksigner.`);

export const differentSigners = () =>
  new SignatureFault(
    "The APK's signatures were made with different keys, and no rotation lineage links them.",
  );

export const v1Missing = (minSdk: number) =>
  new SignatureFault(
    `The APK runs from Android API level ${minSdk}, which needs a v1 signature, and it has only newer ones. Sign it again with v1 turned on, or raise its minSdkVersion.`,
  );

export const v2Missing = () =>
  new SignatureFault(
    'The APK has only a v1 signature, but targets an Android version that requires v2 or later. Sign it with apksigner, not jarsigner.',
  );
