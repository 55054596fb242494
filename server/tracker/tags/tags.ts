import type { Generated } from 'kysely';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { line } from '../../platform/http/schemas.ts';
import { slugOf } from '../../platform/slug.shared.ts';

const MAX_TAGS_PER_TORRENT = 20;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    tags: {
      id: Generated<number>;
      name: string;
      slug: string;
      /** An admin made it, or an accepted torrent has had it. Others are still unreviewed text. */
      isPublic: boolean;
    };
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
    return (isJson ? text.trim().slice(1, -1).replaceAll('"', '') : text).split(/[,;\r\n]/);
  });
  return names.filter((name) => name.trim() !== '');
}

export const tagNames = z
  .union([z.array(z.string()), z.string()], 'Use a list of names, or text with commas between.')
  .transform(splitNames)
  .pipe(z.array(tagName).max(MAX_TAGS_PER_TORRENT, `Use at most ${MAX_TAGS_PER_TORRENT} tags.`))
  .describe('Names, as a list or with commas between. One that is new becomes a tag.');

const tagCreated = defineEvent('tag.created');
const tagDeleted = defineEvent('tag.deleted');

export async function createTag(tx: Tx, actor: Actor, name: string): Promise<Tag> {
  const tag = await tx.db
    .insertInto('tags')
    .values({ name, slug: slugOf(name), isPublic: true })
    .onConflict((taken) =>
      taken.column('slug').doUpdateSet({ name, isPublic: true }).where('isPublic', '=', false),
    )
    .returningAll()
    .executeTakeFirst();
  if (!tag) throw conflict('tag_exists', `There is already a tag "${name}".`);
  await emit(tx, tagCreated(actor, { type: 'tag', id: tag.id, name }, {}));
  return tag;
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
  for (const name of names) {
    const tag = { name, slug: slugOf(name), isPublic: false };
    await tx.db.insertInto('tags').values(tag).orIgnore().execute();
  }
  await tx.db.deleteFrom('torrentTags').where('torrentId', '=', torrentId).execute();
  for (const { id: tagId } of await findTags(tx, names)) {
    await tx.db.insertInto('torrentTags').values({ torrentId, tagId }).execute();
  }
  const uses = tx.db.selectFrom('torrentTags').select('tagId');
  await tx.db
    .deleteFrom('tags')
    .where('isPublic', '=', false)
    .where('id', 'not in', uses)
    .execute();
}

export async function publishTagsIfAccepted({ db }: Tx, hash: string): Promise<void> {
  const accepted = db
    .selectFrom('torrentTags')
    .innerJoin('torrents', 'torrents.id', 'torrentId')
    .select('tagId')
    .where('infoHash', '=', hash)
    .where('status', '=', 'accepted');
  await db.updateTable('tags').set({ isPublic: true }).where('id', 'in', accepted).execute();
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
