import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { matchOf } from '../../platform/database/full-text.shared.ts';
import { readPage, readPageOfMany } from '../../platform/database/queries.shared.ts';
import { instant, isoTime, line, pageQuery } from '../../platform/http/schemas.ts';
import { matchesWords } from '../catalogue/search.ts';
import { BY_HAND } from '../catalogue/served-ids.ts';
import { kinds } from '../catalogue/terms.shared.ts';
import { imdbId, positive } from '../catalogue/values.ts';
import { mediaLinker } from '../media/addresses.ts';

export const workFilter = pageQuery.extend({
  q: line(200).optional(),
  kind: z.enum(kinds).optional(),
  seriesdbId: positive.optional(),
  filmdbId: positive.optional(),
  titledbId: imdbId.optional(),
  state: z.enum(['locked', 'held', 'failing', 'off', 'manual']).optional(),
  sort: z.enum(['added', 'title']).default('added'),
});

export const workSummary = z.object({
  id: z.int(),
  kind: z.enum(kinds),
  servedId: z.int().describe('What managers know it by: its TVDB or TMDB id, or a synthetic one.'),
  title: z.string(),
  year: z.int().nullable(),
  poster: z.string().nullable(),
  isEnabled: z.boolean(),
  isAdult: z.boolean(),
  isManual: z.boolean(),
  lockCount: z.int(),
  hasHeldRefresh: z.boolean(),
  failure: z.string().nullable().describe('Why its last refresh failed.'),
  fetchedAt: instant.nullable(),
  refreshAt: instant.nullable(),
});

export const selectWorks = ({ db }: Context) =>
  db
    .selectFrom('works')
    .selectAll('works')
    .select((eb) => [
      eb
        .selectFrom('workLocks')
        .select(eb.fn.countAll<number>().as('count'))
        .whereRef('workId', '=', 'works.id')
        .as('lockCount'),
      eb
        .selectFrom('heldRefreshes')
        .select('heldAt')
        .whereRef('workId', '=', 'works.id')
        .as('heldAt'),
    ]);

/** The text index gives its matches in the order of their ids, so a page can stop early. */
const selectWorded = (ctx: Context, text: string) =>
  selectWorks(ctx)
    .innerJoin('workSearch', 'workSearch.rowid', 'works.id')
    .where(matchesWords(matchOf(text, 'begun') ?? '""')) as ReturnType<typeof selectWorks>;

type Row = Awaited<ReturnType<ReturnType<typeof selectWorks>['executeTakeFirstOrThrow']>>;

export const presentSummary = (ctx: Context, row: Row) => ({
  ...row,
  poster: mediaLinker(ctx)(row.poster) ?? null,
  isManual: row.servedId >= BY_HAND,
  lockCount: row.lockCount ?? 0,
  hasHeldRefresh: row.heldAt !== null,
  fetchedAt: isoTime(row.fetchedAt),
  refreshAt: isoTime(row.refreshAt),
});

export async function listWorks(ctx: Context, filter: z.output<typeof workFilter>) {
  const { db } = ctx;
  const { q, kind, seriesdbId, filmdbId, titledbId, state, sort } = filter;
  const holding = (scheme: string, value: number | string) =>
    db
      .selectFrom('workIds')
      .select('workId')
      .where('kind', 'in', kinds)
      .where((eb) => eb.and({ scheme, value: String(value) }));

  let works = q ? selectWorded(ctx, q) : selectWorks(ctx);
  works =
    sort === 'title'
      ? works.orderBy('nameKey')
      : works.orderBy(sql.ref(q ? 'workSearch.rowid' : 'id'), 'desc');
  if (kind) works = works.where('kind', '=', kind);
  if (seriesdbId) works = works.where((eb) => eb.and({ kind: 'series', servedId: seriesdbId }));
  if (filmdbId) {
    works = works.where((eb) =>
      eb('id', 'in', holding('filmdb', filmdbId)).or(eb.and({ kind: 'film', servedId: filmdbId })),
    );
  }
  if (titledbId) works = works.where('id', 'in', holding('titledb', titledbId));
  if (state === 'locked') {
    works = works.where('id', 'in', db.selectFrom('workLocks').select('workId'));
  }
  if (state === 'held') {
    works = works.where('id', 'in', db.selectFrom('heldRefreshes').select('workId'));
  }
  if (state === 'failing') works = works.where('failure', 'is not', null);
  if (state === 'off') works = works.where('isEnabled', '=', false);
  if (state === 'manual') works = works.where('servedId', '>=', BY_HAND);

  const { items, ...counted } = await (q ? readPageOfMany : readPage)(works, filter);
  return { items: items.map((row) => presentSummary(ctx, row)), totalIsExact: true, ...counted };
}
