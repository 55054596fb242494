import { instantOf, utcText } from './air-times.ts';
import { byPlace, yearOf } from './episodes.ts';
import { type TranslatedField, translatedFields } from './fields.ts';
import { baseOf } from './locales.ts';
import { mergeRecords, type Records } from './merge.ts';
import type { Episode, Translations, Work } from './record.ts';
import type { SourceName } from './terms.shared.ts';

export const WHOLE_WORK = '';
export const seasonPart = (number: number) => `season:${number}`;
export const episodePart = (key: string) => `episode:${key}`;

export interface Lock {
  /** The work, one of its seasons or one of its episodes. */
  part: string;
  field: string;
  /** Empty for every language. */
  language: string;
  /** Null keeps the field empty. */
  value: unknown;
}

interface Texts extends Partial<Record<TranslatedField, string>> {
  translations?: Translations;
}

interface Timing {
  isRetimed: boolean;
  /** The air time that the source's instants were made with. */
  formerTime: string | undefined;
}

/** What is served follows from the records and the locks alone, so a lock outlives any refresh. */
export function compose(records: Records, numbering: SourceName | null, locks: Lock[]) {
  const { work, origins } = mergeRecords(records, numbering);
  const locksOn = Map.groupBy(locks, ({ part }) => part);
  const correct = <Part extends Texts>(part: Part, name: string) =>
    applyLocks(settleLanguage(part, work.language), locksOn.get(name) ?? []);

  const lockedSeasons = locks
    .flatMap(({ part }) => /^season:(\d+)$/.exec(part)?.[1] ?? [])
    .map(Number);
  const corrected = correct(work, WHOLE_WORK);
  const locked = (locksOn.get(WHOLE_WORK) ?? [])
    .filter(({ language }) => !language)
    .map(({ field }) => field);
  const isRetimed = locked.includes('airTime') || locked.includes('timeZone');
  const timing = { isRetimed, formerTime: work.airTime };

  const episodes = work.episodes
    .map((episode) =>
      withInstant(correct(episode, episodePart(episode.key)), episode, corrected, timing),
    )
    // Where two claim one place, the one that an admin put there comes first, and so stays.
    .sort(
      (a, b) =>
        byPlace(a, b) ||
        Number(locksOn.has(episodePart(b.key))) - Number(locksOn.has(episodePart(a.key))),
    );
  const used = new Set(episodes.map(({ season }) => season));
  const numbers = new Set([
    ...work.seasons.map(({ number }) => number),
    ...lockedSeasons.filter((each) => used.has(each)),
  ]);
  const seasons = [...numbers].map((number) =>
    correct(
      work.seasons.find((season) => season.number === number) ?? { number },
      seasonPart(number),
    ),
  );

  const firstDay = corrected.firstAired ?? corrected.inCinema ?? corrected.premiere;
  const document: Work = {
    ...corrected,
    year: corrected.year ?? yearOf(firstDay),
    seasons,
    episodes,
    locked,
  };
  return { document, origins, unlocked: work };
}

/** The work's own language has its texts in the plain fields, and nowhere else. */
function settleLanguage<Part extends Texts>(part: Part, own: string): Part {
  const entries = Object.entries(part.translations ?? {});
  const isOwn = ([tag]: [string, unknown]) => tag === own || (tag === 'en-US' && own === 'en');
  const [, texts] = entries.find(isOwn) ?? [];
  if (!texts) return part;
  return {
    ...part,
    title: part.title ?? texts.title,
    overview: part.overview ?? texts.overview,
    translations: Object.fromEntries(entries.filter((entry) => !isOwn(entry))),
  };
}

/** A lock for one language wins over one for all, and one for `pt-BR` over one for `pt`. */
function applyLocks<Part extends Texts>(part: Part, locks: Lock[]): Part {
  if (locks.length === 0) return part;
  const locked = structuredClone(part);
  for (const { field, language, value } of locks.toSorted(
    (a, b) => a.language.length - b.language.length,
  )) {
    const change = { [field]: value ?? undefined };
    if (!language) Object.assign(locked, change);
    if (!translatedFields.some((each) => each === field)) continue;
    const translations = (locked.translations ??= {});
    if (language) translations[language] ??= {};
    for (const [tag, texts = {}] of Object.entries(translations)) {
      if (!language || tag === language || baseOf(tag) === language) Object.assign(texts, change);
    }
  }
  return locked;
}

/** The day is the network's, and is never derived from the instant. The instant follows the day. */
function withInstant(
  episode: Episode,
  unlocked: Episode,
  work: Work,
  { isRetimed, formerTime }: Timing,
): Episode {
  const { airDate } = episode;
  if (!airDate) return unlocked.airDate ? { ...episode, airDateUtc: undefined } : episode;
  // With no zone known, only the source's own instant tells how far the network is from UTC.
  const isShifted = isRetimed && !work.timeZone && formerTime !== undefined;
  if ((isRetimed && !isShifted) || !unlocked.airDateUtc || !unlocked.airDate) {
    return { ...episode, airDateUtc: instantOf(airDate, work.airTime, work.timeZone) };
  }
  const movedMs =
    Date.parse(instantOf(airDate, isShifted ? work.airTime : formerTime)) -
    Date.parse(instantOf(unlocked.airDate, formerTime));
  return { ...episode, airDateUtc: utcText(Date.parse(unlocked.airDateUtc) + movedMs) };
}
