import { readSnapshot } from '../../server/platform/database/connect.shared.ts';
import { countRows } from '../../server/platform/database/queries.shared.ts';
import type { Db } from '../../server/platform/database/tables.ts';
import {
  type Criteria,
  MAX_FACET_VALUES,
  selectListed,
} from '../../server/tracker/search/criteria.shared.ts';

interface FacetRequest {
  databaseFile: string;
  criteria: Criteria;
  /** Those that are listed when none is chosen, and those that are chosen. */
  categoryIds: number[];
}

/** Each facet is counted without its own filter, so it shows what choosing otherwise would find. */
export function countFacets({ databaseFile, criteria, categoryIds }: FacetRequest) {
  return readSnapshot(databaseFile, async (db) => {
    const valuesOf = (column: FacetColumn) =>
      countBy(db, { ...criteria, [column]: undefined }, column).limit(MAX_FACET_VALUES);
    const named = (column: 'resolution' | 'source' | 'codec') =>
      valuesOf(column).orderBy('count', 'desc').orderBy('value').$castTo<Facet<string>>().execute();
    return {
      total: await countRows(selectListed(db, criteria)),
      categories: await countBy(db, { ...criteria, categoryIds }, 'categoryId')
        .$castTo<Facet<number>>()
        .execute(),
      tags: await countTags(db, criteria),
      resolutions: await named('resolution'),
      sources: await named('source'),
      codecs: await named('codec'),
      years: await valuesOf('year').orderBy('value', 'desc').$castTo<Facet<number>>().execute(),
    };
  });
}

interface Facet<Value> {
  value: Value;
  count: number;
}

type FacetColumn = 'categoryId' | 'resolution' | 'source' | 'codec' | 'year';

function countBy(db: Db, criteria: Criteria, column: FacetColumn) {
  return selectListed(db, criteria)
    .select((eb) => [eb.ref(column).as('value'), eb.fn.countAll<number>().as('count')])
    .where(column, 'is not', null)
    .groupBy(column);
}

/** Tags narrow one another, so these are counted within the whole query. */
function countTags(db: Db, criteria: Criteria) {
  return db
    .selectFrom('torrentTags')
    .innerJoin('tags', 'tags.id', 'tagId')
    .select((eb) => ['slug as value', 'name', eb.fn.countAll<number>().as('count')])
    .where('torrentId', 'in', selectListed(db, criteria).select('id'))
    .groupBy('tagId')
    .orderBy('count', 'desc')
    .orderBy('slug')
    .limit(MAX_FACET_VALUES)
    .execute();
}
