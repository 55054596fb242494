import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';

const escapeWildcards = (text: string) => text.replace(/[\\%_]/g, '\\$&');

const like = (column: Expression<unknown>, pattern: string) =>
  sql<SqlBool>`${column} like ${pattern} escape '\\'`;

export const contains = (column: Expression<unknown>, text: string) =>
  like(column, `%${escapeWildcards(text)}%`);

export const startsWith = (column: Expression<unknown>, text: string) =>
  like(column, `${escapeWildcards(text)}%`);

export const equalsInAnyCase = (column: Expression<unknown>, text: string) =>
  like(column, escapeWildcards(text));

/** `in`, with the list as one parameter: it may be of any length, and the statement stays the same. */
export const isOneOf = (column: Expression<unknown>, values: readonly (number | string)[]) =>
  sql<SqlBool>`${column} in (select value from json_each(${values}))`;

/** Text as searches compare it: without case, accents or compatibility forms. */
export function foldText(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

export async function countRows<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
): Promise<number> {
  const counted = query
    .clearSelect()
    .clearOrderBy()
    .select(sql<number>`count(*)`.as('total'));
  return (await counted.$castTo<{ total: number }>().executeTakeFirstOrThrow()).total;
}

export async function hasRows<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
): Promise<boolean> {
  return (await query.clearSelect().select(sql.lit(1).as('one')).limit(1).execute()).length > 0;
}

/** One page of an ordered query, and how many rows it has in all. */
export async function readPage<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
  { limit, offset }: { limit: number; offset: number },
) {
  return {
    items: await query.limit(limit).offset(offset).execute(),
    total: await countRows(query),
  };
}
