// What an announce can show of cheating. It only takes notes: people decide what they mean.

import { HOUR_MS, MB_BYTES, SECOND_MS } from '../../../platform/units.shared.ts';
import type { SuspicionKind } from './changes.ts';
import { clientOf } from './clients.ts';
import type { Rules } from './rules.ts';
import type { Member, Peer } from './swarm.ts';
import type { Swarms } from './swarms.ts';

/** Over a shorter time, a client's counters and our clock disagree too much to give a speed. */
const SHORTEST_GAP_MS = 10 * SECOND_MS;
/** Clients count some of the protocol's own chatter as upload. */
const NOTICED_BYTES = MB_BYTES;
/** So that a cheater's every announce is not a write. */
const QUIET_MS = HOUR_MS;

function note(
  swarms: Swarms,
  member: Member,
  peer: Peer,
  kind: SuspicionKind,
  uploadedBytes: number,
  now: number,
) {
  const suspectedAt = (member.suspectedAt ??= {});
  if (Math.abs(now - (suspectedAt[kind] ?? 0)) < QUIET_MS) return;
  suspectedAt[kind] = now;
  const seconds = uploadedBytes > 0 ? Math.round((now - peer.announcedAt) / SECOND_MS) : 0;
  const evidence = { peerId: peer.id, client: clientOf(peer.id), uploadedBytes, seconds };
  swarms.changes.suspicions.push({ kind, peer, evidence });
}

export function examineNewPeer(
  swarms: Swarms,
  rules: Rules,
  member: Member,
  peer: Peer,
  now: number,
) {
  if (rules.watchesCheats && clientOf(peer.id) === 'unknown') {
    note(swarms, member, peer, 'unknown_client', 0, now);
  }
}

export function examineUpload(
  swarms: Swarms,
  rules: Rules,
  member: Member,
  peer: Peer,
  bytes: number,
  now: number,
) {
  const gapMs = now - peer.announcedAt;
  // With the clock set back, there is no telling how long it took.
  if (!rules.watchesCheats || bytes < NOTICED_BYTES || gapMs < 0) return;
  if (bytes > (rules.maxBytesPerSecond * Math.max(gapMs, SHORTEST_GAP_MS)) / SECOND_MS) {
    note(swarms, member, peer, 'velocity', bytes, now);
  }
  // A seeder reports after its leecher has finished or left, so the whole gap counts.
  const leechedUntil = peer.participant.swarm.leechedUntil(member.id, rules.expiryMs);
  if (leechedUntil < peer.announcedAt) note(swarms, member, peer, 'no_leecher', bytes, now);
}
