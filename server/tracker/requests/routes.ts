import { sql } from 'kysely';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import {
  contains,
  foldText,
  isOneOf,
  readPageOfMany,
} from '../../platform/database/queries.shared.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import {
  flag,
  line,
  longListOf,
  pageQuery,
  paragraph,
  rowId,
} from '../../platform/http/schemas.ts';
import { catchUp } from '../announce/live.ts';
import { readCategories } from '../categories/tree.ts';
import { pointAmount } from '../points/ledger.ts';
import {
  clearableIdFields,
  externalIdSynonyms,
  idColumnsOf,
  presentIds,
} from '../torrents/external-ids.ts';
import { chosenCategoryId } from '../torrents/fields.ts';
import { hashOfId, infoHash, requireVisible } from '../torrents/find.ts';
import { assertStillProposed, fillRequest, rejectFill, validateFill } from './fills.ts';
import {
  assertMayDecide,
  cancelRequest,
  createRequest,
  editRequest,
  requireRequest,
} from './requests.ts';
import { requestStatuses, type UploadRequest } from './tables.ts';
import { presentRequests, requestDetail, requestView, viewRequest } from './views.ts';

const PATH = '/api/requests';
const requestId = z.object({ id: rowId });
const onRequest = { access: signedIn, params: requestId, response: requestDetail };

const wishFields = z.object({
  title: line(200).min(1),
  description: paragraph(10_000).describe('Markdown.'),
  categoryId: z.union([z.int(), line(100)]).describe('An id or a slug.'),
  reward: pointAmount.describe('Held from your points until the request is paid or cancelled.'),
  ...clearableIdFields,
});

/** Makes one change to a request, and shows the result. */
function changeRequest(
  { ctx, actor, params }: { ctx: Context; actor: Actor; params: { id: number } },
  change: (tx: Tx, request: UploadRequest) => Promise<unknown>,
) {
  return transact(ctx, async (tx) => {
    await change(tx, await requireRequest(tx.db, params.id));
    return viewRequest(tx, actor, params.id);
  });
}

const list = route({
  method: 'GET',
  path: PATH,
  summary: 'List requests, the newest first',
  access: signedIn,
  synonyms: { q: 'search', category: 'categoryId' },
  query: pageQuery.extend({
    status: z.enum(requestStatuses).optional(),
    mine: flag.optional(),
    categoryId: line(100).optional().describe('An id or a slug. It includes its subcategories.'),
    search: line(200).default(''),
  }),
  response: longListOf(requestView),
  async handle({ ctx, actor, query }) {
    let requests = ctx.db.selectFrom('uploadRequests').selectAll().orderBy('id', 'desc');
    if (query.status) requests = requests.where('status', '=', query.status);
    if (query.mine) requests = requests.where('requesterId', '=', actor.userId);
    for (const word of foldText(query.search).split(' ').filter(Boolean)) {
      requests = requests.where((eb) => contains(eb.ref('searchText'), word));
    }
    // As among torrents, adult categories show only where they are chosen.
    const tree = await readCategories(ctx);
    const shown = tree
      .shownUnder(query.categoryId ? tree.require(query.categoryId) : undefined)
      .map(({ id }) => id);
    // Not by the category's index, which would have all of them sorted for one page.
    const isShown = isOneOf(sql`+category_id`, shown);
    if (query.categoryId) requests = requests.where(isShown);
    else if (!query.mine) {
      requests = requests.where((eb) => eb('categoryId', 'is', null).or(isShown));
    }

    const { items, ...counted } = await readPageOfMany(requests, query);
    return { items: await presentRequests(ctx, actor, items), ...counted };
  },
});

const create = route({
  method: 'POST',
  path: PATH,
  summary: 'Ask for an upload, with a reward',
  access: signedIn,
  synonyms: externalIdSynonyms,
  body: wishFields.partial({ description: true, reward: true }),
  status: 201,
  response: requestDetail,
  async handle({
    ctx,
    actor,
    body: { title, description = '', reward = 0, categoryId: category, ...ids },
  }) {
    await catchUp(ctx);
    return transact(ctx, async (tx) => {
      const categoryId = await chosenCategoryId(tx, category);
      const wish = { title, description, reward, categoryId, ...idColumnsOf(ids) };
      const { id } = await createRequest(tx, actor, wish);
      return viewRequest(tx, actor, id);
    });
  },
});

const read = route({
  ...onRequest,
  method: 'GET',
  path: `${PATH}/:id`,
  summary: 'Read a request, with its fills and comments',
  handle: ({ ctx, actor, params }) => viewRequest(ctx, actor, params.id),
});

const edit = route({
  ...onRequest,
  method: 'PATCH',
  path: `${PATH}/:id`,
  summary: 'Change your request while nobody has filled it. Its reward can only rise',
  synonyms: externalIdSynonyms,
  body: wishFields.partial().strict(),
  handle: (call) =>
    changeRequest(call, async (tx, request) => {
      const { categoryId: category, ...change } = call.body;
      const { title, description, reward, ...ids } = {
        ...request,
        ...presentIds(request),
        ...change,
      };
      const categoryId =
        category === undefined ? request.categoryId : await chosenCategoryId(tx, category);
      const wish = { title, description, reward, categoryId, ...idColumnsOf(ids) };
      await editRequest(tx, call.actor, request, wish);
    }),
});

const cancel = route({
  ...onRequest,
  method: 'DELETE',
  path: `${PATH}/:id`,
  summary: 'Cancel your request, or as a moderator any, and return its reward',
  handle: (call) =>
    changeRequest(call, (tx, request) => {
      assertMayDecide(call.actor, request);
      return cancelRequest(tx, call.actor, request);
    }),
});

const fill = route({
  ...onRequest,
  method: 'POST',
  path: `${PATH}/:id/fill`,
  summary: 'Offer a torrent of yours for a request',
  body: z
    .object({ infoHash, torrentId: rowId })
    .partial()
    .refine(
      (given) => given.infoHash ?? given.torrentId,
      'Name the torrent, by infoHash or torrentId.',
    ),
  handle: (call) =>
    changeRequest(call, async (tx, request) => {
      const { actor, body } = call;
      const hash = body.infoHash ?? (await hashOfId(tx, body.torrentId ?? 0));
      await fillRequest(tx, actor, request, await requireVisible(tx, actor, hash));
    }),
});

const validate = route({
  ...onRequest,
  method: 'POST',
  path: `${PATH}/:id/validate`,
  summary: 'Accept the fill of your request, or as a moderator of any, and pay its reward',
  body: z.object({ fillId: rowId.optional().describe('If given, no other fill is accepted.') }),
  handle: (call) =>
    changeRequest(call, async (tx, request) => {
      assertMayDecide(call.actor, request);
      if (call.body.fillId) await assertStillProposed(tx, request, call.body.fillId);
      return validateFill(tx, call.actor, request);
    }),
});

const reject = route({
  ...onRequest,
  method: 'POST',
  path: `${PATH}/:id/reject`,
  summary: 'Turn down the fill, which opens the request again',
  body: z.object({ reason: line(500).default('') }),
  handle: (call) =>
    changeRequest(call, (tx, request) => {
      assertMayDecide(call.actor, request);
      return rejectFill(tx, call.actor, request, call.body.reason);
    }),
});

export const requestRoutes = [list, create, read, edit, cancel, fill, validate, reject];
