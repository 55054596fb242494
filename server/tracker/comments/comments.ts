import type { Generated, Selectable } from 'kysely';
import { z } from 'zod';
import { defineNotice } from '../../notifications/notices.ts';
import { type Actor, isStaff, type UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { countRows } from '../../platform/database/queries.shared.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { instant, isoTime, listOf } from '../../platform/http/schemas.ts';
import { personView, readPeople } from '../members/people.ts';
import { excerptOf, tellAuthor } from '../members/writing.ts';
import { tracker } from '../service.ts';
import { torrentTarget } from '../torrents/events.ts';
import { requireVisible } from '../torrents/find.ts';
import type { TorrentRow } from '../torrents/tables.ts';

export const FIRST_COMMENTS = 20;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    torrentComments: {
      id: Generated<number>;
      torrentId: number;
      authorId: number | null;
      content: string;
      createdAt: number;
    };
  }
}

const commentRemoved = defineEvent('torrent.comment_removed');

const tellOfComment = defineNotice({
  type: 'torrent_comment',
  label: 'someone comments on a torrent that I uploaded or commented on',
  service: tracker,
});

export const commentView = z.object({
  id: z.int(),
  author: personView.nullable(),
  content: z.string(),
  createdAt: instant,
});
export const commentPage = listOf(commentView);

export async function presentComments(
  ctx: Context,
  comments: Selectable<Tables['torrentComments']>[],
) {
  const person = await readPeople(
    ctx,
    comments.map(({ authorId }) => authorId),
  );
  return comments.map((comment) => ({
    ...comment,
    author: person(comment.authorId),
    createdAt: isoTime(comment.createdAt),
  }));
}

/** The newest first. */
export async function readComments(
  ctx: Context,
  torrentId: number,
  { limit, before, beforeId }: { limit: number; before?: number; beforeId?: number },
) {
  const all = ctx.db.selectFrom('torrentComments').selectAll().where('torrentId', '=', torrentId);
  let page = all.orderBy('createdAt', 'desc').orderBy('id', 'desc').limit(limit);
  if (before !== undefined) {
    page = page.where((eb) =>
      eb(eb.refTuple('createdAt', 'id'), '<', eb.tuple(before, beforeId ?? 0)),
    );
  } else if (beforeId) page = page.where('id', '<', beforeId);
  return { items: await presentComments(ctx, await page.execute()), total: await countRows(all) };
}

export async function requireComment(ctx: Context, actor: Actor, id: number) {
  const comment = await ctx.db
    .selectFrom('torrentComments')
    .innerJoin('torrents', 'torrents.id', 'torrentId')
    .selectAll('torrentComments')
    .select(['infoHash', 'title'])
    .where('torrentComments.id', '=', id)
    .executeTakeFirst();
  if (!comment) throw notFound('comment_not_found', 'There is no such comment.');
  await requireVisible(ctx, actor, comment.infoHash);
  return comment;
}

export async function addComment(tx: Tx, actor: UserActor, torrent: TorrentRow, content: string) {
  const { id: torrentId, uploaderId, title, infoHash } = torrent;
  const authors = await tx.db
    .selectFrom('torrentComments')
    .select('authorId')
    .distinct()
    .where('torrentId', '=', torrentId)
    .execute();
  await tellOfComment(tx, {
    to: [uploaderId, ...authors.map(({ authorId }) => authorId)],
    by: actor,
    title: `${actor.name} commented on ${title}`,
    text: excerptOf(content),
    link: `/torrents/${infoHash}`,
  });
  return tx.db
    .insertInto('torrentComments')
    .values({ torrentId, authorId: actor.userId, content, createdAt: tx.clock.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function deleteComment(tx: Tx, actor: UserActor, id: number): Promise<void> {
  const comment = await requireComment(tx, actor, id);
  const isOwn = comment.authorId === actor.userId;
  if (!isOwn && !isStaff(actor)) {
    throw forbidden('not_your_comment', 'Only its author or a moderator can delete a comment.');
  }
  await tx.db.deleteFrom('torrentComments').where('id', '=', id).execute();
  if (isOwn) return;
  await emit(tx, commentRemoved(actor, torrentTarget(comment), {}));
  const title = `Staff deleted your comment on ${comment.title}`;
  await tellAuthor(tx, { to: [comment.authorId], title, link: `/torrents/${comment.infoHash}` });
}
