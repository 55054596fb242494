import type { Context } from '../../platform/context.ts';
import { countRows } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { randomToken } from '../../platform/secrets.ts';
import { MINUTE_MS } from '../../platform/units.shared.ts';
import { gatherFailure, type Message } from '../message.ts';
import { wakeLane } from './lanes.ts';
import type { Destination } from './tables.ts';

const MAX_WAITING = 1000;
const GROUPED_EVENT = 'refresh.failed';
const GROUPING_WINDOW_MS = 5 * MINUTE_MS;

export const newWebhookId = () => `msg_${randomToken(12)}`;

const waitingFor = ({ db }: Context, destinationId: number) =>
  db.selectFrom('deliveries').where((eb) => eb.and({ destinationId, status: 'waiting' }));

const isFull = async (ctx: Context, destinationId: number) =>
  (await countRows(waitingFor(ctx, destinationId))) >= MAX_WAITING;

/** Writes a delivery with the caller's commit. It is posted afterwards. */
export async function owe(tx: Tx, { id, grouped }: Destination, message: Message): Promise<void> {
  const now = tx.clock.now();
  const gathering = grouped && message.event === GROUPED_EVENT;
  if (gathering && (await joinGroup(tx, id, message))) return;
  if (await isFull(tx, id)) return;
  await tx.db
    .insertInto('deliveries')
    .values({
      destinationId: id,
      webhookId: newWebhookId(),
      message,
      status: 'waiting',
      gathering,
      nextTryAt: gathering ? now + GROUPING_WINDOW_MS : now,
      createdAt: now,
    })
    .execute();
  tx.afterCommit((ctx) => wakeLane(ctx, id));
}

async function joinGroup(tx: Tx, destinationId: number, message: Message): Promise<boolean> {
  const group = await waitingFor(tx, destinationId)
    .select(['id', 'message'])
    .where('gathering', '=', true)
    .where('nextTryAt', '>', tx.clock.now())
    .executeTakeFirst();
  if (!group) return false;
  const joined = { message: gatherFailure(group.message, message) };
  await tx.db.updateTable('deliveries').set(joined).where('id', '=', group.id).execute();
  return true;
}

/** Sends a delivery again under the id that it had, with all its tries before it. */
export async function replay(tx: Tx, destination: Destination, id: number): Promise<void> {
  const destinationId = destination.id;
  const delivery = await tx.db
    .selectFrom('deliveries')
    .select('status')
    .where((eb) => eb.and({ id, destinationId }))
    .executeTakeFirst();
  if (!delivery) throw notFound('delivery_not_found', 'This destination has no such delivery.');
  if (!destination.enabled) throw conflict('destination_off', 'Switch the destination on first.');
  if (delivery.status === 'waiting') {
    throw conflict('delivery_waiting', 'This delivery is still waiting for its turn.');
  }
  if (await isFull(tx, destinationId)) {
    throw conflict(
      'destination_behind',
      `This destination has ${MAX_WAITING} deliveries waiting already.`,
    );
  }
  await tx.db
    .updateTable('deliveries')
    .set({ status: 'waiting', tries: 0, nextTryAt: tx.clock.now() })
    .where('id', '=', id)
    .execute();
  tx.afterCommit((ctx) => wakeLane(ctx, destinationId));
}
