import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Entry, GivenLock } from '../../../../workers/metadata/entry.ts';
import type { Actor } from '../../../platform/actor.ts';
import type { Tx } from '../../../platform/database/transaction.ts';
import { badRequest, HomeportError } from '../../../platform/errors.shared.ts';
import { emit } from '../../../platform/events.ts';
import { parseInput } from '../../../platform/http/validate.ts';
import type { Lock } from '../../catalogue/compose.ts';
import { episodeKeyOf, placeName } from '../../catalogue/episodes.ts';
import { itemEdited, workTarget } from '../../catalogue/events.ts';
import { readLocks, readRecords, requireWork } from '../../catalogue/find.ts';
import { sourceRecord } from '../../catalogue/record.ts';
import { recompose, saveRecord } from '../../catalogue/store.ts';
import type { Held } from '../../catalogue/tables.ts';
import { isUpload } from '../../media/uploads.ts';
import { newEpisode } from '../edits.ts';
import { addressOf, assertNoNewClash, changeLocks, newLock, resolveLock } from '../locks.ts';
import { correctsNothing, servedBy } from './compare.ts';
import type { Outcome } from './outcome.ts';

interface Taking {
  actor: Actor;
  entry: Entry;
  /** Leaves out a value that is served already. */
  onlyCorrections: boolean;
  /** Filled in on the way. */
  outcome: Outcome;
}

const givenEpisode = newEpisode.extend({ key: z.string().optional() });
// A misspelt `episode` would otherwise lock the whole series' field.
const givenLock = z.strictObject({ ...newLock.shape, lockedAt: z.unknown().optional() });

const slotOf = ({ part, field, language }: Lock) => JSON.stringify([part, field, language]);

/** A refusal costs one item, and is reported once for its place. */
function attempt({ faults }: Outcome, where: string, take: () => void): void {
  try {
    take();
  } catch (error) {
    if (!(error instanceof HomeportError)) throw error;
    const fault = { where, message: error.message };
    if (!isDeepStrictEqual(faults.at(-1), fault)) faults.push(fault);
  }
}

/** Adds those that it lacks. Gives each one's key here, by its key in the document. */
async function takeEpisodes(tx: Tx, held: Held, given: unknown[], taking: Taking) {
  const { actor, entry, outcome } = taking;
  const keys = new Map<unknown, string>();
  if (given.length === 0) return keys;
  if (held.kind !== 'series') throw badRequest('not_a_series', 'Only a series has episodes.');

  const { manual = sourceRecord.parse({}) } = await readRecords(tx, held.id);
  const episodes = [...(manual.episodes ?? [])];
  const unmatched = Map.groupBy(episodes, placeName);
  let last = episodes.reduce((highest, { ids }) => Math.max(highest, ids.manual ?? 0), 0);
  for (const [index, each] of given.entries()) {
    attempt(outcome, `${entry.where}, episode ${index + 1}`, () => {
      const { key, ...fields } = parseInput(givenEpisode, each);
      const known = unmatched.get(placeName(fields))?.shift();
      const episode = known ?? { ...fields, ids: { manual: (last += 1) } };
      if (!known) episodes.push(episode);
      if (key) keys.set(key, episodeKeyOf(episode));
    });
  }
  outcome.newEpisodes = episodes.length - (manual.episodes?.length ?? 0);
  if (outcome.newEpisodes === 0) return keys;
  await saveRecord(tx, held.id, 'manual', { ...manual, episodes });
  await recompose(tx, held.id);
  await emit(tx, itemEdited(actor, workTarget(held), { change: 'imported episodes' }));
  return keys;
}

/** Reads a lock, and points one on an episode at that episode's key here. */
function lockReader(held: Held, ownKeys: Map<unknown, string>) {
  const keys = new Map<string, string>();
  for (const { key, ids, isHidden, ...place } of held.document.episodes) {
    for (const [scheme, id] of Object.entries(ids)) keys.set(`${scheme}-${String(id)}`, key);
    if (!isHidden) keys.set(placeName(place), key);
  }
  return ({ lock, episodeIds = {} }: GivenLock): Lock => {
    const { season, episode, episodeKey, ...rest } = parseInput(givenLock, lock);
    if (episodeKey?.startsWith('manual-') && ownKeys.size > 0 && !ownKeys.has(episodeKey)) {
      throw badRequest('no_episode', `The work lists no episode "${episodeKey}".`);
    }
    const place =
      season !== undefined && episode !== undefined ? placeName({ season, number: episode }) : '';
    const names = [...Object.entries(episodeIds).map((pair) => pair.join('-')), place];
    const key =
      ownKeys.get(episodeKey) ?? episodeKey ?? names.map((each) => keys.get(each)).find(Boolean);
    const address = key ? { episodeKey: key } : { season, episode };
    try {
      return resolveLock(held, { ...rest, ...address });
    } catch (error) {
      if (!(error instanceof HomeportError)) throw error;
      // Among many locks, "value" would not say which is meant.
      throw badRequest(
        error.code,
        error.message.replace(/^value/, () => rest.field),
      );
    }
  };
}

async function takeLocks(
  tx: Tx,
  id: number,
  given: GivenLock[],
  ownKeys: Map<unknown, string>,
  taking: Taking,
) {
  const { actor, outcome, onlyCorrections } = taking;
  const held = await requireWork(tx, id);
  const read = lockReader(held, ownKeys);
  const servedAt = servedBy(held.document);
  const stored = new Map((await readLocks(tx, id)).map((lock) => [slotOf(lock), lock.value]));
  const taken = new Map<string, Lock>();

  for (const each of given) {
    attempt(outcome, each.where, () => {
      const lock = read(each);
      const { field, language, value } = lock;
      const slot = slotOf(lock);
      const { name: part, value: from } = servedAt(lock);
      const isSame = (other: unknown) => JSON.stringify(other) === JSON.stringify(value);
      if (
        isSame(stored.get(slot)) ||
        isSame(taken.get(slot)?.value) ||
        (onlyCorrections && correctsNothing(held.document, lock, from))
      ) {
        outcome.unchanged += 1;
        return;
      }
      if (taken.has(slot)) {
        throw badRequest('given_twice', `${field}: It was given before, with another value.`);
      }
      if (typeof value === 'string' && isUpload(value)) {
        throw badRequest(
          'upload_missing',
          `${field}: An uploaded file is not in the document. Upload it again.`,
        );
      }
      taken.set(slot, lock);
      outcome.changes.push({
        part,
        field,
        language: language || null,
        from,
        to: value,
        replacesLock: stored.has(slot),
      });
    });
  }
  const set = [...taken.values()].map((lock) => ({
    ...addressOf(lock),
    value: lock.value ?? null,
  }));
  return set.length > 0 ? changeLocks(tx, actor, id, { set }) : held;
}

const onSeason = z.object({
  season: z.unknown().refine((season) => season !== undefined),
  episode: z.undefined().optional(),
});

/** Takes what is good in an entry. It throws, and so takes nothing, if episodes would clash. */
export async function takeEntry(tx: Tx, held: Held, episodes: unknown[], taking: Taking) {
  const keys = await takeEpisodes(tx, held, episodes, taking);
  // A season may exist only once an episode has been moved into it.
  const { first = [], last = [] } = Object.groupBy(taking.entry.locks, ({ lock }) =>
    onSeason.safeParse(lock).success ? 'last' : 'first',
  );
  await takeLocks(tx, held.id, first, keys, taking);
  const after = await takeLocks(tx, held.id, last, keys, taking);
  assertNoNewClash(held.document, after.document);
}
