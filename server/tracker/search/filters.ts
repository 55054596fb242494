import { sql } from 'kysely';
import { z } from 'zod';
import { findUserByName } from '../../accounts/users/users.ts';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import { flag, line, timeBound } from '../../platform/http/schemas.ts';
import { DAY_MS, HOUR_MS } from '../../platform/units.shared.ts';
import { type CategoryTree, readCategories } from '../categories/tree.ts';
import { multipliersAt } from '../freeleech/windows.ts';
import { slugOf } from '../../platform/slug.shared.ts';
import { findTags } from '../tags/tags.ts';
import { externalIdFields, externalIdSynonyms } from '../torrents/external-ids.ts';
import { matchesFor } from '../works/links.ts';
import type { Criteria } from './criteria.shared.ts';
import { matchOf } from '../../platform/database/full-text.shared.ts';

const MAX_TAG_GROUPS = 20;
const SPAN = /^(\d{1,4}) ?([hdw])$/i;
const SPAN_UNITS_MS = new Map(Object.entries({ h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS }));

const count = z.coerce.number().int().min(0);
const moment = timeBound('start');
const repeatable = z.union([line(1000), z.array(line(100)).max(MAX_TAG_GROUPS)]);

export const filterFields = z
  .object({
    search: line(200).describe('Words of the title; `q` is the same.'),
    categoryId: line(100).describe('An id or a slug. It includes its subcategories.'),
    tag: repeatable.describe('Tags that must all be there, with commas between.'),
    tagGroups: line(1000).describe('`a,b;c` asks for a or b, and for c.'),
    ...externalIdFields,
    uploader: line(64).describe('A username or an id.'),
    year: count,
    season: count,
    episode: count,
    resolution: line(20),
    source: line(20),
    codec: line(20),
    minSeeders: count,
    freeleech: flag.describe('Only what is free now. Events hold for all torrents or none.'),
    favorites: flag.describe('Only what you have starred.'),
    notTaken: flag.describe('Leaves out what you have downloaded.'),
    hideSuperseded: flag.describe('Leaves out what a PROPER or REPACK has replaced.'),
    since: line(40)
      .refine(
        (text) => SPAN.test(text) || moment.safeParse(text).success,
        'Write a span such as 24h, 7d or 4w, or a date such as 2026-03-31.',
      )
      .describe('A span such as 24h, 7d or 4w, or a date.'),
  })
  .partial();

export type Filters = z.output<typeof filterFields>;

export const filterSynonyms = {
  ...externalIdSynonyms,
  q: 'search',
  category: 'categoryId',
  tags: 'tag',
};

/** A filter that names something unknown finds nothing. It is never dropped. */
export async function criteriaOf(ctx: Context, actor: Actor, filters: Filters): Promise<Criteria> {
  const { search, uploader, year, season, episode, resolution, source, codec, since } = filters;
  const match = search ? await bestMatch(ctx, search) : undefined;
  const findsNothing = match === null || (filters.freeleech && multipliersAt(ctx).download > 0);
  const tree = await readCategories(ctx);
  return {
    ...{ year, season, episode, resolution, source, codec },
    match: match ?? undefined,
    categoryIds: findsNothing ? [] : categoryIdsOf(tree, filters),
    tagGroups: await tagGroupsOf(ctx, filters),
    ids: await matchesFor(ctx, tree, filters),
    uploaderId: uploader ? await uploaderIdOf(ctx, uploader) : undefined,
    minSeeders: filters.minSeeders,
    acceptedSince: since ? startOf(since, ctx.clock.now()) : undefined,
    notTakenBy: filters.notTaken && actor.userId !== null ? actor.userId : undefined,
    starredBy: filters.favorites ? (actor.userId ?? 0) : undefined,
    hideSuperseded: filters.hideSuperseded ? true : undefined,
  };
}

/** Whole words if any title has them, or else the last one as still being typed. */
async function bestMatch({ db }: Context, typed: string): Promise<string | null> {
  const whole = matchOf(typed);
  if (!whole) return null;
  const found = db.selectFrom('torrentSearch').where(sql<boolean>`torrent_search match ${whole}`);
  return (await hasRows(found)) ? whole : matchOf(typed, 'begun');
}

function categoryIdsOf(tree: CategoryTree, { categoryId }: Filters): number[] {
  const chosen = categoryId ? tree.find(categoryId) : undefined;
  return categoryId && !chosen ? [] : tree.shownUnder(chosen).map(({ id }) => id);
}

async function tagGroupsOf(ctx: Context, { tag = [], tagGroups = '' }: Filters) {
  const slugsIn = (text: string) =>
    text.split(',').flatMap((name) => (name.trim() ? slugOf(name) : []));
  const required = [tag].flat().flatMap(slugsIn);
  const groups = [...required.map((slug) => [slug]), ...tagGroups.split(';').map(slugsIn)].filter(
    (slugs) => slugs.length > 0,
  );
  if (groups.length === 0) return undefined;
  const tags = await findTags(ctx, groups.flat());
  return groups.map((slugs) => tags.filter(({ slug }) => slugs.includes(slug)).map(({ id }) => id));
}

async function uploaderIdOf({ db }: Context, uploader: string): Promise<number> {
  const named = await findUserByName(db, uploader);
  return named?.id ?? (/^\d+$/.test(uploader) ? Number(uploader) : 0);
}

function startOf(since: string, now: number): number {
  const [, amount, unit = ''] = SPAN.exec(since) ?? [];
  const unitMs = SPAN_UNITS_MS.get(unit.toLowerCase());
  return unitMs ? now - Number(amount) * unitMs : moment.parse(since);
}
