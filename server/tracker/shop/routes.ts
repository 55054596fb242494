import type { Selectable } from 'kysely';
import { z } from 'zod';
import { readPage } from '../../platform/database/queries.shared.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly, signedIn } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import {
  instant,
  isoTime,
  line,
  listOf,
  pageQuery,
  paragraph,
  rowId,
  wholeList,
} from '../../platform/http/schemas.ts';
import { parseInput } from '../../platform/http/validate.ts';
import { catchUp } from '../announce/live.ts';
import { pointAmount } from '../points/ledger.ts';
import { iconName } from '../roles/badges.ts';
import { buy, deleteItem, goods, requireItem, saveItem } from './shop.ts';

const ADMIN_PATH = '/api/admin/shop/items';
const itemId = z.object({ id: rowId });

const goodsFields = {
  type: z.enum(['upload_credit', 'invite']),
  payload: z
    .object({ bytes: z.number(), count: z.number() })
    .partial()
    .describe('`bytes` for upload credit, or `count` for invites.'),
};

const itemFields = z.object({
  name: line(100).min(1),
  cost: pointAmount,
  ...goodsFields,
  description: paragraph(2000).optional().describe('Markdown.'),
  icon: iconName.optional(),
  stock: z.int().min(0).max(1_000_000).nullish().describe('Null for no end.'),
  enabled: z.boolean().optional(),
});

const itemView = z.object({
  id: z.int(),
  name: z.string(),
  description: z.string(),
  icon: z.string().nullable(),
  cost: z.int(),
  stock: z.int().nullable(),
  enabled: z.boolean(),
  ...goodsFields,
});

const purchaseView = itemView
  .pick({ id: true, name: true, cost: true, type: true, payload: true })
  .extend({ createdAt: instant });

const presentPurchase = (row: Selectable<Tables['shopPurchases']>) => ({
  ...row,
  createdAt: isoTime(row.createdAt),
});

const listOnSale = route({
  method: 'GET',
  path: '/api/shop/items',
  summary: 'List what points can buy',
  access: signedIn,
  response: listOf(itemView),
  async handle({ ctx }) {
    const items = ctx.db
      .selectFrom('shopItems')
      .selectAll()
      .where('enabled', '=', true)
      .where('stock', 'is not', 0);
    return wholeList(await items.orderBy('cost').orderBy('id').execute());
  },
});

const buyItem = route({
  method: 'POST',
  path: '/api/shop/buy',
  summary: 'Buy an item',
  access: signedIn,
  synonyms: { itemId: 'item_id' },
  body: z.object({
    item_id: rowId,
    cost: z.int().optional().describe('If given, the sale is refused at any other price.'),
  }),
  response: z.object({ balance: z.int(), purchase: purchaseView }),
  async handle({ ctx, actor, body }) {
    await catchUp(ctx);
    const { balance, purchase } = await transact(ctx, (tx) =>
      buy(tx, actor, body.item_id, body.cost),
    );
    return { balance, purchase: presentPurchase(purchase) };
  },
});

const myPurchases = route({
  method: 'GET',
  path: '/api/me/purchases',
  summary: 'List what you have bought, as it was then',
  access: signedIn,
  query: pageQuery,
  response: listOf(purchaseView),
  async handle({ ctx, actor, query }) {
    const mine = ctx.db
      .selectFrom('shopPurchases')
      .selectAll()
      .where('userId', '=', actor.userId)
      .orderBy('id', 'desc');
    const { items, total } = await readPage(mine, query);
    return { items: items.map(presentPurchase), total };
  },
});

const listAll = route({
  method: 'GET',
  path: ADMIN_PATH,
  summary: 'List all items, paused and sold out too',
  access: adminOnly,
  response: listOf(itemView.extend({ sold: z.int() })),
  handle: async ({ ctx }) =>
    wholeList(
      await ctx.db
        .selectFrom('shopItems')
        .leftJoin('shopPurchases', 'itemId', 'shopItems.id')
        .selectAll('shopItems')
        .select((eb) => eb.fn.count<number>('itemId').as('sold'))
        .groupBy('shopItems.id')
        .execute(),
    ),
});

const create = route({
  method: 'POST',
  path: ADMIN_PATH,
  summary: 'Put an item in the shop',
  access: adminOnly,
  body: itemFields,
  status: 201,
  response: itemView,
  handle({ ctx, actor, body }) {
    const item = {
      description: '',
      icon: null,
      stock: null,
      enabled: true,
      ...body,
      ...parseInput(goods, body),
    };
    return transact(ctx, (tx) => saveItem(tx, actor, item));
  },
});

const change = route({
  method: 'PATCH',
  path: `${ADMIN_PATH}/:id`,
  summary: 'Change an item. What was bought stays as it was',
  access: adminOnly,
  params: itemId,
  body: itemFields.partial().strict(),
  response: itemView,
  handle: ({ ctx, actor, params, body }) =>
    transact(ctx, async (tx) => {
      const item = { ...(await requireItem(tx.db, params.id)), ...body };
      return saveItem(tx, actor, { ...item, ...parseInput(goods, item) });
    }),
});

const remove = route({
  method: 'DELETE',
  path: `${ADMIN_PATH}/:id`,
  summary: 'Delete an item',
  access: adminOnly,
  params: itemId,
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => deleteItem(tx, actor, params.id)),
});

export const shopRoutes = [listOnSale, buyItem, myPurchases, listAll, create, change, remove];
