import { z } from 'zod';
import { ownerActor } from '../../platform/actor.ts';
import { defineCommand } from '../../platform/commands/command.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { setPassword } from '../passwords/change.ts';
import { newPassword, recordPassword } from '../passwords/verifier.ts';
import { changeUser } from './change-user.ts';
import { ownerId } from './owner.ts';
import { requireUserByName, typedUsername, type User, userTarget } from './users.ts';

/** Whatever else could keep the account out subscribes to this, and lets go. */
export const userRecovered = defineEvent('user.recovered');

/** The admin that setup created or, if that one is an admin no longer, the oldest who is. */
async function findOwner(ctx: Context): Promise<User> {
  const admins = await ctx.db
    .selectFrom('users')
    .selectAll()
    .where('isAdmin', '=', true)
    .orderBy('id')
    .execute();
  const owner = admins.find(({ id }) => id === ctx.settings.get(ownerId)) ?? admins[0];
  if (!owner) throw conflict('not_set_up', 'Homeport is not set up yet, so it has no accounts.');
  return owner;
}

export const resetPasswordCommand = defineCommand({
  input: z.object({ username: typedUsername.optional(), password: newPassword }),
  async run(ctx, { username, password }) {
    const user = await (username ? requireUserByName(ctx.db, username) : findOwner(ctx));
    const record = await recordPassword(ctx, password);
    await transact(ctx, async (tx) => {
      await setPassword(tx, ownerActor, user, record);
      await changeUser(tx, ownerActor, user.id, { disabled: false });
      await emit(tx, userRecovered(ownerActor, userTarget(user), {}));
    });
    return { username: user.username };
  },
});
