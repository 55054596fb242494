import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { signedIn } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { passkeyView, presentPasskeysOf } from '../passkeys/passkeys.ts';
import { inSession } from '../sessions/access.ts';
import { awaitingSecondFactor, enrolling, mayEnrol } from '../sign-in/half-way.ts';
import { afterStep, signInOutcome } from '../sign-in/steps.ts';
import { requireUser, userTarget } from '../users/users.ts';
import { checkCode, typedCode } from './codes.ts';
import { factorKinds, factorsOf, owedEnrolment, totpDueAt } from './policy.ts';
import { makeRecoveryCodes, replaceRecoveryCodes } from './recovery-codes.ts';
import { disableTotp, enableTotp, offerTotp } from './totp.ts';
import { trustDevice } from './trusted-devices.ts';

const codesRegenerated = defineEvent('auth.recovery_codes_regenerated');

const verifyCode = route({
  method: 'POST',
  path: '/api/auth/2fa/verify-totp',
  summary: 'Finish signing in, with a code from the authenticator app or a recovery code',
  access: awaitingSecondFactor,
  synonyms: { trustDevice: 'trust_device', recoveryCode: 'code', recovery_code: 'code' },
  body: z.object({ code: typedCode, trust_device: z.boolean().default(false) }),
  response: signInOutcome,
  async handle({ ctx, actor, body, http }) {
    const { halfWay } = actor;
    const method = await checkCode(ctx, actor, halfWay.user, body.code, { signingIn: true });
    const outcome = await afterStep(ctx, http, halfWay, method);
    if (body.trust_device) await trustDevice(ctx, http, halfWay.user);
    return outcome;
  },
});

const getStatus = route({
  method: 'GET',
  path: '/api/me/2fa/status',
  summary: 'Get your second factors, and what is asked of you',
  access: signedIn,
  response: z.object({
    totpEnabled: z.boolean(),
    passkeys: z.array(passkeyView),
    recoveryCodesLeft: z.int(),
    trustDevices: z.boolean(),
    mustEnrol: z.array(z.enum(factorKinds)).describe('One of these, at your next sign-in.'),
    totpDueAt: instant.nullable().describe('The end of a grace period that is running.'),
  }),
  async handle({ ctx, actor }) {
    const user = await requireUser(ctx.db, actor.userId);
    const held = await factorsOf(ctx, user.id);
    const dueAt = totpDueAt(ctx, user) ?? 0;
    return {
      totpEnabled: held.totp > 0,
      passkeys: await presentPasskeysOf(ctx, user.id),
      recoveryCodesLeft: held.recovery_code,
      trustDevices: user.trustsDevices,
      mustEnrol: (await owedEnrolment(ctx, user)) ?? [],
      totpDueAt: !held.totp && dueAt > ctx.clock.now() ? isoTime(dueAt) : null,
    };
  },
});

const setUpTotp = route({
  method: 'POST',
  path: '/api/me/2fa/totp/setup',
  summary: 'Get a secret and recovery codes, which count once they are confirmed',
  access: mayEnrol,
  body: z.object({
    code: typedCode.optional().describe('A fresh code, to replace an app in use.'),
  }),
  response: z.object({ secret: z.string(), uri: z.string(), recoveryCodes: z.array(z.string()) }),
  async handle({ ctx, actor, body, http }) {
    const { user } = await enrolling(ctx, actor);
    if ((await factorsOf(ctx, user.id)).totp) {
      if (!body.code) {
        throw invalidField(
          'code',
          'Give a code from the app that you use now, or a recovery code.',
        );
      }
      await checkCode(ctx, actor, user, body.code);
    }
    return offerTotp(ctx, user, http.req.hostname);
  },
});

const confirmTotp = route({
  method: 'POST',
  path: '/api/me/2fa/totp/enable',
  summary: 'Confirm the authenticator app with one of its codes',
  access: mayEnrol,
  body: z.object({ code: typedCode }),
  response: signInOutcome.partial().describe('Empty, unless this was a step of signing in.'),
  async handle({ ctx, actor: caller, body, http }) {
    const { user, actor } = await enrolling(ctx, caller);
    await enableTotp(ctx, actor, user, body.code);
    return caller.kind === 'user' ? {} : afterStep(ctx, http, caller.halfWay);
  },
});

const removeTotp = route({
  method: 'POST',
  path: '/api/me/2fa/totp/disable',
  summary: 'Stop using the authenticator app, with a fresh code or a recovery code',
  access: inSession,
  body: z.object({ code: typedCode }),
  response: noContent,
  async handle({ ctx, actor, body }) {
    const user = await requireUser(ctx.db, actor.userId);
    if (!(await factorsOf(ctx, user.id)).totp) {
      throw conflict('totp_not_enabled', 'You have no authenticator app.');
    }
    await checkCode(ctx, actor, user, body.code);
    await transact(ctx, (tx) => disableTotp(tx, actor, user));
  },
});

const regenerateCodes = route({
  method: 'POST',
  path: '/api/me/2fa/recovery-codes/regenerate',
  summary: 'Get new recovery codes; the old ones stop working',
  access: inSession,
  response: z.object({ recoveryCodes: z.array(z.string()) }),
  handle: ({ ctx, actor }) =>
    transact(ctx, async (tx) => {
      const user = await requireUser(tx.db, actor.userId);
      const { totp, passkey } = await factorsOf(tx, user.id);
      if (!totp && !passkey) throw conflict('no_second_factor', 'Add a second factor first.');
      const { codes, hashes } = makeRecoveryCodes(tx);
      await replaceRecoveryCodes(tx, user.id, hashes);
      await emit(tx, codesRegenerated(actor, userTarget(user), {}));
      return { recoveryCodes: codes };
    }),
});

export const secondFactorRoutes = [
  verifyCode,
  getStatus,
  setUpTotp,
  confirmTotp,
  removeTotp,
  regenerateCodes,
];
