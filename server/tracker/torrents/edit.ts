import type { UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { emit } from '../../platform/events.ts';
import { replaceTags } from '../tags/tags.ts';
import { assertWithinRules } from '../upload-rules/check.ts';
import { assertNoDuplicate } from './duplicates.ts';
import { torrentDeleted, torrentEdited, torrentRestored, torrentTarget } from './events.ts';
import { chosenCategoryId, type TorrentFields } from './fields.ts';
import { readTexts, requireAnyTorrent, requireManaged } from './find.ts';
import { placeRelease } from './release.ts';

/** The torrent as it is, and as `change` would leave it. */
async function compare(ctx: Context, actor: UserActor, hash: string, change: TorrentFields) {
  const torrent = await requireManaged(ctx, actor, hash);
  const before = { ...torrent, ...(await readTexts(ctx, torrent.id)) };
  const { title = before.title, description = before.description, nfo = before.nfo } = change;
  const {
    filmdbid: filmdbId = before.filmdbId,
    seriesdbid: seriesdbId = before.seriesdbId,
    titledbid: titledbId = before.titledbId,
  } = change;
  const categoryId = await chosenCategoryId(ctx, change.categoryId ?? before.categoryId);
  const columns = { title, categoryId, filmdbId, seriesdbId, titledbId };
  return { before, columns, texts: { description, nfo } };
}

export async function editTorrent(
  ctx: Context,
  actor: UserActor,
  hash: string,
  change: TorrentFields,
) {
  // A rule that is newer than the torrent does not stand in the way of mending something else.
  const { before, columns, texts } = await compare(ctx, actor, hash, change);
  const ifNew = <Value>(old: Value, value: Value) => (old === value ? undefined : value);
  const isRetitled = columns.title !== before.title || columns.categoryId !== before.categoryId;
  await assertWithinRules(ctx, actor, {
    titled: isRetitled ? columns : undefined,
    description: ifNew(before.description, texts.description),
    nfo: ifNew(before.nfo, texts.nfo),
    filmdbId: ifNew(before.filmdbId, columns.filmdbId),
  });
  await transact(ctx, (tx) => saveEdit(tx, actor, hash, change));
}

async function saveEdit(tx: Tx, actor: UserActor, hash: string, change: TorrentFields) {
  const { before, columns, texts } = await compare(tx, actor, hash, change);
  const fields = Object.keys(change);
  if (fields.length === 0) return;

  const after = { ...before, ...columns };
  await tx.db
    .updateTable('torrents')
    .set({ ...columns, ...(await placeRelease(tx, after)) })
    .where('id', '=', before.id)
    .execute();
  await tx.db.updateTable('torrentTexts').set(texts).where('torrentId', '=', before.id).execute();
  if (change.tags) await replaceTags(tx, before.id, change.tags);
  await emit(tx, torrentEdited(actor, torrentTarget(after), { fields }));
}

/** Nothing is removed: members keep what they moved on it, and the staff can bring it back. */
export async function deleteTorrent(tx: Tx, actor: UserActor, hash: string): Promise<void> {
  const torrent = await requireManaged(tx, actor, hash);
  await setDeletedAt(tx, torrent.id, tx.clock.now());
  await emit(tx, torrentDeleted(actor, torrentTarget(torrent), {}));
}

export async function restoreTorrent(tx: Tx, actor: UserActor, hash: string): Promise<void> {
  const torrent = await requireAnyTorrent(tx, hash);
  if (torrent.deletedAt === null) throw conflict('not_deleted', 'This torrent is not deleted.');
  await assertNoDuplicate(tx, actor, torrent);
  await setDeletedAt(tx, torrent.id, null);
  await emit(tx, torrentRestored(actor, torrentTarget(torrent), {}));
}

async function setDeletedAt(tx: Tx, id: number, deletedAt: number | null): Promise<void> {
  await tx.db.updateTable('torrents').set({ deletedAt }).where('id', '=', id).execute();
}
