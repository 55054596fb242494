import { z } from 'zod';
import type { RewrittenTorrent } from '../../../workers/torrent/types.ts';
import { isStaff, type UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { emit } from '../../platform/events.ts';
import { sha256OfFile } from '../../platform/files/sha256.shared.ts';
import { type StagedFile, stageFile, withTemporaryPath } from '../../platform/files/staging.ts';
import { discardFiles, storeFile } from '../../platform/files/store.ts';
import { line } from '../../platform/http/schemas.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { skipsModeration } from '../roles/badges.ts';
import { replaceTags } from '../tags/tags.ts';
import { assertWithinRules } from '../upload-rules/check.ts';
import { MAX_TITLE_LENGTH } from '../upload-rules/patterns.shared.ts';
import { assertNoDuplicate } from './duplicates.ts';
import { torrentTarget, torrentUploaded } from './events.ts';
import { chosenCategoryId, type TorrentFields } from './fields.ts';
import { placeRelease } from './release.ts';

export const sourceStamp = defineSetting({
  key: 'tracker.sourceStamp',
  schema: line(40),
  fallback: '',
  form: {
    input: 'text',
    label: 'Source stamp',
    help: 'Written into each new torrent, to keep its swarm apart from the same torrent on other sites. Uploaders must then download their own torrent before seeding it.',
  },
});

export function rewrite(ctx: Context, { path }: StagedFile, outputPath?: string) {
  const source = ctx.settings.get(sourceStamp);
  return ctx.workers.run('rewriteTorrent', { path, outputPath, source });
}

/** Without the `.mkv` that a torrent of one file has, since managers parse the title. */
export function titleFrom(name: string): string {
  const bare = name.replace(/(?<=.)\.(?:mkv|mp4|m4v|avi|wmv|mov|webm)$/i, '');
  const title = line(Infinity).parse(bare).slice(0, MAX_TITLE_LENGTH);
  return z.string().min(1).catch('Untitled').parse(title.toWellFormed().trim());
}

export function decodeNfo(ctx: Context, bytes: Buffer): Promise<string | null> {
  return withTemporaryPath(ctx, async (path) => {
    await stageFile(ctx, path, bytes);
    return (await ctx.workers.run('readNfo', { path })).text || null;
  });
}

type UploadFields = TorrentFields & { categoryId: number | string };

/** Every check comes before the first row, and the file and its rows commit together. */
export function uploadTorrent(
  ctx: Context,
  actor: UserActor,
  file: StagedFile,
  fields: UploadFields,
) {
  return withTemporaryPath(ctx, async (path) => {
    const rewritten = await rewrite(ctx, file, path);
    await assertNoDuplicate(ctx, actor, rewritten);
    const { title = titleFrom(rewritten.name), description = '', nfo = null } = fields;
    await assertWithinRules(ctx, actor, {
      titled: { title, categoryId: await chosenCategoryId(ctx, fields.categoryId) },
      description,
      nfo,
      filmdbId: fields.filmdbid ?? null,
      size: rewritten.size,
    });

    const stored = { path, sizeBytes: rewritten.infoBytes, sha256: await sha256OfFile(path) };
    const torrent = await storeFile(
      ctx,
      { ...stored, area: 'torrents', extension: 'info' },
      (tx, fileId) => record(tx, actor, { ...rewritten, fileId }, { ...fields, title }),
    );
    return { ...torrent, changes: rewritten.changes };
  });
}

/** A deleted torrent that is uploaded again keeps its row, and so what members moved on it. */
async function record(
  tx: Tx,
  actor: UserActor,
  { changes: _changes, infoBytes: _infoBytes, ...file }: RewrittenTorrent & { fileId: number },
  fields: UploadFields & { title: string },
) {
  await assertNoDuplicate(tx, actor, file);
  const { title, description = '', nfo = null, tags = [] } = fields;
  const { filmdbid = null, seriesdbid = null, titledbid = null } = fields;
  const named = {
    ...file,
    title,
    filmdbId: filmdbid,
    seriesdbId: seriesdbid,
    titledbId: titledbid,
  };
  const isTrusted = isStaff(actor) || (await skipsModeration(tx, actor.userId));
  const row = {
    ...named,
    ...(await placeRelease(tx, named)),
    categoryId: await chosenCategoryId(tx, fields.categoryId),
    uploaderId: actor.userId,
    status: isTrusted ? ('accepted' as const) : ('pending' as const),
    createdAt: tx.clock.now(),
    deletedAt: null,
  };

  const former = await tx.db
    .selectFrom('torrents')
    .select('fileId')
    .where('infoHash', '=', file.infoHash)
    .executeTakeFirst();
  const torrent = await tx.db
    .insertInto('torrents')
    .values(row)
    .onConflict((taken) => taken.column('infoHash').doUpdateSet(row))
    .returningAll()
    .executeTakeFirstOrThrow();
  await discardFiles(tx, [former?.fileId ?? null]);
  await tx.db
    .replaceInto('torrentTexts')
    .values({ torrentId: torrent.id, description, nfo })
    .execute();
  await replaceTags(tx, torrent.id, tags);
  await emit(tx, torrentUploaded(actor, torrentTarget(torrent), { status: torrent.status }));
  return torrent;
}
