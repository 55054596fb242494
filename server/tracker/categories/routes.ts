import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { line, listOf, rowId, wholeList } from '../../platform/http/schemas.ts';
import { visitors } from '../service.ts';
import { slugOf } from '../../platform/slug.shared.ts';
import { createCategory, deleteCategory, mergeCategory, updateCategory } from './categories.ts';
import { newznabNames } from './newznab.shared.ts';
import { seedCategories } from './seed.ts';
import { type Category, type CategoryTree, readCategories } from './tree.ts';

const params = z.object({ id: rowId });

const fields = z
  .object({
    name: line(50).min(1),
    slug: line(100).overwrite(slugOf),
    parentId: z.int().positive().nullable(),
    newznabId: z
      .int()
      .refine((id) => newznabNames.has(id), 'Use a standard Torznab category, such as 5070.')
      .nullable(),
    isAdult: z.boolean(),
  })
  .partial();

const categoryView = z.object({
  id: z.int(),
  parentId: z.int().nullable(),
  name: z.string(),
  slug: z.string(),
  newznabId: z.int().nullable().describe("Its Torznab number; null takes the parent's."),
  isAdult: z.boolean().describe('Its torrents are listed only where it is chosen.'),
  torrentCount: z.int().describe('With those of its subcategories.'),
});

const presentCategory = (tree: CategoryTree, category: Category) => ({
  ...category,
  isAdult: tree.isAdult(category),
  torrentCount: tree.listedCount(tree.shownUnder(category)),
});

async function readCategory(ctx: Context, id: number) {
  const tree = await readCategories(ctx);
  return presentCategory(tree, tree.require(id));
}

const listCategories = route({
  method: 'GET',
  path: '/api/categories',
  summary: "List the tracker's categories, as a tree of two levels",
  access: visitors,
  response: listOf(categoryView.extend({ children: z.array(categoryView) })),
  async handle({ ctx }) {
    const tree = await readCategories(ctx);
    const under = (id: number | null) =>
      tree.childrenOf(id).map((category) => presentCategory(tree, category));
    return wholeList(under(null).map((root) => ({ ...root, children: under(root.id) })));
  },
});

const create = route({
  method: 'POST',
  path: '/api/admin/categories',
  summary: 'Add a category',
  access: adminOnly,
  body: fields.required({ name: true }),
  status: 201,
  response: categoryView,
  async handle({ ctx, actor, body }) {
    const { id } = await transact(ctx, (tx) => createCategory(tx, actor, body));
    return readCategory(ctx, id);
  },
});

const update = route({
  method: 'PUT',
  path: '/api/admin/categories/:id',
  summary: 'Change a category; fields that are left out stay',
  access: adminOnly,
  params,
  body: fields,
  response: categoryView,
  async handle({ ctx, actor, params: { id }, body }) {
    await transact(ctx, (tx) => updateCategory(tx, actor, id, body));
    return readCategory(ctx, id);
  },
});

const remove = route({
  method: 'DELETE',
  path: '/api/admin/categories/:id',
  summary: 'Delete an empty category',
  access: adminOnly,
  params,
  response: noContent,
  handle: ({ ctx, actor, params: { id } }) => transact(ctx, (tx) => deleteCategory(tx, actor, id)),
});

const seed = route({
  method: 'POST',
  path: '/api/admin/categories/seed',
  summary: 'Add whichever standard categories are missing',
  access: adminOnly,
  response: z.object({ created: z.int() }),
  handle: async ({ ctx, actor }) => ({
    created: await transact(ctx, (tx) => seedCategories(tx, actor)),
  }),
});

const merge = route({
  method: 'POST',
  path: '/api/admin/categories/:id/merge',
  summary: 'Move all that a category holds into another, and delete it',
  access: adminOnly,
  params,
  body: z.object({ into: rowId }),
  response: categoryView,
  async handle({ ctx, actor, params: { id }, body: { into } }) {
    await transact(ctx, (tx) => mergeCategory(tx, actor, id, into));
    return readCategory(ctx, into);
  },
});

export const categoryRoutes = [listCategories, create, update, remove, seed, merge];
