import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import { defineCache } from '../../platform/cache.ts';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import { SECOND_MS } from '../../platform/units.shared.ts';
import { type CategoryTree, readCategories } from '../categories/tree.ts';
import { keysGivenIn, MAX_FACET_VALUES } from './criteria.shared.ts';
import { criteriaOf, type Filters } from './filters.ts';

type FacetName = 'resolution' | 'source' | 'codec' | 'year' | 'tag';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** Of the listed torrents, kept by triggers. A tag's value is its id. */
    facetCounts: { categoryId: number; facet: FacetName; value: string | number; count: number };
  }
}

const facet = <Value extends z.ZodType>(value: Value) => z.object({ value, count: z.int() });

export const facetsView = z.object({
  total: z.int(),
  categories: z.array(facet(z.int())).describe('By id, without subcategories.'),
  tags: z.array(facet(z.string()).extend({ name: z.string() })),
  resolutions: z.array(facet(z.string())),
  sources: z.array(facet(z.string())),
  codecs: z.array(facet(z.string())),
  years: z.array(facet(z.int())),
});

type Facets = z.output<typeof facetsView>;

const recentCounts = defineCache<Facets>(20 * SECOND_MS);

/** A category, or the whole library, is known by running sums. Any other filter reads its matches. */
export async function findFacets(ctx: Context, actor: Actor, filters: Filters): Promise<Facets> {
  const criteria = await criteriaOf(ctx, actor, filters);
  const tree = await readCategories(ctx);
  const chosenIds = criteria.categoryIds ?? [];
  const isHopeless = filters.search && !criteria.match;
  const categoryIds = isHopeless ? [] : [...tree.shownUnder().map(({ id }) => id), ...chosenIds];
  if (keysGivenIn(criteria).every((key) => key === 'categoryIds')) {
    return {
      ...countCategories(tree, chosenIds, categoryIds),
      ...(await readSums(ctx, chosenIds)),
    };
  }
  return recentCounts.get(ctx, JSON.stringify([actor.userId, filters]), () =>
    ctx.workers.run('countFacets', {
      databaseFile: ctx.config.databaseFile,
      criteria,
      categoryIds,
    }),
  );
}

function countCategories(tree: CategoryTree, chosenIds: number[], shownIds: number[]) {
  const filledAmong = (ids: number[]) =>
    tree.all.filter(({ id, listedCount }) => listedCount > 0 && ids.includes(id));
  return {
    total: tree.listedCount(filledAmong(chosenIds)),
    categories: filledAmong(shownIds).map(({ id, listedCount }) => ({
      value: id,
      count: listedCount,
    })),
  };
}

async function readSums({ db }: Context, categoryIds: number[]) {
  const sums = (name: FacetName) =>
    db
      .selectFrom('facetCounts')
      .select((eb) => eb.fn.sum<number>('count').as('count'))
      .where((eb) => isOneOf(eb.ref('categoryId'), categoryIds))
      .where('facet', '=', name)
      .where('count', '>', 0)
      .groupBy('facetCounts.value')
      .limit(MAX_FACET_VALUES);
  const commonest = (name: FacetName) =>
    sums(name)
      .select('value')
      .$narrowType<{ value: string }>()
      .orderBy('count', 'desc')
      .orderBy('value')
      .execute();
  return {
    tags: await sums('tag')
      .innerJoin('tags', 'tags.id', 'facetCounts.value')
      .select(['slug as value', 'name'])
      .orderBy('count', 'desc')
      .orderBy('slug')
      .execute(),
    resolutions: await commonest('resolution'),
    sources: await commonest('source'),
    codecs: await commonest('codec'),
    years: await sums('year')
      .select('value')
      .$narrowType<{ value: number }>()
      .orderBy('value', 'desc')
      .execute(),
  };
}
