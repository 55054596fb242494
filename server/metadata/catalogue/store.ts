import { systemActor } from '../../platform/actor.ts';
import { indexedWordsOf } from '../../platform/database/full-text.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { emit } from '../../platform/events.ts';
import { slugOf } from '../../platform/slug.shared.ts';
import { todayOf } from './asks.ts';
import { compose } from './compose.ts';
import { itemRenumbered, workTarget } from './events.ts';
import { idPairsOf, readLocks, readRecords, requireWork } from './find.ts';
import type { Records } from './merge.ts';
import { nameKeyOf, titlesOf } from './names.ts';
import type { SourceRecord, Work } from './record.ts';
import { movesBetween } from './renumbering.ts';
import { BY_HAND } from './served-ids.ts';
import type { Held, WorkColumns, WorkRow } from './tables.ts';
import type { Kind, SourceName } from './terms.shared.ts';

export const columnsOf = (work: Work): WorkColumns => ({
  title: work.title,
  nameKey: nameKeyOf(work.title),
  year: work.year ?? null,
  poster: work.poster ?? null,
  isAdult: work.isAdult ?? false,
  collectionId: work.collection?.filmdbId ?? null,
  naming: namingOf(work),
});

function namingOf({ language, ids, translations = {} }: Work): WorkColumns['naming'] {
  const titles = Object.entries(translations).flatMap(([tag, texts]) =>
    texts?.title ? [[tag, { title: texts.title }] as const] : [],
  );
  return { language, ids, translations: Object.fromEntries(titles) };
}

interface NewWork {
  kind: Kind;
  /** Without one, it gets an id of the kind for works that are made by hand. */
  servedId?: number;
  numbering: SourceName | null;
  records: Records;
  isForTracker?: boolean;
}

export async function insertWork(tx: Tx, work: NewWork) {
  const { kind, servedId, numbering, records, isForTracker } = work;
  const { document, unlocked } = compose(records, numbering, []);
  const now = tx.clock.now();
  const { id } = await tx.db
    .insertInto('works')
    .values({
      ...columnsOf(document),
      kind,
      numbering,
      isEnabled: true,
      isForTracker,
      askedOn: todayOf(tx),
      createdAt: now,
      changedAt: now,
      servedId: 0,
      slug: '',
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const identity = { servedId: servedId ?? BY_HAND + id };
  const slug = await freeSlug(tx, kind, document, identity.servedId);
  await tx.db
    .updateTable('works')
    .set({ ...identity, slug })
    .where('id', '=', id)
    .execute();

  for (const [source, record] of Object.entries(records)) {
    await saveRecord(tx, id, source as SourceName, record);
  }
  await saveDocument(tx, id, kind, document, unlocked);
  return requireWork(tx, id);
}

/** Its other rows go with it, except uploads. */
export async function removeWork({ db }: Tx, { id, isForTracker }: WorkRow): Promise<void> {
  // A push keeps the title, and panic mode finds it only by its work.
  if (isForTracker) await db.deleteFrom('pushes').where('workId', '=', id).execute();
  await db.deleteFrom('workSearch').where('rowid', '=', id).execute();
  await db.deleteFrom('works').where('id', '=', id).execute();
}

export const ownSlugOf = ({ title }: Work, servedId: number) =>
  slugOf(`${title.slice(0, 100)} ${servedId}`);

/** Sonarr cannot add a second series with a slug that it has. */
async function freeSlug({ db }: Tx, kind: Kind, work: Work, servedId: number): Promise<string> {
  const own = ownSlugOf(work, servedId);
  for (let slug = work.slug ?? own; ; slug = slug.startsWith(own) ? `${slug}-2` : own) {
    const taken = db
      .selectFrom('works')
      .select('id')
      .where((eb) => eb.and({ kind, slug }));
    if (!(await taken.executeTakeFirst())) return slug;
  }
}

export async function saveRecord(tx: Tx, workId: number, source: SourceName, record: SourceRecord) {
  await tx.db
    .replaceInto('workRecords')
    .values({ workId, source, record, fetchedAt: tx.clock.now() })
    .execute();
}

/** Follows a change of records, locks or numbering. Says whether what is served has changed. */
export async function recompose(tx: Tx, id: number): Promise<{ held: Held; hasChanged: boolean }> {
  const before = await requireWork(tx, id);
  const { document, unlocked } = compose(
    await readRecords(tx, id),
    before.numbering,
    await readLocks(tx, id),
  );
  if (JSON.stringify(document) === JSON.stringify(before.document)) {
    return { held: before, hasChanged: false };
  }
  await tx.db
    .updateTable('works')
    .set({ ...columnsOf(document), changedAt: tx.clock.now() })
    .where('id', '=', id)
    .execute();
  await saveDocument(tx, id, before.kind, document, unlocked);
  return { held: await requireWork(tx, id), hasChanged: true };
}

/** For a work of which only its own row and its records are there. */
export async function rebuildWork(
  tx: Tx,
  { id, kind, numbering }: Pick<WorkRow, 'id' | 'kind' | 'numbering'>,
): Promise<void> {
  const { document, unlocked } = compose(await readRecords(tx, id), numbering, []);
  await saveDocument(tx, id, kind, document, unlocked);
}

/** A manager leaves each file on its old number, now under another title. */
export async function reportMoves(tx: Tx, before: Held, after: Held): Promise<void> {
  const moves = movesBetween(before.document.episodes, after.document.episodes);
  if (moves.length === 0) return;
  const detail = { moved: moves.length, first: moves.slice(0, 3) };
  await emit(tx, itemRenumbered(systemActor, workTarget(after), detail));
}

async function saveDocument(
  tx: Tx,
  workId: number,
  kind: Kind,
  document: Work,
  unlocked: Work,
): Promise<void> {
  const { db } = tx;
  await db.replaceInto('workDocuments').values({ workId, document }).execute();

  // An id that another work has claimed stays with that one.
  await db.deleteFrom('workIds').where('workId', '=', workId).execute();
  for (const pair of idPairsOf(document.ids)) {
    await db
      .insertInto('workIds')
      .values({ ...pair, kind, workId })
      .orIgnore()
      .execute();
  }

  // Folders on disk, and releases, keep the name that a lock has replaced.
  const titles = [...new Set([document, unlocked].flatMap(titlesOf))];
  const aliases = [...(document.alternativeTitles ?? []), unlocked.title];
  const names = [
    { nameKey: nameKeyOf(document.title), alias: null },
    ...aliases.map((alias) => ({
      nameKey: nameKeyOf(alias),
      alias: kind === 'series' ? alias : null,
    })),
    ...titles.map((title) => ({ nameKey: nameKeyOf(title), alias: null })),
  ];
  await db.deleteFrom('workNames').where('workId', '=', workId).execute();
  for (const name of names) {
    await db
      .insertInto('workNames')
      .values({ ...name, workId })
      .orIgnore()
      .execute();
  }

  const words = [...titles, ...aliases, String(document.year ?? '')].map(indexedWordsOf).join(' ');
  await db.deleteFrom('workSearch').where('rowid', '=', workId).execute();
  await db.insertInto('workSearch').values({ rowid: workId, words }).execute();
}
