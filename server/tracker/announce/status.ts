import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { clientOf } from './core/clients.ts';
import type { Peer, Swarm } from './core/swarm.ts';
import { liveOf } from './live.ts';

/** About what the benchmark of 100,000 peers shows. */
const BYTES_PER_PEER = 550;

export function countPeers(ctx: Context) {
  const { seeders, leechers, activeTorrents, participants } = liveOf(ctx).swarms.census;
  const peers = seeders + leechers;
  const memoryBytes = Math.max(peers, participants) * BYTES_PER_PEER;
  return { seeders, leechers, peers, activeTorrents, memoryBytes };
}

export const livePeersOf = (swarm: Swarm | undefined) =>
  swarm ? [...swarm.seeders, ...swarm.leechers] : [];

export const peerView = z.object({
  torrentId: z.int(),
  userId: z.int(),
  username: z.string(),
  peerId: z.string().describe('In hex.'),
  client: z.string().describe('As the peer id claims.'),
  isSeeding: z.boolean(),
  endpoints: z.array(z.object({ ip: z.string(), port: z.int() })),
  uploaded: z.int().describe('Since the client last started.'),
  downloaded: z.int(),
  announcedAt: instant,
});

export async function presentPeers(ctx: Context, peers: Peer[]) {
  const ids = peers.map(({ participant }) => participant.memberId);
  const users = await ctx.db
    .selectFrom('users')
    .select(['id', 'username'])
    .where((eb) => isOneOf(eb.ref('id'), ids))
    .execute();
  const names = new Map(users.map(({ id, username }) => [id, username]));

  return peers.map(({ participant, ipv4, ipv6, ...peer }) => ({
    torrentId: participant.swarm.torrent.id,
    userId: participant.memberId,
    username: names.get(participant.memberId) ?? '',
    peerId: peer.id,
    client: clientOf(peer.id),
    isSeeding: peer.isSeeding,
    endpoints: [
      ...(ipv4 ? [{ ip: ipv4.text, port: peer.port4 }] : []),
      ...(ipv6 ? [{ ip: ipv6.text, port: peer.port6 }] : []),
    ],
    uploaded: peer.uploaded,
    downloaded: peer.downloaded,
    announcedAt: isoTime(peer.announcedAt),
  }));
}
