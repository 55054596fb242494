import { formatBytes, MB_BYTES } from '../../server/platform/units.shared.ts';
import { unlessMalformed } from '../binary/malformed.ts';
import { readIcon } from './icon.ts';
import { type ParsedManifest, parseManifest } from './manifest.ts';
import { apkSet, appBundle, damagedManifest, noManifest, overLimit, zipBomb } from './refusals.ts';
import { openResolver, type Resolver } from './resources/resolver.ts';
import { verifySignature } from './signature/verify-signature.ts';
import type { ApkInspection } from './types.ts';
import { ApkFile } from './zip/apk-file.ts';
import { type Archive, openArchive } from './zip/archive.ts';
import { readEntry } from './zip/entry-content.ts';

const MAX_MANIFEST_BYTES = 8 * MB_BYTES;
const MAX_ABIS = 32;
const NATIVE_LIBRARY = /^lib\/([\w-]{1,32})\/./;

/**
 * Reads and verifies an APK. A file that is not a readable, installable APK is refused with one of
 * the errors in `refusals.ts`. A missing or failing signature is no error: the result reports it.
 */
export async function inspectApk({ path }: { path: string }): Promise<ApkInspection> {
  const file = new ApkFile(path);
  try {
    const archive = openArchive(file);
    const resolve = openResolver(archive);
    const { manifest, icon, sandboxVersion } = readManifest(archive, resolve);
    const minSdk = manifest.minSdk ?? 1;
    const platforms = { minSdk, targetSdk: manifest.targetSdk ?? minSdk, sandboxVersion };
    return {
      manifest,
      nativeCode: listAbis(archive),
      icon: readIcon(archive, resolve(icon)),
      signature: await verifySignature(archive, platforms),
    };
  } finally {
    file.close();
  }
}

function readManifest(archive: Archive, resolve: Resolver): ParsedManifest {
  const entry = archive.entries.get('AndroidManifest.xml');
  if (!entry) throw explainMissingManifest([...archive.entries.keys()]);
  if (entry.size > MAX_MANIFEST_BYTES) {
    throw zipBomb(`its manifest is larger than ${formatBytes(MAX_MANIFEST_BYTES)}`);
  }
  return unlessMalformed(
    () => parseManifest(readEntry(archive, entry, MAX_MANIFEST_BYTES), resolve),
    ({ message }) => {
      throw damagedManifest(message);
    },
  );
}

function explainMissingManifest(paths: string[]): Error {
  if (paths.includes('BundleConfig.pb') || paths.includes('base/manifest/AndroidManifest.xml')) {
    return appBundle();
  }
  return paths.some((path) => /\.apk$/i.test(path)) ? apkSet() : noManifest();
}

function listAbis({ entries }: Archive): string[] {
  const abis = new Set([...entries.keys()].flatMap((path) => NATIVE_LIBRARY.exec(path)?.[1] ?? []));
  if (abis.size > MAX_ABIS) throw overLimit(`native code for over ${MAX_ABIS} kinds of processor`);
  return [...abis].sort();
}
