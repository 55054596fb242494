import { sql } from 'kysely';
import { defineNotice } from '../../notifications/notices.ts';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { forAllMembers } from '../members/people.ts';
import { isSealed, tracker } from '../service.ts';
import { matches, type RuleTree } from './rule-tree.shared.ts';

export const tellOfRole = defineNotice({
  type: 'role_changed',
  label: 'I gain or lose a role',
  service: tracker,
});

const countOf = (rows: string) => sql<number>`(select count(*) from ${sql.raw(rows)})`;

const completedSeeds = sql<number>`
  ${countOf("obligations where user_id = users.id and state = 'completed'")} +
  ${countOf("transfers where user_id = users.id and settled_as = 'completed'")}`;

async function readFigures({ db, clock }: Context, userIds: number[]) {
  const rows = await db
    .selectFrom('users')
    .innerJoin('trackerMembers', 'userId', 'id')
    .select(['id', 'createdAt', 'uploaded as uploadedBytes', 'downloaded as downloadedBytes'])
    .select([
      countOf('torrents where uploader_id = users.id and position is not null').as(
        'approvedUploads',
      ),
      countOf('torrents where uploader_id = users.id and deleted_at is null').as('totalUploads'),
      countOf("obligations where user_id = users.id and state = 'violation'").as('hnrCount'),
      completedSeeds.as('completedSeeds'),
    ])
    .where((eb) => isOneOf(eb.ref('id'), userIds))
    .execute();
  return rows.map((row) => ({
    ...row,
    ratio: row.downloadedBytes === 0 ? Infinity : row.uploadedBytes / row.downloadedBytes,
    accountAgeDays: Math.floor((clock.now() - row.createdAt) / DAY_MS),
  }));
}

export const selectAutoRoles = ({ db }: Context) =>
  db.selectFrom('roles').selectAll().where('assignmentMode', '=', 'auto');

/** Gives and takes automatic roles as the members' figures call for. What an admin gave stays. */
export async function applyRoles(tx: Tx, userIds: number[]) {
  const tally = { added: 0, removed: 0 };
  const roles = await selectAutoRoles(tx).execute();
  // Sealed figures would read as nothing, and cost everyone their roles.
  if (roles.length === 0 || tx.settings.get(isSealed)) return tally;
  const rows = await tx.db
    .selectFrom('userRoles')
    .selectAll()
    .where((eb) => isOneOf(eb.ref('userId'), userIds))
    .execute();
  const figures = await readFigures(tx, userIds);

  for (const { id: roleId, name, rules } of roles) {
    const held = rows.filter((row) => row.roleId === roleId);
    const due = figures.filter((member) => matches(rules, member)).map(({ id }) => id);
    const gain = due.filter((id) => !held.some(({ userId }) => userId === id));
    const lose = held
      .filter((row) => !row.assignedManually && !due.includes(row.userId))
      .map(({ userId }) => userId);
    if (gain.length > 0) {
      const assignment = { roleId, assignedAt: tx.clock.now(), assignedManually: false };
      await tx.db
        .insertInto('userRoles')
        .values(gain.map((userId) => ({ ...assignment, userId })))
        .execute();
      await tellOfRole(tx, { to: gain, title: `You have earned the role ${name}` });
    }
    if (lose.length > 0) {
      await tx.db
        .deleteFrom('userRoles')
        .where('roleId', '=', roleId)
        .where((eb) => isOneOf(eb.ref('userId'), lose))
        .execute();
      await tellOfRole(tx, { to: lose, title: `You no longer meet the rules of the role ${name}` });
    }
    tally.added += gain.length;
    tally.removed += lose.length;
  }
  return tally;
}

export async function sweepRoles(ctx: Context) {
  const total = { users: 0, added: 0, removed: 0 };
  await forAllMembers(ctx, async (tx, ids) => {
    const { added, removed } = await applyRoles(tx, ids);
    total.users += ids.length;
    total.added += added;
    total.removed += removed;
  });
  return total;
}

export const recomputeRoles = defineJob({
  name: 'recompute_roles',
  title: 'Give and take automatic roles',
  maxAttempts: 3,
  async run(ctx) {
    await sweepRoles(ctx);
  },
});

/** The ids of those whom a tree would match now. */
export async function findMatching(ctx: Context, tree: RuleTree): Promise<number[]> {
  const found: number[] = [];
  await forAllMembers(ctx, async (tx, ids) => {
    for (const member of await readFigures(tx, ids)) {
      if (matches(tree, member)) found.push(member.id);
    }
  });
  return found;
}
