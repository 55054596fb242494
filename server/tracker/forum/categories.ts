import type { Generated, Selectable } from 'kysely';
import type { Actor } from '../../platform/actor.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    forumCategories: { id: Generated<number>; name: string; description: string; position: number };
  }
}

type ForumCategory = Selectable<Tables['forumCategories']>;

const categoryCreated = defineEvent('forum.category_created');
const categoryUpdated = defineEvent('forum.category_updated');
const categoryDeleted = defineEvent('forum.category_deleted');
const categoriesOrdered = defineEvent('forum.categories_ordered');

const targetOf = ({ id, name }: ForumCategory) => ({ type: 'forum_category', id, name });

export async function requireCategory(db: Db, id: number): Promise<ForumCategory> {
  const category = await db
    .selectFrom('forumCategories')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!category) throw notFound('category_not_found', 'The forum has no such category.');
  return category;
}

export async function saveCategory(
  tx: Tx,
  actor: Actor,
  row: Omit<ForumCategory, 'id'> & { id?: number },
) {
  const namesake = await tx.db
    .selectFrom('forumCategories')
    .select('id')
    .where('name', '=', row.name)
    .executeTakeFirst();
  if (namesake && namesake.id !== row.id) {
    throw conflict('name_taken', `The forum has a category ${row.name} already.`);
  }
  const category = await tx.db
    .insertInto('forumCategories')
    .values(row)
    .onConflict((clash) => clash.column('id').doUpdateSet(row))
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, (row.id ? categoryUpdated : categoryCreated)(actor, targetOf(category), {}));
  return category;
}

/** Of equal positions the newer comes later, so a new category with this one is the last. */
export async function lastPosition(db: Db): Promise<number> {
  const last = db.selectFrom('forumCategories').select('position').orderBy('position', 'desc');
  return (await last.executeTakeFirst())?.position ?? 0;
}

export async function orderCategories(tx: Tx, actor: Actor, ids: number[]): Promise<void> {
  const all = await tx.db.selectFrom('forumCategories').select('id').execute();
  if (all.length !== ids.length || !all.every(({ id }) => ids.includes(id))) {
    throw conflict('categories_changed', 'Name each of the forum’s present categories once.');
  }
  for (const [position, id] of ids.entries()) {
    await tx.db.updateTable('forumCategories').set({ position }).where('id', '=', id).execute();
  }
  await emit(tx, categoriesOrdered(actor, { type: 'system', id: 'forum', name: 'Forum' }, {}));
}

/** What members wrote is never deleted along with it. */
export async function deleteCategory(
  tx: Tx,
  actor: Actor,
  id: number,
  moveTo?: number,
): Promise<void> {
  const category = await requireCategory(tx.db, id);
  if (moveTo) {
    const { id: categoryId } = await requireCategory(tx.db, moveTo);
    await tx.db
      .updateTable('forumTopics')
      .set({ categoryId })
      .where('categoryId', '=', id)
      .execute();
  }
  if (await hasRows(tx.db.selectFrom('forumTopics').where('categoryId', '=', id))) {
    throw conflict(
      'category_in_use',
      `${category.name} has topics. Name another category to move them to.`,
    );
  }
  await tx.db.deleteFrom('forumCategories').where('id', '=', id).execute();
  await emit(tx, categoryDeleted(actor, targetOf(category), {}));
}
