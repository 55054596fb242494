import { z } from 'zod';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import { adminOnly, staffOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { instant, isoTime, listOf, pageQuery } from '../../platform/http/schemas.ts';
import { hashParams, infoHash, requireAnyTorrent } from '../torrents/find.ts';
import { catchUp, liveOf } from './live.ts';
import { countPeers, livePeersOf, peerView, presentPeers } from './status.ts';
import { udpDoorOf } from './udp/door.ts';
import { announceUrls } from './urls.ts';

const MAX_DUMPED_PEERS = 1000;

const tally = z.object({ accepted: z.int(), refused: z.int() }).describe('Since the start.');

const trackerStatus = route({
  method: 'GET',
  path: '/api/admin/debug/tracker-status',
  summary: 'See how the tracker is running',
  access: adminOnly,
  response: z.object({
    peers: z.int(),
    seeders: z.int(),
    leechers: z.int(),
    activeTorrents: z.int(),
    knownTorrents: z.int(),
    memoryBytes: z.int().describe('An estimate for the swarms.'),
    intervalSeconds: z.int(),
    announces: z.object({ http: tally, udp: tally }),
    announceUrls: z.object({ http: z.string(), udp: z.string().nullable() }),
    udp: z.object({ port: z.int().nullable(), problem: z.string().nullable() }),
    lanAddress: z.string().nullable().describe('Given out for peers on this machine.'),
    publicAddress: z.string().nullable().describe('Given to outsiders for peers on the LAN.'),
    saving: z.object({ isFailing: z.boolean(), lastSavedAt: instant.nullable() }),
  }),
  handle({ ctx, http }) {
    const { swarms, rules, tally: announces, standIns, ledger } = liveOf(ctx);
    const { port = null, problem } = udpDoorOf(ctx);
    return {
      ...countPeers(ctx),
      knownTorrents: swarms.torrentCount,
      intervalSeconds: rules.intervalSeconds,
      announces,
      announceUrls: announceUrls(ctx, http.req),
      udp: { port, problem },
      lanAddress: standIns.lan?.text ?? null,
      publicAddress: standIns.public?.text ?? null,
      saving: { isFailing: ledger.isFailing, lastSavedAt: isoTime(ledger.lastSavedAt) },
    };
  },
});

const swarmPeers = route({
  method: 'GET',
  path: '/api/admin/debug/redis-peers',
  summary: "List one torrent's peers",
  access: adminOnly,
  synonyms: { hash: 'info_hash', infoHash: 'info_hash' },
  query: pageQuery.extend({ info_hash: infoHash }),
  response: listOf(peerView),
  async handle({ ctx, query: { info_hash, offset, limit } }) {
    const { id } = await requireAnyTorrent(ctx, info_hash);
    const peers = livePeersOf(liveOf(ctx).swarms.swarmOf(id));
    const items = await presentPeers(ctx, peers.slice(offset, offset + limit));
    return { items, total: peers.length };
  },
});

const allPeers = route({
  method: 'GET',
  path: '/api/admin/debug/redis-all-peers',
  summary: 'List the peers of all torrents',
  access: adminOnly,
  query: pageQuery,
  response: listOf(peerView.extend({ infoHash: z.string(), title: z.string() })),
  async handle({ ctx, query: { offset, limit } }) {
    const page = liveOf(ctx).swarms.all().flatMap(livePeersOf).drop(offset).take(limit);
    const peers = await presentPeers(ctx, page.toArray());
    const ids = peers.map(({ torrentId }) => torrentId);
    const torrents = await ctx.db
      .selectFrom('torrents')
      .select(['id', 'infoHash', 'title'])
      .where((eb) => isOneOf(eb.ref('id'), ids))
      .execute();
    const items = peers.flatMap((peer) =>
      torrents.filter(({ id }) => id === peer.torrentId).map((named) => ({ ...peer, ...named })),
    );
    return { items, total: countPeers(ctx).peers };
  },
});

const dumpTorrent = route({
  method: 'GET',
  path: '/api/debug/:hash',
  summary: `Read a torrent's row as it is stored, and up to ${MAX_DUMPED_PEERS} of its peers`,
  access: staffOnly,
  params: hashParams,
  response: z.object({ torrent: z.record(z.string(), z.unknown()), peers: z.array(peerView) }),
  async handle({ ctx, params }) {
    await catchUp(ctx);
    const torrent = await requireAnyTorrent(ctx, params.hash);
    const peers = livePeersOf(liveOf(ctx).swarms.swarmOf(torrent.id));
    return { torrent, peers: await presentPeers(ctx, peers.slice(0, MAX_DUMPED_PEERS)) };
  },
});

export const debugRoutes = [trackerStatus, swarmPeers, allPeers, dumpTorrent];
