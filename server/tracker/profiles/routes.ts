import { z } from 'zod';
import { requireUser, type User } from '../../accounts/users/users.ts';
import { isStaff } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { countRows, hasRows, readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { instant, isoTime, listOf, pageQuery, rowId } from '../../platform/http/schemas.ts';
import { readCategories } from '../categories/tree.ts';
import { readMember } from '../members/members.ts';
import { personView, readPeople } from '../members/people.ts';
import { badgesOf } from '../roles/badges.ts';
import { visitors } from '../service.ts';
import { readTorrentPage, torrentView } from '../torrents/views.ts';
import { follow } from './follows.ts';

const byId = z.object({ id: rowId });

async function uploadsOf(ctx: Context, userId: number) {
  const shown = (await readCategories(ctx)).shownUnder().map(({ id }) => id);
  return ctx.db
    .selectFrom('torrents')
    .select('id')
    .where('uploaderId', '=', userId)
    .where('position', 'is not', null)
    .where('categoryId', 'in', shown)
    .orderBy('position', 'desc');
}

async function lastSeenOf({ db }: Context, { id, lastLoginAt }: User): Promise<number | null> {
  const sessions = db
    .selectFrom('sessions')
    .select('lastUsedAt')
    .where('userId', '=', id)
    .where('awaits', 'is', null);
  const latest = await sessions.orderBy('lastUsedAt', 'desc').executeTakeFirst();
  return Math.max(latest?.lastUsedAt ?? 0, lastLoginAt ?? 0) || null;
}

const readProfile = route({
  method: 'GET',
  path: '/api/users/:id',
  summary: 'Read a member’s profile',
  access: visitors,
  params: byId,
  response: z.object({
    ...personView.shape,
    bio: z.string(),
    createdAt: instant,
    lastSeenAt: instant
      .nullable()
      .describe('Null if they hide it, except to themselves and the staff.'),
    uploaded: z.int(),
    downloaded: z.int(),
    ratio: z.number().nullable(),
    uploadsCount: z.int(),
    followersCount: z.int(),
    viewerFollowing: z.boolean(),
  }),
  async handle({ ctx, actor, params: { id } }) {
    const user = await requireUser(ctx.db, id);
    const { uploaded, downloaded } = await readMember(ctx, id);
    const followers = ctx.db.selectFrom('follows').where('followedId', '=', id);
    const showsLastSeen = user.showLastSeen || actor.userId === id || isStaff(actor);
    return {
      ...user,
      badges: (await badgesOf(ctx, [id])).get(id) ?? [],
      createdAt: isoTime(user.createdAt),
      lastSeenAt: showsLastSeen ? isoTime(await lastSeenOf(ctx, user)) : null,
      uploaded,
      downloaded,
      ratio: downloaded === 0 ? null : uploaded / downloaded,
      uploadsCount: await countRows(await uploadsOf(ctx, id)),
      followersCount: await countRows(followers),
      viewerFollowing: await hasRows(followers.where('followerId', '=', actor.userId ?? 0)),
    };
  },
});

const listUploads = route({
  method: 'GET',
  path: '/api/users/:id/uploads',
  summary: 'List a member’s accepted torrents, the newest first',
  access: visitors,
  params: byId,
  query: pageQuery,
  response: listOf(torrentView),
  async handle({ ctx, actor, params, query }) {
    await requireUser(ctx.db, params.id);
    return readTorrentPage(ctx, actor, await uploadsOf(ctx, params.id), query);
  },
});

const following = {
  path: '/api/users/:id/follow',
  access: signedIn,
  rateLimit: 'none',
  params: byId,
  response: z.object({ following: z.boolean() }),
} as const;

const startFollowing = route({
  ...following,
  method: 'POST',
  summary: 'Be told of a member’s uploads',
  async handle({ ctx, actor, params }) {
    await transact(ctx, (tx) => follow(tx, actor, params.id));
    return { following: true };
  },
});

const stopFollowing = route({
  ...following,
  method: 'DELETE',
  summary: 'Stop following a member',
  async handle({ ctx, actor, params }) {
    await ctx.db
      .deleteFrom('follows')
      .where((eb) => eb.and({ followerId: actor.userId, followedId: params.id }))
      .execute();
    return { following: false };
  },
});

const listFollowed = route({
  method: 'GET',
  path: '/api/me/following',
  summary: 'List the members whom you follow',
  access: signedIn,
  query: pageQuery.extend({ sort: z.enum(['recent', 'alpha']).default('recent') }),
  response: listOf(z.object({ ...personView.shape, followedAt: instant })),
  async handle({ ctx, actor, query }) {
    const followed = ctx.db
      .selectFrom('follows')
      .innerJoin('users', 'users.id', 'followedId')
      .select(['id', 'follows.createdAt'])
      .where('followerId', '=', actor.userId);
    const sorted =
      query.sort === 'alpha' ? followed : followed.orderBy('follows.createdAt', 'desc');
    const { items, total } = await readPage(sorted.orderBy('usernameKey'), query);
    const person = await readPeople(
      ctx,
      items.map(({ id }) => id),
    );
    return {
      total,
      items: items.flatMap(({ id, createdAt }) => {
        const member = person(id);
        return member ? { ...member, followedAt: isoTime(createdAt) } : [];
      }),
    };
  },
});

export const profileRoutes = [
  readProfile,
  listUploads,
  startFollowing,
  stopFollowing,
  listFollowed,
];
