import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { inspectApk } from '../../workers/apk/inspect-apk.ts';
import { makeApk, makeSigner } from '../support/apks/make-apk.ts';
import { makePng } from '../support/apks/png.ts';
import { faultyCases, makeFaultyApk, soundCases } from '../support/apks/signature-cases.ts';
import { attempt, run } from '../support/apks/tools.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { suiteFolder } from '../support/scratch.ts';

const FRAMEWORK = '/usr/share/android-framework-res/framework-res.apk';
const needs = [
  ...['aapt', 'aapt2', 'apksigner', 'jarsigner', 'keytool', 'zipalign'].map(program),
  existsSync(FRAMEWORK) ? undefined : 'android-framework-res',
];

const sources = {
  'AndroidManifest.xml': `
    <manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.example.tiny"
        android:versionCode="7" android:versionCodeMajor="1" android:versionName="@string/version">
      <uses-sdk android:minSdkVersion="21" android:targetSdkVersion="29"/>
      <uses-permission android:name="android.permission.CAMERA" android:maxSdkVersion="28"/>
      <uses-feature android:name="android.hardware.camera"/>
      <uses-feature android:name="android.hardware.nfc" android:required="false"/>
      <application android:label="@string/alias" android:icon="@mipmap/icon" android:hasCode="false"/>
    </manifest>`,
  'res/values/strings.xml': `<resources><string name="alias">@string/name</string>
    <string name="name">Tiny 谢</string><string name="version">1.7</string></resources>`,
  'res/values-de/strings.xml': '<resources><string name="name">Winzig</string></resources>',
  'res/mipmap-mdpi/icon.png': makePng(48),
  'res/mipmap-xxhdpi/icon.png': makePng(144),
  'res/mipmap-anydpi-v26/icon.xml': '<adaptive-icon/>',
};

