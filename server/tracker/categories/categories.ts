import type { Actor } from '../../platform/actor.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, emit, type Target } from '../../platform/events.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { slugOf } from '../../platform/slug.shared.ts';
import { type Category, type CategoryTree, readCategories } from './tree.ts';

const MAX_CATEGORIES = 500;

type CategoryFields = Pick<Category, 'name' | 'slug' | 'parentId' | 'newznabId' | 'isAdult'>;

const categoryCreated = defineEvent('torrent_category.created');
const categoryUpdated = defineEvent<{ from: Snapshot; to: Snapshot }>('torrent_category.updated');
const categoryDeleted = defineEvent('torrent_category.deleted');
/** A feature whose rows name a category moves them when it hears this. */
export const categoryMerged = defineEvent<{ intoId: number; into: string }>(
  'torrent_category.merged',
);

const targetOf = ({ id, name }: Category): Target => ({ type: 'torrent_category', id, name });

type Snapshot = ReturnType<typeof snapshotOf>;

function snapshotOf(tree: CategoryTree, category: Category) {
  const { name, slug, newznabId, isAdult } = category;
  return { name, slug, parent: tree.parentOf(category)?.name ?? null, newznabId, isAdult };
}

export async function createCategory(
  tx: Tx,
  actor: Actor,
  fields: Partial<CategoryFields> & { name: string },
): Promise<Category> {
  const tree = await readCategories(tx);
  if (tree.all.length >= MAX_CATEGORIES) {
    throw conflict('too_many_categories', `There can be at most ${MAX_CATEGORIES} categories.`);
  }
  const { name, parentId = null, isAdult = false, newznabId } = fields;
  const parent = parentFor(tree, parentId);
  const slug = fields.slug ?? slugOf(parent ? `${parent.slug} ${name}` : name);
  assertUsableSlug(tree, slug);
  const category = await tx.db
    .insertInto('torrentCategories')
    .values({ name, slug, parentId, isAdult, newznabId })
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, categoryCreated(actor, targetOf(category), {}));
  return category;
}

/** A new name keeps the slug, which feed addresses hold. */
export async function updateCategory(
  tx: Tx,
  actor: Actor,
  id: number,
  change: Partial<CategoryFields>,
): Promise<void> {
  const tree = await readCategories(tx);
  const category = tree.require(id);
  const parent = parentFor(tree, change.parentId ?? null);
  if (parent?.id === id) throw invalidField('parentId', 'A category cannot be its own parent.');
  if (parent && tree.childrenOf(id).length > 0) {
    throw invalidField('parentId', 'A category with subcategories stays at the top level.');
  }
  if (change.slug !== undefined && change.slug !== category.slug) {
    assertUsableSlug(tree, change.slug);
  }
  const changed = await tx.db
    .updateTable('torrentCategories')
    .set({ ...change, id })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
  const detail = { from: snapshotOf(tree, category), to: snapshotOf(tree, changed) };
  await emit(tx, categoryUpdated(actor, targetOf(category), detail));
}

export async function deleteCategory(tx: Tx, actor: Actor, id: number): Promise<void> {
  const tree = await readCategories(tx);
  const category = tree.require(id);
  const hasTorrents = await hasRows(tx.db.selectFrom('torrents').where('categoryId', '=', id));
  if (hasTorrents || tree.childrenOf(id).length > 0) {
    const held = hasTorrents ? 'torrents, perhaps deleted or waiting ones' : 'subcategories';
    throw conflict(
      'category_in_use',
      `"${category.name}" holds ${held}. Merge it into another category instead.`,
    );
  }
  await tx.db.deleteFrom('torrentCategories').where('id', '=', id).execute();
  await emit(tx, categoryDeleted(actor, targetOf(category), {}));
}

/** The target keeps its own title pattern, and takes the source's if it has none. */
export async function mergeCategory(tx: Tx, actor: Actor, id: number, intoId: number) {
  const tree = await readCategories(tx);
  const source = tree.require(id);
  const target = tree.require(intoId);
  const obstacle = obstacleToMerging(tree, source, target);
  if (obstacle) throw conflict('merge_refused', obstacle);

  const categories = tx.db.updateTable('torrentCategories');
  const titlePattern = target.titlePattern ?? source.titlePattern;
  await categories.set({ parentId: intoId }).where('parentId', '=', id).execute();
  await categories.set({ titlePattern }).where('id', '=', intoId).execute();
  await emit(tx, categoryMerged(actor, targetOf(source), { intoId, into: target.name }));
  await tx.db.deleteFrom('torrentCategories').where('id', '=', id).execute();
}

function obstacleToMerging(tree: CategoryTree, source: Category, target: Category) {
  if (source === target) return 'A category cannot be merged into itself.';
  if (target.parentId === source.id) return `"${target.name}" lies inside "${source.name}".`;
  if (tree.isAdult(source) !== tree.isAdult(target)) {
    return 'One of the two categories is for adults, and the other is not.';
  }
  if (target.parentId !== null && tree.childrenOf(source.id).length > 0) {
    return `"${source.name}" has subcategories, so it can be merged only into a top-level category.`;
  }
  return undefined;
}

function parentFor(tree: CategoryTree, parentId: number | null): Category | undefined {
  if (parentId === null) return undefined;
  const parent = tree.find(parentId);
  if (parent?.parentId !== null) throw invalidField('parentId', 'Choose a top-level category.');
  return parent;
}

function assertUsableSlug(tree: CategoryTree, slug: string): void {
  if (!Number.isNaN(Number(slug))) {
    throw invalidField('slug', 'It needs a letter, or it could be taken for an id.');
  }
  if (tree.find(slug)) throw conflict('category_exists', `There is already a category "${slug}".`);
}
