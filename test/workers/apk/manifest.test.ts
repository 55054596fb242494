import { expect, test } from 'vitest';
import { inspectMade } from '../../support/apks/inspect.ts';
import { expectRefusal } from '../../support/apks/mutations.ts';

const manifestOf = async (options) => (await inspectMade({ unsigned: true, ...options })).manifest;

test.each([{}, { utf8: true }, { stripNames: true }])(
  'every field is read from XML with %j',
  async (xmlFormat) => {
    const { manifest, nativeCode } = await inspectMade({
      xmlFormat,
      packageName: 'org.Example.app_2',
      versionCode: 42,
      versionName: `4.2 β ${'谢'.repeat(130)}`,
      label: 'Zoë 🎈',
      minSdk: 21,
      targetSdk: 33,
      maxSdk: 35,
      permissions: [
        'a.CAMERA',
        { name: 'a.STORAGE', maxSdk: 28 },
        { name: 'a.SMS', sinceSdk23: true },
      ],
      features: [
        'camera',
        'camera',
        { name: 'nfc', required: false },
        { name: 'gps', required: true },
        { glEsVersion: 0x20000 },
      ],
      abis: ['x86_64', 'arm64-v8a'],
      application: { debuggable: true, testOnly: true },
      extraFiles: { 'lib/empty/': '', 'lib/readme': '', 'assets/lib/mips/libx.so': '' },
    });
    expect(nativeCode).toEqual(['arm64-v8a', 'x86_64']);
    expect(manifest).toEqual({
      packageName: 'org.Example.app_2',
      versionCode: 42,
      versionName: `4.2 β ${'谢'.repeat(130)}`,
      label: 'Zoë 🎈',
      minSdk: 21,
      targetSdk: 33,
      maxSdk: 35,
      permissions: [
        { name: 'a.CAMERA', maxSdk: null, sinceSdk23: false },
        { name: 'a.STORAGE', maxSdk: 28, sinceSdk23: false },
        { name: 'a.SMS', maxSdk: null, sinceSdk23: true },
      ],
      features: ['camera', 'gps'],
      debuggable: true,
      testOnly: true,
    });
  },
);

test('what the manifest leaves out has its default', async () => {
  const absent = { label: null, minSdk: null, targetSdk: null };
  expect(await manifestOf({ ...absent, versionCode: null, versionName: null })).toMatchObject({
    ...absent,
    versionCode: 0,
    versionName: '',
    debuggable: false,
    testOnly: false,
  });
});

test('versionCodeMajor is the upper half of the version code', async () => {
  const { versionCode } = await manifestOf({ versionCode: 7, manifest: { versionCodeMajor: 2 } });
  expect(versionCode).toBe(2 * 2 ** 32 + 7);
});

test('an SDK level can be text, a code name or nonsense', async () => {
  expect(await manifestOf({ minSdk: '21', targetSdk: 'Baklava', maxSdk: -1 })).toMatchObject({
    minSdk: 21,
    targetSdk: 10_000,
    maxSdk: null,
  });
});

test('of a permission declared several times, the widest stays', async () => {
  const { permissions } = await manifestOf({
    permissions: [{ name: 'a.B', maxSdk: 22 }, 'a.B', { name: 'a.B', maxSdk: 28 }, {}],
  });
  expect(permissions).toEqual([{ name: 'a.B', maxSdk: null, sinceSdk23: false }]);
});

test('texts become one well-formed line of bounded length', async () => {
  const manifest = await manifestOf({
    label: ' Two\r\nlines\0',
    versionName: `\ud800${'🎈'.repeat(40_000)}`,
  });
  expect(manifest.label).toBe('Two lines');
  expect(manifest.versionName).toBe(`\ufffd${'🎈'.repeat(254)}`);
});

test.each([
  null,
  '',
  'single',
  'a..b',
  'a.b.',
  'a.1b',
  '_a.b',
  'a.b-c',
  '../a.b',
  'a.b\n',
  'ä.b',
  `a.${'b'.repeat(222)}`,
])('the package name %j is refused', (packageName) =>
  expectRefusal(manifestOf({ packageName }), 'apk_invalid_package_name'),
);

test.each([
  { split: 'config.xxhdpi' },
  { isSplitRequired: true },
  { requiredSplitTypes: 'base__abi' },
])('a manifest with %j is part of a split APK', (manifest) =>
  expectRefusal(manifestOf({ manifest }), 'apk_is_split', 'universal APK'),
);

test('empty split attributes, as a universal APK has them, are no obstacle', async () => {
  const manifest = { split: '', isSplitRequired: false, requiredSplitTypes: '' };
  expect((await manifestOf({ manifest })).packageName).toBe('org.example.app');
});

test.each([
  ['permissions', { permissions: Array.from({ length: 1001 }, (_, index) => `a.P${index}`) }],
  ['processor', { abis: Array.from({ length: 33 }, (_, index) => `abi${index}`) }],
  ['version code', { manifest: { versionCodeMajor: 2 ** 21 } }],
])('passing the limit on %s is refused', (words, options) =>
  expectRefusal(manifestOf(options), 'apk_over_limit', words),
);
