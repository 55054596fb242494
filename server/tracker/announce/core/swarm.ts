import type { Address } from './addresses.ts';

/** Whether a torrent's swarm is open to every member, to its uploader and the staff, or to none. */
export type Admission = 'members' | 'uploader' | 'rejected' | 'deleted';

export interface Member {
  id: number;
  passkey: string;
  isStaff: boolean;
  isDisabled: boolean;
  isBanned: boolean;
  /** When each kind of suspicion was last noted. */
  suspectedAt?: Record<string, number | undefined>;
}

export interface Torrent {
  id: number;
  uploaderId: number | null;
  admission: Admission;
  snatches: number;
  size: number;
  createdAt: number;
  /** Since it was listed. */
  wasSeeded: boolean;
  /** Most torrents have none most of the time. */
  swarm: Swarm | undefined;
}

/** One member in one swarm, with all the clients that they run there. */
export interface Participant {
  swarm: Swarm;
  memberId: number;
  peers: Peer[];
  /** Seed time is counted up to here, so that two clients do not earn it twice. */
  seededUntil: number;
  /** The rate limit's one number: it moves ahead of the clock with each announce. */
  paceAt: number;
}

/** A peer that is not `live` is kept only for its counters. */
export type PeerState = 'live' | 'gone' | 'stopped';

export class Peer {
  readonly participant: Participant;
  readonly id: string;
  state: PeerState = 'gone';
  isSeeding = false;
  /** The highest counters of this run, all of which have been credited. */
  uploaded = 0;
  downloaded = 0;
  /** The counters of the announce before `stopped`, by which a late copy of it is known. */
  beforeStop: string | null = null;
  ipv4: Address | undefined = undefined;
  port4 = 0;
  ipv6: Address | undefined = undefined;
  port6 = 0;
  announcedAt = 0;
  /** Its index among the seeders or the leechers, while it is live. */
  slot = -1;

  constructor(participant: Participant, id: string) {
    this.participant = participant;
    this.id = id;
  }
}

/** Over all swarms, which keep it as they change, so that no page has to walk them. */
export class Census {
  seeders = 0;
  leechers = 0;
  activeTorrents = 0;
  participants = 0;

  count({ seeders, leechers }: Swarm, sign: 1 | -1): void {
    this.seeders += sign * seeders.length;
    this.leechers += sign * leechers.length;
    if (seeders.length + leechers.length > 0) this.activeTorrents += sign;
  }
}

export class Swarm {
  readonly torrent: Torrent;
  readonly #census: Census;
  readonly participants = new Map<number, Participant>();
  readonly seeders: Peer[] = [];
  readonly leechers: Peer[] = [];
  /** The member who leeched last and when, and when any other did. */
  lastLeecherId = 0;
  lastLeechedAt = 0;
  otherLeechedAt = 0;

  constructor(torrent: Torrent, census: Census) {
    this.torrent = torrent;
    this.#census = census;
  }

  participantOf(memberId: number): Participant {
    let participant = this.participants.get(memberId);
    if (!participant) {
      participant = { swarm: this, memberId, peers: [], seededUntil: 0, paceAt: 0 };
      this.participants.set(memberId, participant);
      this.#census.participants += 1;
    }
    return participant;
  }

  dropParticipant(memberId: number): void {
    if (this.participants.delete(memberId)) this.#census.participants -= 1;
  }

  noteLeeching(memberId: number, now: number): void {
    if (memberId !== this.lastLeecherId) this.otherLeechedAt = this.lastLeechedAt;
    this.lastLeecherId = memberId;
    this.lastLeechedAt = now;
  }

  /** The last moment at which anyone but this member may have been downloading. */
  leechedUntil(memberId: number, expiryMs: number): number {
    return (memberId === this.lastLeecherId ? this.otherLeechedAt : this.lastLeechedAt) + expiryMs;
  }

  /** Moves a peer to the list where it now belongs. Says whether that changed the counts. */
  place(peer: Peer, state: PeerState, isSeeding = peer.isSeeding): boolean {
    const before = this.#listOf(peer);
    peer.state = state;
    peer.isSeeding = isSeeding;
    const after = this.#listOf(peer);
    if (before === after) return false;

    this.#census.count(this, -1);
    const last = before?.pop();
    if (before && last && last !== peer) {
      before[peer.slot] = last;
      last.slot = peer.slot;
    }
    peer.slot = after ? after.push(peer) - 1 : -1;
    this.#census.count(this, 1);
    return true;
  }

  #listOf({ state, isSeeding }: Peer): Peer[] | undefined {
    if (state !== 'live') return undefined;
    return isSeeding ? this.seeders : this.leechers;
  }
}

export function addPeer(participant: Participant, id: string): Peer {
  const peer = new Peer(participant, id);
  // `push` would reserve room for sixteen more, in each of a hundred thousand lists.
  participant.peers = participant.peers.concat(peer);
  return peer;
}
