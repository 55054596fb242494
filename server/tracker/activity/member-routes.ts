import { z } from 'zod';
import type { UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { readPage } from '../../platform/database/queries.shared.ts';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { instant, isoTime, listOf, pageQuery } from '../../platform/http/schemas.ts';
import { SECOND_MS } from '../../platform/units.shared.ts';
import { activityOf } from '../announce/live.ts';
import { refreshObligations } from '../hit-and-run/judge.ts';
import { obligationsOn, obligationView } from '../hit-and-run/views.ts';
import { readTorrentPage, torrentView, withTorrents } from '../torrents/views.ts';

const transferView = z.object({
  infoHash: z.string(),
  torrent: torrentView,
  activity: z.enum(['seeding', 'leeching', 'idle']),
  uploaded: z.int().describe('Bytes, as credited.'),
  downloaded: z.int(),
  rawUploaded: z.int().describe('Bytes, as the clients reported them.'),
  rawDownloaded: z.int(),
  seedSeconds: z.int(),
  startedAt: instant,
  completedAt: instant.nullable(),
  obligation: obligationView.nullable().describe('Null while hit-and-run is off.'),
});

const transfersOf = ({ db }: Context, userId: number) =>
  db
    .selectFrom('transfers')
    .selectAll()
    .where('userId', '=', userId)
    .orderBy('startedAt', 'desc')
    .orderBy('torrentId', 'desc');

async function listTransfers(
  ctx: Context,
  actor: UserActor,
  query: ReturnType<typeof transfersOf>,
  page: z.output<typeof pageQuery>,
) {
  const { userId } = actor;
  await refreshObligations(ctx, userId);
  const { items, total } = await readPage(query, page);
  const obligations = await obligationsOn(
    ctx,
    userId,
    items.map(({ torrentId }) => torrentId),
  );
  const presented = (await withTorrents(ctx, actor, items)).map((row) => ({
    ...row,
    infoHash: row.torrent.infoHash,
    activity: activityOf(ctx, row.torrentId, row.userId),
    seedSeconds: Math.floor(row.seedMs / SECOND_MS),
    startedAt: isoTime(row.startedAt),
    completedAt: isoTime(row.completedAt),
    obligation: obligations.get(row.torrentId) ?? null,
  }));
  return { items: presented, total };
}

const myDownloads = route({
  method: 'GET',
  path: '/api/me/downloads',
  summary: 'List the torrents that you have taken or announced, with what you moved on each',
  access: signedIn,
  query: pageQuery,
  response: listOf(transferView),
  handle: ({ ctx, actor, query }) =>
    listTransfers(ctx, actor, transfersOf(ctx, actor.userId), query),
});

const mySeeds = route({
  method: 'GET',
  path: '/api/me/seeds',
  summary: 'List the torrents that you are seeding now',
  access: signedIn,
  query: pageQuery,
  response: listOf(transferView),
  handle({ ctx, actor, query }) {
    const seeded = transfersOf(ctx, actor.userId).where((eb) =>
      eb.exists(
        eb
          .selectFrom('peers')
          .select('peerId')
          .whereRef('peers.torrentId', '=', 'transfers.torrentId')
          .whereRef('peers.userId', '=', 'transfers.userId')
          .where((peer) => peer.and({ state: 'live', isSeeding: true })),
      ),
    );
    return listTransfers(ctx, actor, seeded, query);
  },
});

const myUploads = route({
  method: 'GET',
  path: '/api/me/uploads',
  summary: 'List your uploads, those that are not accepted first',
  access: signedIn,
  query: pageQuery,
  response: listOf(torrentView),
  handle({ ctx, actor, query }) {
    const uploads = ctx.db
      .selectFrom('torrents')
      .select('id')
      .where('uploaderId', '=', actor.userId)
      .where('deletedAt', 'is', null)
      .orderBy('position', (order) => order.desc().nullsFirst())
      .orderBy('id', 'desc');
    return readTorrentPage(ctx, actor, uploads, query);
  },
});

export const memberActivityRoutes = [myDownloads, mySeeds, myUploads];
