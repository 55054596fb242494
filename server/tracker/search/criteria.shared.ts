import {
  type Expression,
  expressionBuilder,
  type SelectQueryBuilder,
  sql,
  type SqlBool,
} from 'kysely';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import type { ExternalIds } from '../torrents/tables.ts';

export const MAX_FACET_VALUES = 30;

export interface IdMatch {
  column: keyof ExternalIds;
  id: number;
  /** It counts only within these. */
  categoryIds?: number[];
}

/** Which listed torrents are meant. Plain data, so that a worker can take it. All given must hold. */
export interface Criteria {
  /** From `matchOf`. */
  match?: string;
  categoryIds?: number[];
  /** The same, for categories that hold too much for their index to be of use. */
  largeCategoryIds?: number[];
  /** Within these categories only these resolutions count; an unknown one is the empty text. */
  qualities?: { categoryIds: number[]; resolutions: string[] }[];
  /** A torrent needs one tag of each group. */
  tagGroups?: number[][];
  /** Any one of them is enough, since few uploads carry all. */
  ids?: IdMatch[];
  workKey?: string;
  uploaderId?: number;
  year?: number;
  season?: number;
  episode?: number;
  airDate?: string;
  resolution?: string;
  source?: string;
  codec?: string;
  minSeeders?: number;
  acceptedSince?: number;
  notTakenBy?: number;
  starredBy?: number;
  hideSuperseded?: true;
}

type Listed = SelectQueryBuilder<Tables, 'torrents', object>;
type Condition = Expression<SqlBool>;

const eb = expressionBuilder<Tables, 'torrents'>();

/** A PROPER replaces only the release that it mends: the same episode, group and quality. */
const SAME_RELEASE = [
  ...['workKey', 'season', 'lastSeason', 'episode', 'lastEpisode', 'airDate'],
  ...['resolution', 'source', 'releaseGroup'],
].map((column) => sql`${sql.ref(`later.${column}`)} is ${sql.ref(`torrents.${column}`)}`);

const conditions: { [Key in keyof Criteria]-?: (value: Required<Criteria>[Key]) => Condition } = {
  match: (match) => sql`torrent_search match ${match}`,
  categoryIds: (ids) => isOneOf(eb.ref('categoryId'), ids),
  largeCategoryIds: (ids) => isOneOf(sql`+category_id`, ids),
  qualities: (limits) =>
    eb.and(
      limits.map(({ categoryIds, resolutions }) =>
        eb.or([
          eb.not(isOneOf(eb.ref('categoryId'), categoryIds)),
          isOneOf(eb.fn.coalesce('resolution', sql.lit('')), resolutions),
        ]),
      ),
    ),
  tagGroups: (groups) =>
    eb.and(
      groups.map((tagIds) =>
        eb(
          'id',
          'in',
          eb.selectFrom('torrentTags').select('torrentId').where('tagId', 'in', tagIds),
        ),
      ),
    ),
  ids: (matches) =>
    eb.or(
      matches.map(({ column, id, categoryIds }) =>
        categoryIds
          ? eb(column, '=', id).and(isOneOf(sql`+category_id`, categoryIds))
          : eb(column, '=', id),
      ),
    ),
  workKey: (key) => eb('workKey', '=', key),
  uploaderId: (id) => eb('uploaderId', '=', id),
  year: (year) => eb('year', '=', year),
  // A daily show's season is its year.
  season: (season) =>
    sql`(${season} between season and last_season or air_date like ${`${season}-%`})`,
  episode: (episode) => sql`${episode} between episode and last_episode`,
  airDate: (date) => eb('airDate', '=', date),
  resolution: (name) => sql`resolution = ${name} collate nocase`,
  source: (name) => sql`source = ${name} collate nocase`,
  codec: (name) => sql`codec = ${name} collate nocase`,
  minSeeders: (count) => eb('seeders', '>=', count),
  acceptedSince: (ms) => eb('acceptedAt', '>=', ms),
  notTakenBy: (userId) =>
    sql`not exists (select 1 from transfers where torrent_id = torrents.id and user_id = ${userId})`,
  starredBy: (userId) =>
    eb('id', 'in', eb.selectFrom('favorites').select('torrentId').where('userId', '=', userId)),
  hideSuperseded: () => sql`not exists (
    select 1 from torrents as later indexed by torrents_by_work
    where later.position is not null and later.revision > torrents.revision
      and ${sql.join(SAME_RELEASE, sql` and `)})`,
};

export const keysGivenIn = (criteria: Criteria) =>
  (Object.keys(criteria) as (keyof Criteria)[]).filter((key) => criteria[key] !== undefined);

export function selectListed(db: Db, criteria: Criteria): Listed {
  // A cross join fixes the order of the loops: the matches lead, and can stop at a full page.
  const candidates = criteria.match
    ? db
        .selectFrom('torrentSearch')
        .crossJoin('torrents')
        .whereRef('position', '=', 'torrentSearch.rowid')
    : db.selectFrom('torrents').where('position', 'is not', null);
  const given = keysGivenIn(criteria).map((key) => conditions[key](criteria[key] as never));
  return (candidates as Listed).where(eb.and(given));
}
