import { join } from 'node:path';
import { modules } from '../../server/modules.ts';
import { ok } from '../support/client.ts';
import { infoHashAt } from './library.ts';
import { ms, race, timesAsLong } from './measure.ts';
import { startPeer, temporaryFolder } from './servers.ts';
import { signIn, startSite } from './site.ts';

/** A page may take twice as long for no other reason than a busy machine and a colder cache. */
const SLACK = 2;
const UNNOTICED_MS = 5;

/** A stream never ends, and the generated torrents have no files. */
const NOT_A_PAGE = /\/stream$|:hash\/(files|download)$/;

/** What takes a name or a filter, and what clients read. */
const WITH_INPUT = [
  '/api/v1/search?q=harbour',
  ...['search=harbour', 'category=tv&sort=seeders', 'year=1951', 'page=40'].map(
    (filter) => `/api/torrents?${filter}`,
  ),
  '/api/torrents/facets?category=tv',
  '/api/torrents/group?seriesdbid=1',
  '/api/metadata/lookup?source=tvdb&id=1',
  '/api/rss/category/tv',
  ...['search&q=harbour', 'tvsearch&tvdbid=1', 'movie'].map(
    (search) => `/api/torznab/api?apikey=KEY&t=${search}`,
  ),
  '/api/requests?search=request',
  '/api/v1/admin/audit?actor=member1',
  '/api/v1/admin/works?q=harbour',
  '/api/v1/apps?q=harbour',
  '/api/v1/apps/org.example.app1',
  '/api/v1/feed/apps/org.example.app1',
  ...['entry.jar', 'index-v1.jar', 'index-v2.json'].map((name) => `/apprepo/repo/${name}`),
  '/v1/tvdb/shows/en/1',
  '/mediaserver/library/metadata/show-seriesdb-1/children',
];

/** These must read every row that they count, sort or pass over. `TURN` defeats a cache. */
const READING_ALL = [
  '/api/torrents/facets?since=TURNd',
  '/api/torrents/groups?sort=seeders',
  '/api/torrents?resolution=576p',
  '/api/v1/admin/audit?actor=nobody',
  '/api/v1/stats?days=365',
];

const paths = modules
  .flatMap((module) => module.routes ?? [])
  .filter(
    ({ method, path }) => method === 'GET' && path.startsWith('/api/') && !NOT_A_PAGE.test(path),
  )
  .map(({ path }) => path.replace(':hash', infoHashAt(0)).replace(/[:*]\w+/g, '1'))
  .concat(WITH_INPUT);

async function startReading({ url }) {
  const admin = await signIn(url);
  await ok(admin.post('/api/v1/admin/repo/reindex'));
  const { torznabKey } = await ok(admin.get('/api/me'));
  let turn = 1000;
  return (path) => admin.get(path.replace('KEY', torznabKey).replace('TURN', (turn += 1)));
}

async function timePage(readers, path) {
  const answers = await Promise.all(readers.map((read) => read(path)));
  if (answers.some(({ status }) => status === 500)) throw new Error(`${path} fails.`);
  if (answers.some(({ status }) => status !== 200)) return [];
  const [usual, large] = await race(
    5,
    readers.map((read) => ({ work: () => read(path) })),
  );
  const answerGrowth = Math.max(answers[1].bytes.length / answers[0].bytes.length, 1);
  const outgrows = large > SLACK * answerGrowth * usual && large > usual + UNNOTICED_MS;
  return [{ path, usual, large, outgrows }];
}

const describe = ({ path, usual, large }) => `${path}: ${ms(usual)}, ${ms(large)}`;

async function timeReadingAll(readers) {
  const pages = [];
  for (const path of READING_ALL) pages.push(...(await timePage(readers, path)));
  if (pages.length < READING_ALL.length) throw new Error('A search was refused.');
  const [steepest] = pages.toSorted((a, b) => b.large / b.usual - a.large / a.usual);
  return {
    work: 'Counts, sorts and filters that read every row, with ten times the rows',
    homeport: pages.map(describe).join('\n    '),
    peer: 'the first of each pair, on the usual site',
    ...timesAsLong(steepest.large, steepest.usual, 12),
  };
}

async function timePages(readers) {
  const pages = [];
  for (const path of paths) pages.push(...(await timePage(readers, path)));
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
  const readers = await Promise.all(sites.map(startReading));
  yield await timePages(readers);
  yield await timeReadingAll(readers);
  yield await timeStarts(started, sites);
}
