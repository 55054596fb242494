import { z } from 'zod';
import { readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { signedIn, staffOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { listOf, pageQuery, rowId } from '../../platform/http/schemas.ts';
import { hashParams, requireVisible } from '../torrents/find.ts';
import { moveObligation, refreshObligations } from './judge.ts';
import { hnrEnabled, obligationStates, selectObligations } from './obligations.ts';
import { obligationsOn, obligationView, presentObligation } from './views.ts';

const stateQuery = pageQuery.extend({ state: z.enum(obligationStates).default('violation') });

const listMine = route({
  method: 'GET',
  path: '/api/users/hnr',
  summary: 'List your hit-and-runs, or your obligations in another state',
  access: signedIn,
  query: stateQuery,
  response: listOf(obligationView).extend({ enabled: z.boolean() }),
  async handle({ ctx, actor, query }) {
    await refreshObligations(ctx, actor.userId);
    const mine = selectObligations(ctx)
      .where('obligations.userId', '=', actor.userId)
      .where('state', '=', query.state);
    const { items, total } = await readPage(mine.orderBy('obligations.id', 'desc'), query);
    return {
      items: items.map((row) => presentObligation(ctx, row)),
      total,
      enabled: ctx.settings.get(hnrEnabled),
    };
  },
});

const readMine = route({
  method: 'GET',
  path: '/api/torrents/:hash/my-obligation',
  summary: 'See how long you must still seed a torrent; null if you owe nothing on it',
  access: signedIn,
  params: hashParams,
  response: obligationView.nullable(),
  async handle({ ctx, actor, params }) {
    const { id } = await requireVisible(ctx, actor, params.hash);
    if (!ctx.settings.get(hnrEnabled)) return null;
    await refreshObligations(ctx, actor.userId);
    return (await obligationsOn(ctx, actor.userId, [id])).get(id) ?? null;
  },
});

const listAll = route({
  method: 'GET',
  path: '/api/admin/hnr',
  summary: 'List all hit-and-runs, or the obligations in another state',
  access: staffOnly,
  synonyms: { status: 'state' },
  query: stateQuery.extend({ userId: rowId.optional() }),
  response: listOf(obligationView).extend({ enabled: z.boolean() }),
  async handle({ ctx, query }) {
    let rows = selectObligations(ctx)
      .where('state', '=', query.state)
      .orderBy('obligations.id', 'desc');
    if (query.userId) rows = rows.where('obligations.userId', '=', query.userId);
    const { items, total } = await readPage(rows, query);
    return {
      items: items.map((row) => presentObligation(ctx, row)),
      total,
      enabled: ctx.settings.get(hnrEnabled),
    };
  },
});

const decide = route({
  method: 'PUT',
  path: '/api/admin/hnr/:id',
  summary: 'Exempt a member from an obligation, clear a hit-and-run, or undo either',
  access: staffOnly,
  params: z.object({ id: rowId }),
  synonyms: { action: 'status', state: 'status' },
  body: z.object({ status: z.enum(['exempt', 'cleared', 'unresolved']) }),
  response: obligationView,
  handle: ({ ctx, actor, params, body: { status } }) =>
    transact(ctx, async (tx) => {
      const row = await selectObligations(tx)
        .where('obligations.id', '=', params.id)
        .executeTakeFirst();
      if (!row) throw notFound('obligation_not_found', 'There is no such obligation.');
      if (row.state === 'completed') {
        throw conflict('already_seeded', 'The member has seeded this enough.');
      }
      const { graceHoursLeft } = presentObligation(tx, row);
      const unresolved = graceHoursLeft === 0 ? 'violation' : 'seeding';
      const state = status === 'unresolved' ? unresolved : status;
      await moveObligation(tx, actor, row, state);
      return presentObligation(tx, { ...row, state });
    }),
});

export const obligationRoutes = [listMine, readMine, listAll, decide];
