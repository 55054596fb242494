import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inspectApk } from '../../workers/apk/inspect-apk.ts';
import { ok } from '../support/client.ts';
import { startSetUp } from '../support/homeport.ts';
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
    const { admin, files } = await startSetUp();
    const bytes = readFileSync(join(corpus, 'apks', name));
    expect(await ok(admin.upload('/api/v1/apks/inspect', bytes))).toMatchObject({
      ...expected[name],
      signature_problem: null,
    });
    expect(files()).toEqual([]);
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
