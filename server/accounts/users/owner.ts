import { z } from 'zod';
import { badVariable } from '../../platform/config.ts';
import { messageOf } from '../../platform/errors.shared.ts';
import { parseInput } from '../../platform/http/validate.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { defineSetupStep } from '../../platform/setup/step.ts';
import { newPassword, passwordRecord, recordPassword } from '../passwords/verifier.ts';
import { createUser, newUsername } from './users.ts';

/** The admin that setup created, as whom the desktop window signs in. */
export const ownerId = defineSetting({
  key: 'accounts.ownerId',
  schema: z.int().nullable(),
  fallback: null,
});

function parseVariable(name: string, schema: z.ZodType<string>, value: string): string {
  try {
    return parseInput(schema, value);
  } catch (error) {
    throw badVariable(name, messageOf(error));
  }
}

export const ownerStep = defineSetupStep({
  input: passwordRecord.extend({ username: newUsername }),
  async unattended(ctx, admin) {
    const username = parseVariable('HOMEPORT_ADMIN_USERNAME', newUsername, admin.username);
    const password = parseVariable('HOMEPORT_ADMIN_PASSWORD', newPassword, admin.password);
    return { username, ...(await recordPassword(ctx, password)) };
  },
  async apply(tx, actor, account) {
    const roles = { isAdmin: true, isModerator: false, isUploader: true, seesPrivateApps: true };
    const owner = await createUser(tx, actor, { ...account, ...roles });
    await tx.settings.store(tx, ownerId, owner.id);
  },
});
