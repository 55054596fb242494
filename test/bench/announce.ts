import { setTimeout } from 'node:timers/promises';
import { MB_BYTES, SECOND_MS } from '../../server/platform/units.shared.ts';
import { ok } from '../support/client.ts';
import {
  announceOverHttp,
  announceOverUdp,
  announceWithWrk,
  Crowd,
  IN_FLIGHT,
} from './announce-load.ts';
import { stockTracker } from './library.ts';
import { inTurns, mb, memoryBytes, shareOfRate, timesFaster } from './measure.ts';
import {
  startBareListener,
  startBareResponder,
  startNpmTracker,
  startOpentracker,
} from './peer-trackers.ts';
import { startHomeport, temporaryFolder } from './servers.ts';

const PEERS_PER_TORRENT = 50;
const SECONDS_PER_TURN = 3;
const REST_MS = 30 * SECOND_MS;
const MAX_GROWTH_BYTES = 60 * MB_BYTES;

export const perSecond = (rate) =>
  `${(Math.round(rate / 100) * 100).toLocaleString('en')} a second`;

export async function startOwnTracker(started, torrents) {
  const { url, admin, serverPid, prepared } = await startHomeport(
    started,
    { RATE_LIMITS: 'on' },
    (env) => stockTracker(env, { members: PEERS_PER_TORRENT, torrents }),
  );
  const status = () => ok(admin.get('/api/admin/debug/tracker-status'));
  return {
    httpPort: Number(new URL(url).port),
    udpPort: (await status()).udp.port,
    takesPasskey: true,
    pid: serverPid,
    status,
    admin,
    newCrowd: () =>
      new Crowd(
        torrents,
        prepared.map(({ passkey }) => passkey),
      ),
  };
}

/** Gives the tracker a crowd of its own, with every peer started. */
export async function fill(tracker, crowd) {
  await announceOverHttp(tracker, crowd, { count: crowd.size });
  return { tracker, crowd };
}

/** The median rate of each. Homeport's last commit must not run in another's turn. */
function ratesOf(contenders, announce, extent) {
  return inTurns(
    contenders.map(({ tracker, crowd }) => async () => {
      const rate = await announce(tracker, crowd, { seconds: SECONDS_PER_TURN, ...extent });
      await setTimeout(1.5 * SECOND_MS);
      return rate;
    }),
  );
}

/** Each announce after a peer's first adds one round's bytes. The last few may still be on their way. */
async function checkTotals({ tracker, crowd }) {
  const { uploadedBytes } = await ok(tracker.admin.get('/api/admin/stats'));
  const missing = crowd.turn - crowd.size - uploadedBytes / crowd.bytesPerRound;
  if (missing < 0 || missing > IN_FLIGHT) throw new Error(`The books are ${missing} short.`);
}

export async function* connecting(started) {
  const tracker = await startOwnTracker(started, 1000);
  const own = await fill(tracker, tracker.newCrowd());
  const peer = await fill(await startOpentracker(started, own.crowd.hashes), tracker.newCrowd());
  const bare = { tracker: await startBareListener(started), crowd: tracker.newCrowd() };
  const [homeport, opentracker, net] = await ratesOf([own, peer, bare], announceWithWrk, {
    folder: temporaryFolder(started),
  });
  // wrk drops what is under way as it ends, which each peer's next announce makes good.
  await announceOverHttp(tracker, own.crowd, { count: own.crowd.size });
  await checkTotals(own);
  yield {
    work: 'HTTP announces, a new connection each and one in twenty an event',
    homeport: perSecond(homeport),
    peer: `${perSecond(opentracker)} for opentracker; ${perSecond(net)} for bare node:net`,
    ...shareOfRate(homeport / opentracker, 0.8),
  };
}

export async function* announcing(started) {
  const tracker = await startOwnTracker(started, 1000);
  const own = await fill(tracker, tracker.newCrowd());
  const npm = await fill(await startNpmTracker(started), tracker.newCrowd());
  const bare = { tracker: await startBareResponder(started), crowd: tracker.newCrowd() };

  const againstNpm = (work, [homeport, peer], wanted) => ({
    work,
    homeport: perSecond(homeport),
    peer: `${perSecond(peer)} for bittorrent-tracker`,
    ...timesFaster(peer, homeport, wanted),
  });
  const overHttp = await ratesOf([own, npm], announceOverHttp);
  yield againstNpm('HTTP announces on open connections', overHttp, 1.5);
  const overUdp = await ratesOf([own, npm, bare], announceOverUdp);
  yield againstNpm('UDP announces', overUdp, 4);
  yield {
    work: 'UDP announces',
    homeport: perSecond(overUdp[0]),
    peer: `${perSecond(overUdp[2])} for a bare node:dgram responder`,
    ...shareOfRate(overUdp[0] / overUdp[2], 0.7),
  };
  await checkTotals(own);
}

export async function* holdingPeers(started) {
  const own = await startOwnTracker(started, 2000);
  const trackers = [own, await startNpmTracker(started)];
  const resident = async () => {
    await setTimeout(REST_MS);
    return trackers.map(({ pid }) => memoryBytes(pid, 'VmRSS'));
  };
  const before = await resident();
  for (const tracker of trackers) await fill(tracker, own.newCrowd());
  const [homeport, npm] = (await resident()).map((bytes, place) => bytes - before[place]);

  yield {
    work: `Hold ${(await own.status()).peers.toLocaleString('en')} peers`,
    homeport: `${mb(homeport)} more`,
    peer: `${mb(npm)} more for bittorrent-tracker`,
    result: `${mb(homeport)} more resident`,
    target: `under ${mb(MAX_GROWTH_BYTES)}`,
    isMet: homeport < MAX_GROWTH_BYTES,
  };
}
