import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { SECOND_MS } from '../../platform/units.shared.ts';
import { type User, userTarget } from '../users/users.ts';
import { assertNotRequired, factorsOf } from './policy.ts';
import { makeRecoveryCodes, replaceRecoveryCodes } from './recovery-codes.ts';
import { afterFactorRemoved } from './removal.ts';
import { forgetDevices } from './trusted-devices.ts';

const SEAL_PURPOSE = 'totp secret';
/** One code either side of now, for a phone whose clock is a little off. */
const TOLERANCE_SECONDS = 30;

const totpEnabled = defineEvent('totp.enabled');
const totpDisabled = defineEvent('totp.disabled');

export const looksLikeTotp = (code: string) => /^\d{6}$/.test(code);

/** The 30 seconds that a right code belongs to. */
async function stepOf(ctx: Context, sealedSecret: string, token: string) {
  if (!looksLikeTotp(token)) return undefined;
  const { verify } = await import('otplib');
  const result = await verify({
    secret: ctx.secrets.unseal(SEAL_PURPOSE, sealedSecret),
    token,
    epoch: Math.floor(ctx.clock.now() / SECOND_MS),
    epochTolerance: TOLERANCE_SECONDS,
  });
  return result.valid && 'timeStep' in result ? result.timeStep : undefined;
}

export async function offerTotp(ctx: Context, user: User, hostName: string) {
  const { generateSecret, generateURI } = await import('otplib');
  const secret = generateSecret();
  const { codes, hashes } = makeRecoveryCodes(ctx);
  const sealedSecret = ctx.secrets.seal(SEAL_PURPOSE, secret);
  await ctx.db
    .replaceInto('totpOffers')
    .values({ userId: user.id, sealedSecret, recoveryHashes: hashes })
    .execute();
  // A colon would split the label, and an IPv6 address is full of them.
  const label = `${user.username}@${hostName.replaceAll(':', '.')}`;
  return { secret, uri: generateURI({ issuer: 'Homeport', label, secret }), recoveryCodes: codes };
}

export async function enableTotp(ctx: Context, actor: Actor, user: User, code: string) {
  const userId = user.id;
  const offer = await ctx.db
    .selectFrom('totpOffers')
    .selectAll()
    .where('userId', '=', userId)
    .executeTakeFirst();
  const noOffer = () =>
    conflict('totp_not_offered', 'Start setting up the authenticator app first.');
  if (!offer) throw noOffer();
  const { sealedSecret } = offer;
  const lastStep = await stepOf(ctx, sealedSecret, code);
  if (lastStep === undefined) {
    throw invalidField(
      'code',
      "That is not the app's code. Check that your phone's clock is right.",
    );
  }
  await transact(ctx, async (tx) => {
    const taken = tx.db.deleteFrom('totpOffers').where((eb) => eb.and({ userId, sealedSecret }));
    if ((await taken.executeTakeFirst()).numDeletedRows === 0n) throw noOffer();
    // The app that is replaced may have been stolen, as may one that is removed.
    if ((await factorsOf(tx, userId)).totp) await forgetDevices(tx, userId);
    const enabledAt = tx.clock.now();
    await tx.db
      .replaceInto('totpSecrets')
      .values({ userId, sealedSecret, lastStep, enabledAt })
      .execute();
    await replaceRecoveryCodes(tx, userId, offer.recoveryHashes);
    await emit(tx, totpEnabled(actor, userTarget(user), {}));
  });
}

export async function disableTotp(tx: Tx, actor: Actor, user: User): Promise<void> {
  await tx.db.deleteFrom('totpSecrets').where('userId', '=', user.id).execute();
  await assertNotRequired(tx, user, 'totp');
  await afterFactorRemoved(tx, user.id);
  await emit(tx, totpDisabled(actor, userTarget(user), {}));
}

/** True once for each code, however many requests bring it at the same time. */
export async function spendTotpCode(ctx: Context, userId: number, code: string): Promise<boolean> {
  const totp = await ctx.db
    .selectFrom('totpSecrets')
    .selectAll()
    .where('userId', '=', userId)
    .executeTakeFirst();
  const step = totp && (await stepOf(ctx, totp.sealedSecret, code));
  if (step === undefined) return false;
  const { numUpdatedRows } = await ctx.db
    .updateTable('totpSecrets')
    .set({ lastStep: step })
    .where('userId', '=', userId)
    // A step from the far future was taken while this machine's clock was wrong.
    .where((eb) => eb('lastStep', '<', step).or('lastStep', '>', step + 2))
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}
