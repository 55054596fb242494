import { sql } from 'kysely';
import { type Page, readPageOfMany } from '../../platform/database/queries.shared.ts';
import type { Db } from '../../platform/database/tables.ts';
import { type Criteria, selectListed } from './criteria.shared.ts';

export const sorts = [
  'newest',
  'oldest',
  'name',
  'size',
  'seeders',
  'leechers',
  'snatches',
] as const;
type Sort = (typeof sorts)[number];

export const isByAge = (sort: Sort) => sort === 'newest' || sort === 'oldest';

export interface PageRequest extends Page {
  criteria: Criteria;
  sort: Sort;
  /** Without it, names and `oldest` ascend, and all else descends. */
  order?: 'asc' | 'desc';
}

export const directionOf = ({ sort, order }: PageRequest) =>
  order ?? (sort === 'name' || sort === 'oldest' ? 'asc' : 'desc');

/** The same number either way, but only under this name do matches come already in its order. */
export const positionOf = ({ match }: Criteria) =>
  sql.ref(match ? 'torrentSearch.rowid' : 'position');

function selectIds(db: Db, request: PageRequest) {
  const { criteria, sort } = request;
  const key = sort === 'name' ? sql`title collate nocase` : sql.ref(sort);
  const direction = directionOf(request);
  const listed = selectListed(db, criteria).select('id');
  const sorted = isByAge(sort) ? listed : listed.orderBy(key, direction);
  return sorted.orderBy(positionOf(criteria), direction);
}

export async function findIds(db: Db, request: PageRequest) {
  const rows = await selectIds(db, request).limit(request.limit).offset(request.offset).execute();
  return rows.map(({ id }) => id);
}

export async function findPage(db: Db, request: PageRequest) {
  const { items, ...counted } = await readPageOfMany(selectIds(db, request), request);
  return { ids: items.map(({ id }) => id), ...counted };
}
