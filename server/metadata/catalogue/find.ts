import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import { notFound } from '../../platform/errors.shared.ts';
import type { Lock } from './compose.ts';
import type { Records } from './merge.ts';
import type { Ids } from './record.ts';
import type { Held } from './tables.ts';
import type { Kind } from './terms.shared.ts';

export const selectHeld = ({ db }: Context) =>
  db
    .selectFrom('works')
    .innerJoin('workDocuments', 'workDocuments.workId', 'works.id')
    .selectAll('works')
    .select('document');

export async function requireWork(ctx: Context, id: number): Promise<Held> {
  const held = await selectHeld(ctx).where('id', '=', id).executeTakeFirst();
  if (!held) throw notFound('work_not_found', 'The catalogue holds no such work.');
  return held;
}

export function findServed(ctx: Context, kind: Kind, servedId: number): Promise<Held | undefined> {
  return selectHeld(ctx)
    .where((eb) => eb.and({ kind, servedId }))
    .executeTakeFirst();
}

export function findAllServed(ctx: Context, kind: Kind, servedIds: number[]): Promise<Held[]> {
  return selectHeld(ctx)
    .where('kind', '=', kind)
    .where((eb) => isOneOf(eb.ref('servedId'), servedIds))
    .execute();
}

export const idPairsOf = (ids: Ids) =>
  Object.entries(ids).flatMap(([scheme, values]) =>
    [values]
      .flat()
      .filter(Boolean)
      .map((value) => ({ scheme, value: String(value) })),
  );

/** The work that holds the first of these ids that any holds. */
export async function findByIds(ctx: Context, kind: Kind, ids: Ids): Promise<Held | undefined> {
  for (const { scheme, value } of idPairsOf(ids)) {
    const row = await ctx.db
      .selectFrom('workIds')
      .select('workId')
      .where((eb) => eb.and({ kind, scheme, value }))
      .executeTakeFirst();
    if (row) return requireWork(ctx, row.workId);
  }
  return undefined;
}

export async function readRecords({ db }: Context, workId: number): Promise<Records> {
  const rows = await db
    .selectFrom('workRecords')
    .selectAll()
    .where('workId', '=', workId)
    .execute();
  return Object.fromEntries(rows.map(({ source, record }) => [source, record]));
}

export async function readLocks({ db }: Context, workId: number) {
  const rows = await db
    .selectFrom('workLocks')
    .select(['part', 'field', 'language', 'value', 'lockedAt'])
    .where('workId', '=', workId)
    .orderBy('part')
    .orderBy('field')
    .orderBy('language')
    .execute();
  return rows.map((row) => ({ ...row, value: JSON.parse(row.value) as unknown }) satisfies Lock);
}
