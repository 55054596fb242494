import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { slugOf } from '../../platform/slug.shared.ts';
import { readCategories } from './tree.ts';

/** With their Torznab numbers. Picture quality is no category: it is read from each title. */
const standard: [name: string, newznabId: number, children?: Record<string, number>][] = [
  ['Movies', 2000],
  ['TV', 5000, { Anime: 5070, Documentary: 5080, Sport: 5060 }],
  ['Audio', 3000, { Lossless: 3040, MP3: 3010, Audiobooks: 3030 }],
  ['Books', 7000, { Ebooks: 7020, Comics: 7030, Magazines: 7010 }],
  ['Software', 4000, { 'Disk images': 4020, Games: 4050 }],
  ['Other', 8000],
];

const categoriesSeeded = defineEvent<{ created: number }>('torrent_category.seeded');

/** Adds the standard categories that are missing, and says how many those were. */
export async function seedCategories(tx: Tx, actor?: Actor): Promise<number> {
  const tree = await readCategories(tx);
  let created = 0;
  const ensure = async (name: string, slug: string, newznabId: number, parentId?: number) => {
    const known = tree.find(slug);
    if (known) return known;
    created += 1;
    return tx.db
      .insertInto('torrentCategories')
      .values({ name, slug, newznabId, parentId, isAdult: false })
      .returningAll()
      .executeTakeFirstOrThrow();
  };

  for (const [name, newznabId, children = {}] of standard) {
    const parent = await ensure(name, slugOf(name), newznabId);
    if (parent.parentId !== null) continue;
    for (const [child, childId] of Object.entries(children)) {
      await ensure(child, slugOf(`${name} ${child}`), childId, parent.id);
    }
  }
  if (actor && created > 0) {
    const target = { type: 'torrent_category', id: 'standard', name: 'Standard categories' };
    await emit(tx, categoriesSeeded(actor, target, { created }));
  }
  return created;
}
