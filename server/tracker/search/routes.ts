import { z } from 'zod';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { line, longListOf, pageQuery } from '../../platform/http/schemas.ts';
import { visitors } from '../service.ts';
import { readTorrents, torrentView } from '../torrents/views.ts';
import { workLink } from '../works/lookup.ts';
import { bucketsView, intoBuckets, MAX_RELEASES_OF_WORK } from './buckets.ts';
import { facetsView, findFacets } from './facets.ts';
import { criteriaOf, filterFields, filterSynonyms } from './filters.ts';
import { noteMiss } from './misses.ts';
import { sorts } from './page.shared.ts';
import { searchTorrents } from './search.ts';

const MAX_OFFSET = 1_000_000;

const paging = z.object({
  limit: pageQuery.shape.limit,
  offset: z.coerce.number().int().min(0).max(MAX_OFFSET).optional(),
  page: z.coerce.number().int().min(1).max(MAX_OFFSET).default(1).describe('In place of `offset`.'),
  sort: z.enum(sorts).default('newest'),
  order: z.enum(['asc', 'desc']).optional(),
});

const listQuery = filterFields.extend(paging.shape);

function splitQuery({ limit, offset, page, sort, order, ...filters }: z.output<typeof listQuery>) {
  return { filters, page: { limit, offset: offset ?? (page - 1) * limit, sort, order } };
}

const list = route({
  method: 'GET',
  path: '/api/torrents',
  summary: 'Browse and search the accepted torrents',
  access: visitors,
  synonyms: filterSynonyms,
  query: listQuery,
  response: longListOf(torrentView),
  async handle({ ctx, actor, query }) {
    const { filters, page } = splitQuery(query);
    const found = await searchTorrents(ctx, actor, {
      ...page,
      criteria: await criteriaOf(ctx, actor, filters),
    });
    if (found.total === 0 && page.offset === 0) await noteMiss(ctx, filters);
    return found;
  },
});

const groups = route({
  method: 'GET',
  path: '/api/torrents/groups',
  summary: 'The same search, with one item for each film, series or other work',
  access: signedIn,
  synonyms: filterSynonyms,
  query: listQuery.extend({
    sources: z.literal('local', 'Only local torrents are listed here.').optional(),
  }),
  response: longListOf(
    z.object({
      key: z.string(),
      title: z.string(),
      year: z.int().nullable(),
      releaseCount: z.int(),
      seasons: z.array(z.int()),
      resolutions: z.array(z.string()),
      seeders: z.int(),
      leechers: z.int(),
      snatches: z.int(),
      latest: torrentView,
      work: workLink.nullable().describe('Of its newest release that carries an id.'),
    }),
  ),
  async handle({ ctx, actor, query: { sources: _sources, ...query } }) {
    const { filters, page } = splitQuery(query);
    const { items, ...counted } = await ctx.workers.run('groupTorrents', {
      ...page,
      databaseFile: ctx.config.databaseFile,
      criteria: await criteriaOf(ctx, actor, filters),
    });
    if (counted.total === 0 && page.offset === 0) await noteMiss(ctx, filters);
    const shown = items.flatMap(({ latestId, identifiedId }) => [
      latestId,
      identifiedId ?? latestId,
    ]);
    const byId = new Map((await readTorrents(ctx, actor, shown)).map((view) => [view.id, view]));
    const works = items.flatMap(({ latestId, identifiedId, ...group }) => {
      const latest = byId.get(latestId);
      if (!latest) return [];
      const { workTitle: title, year } = latest.release;
      return { ...group, title, year, latest, work: byId.get(identifiedId ?? 0)?.work ?? null };
    });
    return { items: works, ...counted };
  },
});

const group = route({
  method: 'GET',
  path: '/api/torrents/group',
  summary: `One work's newest ${MAX_RELEASES_OF_WORK} releases, by season and episode`,
  access: signedIn,
  synonyms: { ...filterSynonyms, workKey: 'key' },
  query: filterFields
    .extend({ key: line(2000).optional().describe("A torrent's `workKey`.") })
    .refine((query) => query.key ?? query.filmdbid ?? query.seriesdbid ?? query.titledbid, {
      path: ['key'],
      error: 'Name the work by its key, or by one of its ids.',
    }),
  response: bucketsView.extend({ total: z.int() }),
  async handle({ ctx, actor, query: { key, ...filters } }) {
    const criteria = { ...(await criteriaOf(ctx, actor, filters)), workKey: key };
    const page = { sort: 'newest', offset: 0, limit: MAX_RELEASES_OF_WORK } as const;
    const { items, total } = await searchTorrents(ctx, actor, { ...page, criteria });
    return { ...intoBuckets(items), total };
  },
});

const facets = route({
  method: 'GET',
  path: '/api/torrents/facets',
  summary: 'Count what each further filter would find, as of the last 20 seconds',
  access: signedIn,
  synonyms: filterSynonyms,
  query: filterFields,
  response: facetsView,
  handle: ({ ctx, actor, query }) => findFacets(ctx, actor, query),
});

export const searchRoutes = [list, groups, group, facets];
