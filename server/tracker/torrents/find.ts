import { z } from 'zod';
import { type Actor, isStaff } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { forbidden, notFound } from '../../platform/errors.shared.ts';
import type { TorrentRow } from './tables.ts';

export const infoHash = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\da-f]{40}$/, 'An info hash is 40 hex digits.');

/** What is no hash names no torrent, which is a 404 like any other. */
export const hashParams = z.object({ hash: z.string().trim().toLowerCase() });

export const noSuchTorrent = () => notFound('torrent_not_found', 'There is no such torrent.');

export const mayManage = (actor: Actor, { uploaderId }: TorrentRow) =>
  isStaff(actor) || (actor.userId !== null && actor.userId === uploaderId);

export const maySee = (actor: Actor, torrent: TorrentRow) =>
  torrent.deletedAt === null && (torrent.status === 'accepted' || mayManage(actor, torrent));

/** In any state, deleted too. */
export async function requireAnyTorrent({ db }: Context, hash: string): Promise<TorrentRow> {
  const torrent = await db
    .selectFrom('torrents')
    .selectAll()
    .where('infoHash', '=', hash)
    .executeTakeFirst();
  if (!torrent) throw noSuchTorrent();
  return torrent;
}

/** Empty, which names no torrent, if there is none with this id. */
export async function hashOfId({ db }: Context, id: number): Promise<string> {
  const torrent = db.selectFrom('torrents').select('infoHash').where('id', '=', id);
  return (await torrent.executeTakeFirst())?.infoHash ?? '';
}

export async function requireVisible(ctx: Context, actor: Actor, hash: string) {
  const torrent = await requireAnyTorrent(ctx, hash);
  if (!maySee(actor, torrent)) throw noSuchTorrent();
  return torrent;
}

export async function requireManaged(ctx: Context, actor: Actor, hash: string) {
  const torrent = await requireVisible(ctx, actor, hash);
  if (!mayManage(actor, torrent)) {
    throw forbidden('not_your_torrent', 'Only its uploader or a moderator can change a torrent.');
  }
  return torrent;
}

export async function readTexts({ db }: Context, torrentId: number) {
  return db
    .selectFrom('torrentTexts')
    .select(['description', 'nfo'])
    .where('torrentId', '=', torrentId)
    .executeTakeFirstOrThrow();
}
