import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { element, writeBinaryXml } from '../../../server/demo/apk-writer/binary-xml.ts';
import { reference } from '../../../server/demo/apk-writer/chunks.ts';
import {
  tableFormats,
  writeResourceTable,
} from '../../../server/demo/apk-writer/resource-table.ts';
import { writeZip } from '../../../server/demo/apk-writer/zip.ts';
import { inspectApk } from '../../../workers/apk/inspect-apk.ts';
import { scratchFile } from '../../support/apks/inspect.ts';
import { ICON_ID, LABEL_ID, makeApk, makeSigner } from '../../support/apks/make-apk.ts';
import { mutationsOf, resultOrRefusal, withByteFlipped } from '../../support/apks/mutations.ts';
import { forAll } from '../../support/properties.ts';

const signer = makeSigner('second', 'ec');

/** Inspects one file after another under the same name. */
function inspector() {
  const path = scratchFile('');
  return (bytes) => {
    writeFileSync(path, bytes);
    return resultOrRefusal(inspectApk({ path }));
  };
}

test('no byte of an APK signed with v2 can change unnoticed', async () => {
  const inspect = inspector();
  const apk = await makeApk({ signer, schemes: ['v2'], minSdk: 24 });
  const unnoticed = [];
  for (let offset = 0; offset < apk.length; offset += 1) {
    const result = await inspect(withByteFlipped(apk, offset));
    if (result?.signature.status === 'verified') unnoticed.push(offset);
  }
  expect(unnoticed).toEqual([]);
});

test.each([
  ['v1 and RSA', { schemes: ['v1'], targetSdk: 29 }],
  [
    'v1 and DSA',
    { schemes: ['v1'], minSdk: 9, targetSdk: 29, signer: makeSigner('developer', 'dsa') },
  ],
  [
    'every scheme',
    { schemes: ['v1', 'v2', 'v3', 'v3.1'], signer, rotatedFrom: makeSigner('third', 'ec') },
  ],
])('a mutated APK with %s is refused, or verifies with its facts intact', async (_, options) => {
  const inspect = inspector();
  const apk = await makeApk({ icon: true, ...options });
  const { signature, ...facts } = await inspect(apk);
  expect(signature.status).toBe('verified');
  await forAll(mutationsOf(apk), 600, async (bytes) => {
    const result = await inspect(bytes);
    if (result?.signature.status === 'verified') expect(result).toMatchObject(facts);
  });
});

test.each([false, true])('a mutated manifest (UTF-8: %s) is read or refused cleanly', (utf8) => {
  const inspect = inspector();
  const manifest = element('manifest', { package: 'a.b', versionCode: 1, versionName: '1' }, [
    element('uses-sdk', { minSdkVersion: 21 }),
    element('uses-permission', { name: 'a.B' }),
    element('application', { label: reference(LABEL_ID) }, [element('activity', { name: 'C' })]),
  ]);
  return forAll(mutationsOf(writeBinaryXml(manifest, { utf8 })), 500, async (content) => {
    const result = await inspect(writeZip([{ name: 'AndroidManifest.xml', content }]));
    if (result) expect(result.manifest.packageName).toMatch(/^[\w.]+$/);
  });
});

test.each(tableFormats)('a mutated table with %j never costs the APK', (format) => {
  const inspect = inspector();
  const resources = [
    { id: LABEL_ID, value: reference(LABEL_ID + 3) },
    { id: LABEL_ID + 3, value: 'Example' },
    { id: ICON_ID, value: 'res/mipmap-mdpi/icon.png', density: 160 },
  ];
  return forAll(mutationsOf(writeResourceTable(resources, format)), 200, async (table) => {
    const apk = await makeApk({
      icon: true,
      unsigned: true,
      extraFiles: { 'resources.arsc': table },
    });
    expect((await inspect(apk)).manifest.packageName).toBe('org.example.app');
  });
});
