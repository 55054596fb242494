import type { Sleep } from '../../../platform/module.ts';
import { Changes } from './changes.ts';
import { KEEP_COUNTERS_MS } from './rules.ts';
import {
  type Admission,
  Census,
  type Member,
  type Participant,
  type Peer,
  type PeerState,
  Swarm,
  type Torrent,
} from './swarm.ts';

/** Everything that announces consult and change. It does no I/O, and keeps note of what to save. */
export class Swarms {
  readonly #membersByPasskey = new Map<string, Member>();
  readonly #membersById = new Map<number, Member>();
  readonly #torrentsByHash = new Map<string, Torrent>();
  /** By the torrent's id. */
  readonly #swarms = new Map<number, Swarm>();
  readonly census = new Census();
  changes = new Changes();

  get torrentCount(): number {
    return this.#torrentsByHash.size;
  }

  memberWith(passkey: string): Member | undefined {
    return this.#membersByPasskey.get(passkey);
  }

  torrentWith(infoHash: string): Torrent | undefined {
    return this.#torrentsByHash.get(infoHash);
  }

  swarmOf(torrentId: number): Swarm | undefined {
    return this.#swarms.get(torrentId);
  }

  all(): IteratorObject<Swarm> {
    return this.#swarms.values();
  }

  peersOf(memberId: number): Peer[] {
    return this.all()
      .flatMap(({ participants }) => participants.get(memberId)?.peers ?? [])
      .toArray();
  }

  setMember(member: Member): void {
    const before = this.#membersById.get(member.id);
    if (before) this.#membersByPasskey.delete(before.passkey);
    this.#membersById.set(member.id, member);
    this.#membersByPasskey.set(member.passkey, member);
    if (before && (member.isDisabled || member.isBanned || before.passkey !== member.passkey)) {
      this.#dismiss(this.peersOf(member.id));
    }
  }

  removeMember(memberId: number): void {
    const member = this.#membersById.get(memberId);
    if (!member) return;
    this.#membersById.delete(memberId);
    this.#membersByPasskey.delete(member.passkey);
    this.#dismiss(this.peersOf(memberId));
    for (const swarm of this.all()) swarm.dropParticipant(memberId);
  }

  setTorrent(
    infoHash: string,
    { id, uploaderId, snatches, size, createdAt, wasSeeded }: Omit<Torrent, 'admission' | 'swarm'>,
    admission: Admission,
  ): Torrent {
    const known = this.torrentWith(infoHash);
    const torrent = known ?? {
      id,
      uploaderId,
      admission,
      snatches,
      size,
      createdAt,
      wasSeeded,
      swarm: undefined,
    };
    torrent.uploaderId = uploaderId;
    torrent.admission = admission;
    this.#torrentsByHash.set(infoHash, torrent);
    if (torrent.swarm && (admission === 'rejected' || admission === 'deleted')) {
      this.#dismiss([...torrent.swarm.seeders, ...torrent.swarm.leechers]);
    }
    return torrent;
  }

  open(torrent: Torrent): Swarm {
    if (!torrent.swarm) {
      this.#swarms.set(torrent.id, (torrent.swarm = new Swarm(torrent, this.census)));
    }
    return torrent.swarm;
  }

  place(peer: Peer, state: PeerState, isSeeding = peer.isSeeding): void {
    const { swarm } = peer.participant;
    if (swarm.place(peer, state, isSeeding)) this.changes.torrents.add(swarm.torrent);
    this.changes.peers.add(peer);
  }

  forget(peer: Peer): void {
    this.place(peer, 'gone');
    peer.participant.peers = peer.participant.peers.filter((other) => other !== peer);
  }

  /** Stops handing out the peers that fell silent, and forgets those of long ago. */
  expire(now: number, expiryMs: number): void {
    for (const swarm of this.all()) {
      for (const participant of swarm.participants.values()) {
        for (const peer of participant.peers) {
          // After the clock was set back, a peer's last announce can lie in the future.
          const silenceMs = Math.abs(now - peer.announcedAt);
          if (now - peer.announcedAt > expiryMs + KEEP_COUNTERS_MS) this.forget(peer);
          else if (peer.state === 'live' && silenceMs > expiryMs) this.place(peer, 'gone');
        }
        if (participant.peers.length === 0) swarm.dropParticipant(participant.memberId);
      }
      if (swarm.participants.size > 0) continue;
      swarm.torrent.swarm = undefined;
      this.#swarms.delete(swarm.torrent.id);
    }
  }

  /** Moves the marks from before a sleep past it, so that it is neither seed time nor silence. */
  leaveOut({ since, ms }: Sleep): void {
    for (const swarm of this.all()) {
      if (swarm.lastLeechedAt <= since) swarm.lastLeechedAt += ms;
      if (swarm.otherLeechedAt <= since) swarm.otherLeechedAt += ms;
      for (const participant of swarm.participants.values()) {
        if (participant.seededUntil <= since) participant.seededUntil += ms;
        for (const peer of participant.peers) if (peer.announcedAt <= since) peer.announcedAt += ms;
      }
    }
  }

  takeChanges(of?: ReadonlySet<Participant>): Changes {
    const taken = of ? this.changes.takeOf(of) : this.changes;
    if (!of) this.changes = new Changes();
    // The rows of a deleted member can never be saved, and would hold up everyone else's.
    taken.keepOnly(({ memberId }) => this.#membersById.has(memberId));
    return taken;
  }

  #dismiss(peers: Peer[]): void {
    for (const peer of peers) if (peer.state === 'live') this.place(peer, 'gone');
  }
}
