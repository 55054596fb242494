import { z } from 'zod';
import { requireUser } from '../../accounts/users/users.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { channelOfKind, channelTypes } from '../kinds.shared.ts';
import { noticeTypesFor } from '../notices.ts';
import { channelType, selectChannels } from './channels.ts';
import { routingOf, setRoute } from './routing.ts';

const routingView = z.object({
  routing: z
    .record(z.string(), z.enum(channelTypes))
    .describe('A type that is not here goes to the inbox alone.'),
  types: z.array(z.object({ type: z.string(), label: z.string(), service: z.string().nullable() })),
});

const typesOffered = async (ctx: Context, userId: number) =>
  noticeTypesFor(ctx, await requireUser(ctx.db, userId));

const presentRouting = async (ctx: Context, userId: number) => ({
  routing: await routingOf(ctx, userId),
  types: (await typesOffered(ctx, userId)).map((each) => ({
    ...each,
    service: each.service?.title ?? null,
  })),
});

const getRouting = route({
  method: 'GET',
  path: '/api/me/notification-routing',
  summary: 'List what you can be told of, and the channel of each',
  access: signedIn,
  response: routingView,
  handle: ({ ctx, actor }) => presentRouting(ctx, actor.userId),
});

const putRouting = route({
  method: 'PUT',
  path: '/api/me/notification-routing',
  summary: 'Give each type its channel; one that is null or left out goes to the inbox alone',
  access: signedIn,
  body: z.record(z.string(), channelType.nullable()),
  response: routingView,
  handle: ({ ctx, actor: { userId }, body }) =>
    transact(ctx, async (tx) => {
      const types = (await typesOffered(tx, userId)).map(({ type }) => type);
      const held = (await selectChannels(tx, userId).execute()).map(({ kind }) =>
        channelOfKind(kind),
      );
      const before = await routingOf(tx, userId);
      for (const [type, channel] of Object.entries(body)) {
        // What was read may be sent back, though its service is off or its browser has gone since.
        if (channel === before[type]) continue;
        if (!types.includes(type)) {
          throw invalidField(type, `There is no such type. Use ${types.join(', ')}.`);
        }
        if (channel && !held.includes(channel)) {
          throw invalidField(type, 'Set that channel up first.');
        }
      }
      for (const type of types) await setRoute(tx, userId, type, body[type] ?? null);
      return presentRouting(tx, userId);
    }),
});

export const routingRoutes = [getRouting, putRouting];
