import { MINUTE_MS } from '../../../platform/units.shared.ts';
import { isIpv4 } from './addresses.ts';
import { countersText, readCounters } from './counters.ts';
import { type Announce, type Refusal, refusals } from './messages.ts';
import { MAX_CLIENTS, MAX_CREDIT_BYTES, type Rules } from './rules.ts';
import { examineNewPeer, examineUpload } from './suspicions.ts';
import { addPeer, type Member, type Participant, type Peer, type Torrent } from './swarm.ts';
import type { Swarms } from './swarms.ts';

export interface Accepted {
  peer: Peer;
  /** The client will not report this again, so the answer waits until it is on disk. */
  mustSave: boolean;
}

/** Books an announce. It never awaits, so two copies cannot both see the same marks. */
export function announce(
  swarms: Swarms,
  rules: Rules,
  request: Announce,
  now: number,
): Accepted | Refusal {
  if (!rules.isOn) return refusals.switchedOff;
  const member = swarms.memberWith(request.passkey);
  if (!member) return request.passkey ? refusals.unknownPasskey : refusals.noPasskey;
  if (member.isDisabled) return refusals.accountDisabled;
  if (member.isBanned) return refusals.accountBanned;
  const torrent = swarms.torrentWith(request.infoHash);
  if (!torrent) return refusals.unknownTorrent;
  const refusal = refusalAt(torrent, member);
  if (refusal) return refusal;

  const participant = swarms.open(torrent).participantOf(member.id);
  if (!keepsPace(participant, rules, now)) return refusals.tooOften;

  const known = participant.peers.find(({ id }) => id === request.peerId);
  const reading = readCounters(known, request);
  const peer = known ?? join(swarms, participant, request.peerId);
  const mustSave = request.event !== 'none' || reading === 'baseline';
  if (reading === 'echo') return { peer, mustSave };
  if (!known) examineNewPeer(swarms, rules, member, peer, now);

  const replaced = takeOverEndpoint(swarms, peer, request);
  const wasLeeching = (known ?? replaced)?.isSeeding === false;
  if (wasLeeching && request.isSeeding) swarms.changes.bookingOf(participant).completedAt ??= now;

  // A packet that another has overtaken does not know that the download has finished since.
  const isLate = request.uploaded < peer.uploaded || request.downloaded < peer.downloaded;
  const isSeeding = request.isSeeding || (reading === 'progress' && isLate && peer.isSeeding);

  if (wasLeeching || !isSeeding) participant.swarm.noteLeeching(member.id, now);
  if (isSeeding && !torrent.wasSeeded && torrent.admission === 'members') {
    torrent.wasSeeded = swarms.changes.bookingOf(participant).isFirstSeed = true;
  }

  if (request.event !== 'stopped') peer.beforeStop = null;
  else if (peer.state !== 'stopped') peer.beforeStop = countersText(peer);
  if (reading === 'progress') {
    creditBytes(swarms, rules, member, peer, request, now);
    if (isSeeding) creditSeedTime(swarms, rules, peer, now);
  } else {
    peer.uploaded = request.uploaded;
    peer.downloaded = request.downloaded;
  }

  peer.announcedAt = now;
  swarms.place(peer, request.event === 'stopped' ? 'stopped' : 'live', isSeeding);
  return { peer, mustSave };
}

function refusalAt({ admission, uploaderId }: Torrent, member: Member): Refusal | undefined {
  switch (admission) {
    case 'members':
      return undefined;
    case 'uploader':
      return member.id === uploaderId || member.isStaff ? undefined : refusals.awaitingReview;
    case 'rejected':
      return refusals.rejected;
    case 'deleted':
      return refusals.unknownTorrent;
  }
}