describeNeeding(needs, "Android's own tools", async () => {
  const folder = suiteFolder();
  const inspect = (file) => inspectApk({ path: join(folder, file) });
  const help = await run(folder, 'apksigner sign --help');
  const hasV31 = help.includes('--rotation-min-sdk-version');

  function canJudge([title, { schemes = [], algorithm }]) {
    // apksigner asks for RSA-PSS by a name that OpenJDK does not know, and crashes.
    if (algorithm?.saltLength) return false;
    // Before v3.1, in build tools 33, it also lost the errors about v3's range of versions.
    return hasV31 || !(schemes.includes('v3.1') || title === 'v3 for some versions only');
  }

  async function verdictOfApksigner(file) {
    const { code, output } = await attempt(
      folder,
      'apksigner',
      'verify',
      '-v',
      '--print-certs',
      file,
    );
    if (code !== 0) {
      return { status: /DOES NOT VERIFY|ApkFormatException/.test(output) ? 'invalid' : output };
    }
    const schemes = [...output.matchAll(/using (v[\d.]+) scheme.*: true/g)].map(
      (match) => match[1],
    );
    const sha256 = /certificate SHA-256 digest: (\w+)/.exec(output)[1];
    return { status: 'verified', schemes, signer: { sha256 } };
  }

  function written(title, bytes) {
    const file = `${title.replace(/\W/g, '-')}.apk`;
    writeFileSync(join(folder, file), bytes);
    return file;
  }

  describe("on our builder's APKs", () => {
    test.each(['aapt', 'aapt2'])('%s reads what was asked for', async (aapt) => {
      const options = {
        versionCode: 5,
        label: 'Zoë',
        icon: true,
        abis: ['x86'],
        permissions: ['a.B'],
        features: ['c.d'],
      };
      const file = written(aapt, await makeApk(options));
      const lines = (await run(folder, `${aapt} dump badging ${file}`))
        .split('\n')
        .map((line) => line.trim());
      expect(lines).toEqual(
        expect.arrayContaining([
          "package: name='org.example.app' versionCode='5' versionName='5.0'",
          "sdkVersion:'21'",
          "targetSdkVersion:'34'",
          "uses-permission: name='a.B'",
          "uses-feature: name='c.d'",
          "application: label='Zoë' icon='res/mipmap-mdpi/icon.png'",
          "native-code: 'x86'",
        ]),
      );
      await run(folder, `zipalign -c 4 ${file}`);
    });

    test.concurrent.for(soundCases.filter(canJudge))(
      'apksigner accepts %s @thorough',
      async ([title, options, schemes]) => {
        const { sha256 } = options.signer ?? makeSigner();
        expect(await verdictOfApksigner(written(title, await makeApk(options)))).toEqual({
          status: 'verified',
          schemes,
          signer: { sha256 },
        });
      },
    );

    test.concurrent.for(faultyCases.filter(canJudge))(
      'apksigner refuses %s',
      async ([title, options, , change]) => {
        const file = written(title, await makeFaultyApk(options, change));
        expect(await verdictOfApksigner(file)).toEqual({ status: 'invalid' });
      },
    );
  });

  describe('building APKs', () => {
    const keyOptions = {
      rsa: 'RSA -keysize 2048',
      big: 'RSA -keysize 4096',
      ec: 'EC',
      dsa: 'DSA -keysize 2048',
    };
    const key = (name) => `--ks ${name}.p12 --ks-pass pass:secret`;
    const only = (version) =>
      [1, 2, 3].map((each) => `--v${each}-signing-enabled ${each === version}`).join(' ');

    beforeAll(async () => {
      for (const [path, content] of Object.entries(sources)) {
        mkdirSync(join(folder, path, '..'), { recursive: true });
        writeFileSync(join(folder, path), content);
      }
      await run(folder, 'aapt2 compile --dir res -o res.zip');
      for (const sdk of [21, 24, 28]) {
        writeFileSync(
          join(folder, 'sdk.xml'),
          sources['AndroidManifest.xml'].replace('"21"', `"${sdk}"`),
        );
        await run(
          folder,
          `aapt2 link -I ${FRAMEWORK} --manifest sdk.xml --enable-sparse-encoding -o ${sdk}.apk res.zip`,
        );
      }
      await run(folder, `aapt package -M AndroidManifest.xml -S res -I ${FRAMEWORK} -F aapt1.apk`);
      await Promise.all(
        Object.entries(keyOptions).map(([name, options]) =>
          run(
            folder,
            `keytool -genkeypair -keystore ${name}.p12 -storepass secret -alias k -dname CN=Zoë -keyalg ${options}`,
          ),
        ),
      );
      await run(
        folder,
        `apksigner rotate --out lineage --old-signer ${key('rsa')} --new-signer ${key('ec')}`,
      );
    });

    test.each(['aapt1.apk', '21.apk', '28.apk'])('%s reads as it was written', async (file) => {
      const { manifest, icon } = await inspect(file);
      expect(manifest).toMatchObject({
        packageName: 'org.example.tiny',
        versionCode: 2 ** 32 + 7,
        versionName: '1.7',
        label: 'Tiny 谢',
        targetSdk: 29,
        permissions: [{ name: 'android.permission.CAMERA', maxSdk: 28, sinceSdk23: false }],
        features: ['android.hardware.camera'],
      });
      const width = Buffer.from(icon.bytes).readUInt32BE(16);
      expect(width).toBe(144);
    });

    test.concurrent.for([
      ['RSA', `${key('rsa')} 21.apk`, 1],
      ['RSA 4096', `${key('big')} 21.apk`, 1],
      ['EC', `${key('ec')} 21.apk`, 1],
      ['DSA', `${key('dsa')} 21.apk`, 1],
      ['only v1', `${key('ec')} ${only(1)} 21.apk`, 1],
      ['only v2', `${key('dsa')} ${only(2)} 24.apk`, 1],
      ['only v3', `${key('rsa')} ${only(3)} 28.apk`, 1],
      ['verity', `${key('rsa')} --verity-enabled true 24.apk`, 1],
      ['rotation', `${key('rsa')} --next-signer ${key('ec')} --lineage lineage 21.apk`, 2],
    ])('we agree on what apksigner signs with %s @thorough', async ([title, options, keyCount]) => {
      const file = `signed-${title.replace(' ', '-')}.apk`;
      await run(folder, `apksigner sign --out ${file} ${options}`);
      const { signature } = await inspect(file);
      expect(signature).toMatchObject(await verdictOfApksigner(file));
      expect(signature.lineage).toHaveLength(keyCount);
    });

    test.concurrent.for(['rsa', 'ec', 'dsa'])(
      'we agree on what jarsigner signs with %s',
      async (name) => {
        const file = `jarsigner-${name}.apk`;
        await run(
          folder,
          `jarsigner -keystore ${name}.p12 -storepass secret -signedjar ${file} 21.apk k`,
        );
        const { signature } = await inspect(file);
        expect(signature).toMatchObject(await verdictOfApksigner(file));
        expect(signature.schemes).toEqual(['v1']);
      },
    );
  });
});
