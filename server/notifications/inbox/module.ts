import { z } from 'zod';
import { readPage } from '../../platform/database/queries.shared.ts';
import { notFound } from '../../platform/errors.shared.ts';
import { signedIn } from '../../platform/http/access.ts';
import { produces, route } from '../../platform/http/route.ts';
import { flag, listOf, pageQuery, rowId } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { accountNotices } from './account-notices.ts';
import {
  asStreamEvent,
  countUnread,
  markRead,
  notificationView,
  presentNotification,
  selectInbox,
  sweepInboxes,
} from './inbox.ts';
import { assertRoomForStream, beat, endStreams, openStream, sendOn } from './streams.ts';

const MAX_CAUGHT_UP = 50;

const unreadCount = z.object({ unread: z.int() });

const list = route({
  method: 'GET',
  path: '/api/me/notifications',
  summary: 'Page through your inbox, newest first',
  access: signedIn,
  query: pageQuery.extend({
    unread: flag.optional(),
    page: rowId.optional().describe('In place of an offset.'),
  }),
  response: listOf(notificationView).extend(unreadCount.shape),
  async handle({ ctx, actor: { userId }, query: { unread, page, limit, offset } }) {
    let inbox = selectInbox(ctx, userId).orderBy('id', 'desc');
    if (unread) inbox = inbox.where('readAt', 'is', null);
    const { items, total } = await readPage(inbox, {
      limit,
      offset: page ? (page - 1) * limit : offset,
    });
    return { items: items.map(presentNotification), total, unread: await countUnread(ctx, userId) };
  },
});

const stream = route({
  method: 'GET',
  path: '/api/me/notifications/stream',
  summary: 'Hear each notification as it comes, and the event "unread" when that count falls',
  access: signedIn,
  response: produces('text/event-stream'),
  handle({ ctx, actor }) {
    assertRoomForStream(ctx);
    return async (req, res) => {
      if (req.method === 'HEAD' || res.closed) return void res.type('text/event-stream').end();
      openStream(ctx, actor, res);
      const lastHeard = rowId.safeParse(req.get('Last-Event-ID')).data ?? Number.MAX_SAFE_INTEGER;
      const missed = selectInbox(ctx, actor.userId)
        .where('id', '>', lastHeard)
        .orderBy('id', 'desc');
      for (const each of (await missed.limit(MAX_CAUGHT_UP).execute()).reverse()) {
        sendOn(res, asStreamEvent(each));
      }
    };
  },
});

const readOne = route({
  method: 'POST',
  path: '/api/me/notifications/:id/read',
  summary: 'Mark a notification as read',
  access: signedIn,
  rateLimit: 'none',
  params: z.object({ id: rowId }),
  response: unreadCount,
  async handle({ ctx, actor: { userId }, params: { id } }) {
    await selectInbox(ctx, userId)
      .where('id', '=', id)
      .executeTakeFirstOrThrow(() =>
        notFound('notification_not_found', 'You have no such notification.'),
      );
    return { unread: await markRead(ctx, userId, id) };
  },
});

const readAll = route({
  method: 'POST',
  path: '/api/me/notifications/read-all',
  summary: 'Mark your whole inbox as read',
  access: signedIn,
  rateLimit: 'none',
  response: unreadCount,
  handle: async ({ ctx, actor }) => ({ unread: await markRead(ctx, actor.userId) }),
});

export const inboxModule = defineModule({
  name: 'Inbox',
  routes: [list, stream, readOne, readAll],
  subscribers: accountNotices,
  tick: beat,
  hangUp: endStreams,
  sweep: sweepInboxes,
});
