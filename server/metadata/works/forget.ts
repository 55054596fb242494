import { z } from 'zod';
import { systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { inBatches } from '../../platform/database/batches.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { emit } from '../../platform/events.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { isAnySuspended, switchOf } from '../../platform/system/serving.ts';
import { countDay, daysUnasked } from '../catalogue/asks.ts';
import { catalogueTarget, itemsForgotten } from '../catalogue/events.ts';
import { readRecords, requireWork } from '../catalogue/find.ts';
import { numberingOfNew } from '../catalogue/obtain.ts';
import { servedIdOf } from '../catalogue/served-ids.ts';
import { ownSlugOf, removeWork } from '../catalogue/store.ts';
import type { Held } from '../catalogue/tables.ts';
import { metadata } from '../service.ts';

const WORKS_PER_COMMIT = 10;

export const forgetAfterDays = defineSetting({
  key: 'metadata.forgetAfterDays',
  schema: z.int().min(0).max(3650),
  fallback: 730,
  form: {
    input: 'number',
    label: 'Forget an unused work after',
    unit: 'days',
    help: '0 means never. A work is in use while anyone asks for it, and the next ask fetches it again. What an admin has added or corrected stays, and so does what its source has dropped.',
  },
});

async function isAnAdmins({ db }: Context, { id, isAddedByAdmin, isEnabled }: Held) {
  if (isAddedByAdmin || !isEnabled) return true;
  for (const table of ['workLocks', 'workUploads', 'heldRefreshes'] as const) {
    if (await hasRows(db.selectFrom(table).where('workId', '=', id))) return true;
  }
  return false;
}

/** Whether a new fetch would give clients the same work, under the same names. */
async function wouldComeBack(ctx: Context, held: Held): Promise<boolean> {
  const { id, kind, servedId, slug, nameKey, numbering, failure, document } = held;
  if (failure !== null || servedId !== servedIdOf(kind, document.ids)) return false;
  if (slug !== (document.slug ?? ownSlugOf(document, servedId))) return false;

  const records = await readRecords(ctx, id);
  if (records.manual || numbering !== numberingOfNew(kind, servedId, records)) return false;

  // Series of one title are told apart by which came first.
  const namesakes = ctx.db
    .selectFrom('works')
    .select('kind')
    .where('nameKey', '=', nameKey)
    .where('id', '!=', id);
  return kind !== 'series' || (await namesakes.execute()).every((other) => other.kind !== kind);
}

async function forgetIfMereCopy(tx: Tx, id: number): Promise<boolean> {
  const held = await requireWork(tx, id);
  const isMereCopy = !(await isAnAdmins(tx, held)) && (await wouldComeBack(tx, held));
  if (isMereCopy) await removeWork(tx, held);
  return isMereCopy;
}

export async function forgetUnasked(ctx: Context): Promise<void> {
  // A sealed tracker cannot say which works its torrents need.
  if (switchOf(ctx, metadata) !== 'on' || isAnySuspended(ctx)) return;
  await transact(ctx, countDay);
  const maxDays = ctx.settings.get(forgetAfterDays);
  if (maxDays === 0) return;

  let count = 0;
  await inBatches(ctx, async (tx, afterId) => {
    const works = await tx.db
      .selectFrom('works')
      .select(['id', 'askedOn'])
      .where('id', '>', afterId)
      .orderBy('id')
      .limit(WORKS_PER_COMMIT)
      .execute();
    for (const work of works) {
      if (daysUnasked(tx, work) > maxDays && (await forgetIfMereCopy(tx, work.id))) count += 1;
    }
    return works.map(({ id }) => id);
  });
  if (count === 0) return;
  // One for all, and without titles, which would tell destinations what the tracker has held.
  await transact(ctx, (tx) => emit(tx, itemsForgotten(systemActor, catalogueTarget, { count })));
}
