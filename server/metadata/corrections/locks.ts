import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { emit } from '../../platform/events.ts';
import { invalidField, parseInput } from '../../platform/http/validate.ts';
import { episodePart, type Lock, seasonPart, WHOLE_WORK } from '../catalogue/compose.ts';
import { ordersOf, placeName, seasonsIn } from '../catalogue/episodes.ts';
import { overrideLifted, overrideSet, workTarget } from '../catalogue/events.ts';
import {
  episodeFields,
  fieldsByKind,
  seasonFields,
  translatedFields,
} from '../catalogue/fields.ts';
import { readLocks, requireWork } from '../catalogue/find.ts';
import type { Work } from '../catalogue/record.ts';
import { recompose, reportMoves } from '../catalogue/store.ts';
import type { Held } from '../catalogue/tables.ts';
import { language, ordinal } from '../catalogue/values.ts';
import { discardUploads } from '../media/uploads.ts';

/** Which field of what. With neither `season` nor `episodeKey`, it is the work's. */
export const lockAddress = z.object({
  field: z.string().trim().max(40),
  language: language.nullish().describe('For a title or an overview. Without it, every language.'),
  season: ordinal.optional(),
  episode: ordinal.optional().describe('With `season`: the episode now in that place, as aired.'),
  episodeKey: z.string().max(40).optional().describe('An episode, wherever it is.'),
});

export const newLock = lockAddress.extend({
  value: z
    .unknown()
    .refine((value) => value !== undefined, 'This is required.')
    .describe('Null keeps the field empty.'),
});

type LockAddress = z.output<typeof lockAddress>;
type NewLock = z.output<typeof newLock>;

function partOf({ kind, document }: Held, { season, episode, episodeKey }: LockAddress) {
  if (episodeKey !== undefined) return { part: episodePart(episodeKey), fields: episodeFields };
  if (episode === undefined) {
    return season === undefined
      ? { part: WHOLE_WORK, fields: fieldsByKind[kind] }
      : { part: seasonPart(season), fields: seasonFields };
  }
  const there = document.episodes.filter(
    (each) => each.season === season && each.number === episode,
  );
  const found = there.find(({ isHidden }) => !isHidden) ?? there[0];
  if (!found) {
    throw invalidField('episode', `"${document.title}" has no such episode in that season.`);
  }
  return { part: episodePart(found.key), fields: episodeFields };
}

export function addressOf({ part, field, language: tag }: Omit<Lock, 'value'>): LockAddress {
  const [type, name = ''] = part.split(/:(.*)/);
  return {
    field,
    language: tag || undefined,
    season: type === 'season' ? Number(name) : undefined,
    episodeKey: type === 'episode' ? name : undefined,
  };
}

const fieldNamed = (fields: object, given: string) =>
  Object.keys(fields).find((name) => name.toLowerCase() === given.toLowerCase());

const NEVER_EMPTY = ['title', 'season', 'number'];

/** Throws a 400 that says what is wrong with it. */
export function resolveLock(held: Held, given: NewLock): Lock {
  const { part, fields } = partOf(held, given);
  assertPartExists(held.document, given);
  const schemas: Record<string, z.ZodType> = fields;
  const field = fieldNamed(fields, given.field);
  const schema = field && schemas[field];
  if (!field || !schema) {
    throw invalidField('field', `Use one of ${Object.keys(fields).join(', ')}.`);
  }
  if (given.language && !translatedFields.some((each) => each === field)) {
    throw invalidField('language', 'Only a title or an overview is locked for one language.');
  }
  const mayBeEmpty =
    !given.language && !(NEVER_EMPTY.includes(field) && (field !== 'title' || part === WHOLE_WORK));
  const { value } = parseInput(z.object({ value: mayBeEmpty ? schema.nullable() : schema }), given);
  if (
    field === 'servedOrder' &&
    value &&
    !ordersOf(held.document).some((order) => order === value)
  ) {
    throw invalidField('value', 'No source has this series in that order.');
  }
  return { part, field, language: given.language ?? '', value };
}

function assertPartExists(work: Work, { season, episodeKey }: LockAddress): void {
  if (episodeKey !== undefined) {
    if (work.episodes.some(({ key }) => key === episodeKey)) return;
    throw invalidField('episodeKey', `"${work.title}" has no such episode.`);
  }
  if (
    season !== undefined &&
    !seasonsIn(work, 'official').some(({ number }) => number === season)
  ) {
    throw invalidField('season', `"${work.title}" has no season ${season}.`);
  }
}

const describe = ({ part, field, language: tag }: Omit<Lock, 'value'>) =>
  [part, field, tag].filter(Boolean).join(' ');

/** All or none, so that two episodes can trade places. */
export async function changeLocks(
  tx: Tx,
  actor: Actor,
  workId: number,
  { set = [], lift = [] }: { set?: NewLock[]; lift?: LockAddress[] },
): Promise<Held> {
  const before = await requireWork(tx, workId);
  const lifted: string[] = [];
  for (const address of lift) {
    const { part, fields } = partOf(before, address);
    const key = {
      part,
      field: fieldNamed(fields, address.field) ?? address.field,
      language: address.language ?? '',
    };
    const { numDeletedRows } = await tx.db
      .deleteFrom('workLocks')
      .where((eb) => eb.and({ ...key, workId }))
      .executeTakeFirstOrThrow();
    if (numDeletedRows > 0) lifted.push(describe(key));
  }
  const locks = set.map((given) => resolveLock(before, given));
  for (const lock of locks) {
    const row = { ...lock, workId, value: JSON.stringify(lock.value), lockedAt: tx.clock.now() };
    await tx.db.replaceInto('workLocks').values(row).execute();
  }

  const { held } = await recompose(tx, workId);
  assertNoNewClash(before.document, held.document);
  await discardUnlockedUploads(tx, workId);
  const target = workTarget(held);
  if (lifted.length > 0) {
    await emit(tx, overrideLifted(actor, target, { locks: lifted.slice(0, 20) }));
  }
  if (locks.length > 0) {
    await emit(tx, overrideSet(actor, target, { locks: locks.slice(0, 20).map(describe) }));
  }
  await reportMoves(tx, before, held);
  return held;
}

export async function discardUnlockedUploads(tx: Tx, workId: number): Promise<void> {
  const values = (await readLocks(tx, workId)).map(({ value }) => value);
  await discardUploads(tx, workId, values);
}

function clashesIn({ episodes }: Work): Set<string> {
  const places = Map.groupBy(
    episodes.filter(({ isHidden }) => !isHidden),
    placeName,
  );
  return new Set([...places].filter(([, there]) => there.length > 1).map(([place]) => place));
}

export function assertNoNewClash(before: Work, after: Work): void {
  const [place] = clashesIn(after).difference(clashesIn(before));
  if (place) {
    throw conflict(
      'place_taken',
      `Two episodes would be ${place}. Move or hide the other one too.`,
    );
  }
}
