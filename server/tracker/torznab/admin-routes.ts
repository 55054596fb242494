import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { contains, isOneOf, readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, line, listOf, pageQuery, rowId } from '../../platform/http/schemas.ts';
import { changeSetting } from '../../platform/settings/settings.ts';
import { usernameKeyOf } from '../../accounts/users/users.ts';
import { rotateKey } from '../members/members.ts';
import { setBlock } from './access.ts';
import { torznabEnabled, torznabLogging, torznabRequests } from './settings.ts';

const params = z.object({ id: rowId });

const configuration = z.object({
  enabled: torznabEnabled.schema,
  logging: torznabLogging.schema,
  requestsPerMinute: torznabRequests.setting.schema,
});

const configurationOf = ({ settings }: Context) => ({
  enabled: settings.get(torznabEnabled),
  logging: settings.get(torznabLogging),
  requestsPerMinute: settings.get(torznabRequests.setting),
});

const readConfiguration = route({
  method: 'GET',
  path: '/api/admin/torznab',
  summary: "Read Torznab's settings",
  access: adminOnly,
  response: configuration,
  handle: ({ ctx }) => configurationOf(ctx),
});

const changeConfiguration = route({
  method: 'PUT',
  path: '/api/admin/torznab',
  summary: "Change any of Torznab's settings",
  access: adminOnly,
  body: configuration.partial().strict(),
  response: configuration,
  async handle({ ctx, actor, body }) {
    await transact(ctx, async (tx) => {
      const { enabled, logging, requestsPerMinute } = { ...configurationOf(tx), ...body };
      await changeSetting(tx, actor, torznabEnabled, enabled);
      await changeSetting(tx, actor, torznabLogging, logging);
      await changeSetting(tx, actor, torznabRequests.setting, requestsPerMinute);
    });
    return configurationOf(ctx);
  },
});

const holders = listOf(
  z.object({
    id: z.int(),
    username: z.string(),
    blockedAt: instant.nullable(),
    blockReason: z.string().nullable(),
    requests: z.int().describe('In the log.'),
    lastUsedAt: instant.nullable(),
  }),
);

const holderQuery = pageQuery.extend({ search: line(64).optional() });

async function listHolders({ db }: Context, query: z.output<typeof holderQuery>, blocked: boolean) {
  const members = db
    .selectFrom('trackerMembers')
    .innerJoin('users', 'users.id', 'userId')
    .select(['id', 'username', 'torznabBlockedAt', 'torznabBlockReason as blockReason'])
    .where((eb) => contains(eb.ref('usernameKey'), usernameKeyOf(query.search ?? '')))
    .$if(blocked, (all) => all.where('torznabBlockedAt', '>=', 0))
    .orderBy('usernameKey');
  const { items, total } = await readPage(members, query);
  const ids = items.map(({ id }) => id);
  const uses = await db
    .selectFrom('torznabRequests')
    .select((eb) => ['userId', eb.fn.countAll<number>().as('count'), eb.fn.max('at').as('last')])
    .where((eb) => isOneOf(eb.ref('userId'), ids))
    .groupBy('userId')
    .execute();

  const presented = items.map((member) => {
    const { count = 0, last = null } = uses.find(({ userId }) => userId === member.id) ?? {};
    const blockedAt = isoTime(member.torznabBlockedAt);
    return { ...member, blockedAt, requests: count, lastUsedAt: isoTime(last) };
  });
  return { items: presented, total };
}

const listUsers = route({
  method: 'GET',
  path: '/api/admin/torznab/users',
  summary: 'List the members, with their use of Torznab',
  access: adminOnly,
  query: holderQuery,
  response: holders,
  handle: ({ ctx, query }) => listHolders(ctx, query, false),
});

const listBlocked = route({
  method: 'GET',
  path: '/api/admin/torznab/blacklist',
  summary: 'List the members who are blocked from Torznab',
  access: adminOnly,
  query: holderQuery,
  response: holders,
  handle: ({ ctx, query }) => listHolders(ctx, query, true),
});

const block = route({
  method: 'POST',
  path: '/api/admin/torznab/users/:id/block',
  summary: 'Block a member from Torznab',
  access: adminOnly,
  params,
  body: z.object({ reason: line(200).default('') }),
  response: noContent,
  handle: ({ ctx, actor, params: { id }, body }) =>
    transact(ctx, (tx) => setBlock(tx, actor, id, body.reason)),
});

const unblock = route({
  method: 'POST',
  path: '/api/admin/torznab/unblock',
  summary: 'Lift that block',
  access: adminOnly,
  synonyms: { id: 'userId', user_id: 'userId' },
  body: z.object({ userId: rowId }),
  response: noContent,
  handle: ({ ctx, actor, body }) => transact(ctx, (tx) => setBlock(tx, actor, body.userId, null)),
});

const reset = route({
  method: 'POST',
  path: '/api/admin/torznab/users/:id/reset',
  summary: "Replace a member's Torznab key; only they see the new one",
  access: adminOnly,
  params,
  response: noContent,
  handle: ({ ctx, actor, params: { id } }) =>
    transact(ctx, (tx) => rotateKey(tx, actor, id, 'torznabKey')),
});

export const torznabAdminRoutes = [
  readConfiguration,
  changeConfiguration,
  listUsers,
  listBlocked,
  block,
  unblock,
  reset,
];
