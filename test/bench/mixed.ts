import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { MINUTE_MS, SECOND_MS } from '../../server/platform/units.shared.ts';
import { makeApk } from '../support/apks/make-apk.ts';
import { Client, ok } from '../support/client.ts';
import { makeTorrent } from '../support/torrents.ts';
import { announceOverHttp, Crowd } from './announce-load.ts';
import { infoHashAt, WORDS } from './library.ts';
import { mb, median, memoryBytes, ms } from './measure.ts';
import { startSite, SWEEPS } from './site.ts';

const MAX_DELAY_MS = 50;
const MAX_DRIFT = 1.1;
const MAX_HEAP_DRIFT = 1.03;

const withProbe = (name) => ({ NODE_OPTIONS: `--import="${join(import.meta.dirname, name)}"` });

async function backUp(admin) {
  const backups = '/api/v1/admin/backup/jobs';
  const { id } = await ok(admin.post(backups, { passphrase: 'only for benchmarks' }));
  let status;
  do {
    await setTimeout(SECOND_MS);
    ({ status } = await ok(admin.get(`${backups}/${id}`)));
    if (status === 'failed') throw new Error('The backup failed.');
  } while (status !== 'done');
  await ok(admin.delete(`${backups}/${id}`));
}

/** Each with the pause after it, in milliseconds. `turn` counts its runs. */
function activitiesOn({ url, admin, passkeys, works, torrents }) {
  const stranger = new Client(url);
  const crowd = new Crowd(1000, passkeys.slice(0, 10));
  const tracker = { httpPort: Number(new URL(url).port), takesPasskey: true };
  const pages = (turn) => [
    ...['/api/torrents', `/api/torrents?q=${WORDS[turn % WORDS.length]}`, '/api/requests'],
    ...[`/api/torrents/${infoHashAt(turn % torrents)}`, '/api/forum/topics/1', '/api/me'],
    ...['/api/v1/apps', '/api/v1/admin/works', '/api/v1/admin/audit'],
  ];
  async function sweep(turn) {
    const name = SWEEPS[turn % SWEEPS.length];
    const { items } = await ok(admin.get(`/api/v1/admin/jobs?name=${name}&status=done`));
    await ok(admin.post(`/api/v1/admin/jobs/${items[0].id}/rerun`));
  }
  async function uploadTorrent(turn) {
    const form = new FormData();
    form.set('torrent', new Blob([makeTorrent({ name: `Mixed.${turn}` })]));
    form.set('categoryId', 'other');
    await ok(admin.post('/api/torrents', form));
  }
  return [
    [100, () => announceOverHttp(tracker, crowd, { count: 10 })],
    [100, (turn) => ok(admin.get(pages(turn)[turn % pages(turn).length]))],
    [200, (turn) => ok(stranger.get(`/v1/tvdb/shows/en/${1 + (turn % works)}`))],
    [1000, () => ok(stranger.get('/apprepo/repo/entry.jar'))],
    [1000, (turn) => ok(admin.post('/api/forum/posts', { topicId: 2, content: `Post ${turn}` }))],
    [5000, uploadTorrent],
    [
      15_000,
      async (turn) =>
        ok(admin.upload('/api/v1/apks/upload', await makeApk({ versionCode: turn + 1 }))),
    ],
    [15_000, () => ok(admin.post('/api/v1/admin/repo/reindex'))],
    [3000, sweep],
    [20_000, () => backUp(admin)],
  ];
}

/** Any failed request ends it. */
async function keepBusy(site, forMs) {
  const end = performance.now() + forMs;
  await Promise.all(
    activitiesOn(site).map(async ([pauseMs, activity]) => {
      for (let turn = 0; performance.now() < end; turn += 1) {
        await activity(turn);
        await setTimeout(Math.min(pauseMs, Math.max(end - performance.now(), 0)));
      }
    }),
  );
}

async function delaySinceLast({ serverPid, output }) {
  process.kill(serverPid, 'SIGUSR2');
  await setTimeout(SECOND_MS);
  const [, p99, longest] = [...output().matchAll(/^Delay (\S+) (\S+)$/gm)].at(-1).map(Number);
  return { p99, text: `${ms(p99)} at the 99th percentile, and at most ${ms(longest)}` };
}

export default async function* mixing(started) {
  const site = await startSite(started, 10, withProbe('loop-probe.js'));
  await setTimeout(10 * SECOND_MS);
  await delaySinceLast(site);
  await setTimeout(5 * SECOND_MS);
  const atRest = await delaySinceLast(site);
  await keepBusy(site, MINUTE_MS);
  const busy = await delaySinceLast(site);
  yield {
    work: "The event loop's delay under a mixed load, with rebuilds, backups and sweeps",
    homeport: busy.text,
    peer: `${atRest.text}, at rest`,
    result: ms(busy.p99),
    target: `under ${MAX_DELAY_MS} ms`,
    isMet: busy.p99 < MAX_DELAY_MS,
  };
}

/** The same figure of each third of the samples. The first ten minutes fill the caches. */
function drift(work, samples, { figure = median, show = mb, allowed = MAX_DRIFT } = {}) {
  const third = Math.floor(samples.length / 3);
  const [first, middle, last] = [0, 1, 2].map((part) =>
    figure(samples.slice(part * third, (part + 1) * third)),
  );
  return {
    work: `${work} over 30 minutes of the mixed load`,
    homeport: `${show(last)} in the last ten`,
    peer: `${show(first)} in the first ten, ${show(middle)} in the second`,
    result: `${(last / middle).toFixed(2)} times the second`,
    target: `at most ${allowed} times`,
    isMet: last / middle <= allowed,
  };
}

export async function* soaking(started) {
  const site = await startSite(started, 10, withProbe('heap-probe.js'));
  const [resident, files] = [[], []];
  const sampling = setInterval(() => {
    resident.push(memoryBytes(site.serverPid, 'VmRSS'));
    files.push(readdirSync(`/proc/${site.serverPid}/fd`).length);
  }, SECOND_MS);
  await keepBusy(site, 30 * MINUTE_MS).finally(() => clearInterval(sampling));
  const inUse = [...site.output().matchAll(/^In use (\d+)$/gm)].map(([, bytes]) => Number(bytes));

  yield drift('Resident memory', resident);
  // Resident memory swings by more than a slow leak adds. What is left after collections does not.
  yield drift('The least of heap and buffers', inUse, {
    figure: (samples) => Math.min(...samples),
    allowed: MAX_HEAP_DRIFT,
  });
  yield drift('Open files', files, { show: String });
}
