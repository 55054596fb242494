import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import {
  instant,
  isoTime,
  listOf,
  pageQuery,
  rowId,
  wholeList,
} from '../../platform/http/schemas.ts';
import { baseUrl } from '../../platform/network/settings.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { optionalEmail } from '../users/email.ts';
import {
  codeOf,
  createInvite,
  deleteInvite,
  type Invite,
  inviteStatuses,
  type InviteStatus,
  statusOf,
} from './invites.ts';

const MAX_INVITES_AT_ONCE = 100;

const inviteView = z.object({
  id: z.int(),
  code: z.string(),
  link: z.string().describe('The registration page, with the code filled in.'),
  status: z.enum(inviteStatuses),
  email: z.string().nullable().describe('The one address that can use it.'),
  createdBy: z.string().nullable(),
  createdAt: instant,
  expiresAt: instant.nullable(),
  usedBy: z.string().nullable(),
  usedAt: instant.nullable(),
});

interface Names {
  creatorName: string | null;
  userName: string | null;
}

function presentInvite(ctx: Context, invite: Invite & Names) {
  const code = codeOf(ctx, invite);
  return {
    id: invite.id,
    code,
    link: `${baseUrl(ctx)}/register?invite=${code}`,
    status: statusOf(ctx, invite),
    email: invite.email,
    createdBy: invite.creatorName,
    createdAt: isoTime(invite.createdAt),
    expiresAt: isoTime(invite.expiresAt),
    usedBy: invite.userName,
    usedAt: isoTime(invite.usedAt),
  };
}

const statusAt = (now: number) => sql<InviteStatus>`case
  when invites.used_at is not null then 'used'
  when invites.expires_at <= ${now} then 'expired'
  else 'pending' end`;

const listInvites = route({
  method: 'GET',
  path: '/api/admin/invites',
  summary: 'List the invites, newest first',
  access: adminOnly,
  query: pageQuery.extend({ status: z.enum(inviteStatuses).optional() }),
  response: listOf(inviteView),
  async handle({ ctx, query: { status, ...page } }) {
    const all = ctx.db
      .selectFrom('invites')
      .leftJoin('users as creator', 'creator.id', 'invites.createdBy')
      .leftJoin('users', 'users.id', 'invites.usedBy')
      .selectAll('invites')
      .select(['creator.username as creatorName', 'users.username as userName'])
      .orderBy('invites.id', 'desc');
    const wanted = status ? all.where(statusAt(ctx.clock.now()), '=', status) : all;
    const { items, total } = await readPage(wanted, page);
    return { items: items.map((invite) => presentInvite(ctx, invite)), total };
  },
});

const generateInvites = route({
  method: 'POST',
  path: '/api/admin/invites/generate',
  summary: 'Make invites, each good for one account',
  access: adminOnly,
  body: z
    .strictObject({
      count: z.int().min(1).max(MAX_INVITES_AT_ONCE).default(1),
      expiresInDays: z.int().min(1).max(365).nullable().default(null),
      email: optionalEmail.default(null).describe('Binds the invite to one address.'),
    })
    .refine(({ count, email }) => count === 1 || email === null, {
      path: ['email'],
      error: 'An address goes with one invite. Leave it out, or make only one.',
    }),
  status: 201,
  response: listOf(inviteView),
  handle: ({ ctx, actor, body: { count, expiresInDays, email } }) =>
    transact(ctx, async (tx) => {
      const expiresAt = expiresInDays && tx.clock.now() + expiresInDays * DAY_MS;
      const items = [];
      while (items.length < count) {
        const invite = await createInvite(tx, actor, { email, expiresAt });
        items.push(presentInvite(tx, { ...invite, creatorName: actor.name, userName: null }));
      }
      return wholeList(items);
    }),
});

const withdrawInvite = route({
  method: 'DELETE',
  path: '/api/admin/invites/:id',
  summary: 'Delete an invite that nobody has used',
  access: adminOnly,
  params: z.object({ id: rowId }),
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => deleteInvite(tx, actor, params.id)),
});

export const inviteRoutes = [listInvites, generateInvites, withdrawInvite];
