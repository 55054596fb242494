import { requireUser } from '../../accounts/users/users.ts';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { requireComment } from '../comments/comments.ts';
import { linkToPost, requirePost } from '../forum/forum.ts';
import { excerptOf } from '../members/writing.ts';
import { linkTo, requireRequest } from '../requests/requests.ts';
import { hashOfId, requireVisible } from '../torrents/find.ts';

export const targetTypes = ['torrent', 'user', 'comment', 'post', 'request'] as const;
export type TargetType = (typeof targetTypes)[number];

/** Copied into the report, which then still makes sense once its target is gone. */
interface ReportTarget {
  targetId: string;
  targetName: string;
  targetLink: string;
  /** Who answers for it. */
  targetUserId: number | null;
}

const numberIn = (id: string) => (/^\d{1,15}$/.test(id) ? Number(id) : 0);

export const findTarget: Record<
  TargetType,
  (ctx: Context, actor: Actor, id: string) => Promise<ReportTarget>
> = {
  async torrent(ctx, actor, given) {
    const hash = (await hashOfId(ctx, numberIn(given))) || given.toLowerCase();
    const { infoHash, title, uploaderId } = await requireVisible(ctx, actor, hash);
    return {
      targetId: infoHash,
      targetName: title,
      targetLink: `/torrents/${infoHash}`,
      targetUserId: uploaderId,
    };
  },
  async user({ db }, _actor, given) {
    const { id, username } = await requireUser(db, numberIn(given));
    return {
      targetId: String(id),
      targetName: username,
      targetLink: `/users/${id}`,
      targetUserId: id,
    };
  },
  async comment(ctx, actor, given) {
    const { id, content, authorId, infoHash } = await requireComment(ctx, actor, numberIn(given));
    return {
      targetId: String(id),
      targetName: excerptOf(content),
      targetLink: `/torrents/${infoHash}`,
      targetUserId: authorId,
    };
  },
  async post({ db }, _actor, given) {
    const post = await requirePost(db, numberIn(given));
    return {
      targetId: String(post.id),
      targetName: excerptOf(post.content),
      targetLink: linkToPost(post),
      targetUserId: post.authorId,
    };
  },
  async request({ db }, _actor, given) {
    const request = await requireRequest(db, numberIn(given));
    return {
      targetId: String(request.id),
      targetName: request.title,
      targetLink: linkTo(request),
      targetUserId: request.requesterId,
    };
  },
};