/** Allows a minute's worth at once, and after that the steady rate. */
function keepsPace(participant: Participant, { announcesPerMinute }: Rules, now: number): boolean {
  const aheadMs = participant.paceAt - now;
  // Further ahead than the limit lets it get: the clock was set back.
  const debtMs = aheadMs < 0 || aheadMs > MINUTE_MS + 1 ? 0 : aheadMs;
  const costMs = MINUTE_MS / announcesPerMinute;
  if (debtMs + costMs > MINUTE_MS + 1) return false;
  participant.paceAt = now + debtMs + costMs;
  return true;
}

function join(swarms: Swarms, participant: Participant, peerId: string): Peer {
  const { peers } = participant;
  // An empty booking, so that the member's row for this torrent exists before the peer's.
  if (peers.length === 0) swarms.changes.bookingOf(participant);
  if (peers.length >= MAX_CLIENTS) {
    const isLive = (peer: Peer) => Number(peer.state === 'live');
    const [stalest] = peers.toSorted(
      (a, b) => isLive(a) - isLive(b) || a.announcedAt - b.announcedAt,
    );
    if (stalest) swarms.forget(stalest);
  }
  return addPeer(participant, peerId);
}

/** A client that restarts has a new id, and often never said `stopped`. Returns its former self. */
function takeOverEndpoint(swarms: Swarms, peer: Peer, request: Announce): Peer | undefined {
  const { address, port, event } = request;
  if (event === 'stopped') return undefined;
  // The address of the other family may be long gone.
  if (peer.state !== 'live') peer.ipv4 = peer.ipv6 = undefined;
  if (isIpv4(address)) {
    peer.ipv4 = address;
    peer.port4 = port;
  } else {
    peer.ipv6 = address;
    peer.port6 = port;
  }

  const former = peer.participant.peers.find(
    (other) =>
      other !== peer &&
      other.state === 'live' &&
      ((other.ipv4?.text === address.text && other.port4 === port) ||
        (other.ipv6?.text === address.text && other.port6 === port)),
  );
  if (former) swarms.place(former, 'gone');
  return former;
}

function creditBytes(
  swarms: Swarms,
  rules: Rules,
  member: Member,
  peer: Peer,
  { uploaded, downloaded }: Announce,
  now: number,
): void {
  const up = Math.min(Math.max(uploaded - peer.uploaded, 0), MAX_CREDIT_BYTES);
  const down = Math.min(Math.max(downloaded - peer.downloaded, 0), MAX_CREDIT_BYTES);
  if (up + down === 0) return;
  examineUpload(swarms, rules, member, peer, up, now);
  // A seeder of some of a torrent's files can fetch more of them between two announces.
  if (down > 0) peer.participant.swarm.noteLeeching(member.id, now);
  peer.uploaded = Math.max(peer.uploaded, uploaded);
  peer.downloaded = Math.max(peer.downloaded, downloaded);

  const multipliers = rules.multipliersAt(now);
  const booking = swarms.changes.bookingOf(peer.participant);
  booking.rawUploaded += up;
  booking.rawDownloaded += down;
  booking.uploaded += Math.floor(up * multipliers.upload);
  booking.downloaded += Math.floor(down * multipliers.download);
}

function creditSeedTime(swarms: Swarms, rules: Rules, peer: Peer, now: number): void {
  const { participant, announcedAt } = peer;
  if (!peer.isSeeding || peer.state === 'stopped' || now - announcedAt >= rules.maxSeedGapMs) {
    return;
  }
  const countedUntil = participant.seededUntil > now ? 0 : participant.seededUntil;
  const gapMs = now - Math.max(announcedAt, countedUntil);
  if (gapMs <= 0) return;
  participant.seededUntil = now;
  const booking = swarms.changes.bookingOf(participant);
  booking.seedMs += gapMs;
  // Anyone can upload a torrent that nobody wants, so it earns only once it is listed.
  if (participant.swarm.torrent.admission !== 'members') return;
  booking.points += (gapMs / MINUTE_MS) * rules.pointsPerMinute(participant.swarm, now);
}
