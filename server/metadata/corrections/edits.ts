import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { emit } from '../../platform/events.ts';
import { episodePart } from '../catalogue/compose.ts';
import { episodeKeyOf, placeName } from '../catalogue/episodes.ts';
import { itemEdited, refreshReviewed, workTarget } from '../catalogue/events.ts';
import { episodeFields } from '../catalogue/fields.ts';
import { readRecords, requireWork } from '../catalogue/find.ts';
import { type EpisodeRecord, sourceRecord } from '../catalogue/record.ts';
import { largeLossBetween } from '../catalogue/renumbering.ts';
import { idsBehind } from '../catalogue/served-ids.ts';
import { recompose, reportMoves, saveRecord } from '../catalogue/store.ts';
import type { Held } from '../catalogue/tables.ts';
import {
  type SourceName,
  sourceNames,
  sourceTitles,
  tvdbNumberers,
} from '../catalogue/terms.shared.ts';
import type { Records } from '../catalogue/merge.ts';
import { assertNoNewClash, discardUnlockedUploads } from './locks.ts';

export const newEpisode = z
  .object(episodeFields)
  .omit({ isHidden: true })
  .partial()
  .required({ season: true, number: true });

async function changeOwnEpisodes(
  tx: Tx,
  id: number,
  change: (episodes: EpisodeRecord[]) => EpisodeRecord[],
) {
  const before = await requireWork(tx, id);
  if (before.kind !== 'series') throw conflict('not_a_series', 'Only a series has episodes.');
  const { manual = sourceRecord.parse({}) } = await readRecords(tx, id);
  await saveRecord(tx, id, 'manual', { ...manual, episodes: change(manual.episodes ?? []) });
  const { held } = await recompose(tx, id);
  assertNoNewClash(before.document, held.document);
  return held;
}

export async function addEpisodes(
  tx: Tx,
  actor: Actor,
  id: number,
  given: z.output<typeof newEpisode>[],
) {
  const held = await changeOwnEpisodes(tx, id, (episodes) => {
    const last = Math.max(0, ...episodes.map(({ ids }) => ids.manual ?? 0));
    return [
      ...episodes,
      ...given.map((episode, index) => ({ ...episode, ids: { manual: last + index + 1 } })),
    ];
  });
  await emit(
    tx,
    itemEdited(actor, workTarget(held), {
      change: `added ${given.slice(0, 10).map(placeName).join(', ')}`,
    }),
  );
}

export async function removeEpisode(tx: Tx, actor: Actor, id: number, key: string): Promise<void> {
  await tx.db
    .deleteFrom('workLocks')
    .where((eb) => eb.and({ workId: id, part: episodePart(key) }))
    .execute();
  await discardUnlockedUploads(tx, id);
  const held = await changeOwnEpisodes(tx, id, (episodes) => {
    const others = episodes.filter((episode) => episodeKeyOf(episode) !== key);
    if (others.length < episodes.length) return others;
    throw notFound(
      'episode_not_found',
      "No such episode was added by hand. A source's can be hidden instead.",
    );
  });
  await emit(tx, itemEdited(actor, workTarget(held), { change: 'removed an episode' }));
}

/** The sources that have this series' episodes, and may number it. */
export function numberersOf({ kind, servedId, numbering }: Held, records: Records): SourceName[] {
  if (numbering === 'manual') return [numbering];
  const allowed = idsBehind(kind, servedId).seriesdb ? tvdbNumberers : sourceNames;
  return allowed.filter((source) => source !== 'manual' && records[source]?.episodes);
}

export async function changeNumbering(
  tx: Tx,
  actor: Actor,
  id: number,
  numbering: SourceName,
  acceptsLoss: boolean,
) {
  const before = await requireWork(tx, id);
  if (numbering === before.numbering) return;
  const records = await readRecords(tx, id);
  const record = records[numbering];
  if (!record || !numberersOf(before, records).includes(numbering)) {
    throw conflict('cannot_number', `${sourceTitles[numbering]} cannot number this series.`);
  }
  const loss = largeLossBetween(records[before.numbering ?? numbering], record);
  if (loss && !acceptsLoss) {
    throw conflict(
      'large_loss',
      `Managers would delete ${loss.lostEpisodes} episodes that ${sourceTitles[numbering]} lacks.`,
      { data: loss },
    );
  }
  await tx.db.updateTable('works').set({ numbering }).where('id', '=', id).execute();
  await tx.db.deleteFrom('heldRefreshes').where('workId', '=', id).execute();
  const { held } = await recompose(tx, id);
  await emit(
    tx,
    itemEdited(actor, workTarget(held), { change: `numbered by ${sourceTitles[numbering]}` }),
  );
  await reportMoves(tx, before, held);
}

export const noneHeld = () =>
  notFound('no_held_refresh', 'No refresh of this work is waiting for review.');

/** One that is turned down comes back with the next refresh, if the source still says the same. */
export async function reviewRefresh(
  tx: Tx,
  actor: Actor,
  id: number,
  accepted: boolean,
): Promise<void> {
  const before = await requireWork(tx, id);
  const { source, record } = await tx.db
    .selectFrom('heldRefreshes')
    .selectAll()
    .where('workId', '=', id)
    .executeTakeFirstOrThrow(noneHeld);
  await tx.db.deleteFrom('heldRefreshes').where('workId', '=', id).execute();
  if (accepted) await saveRecord(tx, id, source, record);
  const { held } = await recompose(tx, id);
  await emit(tx, refreshReviewed(actor, workTarget(held), { accepted }));
  await reportMoves(tx, before, held);
}
