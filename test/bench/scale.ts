import { join } from 'node:path';
import { modules } from '../../server/modules.ts';
import { infoHashAt } from './library.ts';
import { ms, race, timesAsLong } from './measure.ts';
import { startPeer, temporaryFolder } from './servers.ts';
import { signIn, startSite } from './site.ts';

/** A page may take twice as long for no other reason than a busy machine and a colder cache. */
const SLACK = 2;
const UNNOTICED_MS = 5;

/** A stream never ends, and the generated torrents have no files. */
const NOT_A_PAGE = /\/stream$|:hash\/(files|download)$/;

const paths = modules
  .flatMap((module) => module.routes ?? [])
  .filter(
    ({ method, path }) => method === 'GET' && path.startsWith('/api/') && !NOT_A_PAGE.test(path),
  )
  .map(({ path }) => path.replace(':hash', infoHashAt(0)).replace(/[:*]\w+/g, '1'))
  .map((path) => (path === '/api/v1/search' ? `${path}?q=harbour` : path));

async function timePage(clients, path) {
  const answers = await Promise.all(clients.map((client) => client.get(path)));
  if (answers.some(({ status }) => status === 500)) throw new Error(`${path} fails.`);
  if (answers.some(({ status }) => status !== 200)) return [];
  const [usual, large] = await race(
    5,
    clients.map((client) => ({ work: () => client.get(path) })),
  );
  const answerGrowth = Math.max(answers[1].bytes.length / answers[0].bytes.length, 1);
  const outgrows = large > SLACK * answerGrowth * usual && large > usual + UNNOTICED_MS;
  return [{ path, usual, large, outgrows }];
}

async function timePages(sites) {
  const clients = await Promise.all(sites.map(({ url }) => signIn(url)));
  const pages = [];
  for (const path of paths) pages.push(...(await timePage(clients, path)));
  const describe = ({ path, usual, large }) => `${path}: ${ms(usual)}, ${ms(large)}`;
  const outgrowing = pages.filter(({ outgrows }) => outgrows);
  const medianOf = (size) =>
    ms(pages.map((page) => page[size]).sort((a, b) => a - b)[pages.length >> 1]);
  const untimed = paths.filter((path) => !pages.some((page) => page.path === path));
  const slowest = pages.toSorted((a, b) => b.large - a.large).slice(0, 5);
  return {
    work: [
      `${pages.length} lists and pages, on a site of ten times the usual size`,
      `Not timed, as they need input or a thing that the sites lack: ${untimed.join(' ')}`,
    ].join('\n  '),
    homeport: [`the median ${medianOf('large')}, and the slowest`, ...slowest.map(describe)].join(
      '\n    ',
    ),
    peer: `the median ${medianOf('usual')} on the usual site`,
    result: [
      `${outgrowing.length} grow faster than their answers`,
      ...outgrowing.map(describe),
    ].join('\n    '),
    target: 'none',
    isMet: outgrowing.length === 0,
  };
}

async function timeStarts(started, sites) {
  const database = join(temporaryFolder(started), 'bare.db');
  const starts = [
    ...sites.map((site) => site.startAgain),
    () => startPeer(started, 'bare-express.js', database),
  ];
  for (const site of sites) await site.stop();
  let server;
  const [usual, large, peer] = await race(
    5,
    starts.map((start) => ({
      work: async () => (server = await start()),
      finish: () => server.stop(),
    })),
  );
  return {
    work: 'Start to ready, with the usual site',
    homeport: `${ms(usual)}; ${ms(large)} with ten times as much`,
    peer: `${ms(peer)} for bare Express and better-sqlite3`,
    ...timesAsLong(usual, peer, 5),
  };
}

export default async function* scaling(started) {
  const sites = [await startSite(started, 1), await startSite(started, 10)];
  yield await timePages(sites);
  yield await timeStarts(started, sites);
}
