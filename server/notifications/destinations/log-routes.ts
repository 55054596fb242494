import { z } from 'zod';
import { readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { instant, isoTime, listOf, pageQuery, rowId } from '../../platform/http/schemas.ts';
import { replay } from '../outbox/outbox.ts';
import { type Delivery, deliveryStatuses } from '../outbox/tables.ts';
import { requireDestination } from './destinations.ts';

const deliveryView = z.object({
  id: z.int(),
  webhookId: z.string(),
  event: z.string(),
  title: z.string(),
  target: z.string().nullable(),
  status: z.enum(deliveryStatuses),
  httpStatus: z.int().nullable(),
  error: z.string().nullable(),
  durationMs: z.int().nullable(),
  tries: z.int(),
  nextTryAt: instant.nullable(),
  lastTriedAt: instant.nullable(),
  createdAt: instant,
});

const presentDelivery = ({ message, ...delivery }: Delivery) => ({
  ...delivery,
  event: message.event,
  title: message.title,
  target: message.target?.name ?? null,
  nextTryAt: isoTime(delivery.nextTryAt),
  lastTriedAt: isoTime(delivery.lastTriedAt),
  createdAt: isoTime(delivery.createdAt),
});

const listDeliveries = route({
  method: 'GET',
  path: '/api/v1/admin/notifications/:id/deliveries',
  summary: "Page through a destination's log, newest first",
  access: adminOnly,
  params: z.object({ id: rowId }),
  query: pageQuery,
  response: listOf(deliveryView),
  async handle({ ctx, params, query }) {
    const { id } = await requireDestination(ctx, params.id);
    const log = ctx.db
      .selectFrom('deliveries')
      .selectAll()
      .where('destinationId', '=', id)
      .orderBy('id', 'desc');
    const { items, total } = await readPage(log, query);
    return { items: items.map(presentDelivery), total };
  },
});

const replayDelivery = route({
  method: 'POST',
  path: '/api/v1/admin/notifications/:id/deliveries/:delivery/replay',
  summary: 'Send a delivery again, under the same webhook-id',
  access: adminOnly,
  params: z.object({ id: rowId, delivery: rowId }),
  response: deliveryView,
  handle: ({ ctx, params }) =>
    transact(ctx, async (tx) => {
      await replay(tx, await requireDestination(tx, params.id), params.delivery);
      const delivery = tx.db.selectFrom('deliveries').selectAll().where('id', '=', params.delivery);
      return presentDelivery(await delivery.executeTakeFirstOrThrow());
    }),
});

export const logRoutes = [listDeliveries, replayDelivery];
