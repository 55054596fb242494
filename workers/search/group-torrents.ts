import { sql } from 'kysely';
import { readSnapshot } from '../../server/platform/database/connect.shared.ts';
import type { Db } from '../../server/platform/database/tables.ts';
import { type Criteria, selectListed } from '../../server/tracker/search/criteria.shared.ts';
import {
  directionOf,
  isByAge,
  positionOf,
  type PageRequest,
} from '../../server/tracker/search/page.shared.ts';

const sortKeys = {
  newest: sql`max(position)`,
  oldest: sql`max(position)`,
  name: sql`min(work_title) collate nocase`,
  size: sql`total(size)`,
  seeders: sql`total(seeders)`,
  leechers: sql`total(leechers)`,
  snatches: sql`total(snatches)`,
};

/** Fewer than for torrents, since a work may have hundreds of them. */
const COUNT_AHEAD = 100;
const FIRST_WINDOW = 1000;

/** One page of the works that the matching torrents belong to. */
export function groupTorrents(request: PageRequest & { databaseFile: string }) {
  return readSnapshot(request.databaseFile, async (db) => {
    const isNewestFirst = isByAge(request.sort) && directionOf(request) === 'desc';
    const { keys, ...counted } = await (isNewestFirst ? findNewest : findAmongAll)(db, request);
    return { items: await summarise(db, request.criteria, keys), ...counted };
  });
}

/** Groups the newest torrents alone, and more of them until they hold enough works. */
async function findNewest(db: Db, { criteria, offset, limit }: PageRequest) {
  const cap = offset + limit + COUNT_AHEAD;
  const newest = selectListed(db, criteria)
    .select(['workKey', 'position'])
    .orderBy(positionOf(criteria), 'desc');
  for (let window = FIRST_WINDOW; ; window *= 4) {
    const works = await db
      .selectFrom(newest.limit(window).as('newest'))
      .select((eb) => ['workKey', eb.fn.countAll<number>().as('releases')])
      .groupBy('workKey')
      .orderBy(sortKeys.newest, 'desc')
      .limit(cap + 1)
      .execute();
    const totalIsExact = works.length <= cap;
    if (totalIsExact && works.reduce((sum, { releases }) => sum + releases, 0) === window) continue;
    const keys = works.slice(offset, offset + limit).map(({ workKey }) => workKey);
    return { keys, total: Math.min(works.length, cap), totalIsExact };
  }
}

async function findAmongAll(db: Db, request: PageRequest) {
  const works = await selectListed(db, request.criteria)
    .select('workKey')
    .groupBy('workKey')
    .orderBy(sortKeys[request.sort], directionOf(request))
    .orderBy('workKey')
    .limit(request.limit)
    .offset(request.offset)
    .execute();
  const { total } = await selectListed(db, request.criteria)
    .select((eb) => eb.fn.count<number>('workKey').distinct().as('total'))
    .executeTakeFirstOrThrow();
  return { keys: works.map(({ workKey }) => workKey), total, totalIsExact: true };
}

async function summarise(db: Db, { categoryIds, ...criteria }: Criteria, keys: string[]) {
  const rows = await selectListed(db, { ...criteria, largeCategoryIds: categoryIds })
    .select(['id', 'workKey', 'season', 'lastSeason', 'resolution'])
    .select(['seeders', 'leechers', 'snatches'])
    .select((eb) => eb.fn.coalesce('filmdbId', 'seriesdbId', 'titledbId').as('anyId'))
    .where('workKey', 'in', keys)
    .orderBy('position', 'desc')
    .execute();
  const byWork = Map.groupBy(rows, ({ workKey }) => workKey);

  return keys.map((key) => {
    const releases = byWork.get(key) ?? [];
    const sumOf = (column: 'seeders' | 'leechers' | 'snatches') =>
      releases.reduce((sum, release) => sum + release[column], 0);
    const seasons = releases.flatMap(({ season, lastSeason }) =>
      season === null || lastSeason === null
        ? []
        : Array.from({ length: lastSeason - season + 1 }, (_, index) => season + index),
    );
    return {
      key,
      latestId: releases[0]?.id ?? 0,
      identifiedId: releases.find(({ anyId }) => anyId !== null)?.id,
      releaseCount: releases.length,
      seasons: [...new Set(seasons)].sort((a, b) => a - b),
      resolutions: [...new Set(releases.flatMap(({ resolution }) => resolution ?? []))],
      seeders: sumOf('seeders'),
      leechers: sumOf('leechers'),
      snatches: sumOf('snatches'),
    };
  });
}
