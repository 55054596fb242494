import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes, KB_BYTES } from '../../server/platform/units.shared.ts';
import { Workers } from '../../server/platform/workers.ts';
import { makeApk } from '../support/apks/make-apk.ts';
import { Client, encode, ok } from '../support/client.ts';
import { ms, race, runPeer, timesAsLong, timesFaster } from './measure.ts';
import { startBareServer, startHomeport, temporaryFolder } from './servers.ts';
import { writeLargeApk } from './upload.ts';

/** Text that deflates to about two fifths, as compiled code and resources do. */
function codeLike(seed, bytes) {
  const wordOf = (number) => hash('sha1', `word ${number}`, 'base64').slice(0, 2 + (number % 5));
  const words = Array.from({ length: 256 }, (_, number) => wordOf(number));
  const choices = hash('shake128', seed, { outputEncoding: 'buffer', outputLength: bytes / 4 });
  return Array.from(choices, (choice) => words[choice]).join('');
}

/** Before Android 7 the v1 signature counts too, and checking that inflates every file. */
const kinds = [
  { android: 7, minSdk: 24, schemes: 'v2,v3' },
  { android: 5, minSdk: 21, schemes: 'v1,v2,v3' },
];

function makeSmallApp(minSdk) {
  const layouts = Array.from({ length: 200 }, (_, number) => `res/layout/view_${number}.xml`);
  return makeApk({
    minSdk,
    icon: true,
    permissions: ['android.permission.INTERNET'],
    extraFiles: {
      'classes.dex': codeLike('classes', 1800 * KB_BYTES),
      ...Object.fromEntries(layouts.map((path) => [path, codeLike(path, 2 * KB_BYTES)])),
    },
  });
}

function startWorkers(started) {
  const taskFile = join(import.meta.dirname, '../../dist/workers/tasks.js');
  return started.adopt(new Workers(taskFile), (pool) => pool.close());
}

export async function* verifyingLarge(started) {
  const folder = temporaryFolder(started);
  const sizeBytes = await writeLargeApk(folder);
  const workers = startWorkers(started);
  let schemes;
  async function verify() {
    const { signature } = await workers.run('inspectApk', { path: join(folder, 'large.apk') });
    if (signature.status !== 'verified') throw new Error(`The APK is ${signature.status}.`);
    schemes = signature.schemes;
  }
  const [own, peer] = await race(5, [
    { work: verify },
    { work: () => runPeer(folder, 'sha256sum large.apk') },
  ]);
  yield {
    work: `Inspect and verify an APK of ${formatBytes(sizeBytes)} (${schemes})`,
    homeport: ms(own),
    peer: `${ms(peer)} for sha256sum`,
    ...timesAsLong(own, peer, 3),
  };
}

export default async function* inspecting(started) {
  const folder = temporaryFolder(started);
  const path = join(folder, 'app.apk');
  const { admin } = await startHomeport(started);
  const bare = new Client((await startBareServer(started)).url);
  const workers = startWorkers(started);

  async function inspectWithTools() {
    await runPeer(folder, 'apksigner verify app.apk');
    await runPeer(folder, 'aapt dump badging app.apk');
  }

  for (const { android, minSdk, schemes } of kinds) {
    const apk = await makeSmallApp(minSdk);
    writeFileSync(path, apk);
    const form = new FormData();
    form.set('file', new Blob([apk]), 'app.apk');
    const { payload, type } = await encode(form);
    const client = admin.with({ 'content-type': type });

    function assertVerified(result) {
      if (String(result.schemes) !== schemes) throw new Error(`Only ${result.schemes} verified.`);
    }
    const upload = async () =>
      assertVerified(await ok(client.post('/api/v1/apks/inspect', payload)));
    const read = async () => assertVerified((await workers.run('inspectApk', { path })).signature);

    const [uploaded, fromDisk, saved, peer] = await race(9, [
      { work: upload, repeats: 9 },
      { work: read, repeats: 9 },
      { work: () => ok(bare.post('/', payload)), repeats: 9 },
      { work: inspectWithTools },
    ]);
    yield {
      work: `Inspect and verify an APK of ${formatBytes(apk.length)} for Android ${android} (${schemes})`,
      homeport: `${ms(uploaded)}, the upload included; ${ms(fromDisk)} from disk`,
      peer: `${ms(peer)} for apksigner verify and aapt dump badging; a bare Node server saves the upload in ${ms(saved)}`,
      ...timesFaster(uploaded, peer, 30),
    };
  }
}
