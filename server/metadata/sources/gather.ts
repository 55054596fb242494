import type { Context } from '../../platform/context.ts';
import { HomeportError } from '../../platform/errors.shared.ts';
import type { Records } from '../catalogue/merge.ts';
import { type Draft, type Ids, type SourceRecord, sourceRecord } from '../catalogue/record.ts';
import { type Kind, type SourceName, sourceTitles } from '../catalogue/terms.shared.ts';
import { sources } from './all.ts';
import { wrongShape } from './call.ts';
import { observed } from './health.ts';
import { isUsable } from './keys.ts';
import { MISSING, type SearchTerm, type Source, SourceFailure } from './source.ts';

export interface Gathered {
  records: Records;
  /** Those that say there is no such work. */
  missing: SourceName[];
  failures: Partial<Record<SourceName, string>>;
  /** The ids that were asked for, and all that the sources added. */
  ids: Ids;
  /** The TVDB id of the series that a missing one was merged into. */
  successor?: number;
}

/** The ids that a source's answer must echo, or it is about another work. */
const IDENTIFYING = ['seriesdb', 'filmdb'] as const;

function readDraft(draft: Draft): SourceRecord {
  const { success, data, error } = sourceRecord.safeParse(draft);
  if (!success) throw wrongShape(error);
  if (data.title === undefined) throw new SourceFailure('Its answer has no title.');
  return data;
}

/** The drafts that are usable. One bad result does not cost the rest. */
export const readDrafts = (drafts: Draft[]) =>
  drafts.flatMap((draft) => sourceRecord.safeParse(draft).data ?? []).filter(({ title }) => title);

async function ask(ctx: Context, source: Source, kind: Kind, ids: Ids) {
  const draft = await source.fetch?.(ctx, kind, ids);
  if (draft === undefined || draft === MISSING) return draft;
  const record = readDraft(draft);
  const scheme = IDENTIFYING.find((each) => ids[each] !== undefined);
  if (scheme && (record.ids[scheme] ?? ids[scheme]) !== ids[scheme]) {
    throw new SourceFailure('It answered about another work.');
  }
  if (kind === 'series' && !record.episodes) {
    throw new SourceFailure('Its answer has no episode list.');
  }
  return record;
}

/**
 * Asks every source once. One that knew none of the ids is asked again if others add some, and so
 * is one that found no series by another database's id, once its TVDB id is known.
 */
export async function gather(ctx: Context, kind: Kind, asked: Ids): Promise<Gathered> {
  const gathered: Gathered = { records: {}, missing: [], failures: {}, ids: asked };
  let waiting = sources.filter((source) => isUsable(ctx, source));
  for (let idsBefore = ''; idsBefore !== JSON.stringify(gathered.ids);) {
    idsBefore = JSON.stringify(gathered.ids);
    const unasked: Source[] = [];
    for (const source of waiting) {
      if (!gathered.ids.seriesdb && gathered.missing.includes(source.name)) {
        unasked.push(source);
        continue;
      }
      gathered.missing = gathered.missing.filter((name) => name !== source.name);
      try {
        const answer = await observed(ctx, source, () => ask(ctx, source, kind, gathered.ids));
        if (typeof answer === 'object') {
          gathered.records[source.name] = answer;
          gathered.ids = { ...defined(answer.ids), ...defined(gathered.ids) };
        } else if (answer === MISSING) gathered.missing.push(source.name);
        if (answer === undefined || (answer === MISSING && !gathered.ids.seriesdb)) {
          unasked.push(source);
        }
      } catch (error) {
        if (!(error instanceof SourceFailure)) throw error;
        gathered.failures[source.name] = error.message;
      }
    }
    waiting = unasked;
  }
  return gathered;
}

const defined = (ids: Ids): Ids =>
  Object.fromEntries(Object.entries<unknown>(ids).filter(([, id]) => id !== undefined));

/** Where a missing series went. That only explains a failure, so not hearing of it is none. */
export async function findSuccessor(ctx: Context, { ids, missing }: Gathered, lastSeenAt: number) {
  const source = sources.find((each) => 'successorOf' in each && missing.includes(each.name));
  if (!ids.seriesdb) return undefined;
  return source?.successorOf?.(ctx, ids.seriesdb, lastSeenAt).catch((error: unknown) => {
    if (error instanceof SourceFailure) return undefined;
    throw error;
  });
}

export function describeFailures(failures: Gathered['failures']): string {
  return Object.entries(failures)
    .map(([source, reason]) => `${sourceTitles[source as SourceName]}: ${reason}`)
    .join(' ');
}

/** Never a 404, which a manager takes for "deleted". */
export function sourcesDown(failures: Gathered['failures']): HomeportError {
  const reasons = describeFailures(failures) || 'No source that could answer is switched on.';
  return new HomeportError(502, 'sources_down', `The catalogue does not hold this. ${reasons}`, {
    data: { failures },
  });
}

/** The results of the first source that has any. */
export async function searchSources(ctx: Context, kind: Kind, term: SearchTerm) {
  const failures: Gathered['failures'] = {};
  let hasAnswer = false;
  for (const source of sources.filter((each) => isUsable(ctx, each))) {
    try {
      const drafts = await observed(ctx, source, async () => source.search?.(ctx, kind, term));
      hasAnswer ||= drafts !== undefined;
      const records = readDrafts(drafts ?? []);
      if (records.length > 0) return records;
    } catch (error) {
      if (!(error instanceof SourceFailure)) throw error;
      failures[source.name] = error.message;
    }
  }
  if (!hasAnswer) throw sourcesDown(failures);
  return [];
}
