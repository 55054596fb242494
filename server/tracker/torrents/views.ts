import type { SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { isOneOf, readPage } from '../../platform/database/queries.shared.ts';
import { instant, isoTime, type pageQuery } from '../../platform/http/schemas.ts';
import { swarmCounts } from '../announce/live.ts';
import { readCategories } from '../categories/tree.ts';
import { commentView, FIRST_COMMENTS, readComments } from '../comments/comments.ts';
import { isFavorite } from '../favorites/favorites.ts';
import { multipliersAt } from '../freeleech/windows.ts';
import { tagsByTorrent, tagView } from '../tags/tags.ts';
import { withWorks } from '../works/links.ts';
import { workLink } from '../works/lookup.ts';
import { externalIdsView, presentIds } from './external-ids.ts';
import { mayManage, readTexts } from './find.ts';
import { type TorrentRow, torrentStatuses } from './tables.ts';

export const releaseView = z
  .object({
    workTitle: z.string(),
    year: z.int().nullable(),
    season: z.int().nullable(),
    lastSeason: z.int().nullable(),
    episode: z.int().nullable(),
    lastEpisode: z.int().nullable(),
    airDate: z.string().nullable(),
    integral: z.boolean().describe('The whole series, or several seasons.'),
    resolution: z.string().nullable(),
    source: z.string().nullable(),
    codec: z.string().nullable(),
    releaseGroup: z.string().nullable(),
    revision: z.int().describe('Higher for each PROPER or REPACK.'),
  })
  .describe('What the title says.');

export const torrentView = externalIdsView
  .extend({
    id: z.int(),
    infoHash: z.string(),
    title: z.string(),
    name: z.string().describe('Of the file or folder.'),
    size: z.int(),
    fileCount: z.int(),
    status: z.enum(torrentStatuses),
    categoryId: z.int(),
    category: z.object({
      id: z.int(),
      name: z.string(),
      slug: z.string(),
      parentName: z.string().nullable(),
      newznabId: z.int(),
    }),
    uploader: z.object({ id: z.int(), username: z.string() }).nullable(),
    tags: z.array(tagView),
    workKey: z.string(),
    release: releaseView,
    work: workLink.nullable().describe('What its ids name, if the catalogue holds that.'),
    seeders: z.int(),
    leechers: z.int(),
    snatches: z.int(),
    downloadMultiplier: z.number().describe('As events have it now: 0 is freeleech.'),
    uploadMultiplier: z.number(),
    createdAt: instant,
    acceptedAt: instant.nullable(),
    deletedAt: instant.nullable(),
  })
  .meta({ id: 'Torrent' });

export type TorrentView = z.output<typeof torrentView>;

export const torrentDetail = torrentView.extend({
  originalInfoHash: z.string(),
  contentSignature: z.string(),
  pieceLength: z.int(),
  description: z.string(),
  nfo: z.string().nullable(),
  canEdit: z.boolean(),
  isFavorite: z.boolean(),
  comments: z.array(commentView).describe('The newest twenty; none without an account.'),
  commentsTotal: z.int(),
});

/** In the order of `ids`. */
export async function readTorrents(
  ctx: Context,
  reader: Actor,
  ids: number[],
): Promise<TorrentView[]> {
  const rows = await ctx.db
    .selectFrom('torrents')
    .leftJoin('users', 'users.id', 'uploaderId')
    .selectAll('torrents')
    .select('username')
    .where((eb) => isOneOf(eb.ref('torrents.id'), ids))
    .execute();
  const places = new Map(ids.map((id, place) => [id, place]));
  rows.sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
  const tree = await readCategories(ctx);
  const tags = await tagsByTorrent(ctx, ids);
  const { download: downloadMultiplier, upload: uploadMultiplier } = multipliersAt(ctx);

  return (await withWorks(ctx, reader, tree, rows)).map(({ username, uploaderId, ...row }) => {
    const category = tree.require(row.categoryId);
    return {
      ...row,
      ...presentIds(row),
      ...swarmCounts(ctx, row.id),
      downloadMultiplier,
      uploadMultiplier,
      category: {
        ...category,
        parentName: tree.parentOf(category)?.name ?? null,
        newznabId: tree.newznabIdOf(category),
      },
      uploader: uploaderId === null || username === null ? null : { id: uploaderId, username },
      tags: tags.get(row.id) ?? [],
      release: row,
      createdAt: isoTime(row.createdAt),
      acceptedAt: isoTime(row.acceptedAt),
      deletedAt: isoTime(row.deletedAt),
    };
  });
}

/** One page of an ordered query for torrents' ids. */
export async function readTorrentPage<Db, Table extends keyof Db>(
  ctx: Context,
  reader: Actor,
  query: SelectQueryBuilder<Db, Table, { id: number }>,
  page: z.output<typeof pageQuery>,
) {
  const { items, total } = await readPage(query, page);
  const ids = items.map(({ id }) => id);
  return { items: await readTorrents(ctx, reader, ids), total };
}

/** Adds each row's torrent to it. */
export async function withTorrents<Row extends { torrentId: number }>(
  ctx: Context,
  reader: Actor,
  rows: Row[],
) {
  const views = await readTorrents(
    ctx,
    reader,
    rows.map(({ torrentId }) => torrentId),
  );
  const byId = new Map(views.map((view) => [view.id, view]));
  return rows.flatMap((row) => {
    const torrent = byId.get(row.torrentId);
    return torrent ? [{ ...row, torrent }] : [];
  });
}

export async function presentDetail(ctx: Context, actor: Actor, torrent: TorrentRow) {
  const [view] = await readTorrents(ctx, actor, [torrent.id]);
  if (!view) throw new Error('A torrent row is never removed.');
  const texts = await readTexts(ctx, torrent.id);
  const limit = actor.userId === null ? 0 : FIRST_COMMENTS;
  const { items: comments, total: commentsTotal } = await readComments(ctx, torrent.id, { limit });
  return {
    ...torrent,
    ...view,
    ...texts,
    comments,
    commentsTotal,
    canEdit: mayManage(actor, torrent),
    isFavorite: await isFavorite(ctx, actor, torrent.id),
  };
}
