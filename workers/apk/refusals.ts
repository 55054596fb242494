import { unprocessable } from '../../server/platform/errors.shared.ts';
import { quoted } from '../binary/printable.ts';

// Every reason why a file is not an APK that can be read and installed. The codes are stable.

export const notZip = () =>
  unprocessable(
    'apk_not_zip',
    'This file is not an APK: an APK is a ZIP archive, and this is not one. If you downloaded it, check that you did not get a web page instead.',
  );

export const truncated = () =>
  unprocessable(
    'apk_truncated',
    'This APK is truncated: the end of its ZIP archive is missing. Download or copy it again.',
  );

export const damagedZip = (problem: string) =>
  unprocessable(
    'apk_damaged_zip',
    `This APK's ZIP archive is damaged: ${problem}. Download or build it again.`,
  );

export const zip64 = () =>
  unprocessable(
    'apk_zip64',
    "This file is a ZIP64 archive, which Android's signatures do not support. An APK must stay under 4 GB and 65,536 files.",
  );

export const duplicateEntry = (entryName: string) =>
  unprocessable(
    'apk_duplicate_entry',
    `This APK holds ${quoted(entryName)} twice, and Android refuses duplicate file names. Build it again.`,
  );

export const zipBomb = (problem: string) =>
  unprocessable('apk_zip_bomb', `This file looks like a ZIP bomb: ${problem}.`);

export const appBundle = () =>
  unprocessable(
    'apk_is_bundle',
    'This is an Android app bundle (.aab), which phones cannot install. Build an APK instead, for example with "gradlew assembleRelease".',
  );

export const apkSet = () =>
  unprocessable(
    'apk_is_set',
    'This is an archive with APKs inside (.apks, .xapk or .zip), not an APK. Unpack it and upload the complete, universal APK.',
  );

export const splitApk = () =>
  unprocessable(
    'apk_is_split',
    'This is one part of a split APK, which cannot be installed alone. Upload the complete, universal APK.',
  );

export const noManifest = () =>
  unprocessable(
    'apk_no_manifest',
    'This ZIP archive is not an APK: it has no AndroidManifest.xml at its top level.',
  );

export const damagedManifest = (problem: string) =>
  unprocessable(
    'apk_damaged_manifest',
    `This APK's AndroidManifest.xml is damaged: ${problem}. Download or build it again.`,
  );

export const invalidPackageName = (packageName: string) =>
  unprocessable(
    'apk_invalid_package_name',
    `This APK's package name, ${quoted(packageName)}, is not valid. It needs two or more parts joined by dots, each a letter followed by letters, digits or _, and at most 223 characters in all.`,
  );

export const overLimit = (limit: string) =>
  unprocessable('apk_over_limit', `This APK has ${limit}, which is more than Homeport accepts.`);
