import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes, KB_BYTES } from '../../server/platform/units.shared.ts';
import { makeApk } from '../support/apks/make-apk.ts';
import { encode, ok } from '../support/client.ts';
import { ms, race, runPeer, timesFaster } from './measure.ts';
import { startHomeport, temporaryFolder } from './servers.ts';

/** Text that deflates to about two fifths, as compiled code and resources do. */
function codeLike(seed, bytes) {
  const wordOf = (number) => hash('sha1', `word ${number}`, 'base64').slice(0, 2 + (number % 5));
  const words = Array.from({ length: 256 }, (_, number) => wordOf(number));
  const choices = hash('shake128', seed, { outputEncoding: 'buffer', outputLength: bytes / 4 });
  return Array.from(choices, (choice) => words[choice]).join('');
}

/** For Android 5, so its v1 signature is checked too, and every file in it has to be inflated. */
function makeSmallApp() {
  const layouts = Array.from({ length: 200 }, (_, number) => `res/layout/view_${number}.xml`);
  return makeApk({
    minSdk: 21,
    icon: true,
    permissions: ['android.permission.INTERNET'],
    extraFiles: {
      'classes.dex': codeLike('classes', 1800 * KB_BYTES),
      ...Object.fromEntries(layouts.map((path) => [path, codeLike(path, 2 * KB_BYTES)])),
    },
  });
}

export default async function* inspecting(started) {
  const folder = temporaryFolder(started);
  const apk = await makeSmallApp();
  writeFileSync(join(folder, 'app.apk'), apk);

  const form = new FormData();
  form.set('file', new Blob([apk]), 'app.apk');
  const { payload, type } = await encode(form);
  const client = (await startHomeport(started)).admin.with({ 'content-type': type });

  async function inspect() {
    const { schemes } = await ok(client.post('/api/v1/apks/inspect', payload));
    if (schemes.join() !== 'v1,v2,v3') throw new Error(`Only ${schemes} verified.`);
  }
  async function inspectWithTools() {
    await runPeer(folder, 'apksigner verify app.apk');
    await runPeer(folder, 'aapt dump badging app.apk');
  }

  const [own, peer] = await race(9, [{ work: inspect, repeats: 9 }, { work: inspectWithTools }]);
  yield {
    work: `Inspect and verify an APK of ${formatBytes(apk.length)}`,
    homeport: `${ms(own)}, the upload included`,
    peer: `${ms(peer)} for apksigner verify and aapt dump badging`,
    ...timesFaster(own, peer, 20),
  };
}
