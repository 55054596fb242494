import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { MB_BYTES, SECOND_MS } from '../../server/platform/units.shared.ts';
import { makeApk } from '../support/apks/make-apk.ts';
import { Client, ok } from '../support/client.ts';
import { mb, memoryBytes } from './measure.ts';
import { startBareServer, startHomeport } from './servers.ts';

const REST_MS = 30 * SECOND_MS;
const MAX_BYTES = 120 * MB_BYTES;

/** The processes share the pages of Node's own binary, so those count once. */
function residentBytes(pids) {
  const own = pids.map((pid) => memoryBytes(pid, 'RssAnon') + memoryBytes(pid, 'RssShmem'));
  const mapped = pids.map((pid) => memoryBytes(pid, 'RssFile'));
  return own.reduce((sum, bytes) => sum + bytes) + Math.max(...mapped);
}

/** Linux counts in hundredths of a second. */
function cpuMs(pids) {
  const ticks = pids.flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13),
  );
  return ticks.reduce((sum, count) => sum + count * 10, 0);
}

export default async function* idling(started) {
  const { admin, pids } = await startHomeport(started);
  const bare = await startBareServer(started);
  await ok(admin.upload('/api/v1/apks/upload', await makeApk({ icon: true })));
  for (const path of ['/apprepo/repo/entry.jar', '/api/v1/apps', '/admin']) {
    await ok(admin.get(path));
  }
  await ok(new Client(bare.url).get('/'));
  await setTimeout(REST_MS);

  const total = residentBytes(pids);
  yield {
    work: 'Stay headless and idle, after an upload and a rebuild',
    homeport: mb(total),
    peer: `${mb(residentBytes([bare.pid]))} for a bare Node server`,
    result: `${mb(total)} resident`,
    target: `under ${mb(MAX_BYTES)}`,
    isMet: total < MAX_BYTES,
  };

  const before = [cpuMs(pids), cpuMs([bare.pid])];
  await setTimeout(REST_MS);
  const [own, peer] = [cpuMs(pids) - before[0], cpuMs([bare.pid]) - before[1]];
  yield {
    work: `Stay idle for ${REST_MS / SECOND_MS} seconds more`,
    homeport: `${own} ms of CPU`,
    peer: `${peer} ms for a bare Node server`,
    result: `${((100 * own) / REST_MS).toFixed(2)}% of a core`,
    target: 'under 1%',
    isMet: own / REST_MS < 0.01,
  };
}
