import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inspectApk } from '../../workers/apk/inspect-apk.ts';
import { describeNeeding, sharedDir, sharedFile } from '../support/needs.ts';

const corpus = join(sharedDir, 'corpus/apprepo');
const inspect = (name) => inspectApk({ path: join(corpus, 'apks', name) });
const readJson = (path) => JSON.parse(readFileSync(join(corpus, path), 'utf8'));

describeNeeding([sharedFile('corpus/apprepo/expected.json')], "fdroidserver's test APKs", () => {
  const expected = readJson('expected.json');

  test('all 27 have expected values', () => {
    expect(Object.keys(expected)).toHaveLength(27);
    expect(readdirSync(join(corpus, 'apks')).sort()).toEqual(Object.keys(expected).sort());
  });

  test.each(Object.keys(expected))('%s reads as in aapt and apksigner', async (name) => {
    const { manifest, nativeCode, signature } = await inspect(name);
    const { sha256, size, ...facts } = expected[name];
    expect({
      package_name: manifest.packageName,
      version_code: manifest.versionCode,
      version_name: manifest.versionName,
      min_sdk: manifest.minSdk,
      target_sdk: manifest.targetSdk,
      permissions: [...new Set(manifest.permissions.map((permission) => permission.name))].sort(),
      native_code: nativeCode,
      label: manifest.label,
      signer_sha256: signature.signer?.sha256 ?? null,
      verified: signature.status === 'verified',
      schemes: signature.schemes ?? [],
    }).toEqual(facts);
    expect(signature.status).not.toBe('invalid');
  });

  test("the legacy signer hash is the one in fdroidserver's index", async () => {
    const [version] = readJson('index/index-v1.json').packages['com.politedroid'];
    expect((await inspect(version.apkName)).signature.signer.legacySig).toBe(version.sig);
  });

  test('an adaptive icon falls back to its bitmap, and a vector to none', async () => {
    expect((await inspect('org.sajeg.fallingblocks_3.apk')).icon.type).toBe('png');
    expect((await inspect('info.zwanenburg.caffeinetile_4.apk')).icon).toBeNull();
  });
});
