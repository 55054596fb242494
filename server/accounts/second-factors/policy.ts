import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { countRows } from '../../platform/database/queries.shared.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, on } from '../../platform/events.ts';
import { defineSetting, type SettingChange } from '../../platform/settings/setting.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { forgetCallers } from '../sessions/known-callers.ts';
import { type User, userRoleChanged } from '../users/users.ts';

export const factorKinds = ['totp', 'passkey', 'recovery_code'] as const;
type FactorKind = (typeof factorKinds)[number];

const policyChanged = defineEvent<SettingChange>('repo.config_updated');

export const secondFactorScopes = ['off', 'staff', 'all'] as const;

export const secondFactorScope = defineSetting({
  key: 'security.secondFactorFor',
  schema: z.enum(secondFactorScopes),
  fallback: 'off',
  changeEvent: policyChanged,
  form: {
    input: 'select',
    label: 'Who must have a second factor',
    help: 'An authenticator app or a passkey. Those without one are signed out, and enrol when they come back.',
    choices: [
      { value: 'off', label: 'Nobody' },
      { value: 'staff', label: 'Admins and moderators' },
      { value: 'all', label: 'Everyone' },
    ],
  },
});

const requirement = (key: string, label: string, help: string) =>
  defineSetting({
    key,
    schema: z.boolean(),
    fallback: false,
    changeEvent: policyChanged,
    form: { input: 'switch', label, help },
  });

const PASSKEY_HELP =
  'They then sign in with it or with a recovery code. Passkeys need HTTPS and a host name.';

const totpForAdmins = requirement(
  'security.totpForAdmins',
  'Admins must have an authenticator app',
  'Those who are admins now get the grace period to set one up.',
);
const passkeyForAdmins = requirement(
  'security.passkeyForAdmins',
  'Admins must use a passkey',
  PASSKEY_HELP,
);
const passkeyForUploaders = requirement(
  'security.passkeyForUploaders',
  'Uploaders must use a passkey',
  PASSKEY_HELP,
);

const totpGraceDays = defineSetting({
  key: 'security.totpGraceDays',
  schema: z.int().min(0).max(90),
  fallback: 7,
  changeEvent: policyChanged,
  form: { input: 'number', label: 'Grace period for the authenticator app', unit: 'days' },
});

export const policySettings = [
  secondFactorScope,
  totpForAdmins,
  totpGraceDays,
  passkeyForAdmins,
  passkeyForUploaders,
];

export async function factorsOf({ db }: Context, userId: number) {
  return {
    totp: await countRows(db.selectFrom('totpSecrets').where('userId', '=', userId)),
    passkey: await countRows(db.selectFrom('passkeys').where('userId', '=', userId)),
    recovery_code: await countRows(db.selectFrom('recoveryCodes').where('userId', '=', userId)),
  } satisfies Record<FactorKind, number>;
}

/** The two switches are apart, so the uploaders' does not bind an admin who merely may upload. */
const needsPasskey = ({ settings }: Context, user: User) =>
  (user.isAdmin && settings.get(passkeyForAdmins)) ||
  (user.isUploader && !user.isAdmin && settings.get(passkeyForUploaders));

/** When the account must have TOTP by, if it must. */
export function totpDueAt({ settings }: Context, user: User): number | null {
  if (!user.isAdmin || !settings.get(totpForAdmins)) return null;
  return user.totpGraceFrom === null
    ? 0
    : user.totpGraceFrom + settings.get(totpGraceDays) * DAY_MS;
}

/** What can serve as the account's second factor. Nothing, if it has none. */
export async function acceptedFactors(ctx: Context, user: User): Promise<FactorKind[]> {
  const held = await factorsOf(ctx, user.id);
  if (!held.totp && !held.passkey) return [];
  const isPasskeyOnly = held.passkey > 0 && needsPasskey(ctx, user);
  return factorKinds.filter((kind) => held[kind] > 0 && !(kind === 'totp' && isPasskeyOnly));
}

/** The account must enrol one of these before it may sign in. */
export async function owedEnrolment(ctx: Context, user: User): Promise<FactorKind[] | undefined> {
  const scope = ctx.settings.get(secondFactorScope);
  const needsAny = scope === 'all' || (scope === 'staff' && (user.isAdmin || user.isModerator));
  const needsTotp = (totpDueAt(ctx, user) ?? Infinity) <= ctx.clock.now();
  if (!needsAny && !needsTotp && !needsPasskey(ctx, user)) return undefined;

  const held = await factorsOf(ctx, user.id);
  if (needsPasskey(ctx, user) && !held.passkey) return ['passkey'];
  if (needsTotp && !held.totp) return ['totp'];
  return needsAny && !held.totp && !held.passkey ? ['totp', 'passkey'] : undefined;
}

/** Call it after a removal, which it then rolls back. */
export async function assertNotRequired(tx: Tx, user: User, removed: FactorKind): Promise<void> {
  if (!(await owedEnrolment(tx, user))?.includes(removed)) return;
  throw conflict(
    'factor_required',
    'Your account must have this second factor. Add its replacement first.',
  );
}

/** A new rule would mean little if sessions from before it lasted a month. The actor's own stays. */
async function signOutThoseOwing(tx: Tx, actor: Actor, userId?: number): Promise<void> {
  const withSessions = tx.db.selectFrom('sessions').select('userId');
  const users = await tx.db
    .selectFrom('users')
    .selectAll()
    .where('id', 'in', userId === undefined ? withSessions : [userId])
    .execute();
  for (const user of users) {
    if (!(await owedEnrolment(tx, user))) continue;
    await tx.db
      .deleteFrom('sessions')
      .where('userId', '=', user.id)
      .where('kind', '!=', 'desktop')
      .where('id', '!=', (actor.kind === 'user' && actor.sessionId) || 0)
      .execute();
  }
  forgetCallers(tx);
}

const selectOverdueSessions = ({ db, clock, settings }: Context) =>
  db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select('sessions.id')
    .where('isAdmin', '=', true)
    .where('totpGraceFrom', '<=', clock.now() - settings.get(totpGraceDays) * DAY_MS)
    .where('users.id', 'not in', db.selectFrom('totpSecrets').select('totpSecrets.userId'))
    .where('kind', '!=', 'desktop')
    .where('awaits', 'is', null);

/** A grace period runs out with no event, so the clock is watched for it. */
export async function signOutThoseOverdue(ctx: Context): Promise<void> {
  const hasGrace = ctx.settings.get(totpForAdmins) && ctx.settings.get(totpGraceDays) > 0;
  if (!hasGrace || !(await selectOverdueSessions(ctx).executeTakeFirst())) return;
  await transact(ctx, async (tx) => {
    await tx.db.deleteFrom('sessions').where('id', 'in', selectOverdueSessions(tx)).execute();
    forgetCallers(tx);
  });
}

export const policySubscribers = [
  on(policyChanged, async (tx, { actor, detail }) => {
    if (!policySettings.some(({ key }) => key === detail.key)) return;
    if (detail.key === totpForAdmins.key) {
      await tx.db.updateTable('users').set({ totpGraceFrom: null }).execute();
      const from = { totpGraceFrom: tx.clock.now() };
      await tx.db.updateTable('users').set(from).where('isAdmin', '=', true).execute();
    }
    // The new value is in force only after the commit.
    tx.afterCommit((ctx) => transact(ctx, (next) => signOutThoseOwing(next, actor)));
  }),
  on(userRoleChanged, (tx, { actor, target }) => signOutThoseOwing(tx, actor, Number(target.id))),
];
