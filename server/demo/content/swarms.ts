import { GB_BYTES, MB_BYTES, SECOND_MS } from '../../platform/units.shared.ts';
import { knock, pass, type Stage } from '../stage.ts';
import type { Name } from './people.ts';
import type { Torrent } from './torrents.ts';

/** How each member's client begins its peer id. */
const clients: Record<Name, string> = {
  admin: '-qB5100-',
  moderator: '-TR4060-',
  developer: '-qB5040-',
  member: '-DE2200-',
  seeder: '-TR4060-',
  leecher: '-qB4670-',
};
const names = Object.keys(clients) as Name[];

/** Leaves as soon as a download is complete. */
const RUNS_AWAY = 'leecher';

interface Peer {
  name: Name;
  torrent: Torrent;
  uploaded: number;
  downloaded: number;
  left: number;
}

/** The members' torrent clients. With each round, one more joins every torrent that is young. */
export class Swarms {
  readonly #stage: Stage;
  readonly #swarms = new Map<Torrent, { peers: Peer[]; toCome: Name[] }>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  get torrents(): Torrent[] {
    return [...this.#swarms.keys()];
  }

  add(torrent: Torrent): void {
    const others = names.filter((name) => name !== torrent.by);
    const { size } = this.#swarms;
    const toCome = [...others, ...others].slice(size % 5).slice(0, 5 - (size % 4));
    const uploader = { name: torrent.by, torrent, uploaded: 0, downloaded: 0, left: 0 };
    this.#swarms.set(torrent, { peers: [uploader], toCome });
  }

  async announceAll(): Promise<void> {
    await Promise.all(this.torrents.map((torrent) => this.#playRound(torrent)));
  }

  /** Reports an upload that nobody can have received. */
  async cheat(): Promise<void> {
    const [torrent] = this.torrents;
    if (!torrent) return;
    const peer = { name: RUNS_AWAY, torrent, uploaded: 0, downloaded: 0, left: 0 } as const;
    await this.#announce(peer, 'started');
    await pass(this.#stage, 10 * SECOND_MS);
    await this.#announce({ ...peer, uploaded: 4 * GB_BYTES }, 'stopped');
  }

  async #playRound(torrent: Torrent): Promise<void> {
    const swarm = this.#swarms.get(torrent);
    if (!swarm) return;
    const seeders = swarm.peers.filter(({ left }) => left === 0);
    for (const peer of swarm.peers.filter(({ left }) => left > 0)) {
      for (const seeder of seeders) seeder.uploaded += Math.floor(peer.left / seeders.length);
      Object.assign(peer, { downloaded: peer.left, left: 0 });
      await this.#announce(peer, 'completed');
      if (peer.name === RUNS_AWAY) await this.#announce(peer, 'stopped');
    }
    swarm.peers = swarm.peers.filter(({ name }) => name !== RUNS_AWAY);
    for (const seeder of seeders) await this.#announce(seeder);

    const name = swarm.toCome.shift();
    if (!name) return;
    const newcomer = { name, torrent, uploaded: 0, downloaded: 0, left: torrent.sizeMb * MB_BYTES };
    swarm.peers.push(newcomer);
    await this.#announce(newcomer, 'started');
  }

  #announce({ name, torrent, uploaded, downloaded, left }: Peer, event = ''): Promise<void> {
    const query = Object.entries({
      info_hash: torrent.hash.replace(/../g, '%$&'),
      peer_id: clients[name] + name.padStart(12, '0'),
      port: 51_400 + names.indexOf(name),
      uploaded,
      downloaded,
      left,
      event,
    }).map((pair) => pair.join('='));
    const { passkey } = this.#stage.people[name];
    return knock(this.#stage, `/announce/${passkey}?${query.join('&')}`, 'Torrent client');
  }
}
