// What holding a role gives a member.

import type { Generated, Selectable } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { hasRows, isOneOf } from '../../platform/database/queries.shared.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { RuleTree } from './rule-tree.shared.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    roles: {
      id: Generated<number>;
      name: string;
      color: string;
      icon: string | null;
      showAsBadge: boolean;
      priority: number;
      assignmentMode: 'manual' | 'auto';
      rules: RuleTree | null;
      canUploadWithoutModeration: boolean;
    };
    userRoles: { userId: number; roleId: number; assignedAt: number; assignedManually: boolean };
  }
}

export type Role = Selectable<Tables['roles']>;

export const iconName = z
  .string()
  .trim()
  .regex(/^[\w:-]{0,60}$/, 'Write the name of an icon, such as star.')
  .nullable();

export const badgeView = z.object({
  id: z.int(),
  name: z.string(),
  color: z.string(),
  icon: z.string().nullable(),
});

/** The highest priority first. */
export const selectHeldRoles = ({ db }: Context) =>
  db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'roleId')
    .selectAll()
    .orderBy('priority', 'desc')
    .orderBy('roleId');

export async function badgesOf(ctx: Context, userIds: number[]) {
  const held = selectHeldRoles(ctx).where((eb) => isOneOf(eb.ref('userId'), userIds));
  return Map.groupBy(await held.where('showAsBadge', '=', true).execute(), ({ userId }) => userId);
}

export async function skipsModeration(ctx: Context, userId: number): Promise<boolean> {
  const trusted = selectHeldRoles(ctx).where((eb) =>
    eb.and({ userId, canUploadWithoutModeration: true }),
  );
  return hasRows(trusted);
}
