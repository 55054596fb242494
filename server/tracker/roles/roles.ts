import { isDeepStrictEqual } from 'node:util';
import { requireUser, userTarget } from '../../accounts/users/users.ts';
import type { Actor } from '../../platform/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import type { Role } from './badges.ts';
import { recomputeRoles, tellOfRole } from './engine.ts';

interface RoleDetail {
  assignment_mode: string;
  skips_moderation: boolean;
}

const roleCreated = defineEvent<RoleDetail>('role.created');
const roleUpdated = defineEvent<RoleDetail>('role.updated');
const roleDeleted = defineEvent<RoleDetail>('role.deleted');
const roleAttached = defineEvent<{ role: string }>('role.attached');
const roleDetached = defineEvent<{ role: string }>('role.detached');

const describe = ({ id, name, assignmentMode, canUploadWithoutModeration }: Role) =>
  [
    { type: 'role', id, name },
    { assignment_mode: assignmentMode, skips_moderation: canUploadWithoutModeration },
  ] as const;

export async function requireRole(db: Db, id: number): Promise<Role> {
  const role = await db.selectFrom('roles').selectAll().where('id', '=', id).executeTakeFirst();
  if (!role) throw notFound('role_not_found', 'There is no such role.');
  return role;
}

type RoleSpec = Omit<Role, 'id'> & { id?: number };

const earningTree = ({ assignmentMode, rules }: RoleSpec) =>
  assignmentMode === 'auto' && rules?.conditions.length ? rules : undefined;

async function assertDistinct({ db }: Tx, spec: RoleSpec): Promise<void> {
  const others = db
    .selectFrom('roles')
    .selectAll()
    .where('id', '!=', spec.id ?? 0);
  for (const other of await others.execute()) {
    if (other.name.toLowerCase() === spec.name.toLowerCase()) {
      throw conflict('role_name_taken', `There is a role named ${other.name} already.`);
    }
    if (earningTree(spec) && isDeepStrictEqual(earningTree(spec), earningTree(other))) {
      throw conflict('role_rules_taken', `The role ${other.name} has these very rules.`);
    }
  }
}

export async function saveRole(tx: Tx, actor: Actor, spec: RoleSpec): Promise<Role> {
  await assertDistinct(tx, spec);
  const role = await tx.db
    .insertInto('roles')
    .values(spec)
    .onConflict((clash) => clash.column('id').doUpdateSet(spec))
    .returningAll()
    .executeTakeFirstOrThrow();
  if (role.assignmentMode === 'auto') await enqueue(tx, recomputeRoles, {});
  else {
    await tx.db
      .deleteFrom('userRoles')
      .where((eb) => eb.and({ roleId: role.id, assignedManually: false }))
      .execute();
  }
  await emit(tx, (spec.id ? roleUpdated : roleCreated)(actor, ...describe(role)));
  return role;
}

export async function deleteRole(tx: Tx, actor: Actor, id: number): Promise<void> {
  const role = await requireRole(tx.db, id);
  await tx.db.deleteFrom('roles').where('id', '=', id).execute();
  await emit(tx, roleDeleted(actor, ...describe(role)));
}

/** A role that the member had earned becomes one that the engine cannot take. */
export async function attachRole(
  tx: Tx,
  actor: Actor,
  userId: number,
  roleId: number,
): Promise<void> {
  const [user, { name }] = [await requireUser(tx.db, userId), await requireRole(tx.db, roleId)];
  const { numInsertedOrUpdatedRows } = await tx.db
    .insertInto('userRoles')
    .values({ userId, roleId, assignedAt: tx.clock.now(), assignedManually: true })
    .onConflict((clash) =>
      clash.doUpdateSet({ assignedManually: true }).where('assignedManually', '=', false),
    )
    .executeTakeFirst();
  if (!numInsertedOrUpdatedRows) return;
  await emit(tx, roleAttached(actor, userTarget(user), { role: name }));
  await tellOfRole(tx, { to: [userId], by: actor, title: `You were given the role ${name}` });
}

export async function detachRole(
  tx: Tx,
  actor: Actor,
  userId: number,
  roleId: number,
): Promise<void> {
  const [user, { name }] = [await requireUser(tx.db, userId), await requireRole(tx.db, roleId)];
  const { numDeletedRows } = await tx.db
    .deleteFrom('userRoles')
    .where((eb) => eb.and({ userId, roleId }))
    .executeTakeFirst();
  if (!numDeletedRows) return;
  await emit(tx, roleDetached(actor, userTarget(user), { role: name }));
  await tellOfRole(tx, { to: [userId], by: actor, title: `You no longer have the role ${name}` });
}
