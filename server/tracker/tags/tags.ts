import type { Generated } from 'kysely';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { line } from '../../platform/http/schemas.ts';
import { slugOf } from '../slug.shared.ts';

const MAX_TAGS_PER_TORRENT = 20;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    tags: { id: Generated<number>; name: string; slug: string };
    torrentTags: { torrentId: number; tagId: number };
  }
}

export const tagView = z.object({ id: z.int(), name: z.string(), slug: z.string() });
type Tag = z.output<typeof tagView>;

export const tagName = line(40).refine(
  (name) => slugOf(name) !== '' && !/[,;]/.test(name),
  'A tag needs a letter or digit, and has no comma or semicolon.',
);

/** A form can send a list as JSON, with commas, or as a repeated field. */
function splitNames(given: string | string[]): string[] {
  const names = [given].flat().flatMap((text) => {
    const isJson = /^\s*\[.*\]\s*$/s.test(text);
    return (isJson ? text.trim().slice(1, -1).replaceAll('"', '') : text).split(/[,;\n]/);
  });
  return names.filter((name) => name.trim() !== '');
}

export const tagNames = z
  .union([z.array(z.string()), z.string()])
  .transform(splitNames)
  .pipe(z.array(tagName).max(MAX_TAGS_PER_TORRENT, `Use at most ${MAX_TAGS_PER_TORRENT} tags.`))
  .describe('Names, as a list or with commas between. One that is new becomes a tag.');

const tagCreated = defineEvent('tag.created');
const tagDeleted = defineEvent('tag.deleted');

export async function createTag(tx: Tx, actor: Actor, name: string): Promise<Tag> {
  const tag = await insertTag(tx, name);
  if (!tag) throw conflict('tag_exists', `There is already a tag "${name}".`);
  await emit(tx, tagCreated(actor, { type: 'tag', id: tag.id, name }, {}));
  return tag;
}

function insertTag(tx: Tx, name: string): Promise<Tag | undefined> {
  return tx.db
    .insertInto('tags')
    .values({ name, slug: slugOf(name) })
    .onConflict((taken) => taken.doNothing())
    .returningAll()
    .executeTakeFirst();
}

export async function deleteTag(tx: Tx, actor: Actor, id: number): Promise<void> {
  const tag = await tx.db.deleteFrom('tags').where('id', '=', id).returningAll().executeTakeFirst();
  if (!tag) throw notFound('tag_not_found', 'There is no such tag.');
  await emit(tx, tagDeleted(actor, { type: 'tag', id, name: tag.name }, {}));
}

export function findTags({ db }: Context, names: string[]): Promise<Tag[]> {
  return db
    .selectFrom('tags')
    .selectAll()
    .where((eb) => isOneOf(eb.ref('slug'), names.map(slugOf)))
    .execute();
}

export async function replaceTags(tx: Tx, torrentId: number, names: string[]): Promise<void> {
  for (const name of names) await insertTag(tx, name);
  await tx.db.deleteFrom('torrentTags').where('torrentId', '=', torrentId).execute();
  for (const { id: tagId } of await findTags(tx, names)) {
    await tx.db.insertInto('torrentTags').values({ torrentId, tagId }).execute();
  }
}

export async function tagsByTorrent({ db }: Context, torrentIds: number[]) {
  const rows = await db
    .selectFrom('torrentTags')
    .innerJoin('tags', 'tags.id', 'tagId')
    .select(['torrentId', 'id', 'name', 'slug'])
    .where((eb) => isOneOf(eb.ref('torrentId'), torrentIds))
    .orderBy('slug')
    .execute();
  return Map.groupBy(rows, ({ torrentId }) => torrentId);
}
