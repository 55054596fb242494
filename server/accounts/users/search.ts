import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { z } from 'zod';
import { contains, readPage, startsWith } from '../../platform/database/queries.shared.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import { line, pageQuery } from '../../platform/http/schemas.ts';
import { isActive, usernameKeyOf } from './users.ts';

export const userQuery = pageQuery.extend({
  q: line(100).default('').describe('Part of a name.'),
  search: line(254)
    .optional()
    .describe('Part of a name, a display name or an e-mail address, or the start of an address.'),
  show: z.enum(['admins', 'moderators', 'uploaders', 'active', 'disabled', 'banned']).optional(),
});
type UserQuery = z.output<typeof userQuery>;

const eb = expressionBuilder<Tables, 'users'>();

const groups: Record<NonNullable<UserQuery['show']>, Expression<SqlBool>> = {
  admins: eb('isAdmin', '=', true),
  moderators: eb('isModerator', '=', true),
  uploaders: eb('isUploader', '=', true),
  active: isActive,
  disabled: eb('disabled', '=', true),
  banned: eb('bannedAt', 'is not', null),
};

const isNamed = (text: string) => contains(eb.ref('usernameKey'), usernameKeyOf(text));

const isKnownBy = (text: string) =>
  eb.or([
    isNamed(text),
    contains(eb.ref('displayName'), text),
    contains(eb.ref('email'), text.toLowerCase()),
    startsWith(eb.ref('lastIp'), text),
  ]);

export function searchUsers(db: Db, { q, search, show, ...page }: UserQuery) {
  let users = db.selectFrom('users').selectAll().orderBy('usernameKey');
  if (q) users = users.where(isNamed(q));
  if (search) users = users.where(isKnownBy(search));
  if (show) users = users.where(groups[show]);
  return readPage(users, page);
}
