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

export interface Page {
  limit: number;
  offset: number;
}

/** One page of an ordered query, and how many rows it has in all. */
export async function readPage<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
  { limit, offset }: Page,
) {
  return {
    items: await query.limit(limit).offset(offset).execute(),
    total: await countRows(query),
  };
}

const COUNT_AHEAD = 1000;

/** Counts only so far past the page, so that the cost does not grow with the table. */
async function countAhead<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
  { limit, offset }: Page,
) {
  const cap = offset + limit + COUNT_AHEAD;
  const isPastCap = await hasRows(query.clearOrderBy().offset(cap));
  return { total: isPastCap ? cap : await countRows(query), totalIsExact: !isPastCap };
}

/** `readPage`, for a list that may be very long. */
export async function readPageOfMany<Db, Table extends keyof Db, Row>(
  query: SelectQueryBuilder<Db, Table, Row>,
  page: Page,
) {
  const items = await query.limit(page.limit).offset(page.offset).execute();
  const isLastPage = items.length < page.limit && (items.length > 0 || page.offset === 0);
  if (isLastPage) return { items, total: page.offset + items.length, totalIsExact: true };
  return { items, ...(await countAhead(query, page)) };
}
