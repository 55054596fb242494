import { z } from 'zod';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { listOf, pageQuery } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { tracker } from '../service.ts';
import { hashParams, requireVisible } from '../torrents/find.ts';
import { readTorrentPage, torrentView } from '../torrents/views.ts';

const starring = {
  path: '/api/torrents/:hash/favorite',
  access: signedIn,
  rateLimit: 'none',
  params: hashParams,
  response: z.object({ isFavorite: z.boolean() }),
} as const;

const star = route({
  ...starring,
  method: 'POST',
  summary: 'Star a torrent',
  async handle({ ctx, actor, params }) {
    const { id: torrentId } = await requireVisible(ctx, actor, params.hash);
    const row = { userId: actor.userId, torrentId, createdAt: ctx.clock.now() };
    await ctx.db.insertInto('favorites').values(row).orIgnore().execute();
    return { isFavorite: true };
  },
});

const unstar = route({
  ...starring,
  method: 'DELETE',
  summary: 'Take your star off a torrent',
  async handle({ ctx: { db }, actor, params }) {
    const torrent = db.selectFrom('torrents').select('id').where('infoHash', '=', params.hash);
    await db
      .deleteFrom('favorites')
      .where('userId', '=', actor.userId)
      .where('torrentId', 'in', torrent)
      .execute();
    return { isFavorite: false };
  },
});

const list = route({
  method: 'GET',
  path: '/api/me/favorites',
  summary: 'List the torrents that you have starred',
  access: signedIn,
  query: pageQuery.extend({ sort: z.enum(['recent', 'name', 'seeders']).default('recent') }),
  response: listOf(torrentView),
  async handle({ ctx, actor, query }) {
    const { userId } = actor;
    const starred = ctx.db
      .selectFrom('favorites')
      .innerJoin('torrents', 'torrents.id', 'torrentId')
      .select('id')
      .where('userId', '=', userId)
      .where('deletedAt', 'is', null)
      .where((eb) => eb('status', '=', 'accepted').or('uploaderId', '=', userId));
    const sorted = {
      recent: starred.orderBy('favorites.createdAt', 'desc'),
      name: starred.orderBy('title', (order) => order.collate('nocase')),
      seeders: starred.orderBy('seeders', 'desc'),
    }[query.sort];
    return readTorrentPage(ctx, actor, sorted.orderBy('id', 'desc'), query);
  },
});

export const favoritesModule = defineModule({
  name: 'Favourites',
  service: tracker,
  routes: [star, unstar, list],
});
