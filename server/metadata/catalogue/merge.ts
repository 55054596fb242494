import { counterpartsIn, episodeKeyOf } from './episodes.ts';
import { workFields } from './fields.ts';
import type { Episode, EpisodeRecord, SourceRecord, Translations, Work } from './record.ts';
import { type SourceName, sourceNames } from './terms.shared.ts';

export type Records = Partial<Record<SourceName, SourceRecord>>;

export const sourcesIn = (records: Records) => sourceNames.filter((source) => records[source]);

/** Where each field of the work came from. */
type Origins = Partial<Record<string, SourceName>>;

/** Each key from the first that has it. */
function firstOfEach<Shape extends object>(candidates: (Shape | undefined)[]): Shape {
  const merged: Record<string, unknown> = {};
  for (const candidate of candidates) {
    for (const [key, value] of Object.entries(candidate ?? {})) merged[key] ??= value;
  }
  return merged as Shape;
}

function mergeTranslations(candidates: (Translations | undefined)[]): Translations | undefined {
  const tags = new Set(candidates.flatMap((each) => Object.keys(each ?? {})));
  if (tags.size === 0) return undefined;
  return Object.fromEntries(
    [...tags].map((tag) => [tag, firstOfEach(candidates.map((each) => each?.[tag]))]),
  );
}

function mergeParts<Part extends { translations?: Translations }>(parts: Part[]): Part {
  const translations = mergeTranslations(parts.map((part) => part.translations));
  return { ...firstOfEach(parts), translations };
}

/** Of the services, the numbering one leads, since its texts and dates belong with its episodes. */
const precedenceWith = (numbering: SourceName | null) =>
  new Set<SourceName>(['manual', 'imdb', numbering ?? 'manual', ...sourceNames]);

export function mergeRecords(records: Records, numbering: SourceName | null) {
  const ranked = [...precedenceWith(numbering)].flatMap((source) =>
    records[source] ? [{ source, record: records[source] }] : [],
  );
  const all = ranked.map(({ record }) => record);
  const mergedMap = <Key extends 'ids' | 'ratings' | 'certifications' | 'releases'>(key: Key) =>
    firstOfEach(all.map((record) => record[key] as NonNullable<SourceRecord[Key]> | undefined));

  const origins: Origins = {};
  for (const field of Object.keys(workFields) as (keyof typeof workFields)[]) {
    origins[field] = ranked.find(({ record }) => record[field] !== undefined)?.source;
  }
  const merged = mergeParts(all);
  const work: Work = {
    ...merged,
    title: merged.title ?? 'Untitled',
    language: all.find(({ title }) => title)?.language ?? 'en',
    ids: mergedMap('ids'),
    ratings: mergedMap('ratings'),
    certifications: mergedMap('certifications'),
    releases: mergedMap('releases'),
    seasons: mergeSeasons(all, numbering && records[numbering]),
    episodes: mergeEpisodes(records, numbering, all),
    unreadOrders: numbering ? records[numbering]?.unreadOrders : undefined,
    locked: [],
  };
  return { work, origins };
}

function mergeSeasons(all: SourceRecord[], numbered: SourceRecord | null | undefined) {
  const numbers = new Set([
    ...(numbered?.seasons ?? []).map(({ number }) => number),
    ...(numbered?.episodes ?? []).map(({ season }) => season),
  ]);
  return [...numbers].map((number) =>
    mergeParts([
      { number },
      ...all.flatMap(({ seasons = [] }) => seasons.filter((season) => season.number === number)),
    ]),
  );
}

/** Others fill gaps in what the numbering source says. They never add an episode, or move one. */
function mergeEpisodes(
  records: Records,
  numbering: SourceName | null,
  all: SourceRecord[],
): Episode[] {
  const numbered = numbering && numbering !== 'manual' ? records[numbering] : undefined;
  const finders = all
    .filter((record) => record !== numbered && record !== records.manual)
    .map(({ episodes }) => counterpartsIn(episodes));
  const fill = (episode: EpisodeRecord) => {
    const parts = [episode, ...finders.flatMap((find) => find(episode) ?? [])];
    const { absolute, places } = episode;
    const ids = firstOfEach(parts.map((part) => part.ids));
    // An instant belongs with the day that it was given with.
    const { airDateUtc } = parts.find(({ airDate }) => airDate) ?? episode;
    return { ...mergeParts(parts), absolute, places, ids, airDateUtc, key: episodeKeyOf(episode) };
  };
  return [...(records.manual?.episodes ?? []), ...(numbered?.episodes ?? [])].map(fill);
}
