import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { onAny } from '../../platform/events.ts';
import { adminOnly, open } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, line, rowId } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { baseUrl } from '../../platform/network/settings.ts';
import { userBanned } from '../bans/bans.ts';
import { passwordChanged } from '../passwords/change.ts';
import { passwordRecord } from '../passwords/verifier.ts';
import { adminInSession } from '../sessions/access.ts';
import { afterFirstFactor, signInOutcome } from '../sign-in/steps.ts';
import { userDisabled, userRoleChanged } from '../users/users.ts';
import { makeReset, requireReset, spendReset, voidResetsOf, withdrawReset } from './resets.ts';

const token = line(200).toLowerCase();

const makeLink = route({
  method: 'POST',
  path: '/api/v1/admin/users/:id/password-reset',
  summary: "Make a link that sets the account's password, once and within a day",
  access: adminInSession,
  params: z.object({ id: rowId }),
  body: z.strictObject({
    clear_second_factors: z.boolean().default(false),
    force: z.boolean().default(false).describe("The account's password and sessions end now."),
  }),
  status: 201,
  response: z.object({ link: z.string(), expires_at: instant }),
  async handle({ ctx, actor, params, body }) {
    const terms = { clearsSecondFactors: body.clear_second_factors, isForced: body.force };
    const made = await transact(ctx, (tx) => makeReset(tx, actor, params.id, terms));
    // In the fragment, which reaches no proxy's log.
    const link = `${baseUrl(ctx)}/reset-password#${made.token}`;
    return { link, expires_at: isoTime(made.expiresAt) };
  },
});

const withdrawLink = route({
  method: 'DELETE',
  path: '/api/v1/admin/users/:id/password-reset',
  summary: 'Withdraw the link',
  access: adminOnly,
  params: z.object({ id: rowId }),
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => withdrawReset(tx, actor, params.id)),
});

const checkLink = route({
  method: 'POST',
  path: '/api/v1/auth/password-reset/check',
  summary: 'Learn whose password a reset link sets, without using it up',
  access: open,
  body: z.object({ token }),
  response: z.object({ username: z.string(), clears_second_factors: z.boolean() }),
  async handle({ ctx, body }) {
    const { user, clearsSecondFactors } = await requireReset(ctx, body.token);
    return { username: user.username, clears_second_factors: clearsSecondFactors };
  },
});

const followLink = route({
  method: 'POST',
  path: '/api/v1/auth/password-reset',
  summary: "Set a password with a reset link, which ends the account's sessions, and sign in",
  access: open,
  body: passwordRecord.extend({ token }),
  response: signInOutcome,
  async handle({ ctx, actor, body: { token, ...record }, http }) {
    const user = await transact(ctx, (tx) => spendReset(tx, token, record, actor.ip));
    return afterFirstFactor(ctx, http, user, { kind: 'browser', method: 'password' });
  },
});

/** After any of these, a link may no longer be what its maker meant, or theirs to give. */
const voidingEvents = [passwordChanged, userRoleChanged, userDisabled, userBanned];

export const passwordResetsModule = defineModule({
  name: 'Password resets',
  routes: [makeLink, withdrawLink, checkLink, followLink],
  subscribers: [onAny(voidingEvents, (tx, { target }) => voidResetsOf(tx, Number(target.id)))],
  async restored({ db }) {
    await db.deleteFrom('passwordResets').execute();
  },
});
