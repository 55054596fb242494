import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { line, listOf, longListOf, wholeList } from '../../platform/http/schemas.ts';
import { requireWork } from '../catalogue/find.ts';
import { lookUp } from '../catalogue/look-up.ts';
import { obtainServed } from '../catalogue/obtain.ts';
import { refresh } from '../catalogue/refresh.ts';
import { BY_HAND } from '../catalogue/served-ids.ts';
import { kinds, orders, sourceNames } from '../catalogue/terms.shared.ts';
import { language, name, positive, text, year } from '../catalogue/values.ts';
import { changeNumbering } from '../corrections/edits.ts';
import { workParams } from '../corrections/views.ts';
import { mediaLinker } from '../media/addresses.ts';
import { defaultLanguage } from '../service.ts';
import { episodeList, presentDetail, presentEpisodes, workDetail } from './detail.ts';
import { listWorks, workFilter, workSummary } from './list.ts';
import { createWork, deleteWork, switchWork } from './works.ts';

const kind = z.enum(kinds);
const onWork = { access: adminOnly, params: workParams } as const;

const list = route({
  method: 'GET',
  path: '/api/v1/admin/works',
  summary: 'List the works that the catalogue holds',
  access: adminOnly,
  synonyms: { tvdbId: 'seriesdbId', tmdbId: 'filmdbId', imdbId: 'titledbId' },
  query: workFilter,
  response: longListOf(workSummary),
  handle: ({ ctx, query }) => listWorks(ctx, query),
});

const search = route({
  method: 'GET',
  path: '/api/v1/admin/works/search',
  summary: 'Search the sources by words, or fetch a work by an id such as imdb:tt0063350',
  access: adminOnly,
  query: z.object({ kind, q: line(300).min(1), year: year.optional() }),
  response: listOf(
    z.object({
      id: z.int().nullable().describe('Null unless the catalogue holds it.'),
      servedId: z.int(),
      title: z.string(),
      year: z.int().optional(),
      overview: z.string().optional(),
      poster: z.string().optional(),
    }),
  ),
  async handle({ ctx, query }) {
    const found = await lookUp(ctx, query.kind, { text: query.q, year: query.year });
    const link = mediaLinker(ctx);
    return wholeList(
      found.map(({ id = null, servedId, document }) => ({
        ...document,
        id,
        servedId,
        poster: link(document.poster),
      })),
    );
  },
});

const importWork = route({
  method: 'POST',
  path: '/api/v1/admin/works/import',
  summary: 'Fetch a work into the catalogue, by its TVDB or TMDB id or the id that a search gave',
  access: adminOnly,
  body: z.object({ kind, servedId: positive }),
  response: workDetail,
  async handle({ ctx, actor, body }) {
    const held = await obtainServed(ctx, body.kind, body.servedId, actor);
    if (!held) throw notFound('work_not_found', `The sources know no such ${body.kind}.`);
    return presentDetail(ctx, held.id);
  },
});

const create = route({
  method: 'POST',
  path: '/api/v1/admin/works',
  summary: 'Make a work that no source knows',
  access: adminOnly,
  body: z.object({
    kind,
    title: name,
    year: year.optional(),
    overview: text.optional(),
    language: language.optional(),
  }),
  status: 201,
  response: workDetail,
  async handle({ ctx, actor, body }) {
    const draft = { language: ctx.settings.get(defaultLanguage), ...body };
    const { id } = await transact(ctx, (tx) => createWork(tx, actor, body.kind, draft));
    return presentDetail(ctx, id);
  },
});

const read = route({
  ...onWork,
  method: 'GET',
  path: '/api/v1/admin/works/:id',
  summary: "Read a work, with each field's source and lock",
  response: workDetail,
  handle: ({ ctx, params }) => presentDetail(ctx, params.id),
});

const readEpisodes = route({
  ...onWork,
  method: 'GET',
  path: '/api/v1/admin/works/:id/episodes',
  summary: "Read a series' seasons and episodes, with their locks",
  query: z.object({ order: z.enum(orders).default('official') }),
  response: episodeList,
  handle: ({ ctx, params, query }) => presentEpisodes(ctx, params.id, query.order),
});

const change = route({
  ...onWork,
  method: 'PATCH',
  path: '/api/v1/admin/works/:id',
  summary: 'Switch a work on or off, or change which source numbers it',
  synonyms: { enabled: 'isEnabled' },
  body: z.strictObject({
    isEnabled: z.boolean().optional(),
    numbering: z.enum(sourceNames).optional(),
    acceptLoss: z.boolean().default(false).describe('Needed if that source lacks much.'),
  }),
  response: workDetail,
  async handle({ ctx, actor, params: { id }, body: { isEnabled, numbering, acceptLoss } }) {
    await transact(ctx, async (tx) => {
      if (isEnabled !== undefined) await switchWork(tx, actor, id, isEnabled);
      if (numbering) await changeNumbering(tx, actor, id, numbering, acceptLoss);
    });
    return presentDetail(ctx, id);
  },
});

const refreshNow = route({
  ...onWork,
  method: 'POST',
  path: '/api/v1/admin/works/:id/refresh',
  summary: 'Ask the sources again now; `failure` says if that did not work',
  response: workDetail,
  async handle({ ctx, actor, params: { id } }) {
    if ((await requireWork(ctx, id)).servedId >= BY_HAND) {
      throw conflict('made_by_hand', 'No source knows a work that was made by hand.');
    }
    await refresh(ctx, actor, id, 'admin');
    return presentDetail(ctx, id);
  },
});

const remove = route({
  ...onWork,
  method: 'DELETE',
  path: '/api/v1/admin/works/:id',
  summary: 'Delete a work with its locks',
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => deleteWork(tx, actor, params.id)),
});

export const workRoutes = [
  list,
  search,
  importWork,
  create,
  read,
  readEpisodes,
  change,
  refreshNow,
  remove,
];
