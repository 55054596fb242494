import { isDeepStrictEqual } from 'node:util';
import { episodePart, type Lock, seasonPart, WHOLE_WORK } from '../../catalogue/compose.ts';
import { placeName, seasonsIn } from '../../catalogue/episodes.ts';
import { translatedFields } from '../../catalogue/fields.ts';
import type { Episode, Season, Work } from '../../catalogue/record.ts';
import { readerOf, unlessOnlyNumbered } from '../../catalogue/texts.ts';

/** Tells what a work serves now in the place of a lock, and what people call that place. */
export function servedBy(work: Work) {
  const parts = new Map<string, { name: string | null; part: Work | Season | Episode }>([
    [WHOLE_WORK, { name: null, part: work }],
  ]);
  for (const part of seasonsIn(work, 'official')) {
    parts.set(seasonPart(part.number), { name: `Season ${part.number}`, part });
  }
  for (const part of work.episodes) {
    parts.set(episodePart(part.key), { name: placeName(part), part });
  }

  return (lock: Lock): { name: string | null; value: unknown } => {
    const { name = null, part = {} } = parts.get(lock.part) ?? {};
    const text = translatedFields.find((field) => field === lock.field);
    const value =
      text && lock.language
        ? readerOf(work, [lock.language])(part, text)
        : (part as Record<string, unknown>)[lock.field];
    return { name, value: value ?? null };
  };
}

/** Lists of genres and of people are alike if they have the same names. */
const namesIn = (list: unknown[]) =>
  new Set(list.map((item) => (typeof item === 'string' ? item : (item as { name: string }).name)));

const squeezed = (text: string) => text.replace(/\s+/g, ' ');

/** An NFO file mostly repeats a source. Locking that would only keep later updates out. */
export function correctsNothing(
  work: Work,
  { part, field, value }: Lock,
  served: unknown,
): boolean {
  if (Array.isArray(value) && Array.isArray(served)) {
    const differing = field === 'crew' ? 'difference' : 'symmetricDifference';
    return namesIn(value)[differing](namesIn(served)).size === 0;
  }
  if (typeof value !== 'string') return isDeepStrictEqual(value, served);
  if (field === 'title' && part.startsWith('season:')) {
    if (value === 'Specials' || !unlessOnlyNumbered(value)) return true;
  }
  if (field === 'contentRating' && served === null) {
    return Object.values(work.certifications ?? {}).includes(value);
  }
  return typeof served === 'string' && squeezed(value) === squeezed(served);
}
