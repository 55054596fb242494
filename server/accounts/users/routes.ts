import { z } from 'zod';
import { contains, readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { instant, isoTime, line, listOf, pageQuery, rowId } from '../../platform/http/schemas.ts';
import { newPassword, recordPassword } from '../passwords/verifier.ts';
import { changeUser } from './change-user.ts';
import { createUser, newUsername, presentRoles, type User, usernameKeyOf } from './users.ts';

const roles = z.object({
  is_admin: z.boolean(),
  is_moderator: z.boolean().describe("May review and edit everyone's torrents."),
  is_uploader: z.boolean().describe('May create apps.'),
  sees_private_apps: z.boolean(),
});

const userView = roles.extend({
  id: z.int(),
  username: z.string(),
  display_name: z.string(),
  email: z.string().nullable(),
  bio: z.string(),
  disabled: z.boolean(),
  created_at: instant,
  last_login_at: instant.nullable(),
});

const presentUser = (user: User) => ({
  id: user.id,
  username: user.username,
  display_name: user.displayName,
  email: user.email,
  bio: user.bio,
  ...presentRoles(user),
  disabled: user.disabled,
  created_at: isoTime(user.createdAt),
  last_login_at: isoTime(user.lastLoginAt),
});

const listUsers = route({
  method: 'GET',
  path: '/api/v1/admin/users',
  summary: 'List the accounts',
  access: adminOnly,
  query: pageQuery.extend({ q: line(100).default('').describe('Part of a name.') }),
  response: listOf(userView),
  async handle({ ctx, query }) {
    const users = ctx.db
      .selectFrom('users')
      .selectAll()
      .where((eb) => contains(eb.ref('usernameKey'), usernameKeyOf(query.q)))
      .orderBy('usernameKey');
    const { items, total } = await readPage(users, query);
    return { items: items.map(presentUser), total };
  },
});

const addUser = route({
  method: 'POST',
  path: '/api/v1/admin/users',
  summary: 'Create an account; by default a member who sees private apps',
  access: adminOnly,
  body: roles.partial().extend({ username: newUsername, password: newPassword }),
  status: 201,
  response: userView,
  async handle({ ctx, actor, body }) {
    const account = {
      username: body.username,
      ...(await recordPassword(ctx, body.password)),
      isAdmin: body.is_admin ?? false,
      isModerator: body.is_moderator ?? false,
      isUploader: body.is_uploader ?? false,
      seesPrivateApps: body.sees_private_apps ?? true,
    };
    return presentUser(await transact(ctx, (tx) => createUser(tx, actor, account)));
  },
});

const editUser = route({
  method: 'PATCH',
  path: '/api/v1/admin/users/:id',
  summary: "Change an account's roles, or disable it, which signs it out everywhere",
  access: adminOnly,
  params: z.object({ id: rowId }),
  body: roles.extend({ disabled: z.boolean() }).partial().strict(),
  response: userView,
  async handle({ ctx, actor, params, body }) {
    const change = {
      isAdmin: body.is_admin,
      isModerator: body.is_moderator,
      isUploader: body.is_uploader,
      seesPrivateApps: body.sees_private_apps,
      disabled: body.disabled,
    };
    return presentUser(await transact(ctx, (tx) => changeUser(tx, actor, params.id, change)));
  },
});

export const userRoutes = [listUsers, addUser, editUser];
