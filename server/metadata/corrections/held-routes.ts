import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { byPlace, episodesIn, placeName } from '../catalogue/episodes.ts';
import { readRecords } from '../catalogue/find.ts';
import { mergeRecords } from '../catalogue/merge.ts';
import type { Episode, SourceRecord } from '../catalogue/record.ts';
import { largeLossBetween } from '../catalogue/renumbering.ts';
import { orders, sourceNames } from '../catalogue/terms.shared.ts';
import { noneHeld, reviewRefresh } from './edits.ts';
import { workParams } from './views.ts';

const side = z.object({ title: z.string().optional(), airDate: z.string().optional() }).nullable();

const readHeld = route({
  method: 'GET',
  path: '/api/v1/admin/works/:id/held-refresh',
  summary: 'Compare a held refresh with what is served, place by place',
  access: adminOnly,
  params: workParams,
  response: z.object({
    source: z.enum(sourceNames),
    heldAt: instant,
    order: z.enum(orders).describe('The one that would lose too much.'),
    lostSeasons: z.array(z.int()),
    lostEpisodes: z.int(),
    places: z.array(z.object({ season: z.int(), number: z.int(), before: side, after: side })),
  }),
  async handle({ ctx, params: { id } }) {
    const { source, heldAt, record } = await ctx.db
      .selectFrom('heldRefreshes')
      .selectAll()
      .where('workId', '=', id)
      .executeTakeFirstOrThrow(noneHeld);
    const stored = (await readRecords(ctx, id))[source];
    const {
      order = 'official',
      lostSeasons = [],
      lostEpisodes = 0,
    } = largeLossBetween(stored, record) ?? {};
    const placed = (version?: SourceRecord) =>
      new Map(
        episodesIn(mergeRecords({ [source]: version }, source).work, order).map((each) => [
          placeName(each),
          each,
        ]),
      );
    const [before, after] = [placed(stored), placed(record)];
    const all: Episode[] = [...new Map([...before, ...after]).values()];
    const places = all.sort(byPlace).map((place) => ({
      ...place,
      before: before.get(placeName(place)) ?? null,
      after: after.get(placeName(place)) ?? null,
    }));
    return { source, heldAt: isoTime(heldAt), order, lostSeasons, lostEpisodes, places };
  },
});

const review = route({
  method: 'POST',
  path: '/api/v1/admin/works/:id/held-refresh',
  summary: 'Accept a held refresh, or turn it down',
  access: adminOnly,
  params: workParams,
  body: z.object({ accept: z.boolean() }),
  response: noContent,
  handle: ({ ctx, actor, params, body }) =>
    transact(ctx, (tx) => reviewRefresh(tx, actor, params.id, body.accept)),
});

export const heldRefreshRoutes = [readHeld, review];
