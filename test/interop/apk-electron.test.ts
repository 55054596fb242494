import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inspectApk } from '../../workers/apk/inspect-apk.ts';
import { importKey, listKeystore } from '../../workers/keystore/import-key.ts';
import { scratchFile } from '../support/apks/inspect.ts';
import { makeApk, makeSigner } from '../support/apks/make-apk.ts';
import { makeJks } from '../support/apks/make-jks.ts';
import { faultyCases, makeFaultyApk, soundCases } from '../support/apks/signature-cases.ts';
import { signingKeyOf } from '../support/apks/signers.ts';
import { run } from '../support/apks/tools.ts';
import { describeNeeding, program, sharedDir, sharedFile } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

const CORPUS = 'corpus/apprepo/apks';
const electronFolder = process.env.ELECTRON_OVERRIDE_DIST_PATH;
const needs = [
  electronFolder ? undefined : 'ELECTRON_OVERRIDE_DIST_PATH',
  program('openssl'),
  program('apksigner'),
  sharedFile(CORPUS),
];

function inElectron(name, requests) {
  const output = execFileSync(
    join(electronFolder, 'electron'),
    [join(import.meta.dirname, '../support/apks/call-workers.ts')],
    {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      input: JSON.stringify(requests.map((request) => [name, request])),
    },
  );
  return JSON.parse(output);
}

describeNeeding(needs, "on Electron's BoringSSL", () => {
  test('every APK gets the verdict that it gets on Node', async () => {
    const made = await Promise.all([
      ...soundCases.map(([, options]) => makeApk(options)),
      ...faultyCases.map(([, options, , change]) => makeFaultyApk(options, change)),
    ]);
    const corpus = readdirSync(join(sharedDir, CORPUS)).map((file) =>
      join(sharedDir, CORPUS, file),
    );
    const requests = [...made.map((bytes) => scratchFile(bytes)), ...corpus].map((path) => ({
      path,
    }));
    const onNode = await Promise.all(requests.map(inspectApk));
    expect(inElectron('inspectApk', requests)).toEqual(onNode.map(({ signature }) => signature));
  });

  test('keystores import as they do on Node', async () => {
    const folder = scratchFolder();
    const storePassword = 'pässwörd';
    const jks = makeJks(storePassword, [{ alias: '1', signer: makeSigner('Zoë 谢', 'ec') }]);
    await run(
      folder,
      'openssl req -x509 -nodes -newkey rsa:2048 -keyout key.pem -out cert.pem -subj /CN=a',
    );
    const exportKey = `openssl pkcs12 -export -inkey key.pem -in cert.pem -passout pass:${storePassword}`;
    await run(folder, `${exportKey} -out default.p12`);
    await run(folder, `${exportKey} -out legacy.p12 -legacy`);

    const paths = [
      scratchFile(jks, 'jks'),
      join(folder, 'default.p12'),
      join(folder, 'legacy.p12'),
    ];
    const requests = paths.map((path) => ({ path, storePassword, alias: '1' }));
    expect(inElectron('listKeystore', requests)).toEqual(
      await Promise.all(requests.map(listKeystore)),
    );
    expect(inElectron('importKey', requests)).toEqual(await Promise.all(requests.map(importKey)));
  });

  test('a generated key and an EC key sign JARs that apksigner accepts', async () => {
    const [generated] = inElectron('generateKey', [
      { distinguishedName: 'CN=Zoë', now: Date.now() },
    ]);
    const keys = [generated, signingKeyOf(makeSigner('developer', 'ec'))];
    for (const [index, jar] of inElectron('signJar', keys).entries()) {
      const path = scratchFile(Buffer.from(jar, 'base64'), 'jar');
      const verify = 'apksigner verify --min-sdk-version 23 --max-sdk-version 23 --print-certs';
      expect(await run(scratchFolder(), verify, path)).toContain(
        hash('sha256', Buffer.from(keys[index].certificate, 'base64')),
      );
    }
  });
});
