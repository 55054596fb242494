import { type Generated, type Selectable, sql } from 'kysely';
import { z } from 'zod';
import { adjustQuota } from '../../accounts/invites/quota.ts';
import type { Actor, UserActor } from '../../platform/actor.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { GB_BYTES } from '../../platform/units.shared.ts';
import { readMember } from '../members/members.ts';
import { changePoints, settleAccrued } from '../points/ledger.ts';

export const goods = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('upload_credit'),
    payload: z.strictObject({
      bytes: z
        .int()
        .min(1)
        .max(10 * 1024 * GB_BYTES, 'An item can give at most 10 TiB.'),
    }),
  }),
  z.object({
    type: z.literal('invite'),
    payload: z.strictObject({ count: z.int().min(1).max(10) }),
  }),
]);
type Goods = z.infer<typeof goods>;

interface GoodsColumns {
  type: Goods['type'];
  payload: Goods['payload'];
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    shopItems: GoodsColumns & {
      id: Generated<number>;
      name: string;
      description: string;
      icon: string | null;
      cost: number;
      /** Null for no end. */
      stock: number | null;
      enabled: boolean;
    };
    /** A copy of the item as it was sold. */
    shopPurchases: GoodsColumns & {
      id: Generated<number>;
      userId: number;
      itemId: number | null;
      name: string;
      cost: number;
      createdAt: number;
    };
  }
}

type ShopItem = Selectable<Tables['shopItems']>;

const itemCreated = defineEvent<{ cost: number }>('shop.item_created');
const itemUpdated = defineEvent<{ cost: number }>('shop.item_updated');
const itemDeleted = defineEvent<{ cost: number }>('shop.item_deleted');
const purchased = defineEvent<{ cost: number }>('shop.purchased');

const describe = ({ id, name, cost }: ShopItem) =>
  [{ type: 'shop_item', id, name }, { cost }] as const;

export async function requireItem(db: Db, id: number): Promise<ShopItem> {
  const item = await db.selectFrom('shopItems').selectAll().where('id', '=', id).executeTakeFirst();
  if (!item) throw notFound('item_not_found', 'The shop has no such item.');
  return item;
}

export async function saveItem(tx: Tx, actor: Actor, row: Omit<ShopItem, 'id'> & { id?: number }) {
  const item = await tx.db
    .insertInto('shopItems')
    .values(row)
    .onConflict((clash) => clash.doUpdateSet(row))
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, (row.id ? itemUpdated : itemCreated)(actor, ...describe(item)));
  return item;
}

export async function deleteItem(tx: Tx, actor: Actor, id: number): Promise<void> {
  const item = await requireItem(tx.db, id);
  await tx.db.deleteFrom('shopItems').where('id', '=', id).execute();
  await emit(tx, itemDeleted(actor, ...describe(item)));
}

async function deliver(tx: Tx, userId: number, payload: Goods['payload']): Promise<void> {
  if ('count' in payload) {
    await adjustQuota(tx, userId, payload.count);
    return;
  }
  const plus = (column: string) =>
    sql<number>`min(${sql.ref(column)} + ${payload.bytes}, ${Number.MAX_SAFE_INTEGER})`;
  await tx.db
    .updateTable('trackerMembers')
    .set({ uploaded: plus('uploaded'), bonusUploaded: plus('bonusUploaded') })
    .where('userId', '=', userId)
    .execute();
}

/** There is one writer, so nobody else can take the last one between the look and the sale. */
export async function buy(tx: Tx, actor: UserActor, itemId: number, expectedCost?: number) {
  const { userId } = actor;
  const item = await requireItem(tx.db, itemId);
  const { name, cost, stock, type, payload } = item;
  await settleAccrued(tx, [userId]);
  const { bonusPoints } = await readMember(tx, userId);
  const because = (reason: string) => ({ data: { reason, balance: bonusPoints } });
  if (!item.enabled) {
    throw forbidden(
      'item_paused',
      `${name} is not for sale at the moment.`,
      because('item_paused'),
    );
  }
  if (stock === 0) throw conflict('sold_out', `${name} is sold out.`, because('sold_out'));
  if (cost !== (expectedCost ?? cost)) {
    throw conflict('price_changed', `${name} now costs ${cost} points.`, because('price_changed'));
  }

  const balance = await changePoints(tx, userId, { kind: 'purchase', amount: -cost, note: name });
  if (stock !== null) {
    await tx.db
      .updateTable('shopItems')
      .set({ stock: stock - 1 })
      .where('id', '=', itemId)
      .execute();
  }
  await deliver(tx, userId, payload);
  const purchase = await tx.db
    .insertInto('shopPurchases')
    .values({ userId, itemId, name, cost, type, payload, createdAt: tx.clock.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, purchased(actor, ...describe(item)));
  return { purchase, balance };
}
