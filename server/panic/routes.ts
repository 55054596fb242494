import { z } from 'zod';
import { type Context, inMemory } from '../platform/context.ts';
import { readSnapshot } from '../platform/database/connect.shared.ts';
import { transact } from '../platform/database/transaction.ts';
import { conflict, internalError } from '../platform/errors.shared.ts';
import { defineEvent, emit } from '../platform/events.ts';
import { adminOnly } from '../platform/http/access.ts';
import { route } from '../platform/http/route.ts';
import { instant, isoTime } from '../platform/http/schemas.ts';
import { invalidField } from '../platform/http/validate.ts';
import { latestRunOf } from '../platform/jobs/job.ts';
import { awaitCurrentRuns } from '../platform/jobs/runner.ts';
import { readStoredValue } from '../platform/settings/settings.ts';
import { isSealed } from '../tracker/service.ts';
import { listSealedCopies, unsealCopies } from './copies.ts';
import { panicKey, recordOf, requireKey, unlock } from './keys.ts';
import { panicTarget, sealBackups } from './seal.ts';
import { panicState } from './state.ts';
import { unseal } from './unseal.ts';

const PATH = '/api/admin/panic';
const password = z.string().min(1).max(1024);
const outcome = z.object({ encrypted: z.boolean() });

const passwordSet = defineEvent('panic.password_set');
const panicBegun = defineEvent<{ erase_copies: boolean }>('panic.begun');

const work = inMemory(() => ({ isBusy: false }));

async function alone<Result>(ctx: Context, act: () => Promise<Result>): Promise<Result> {
  const state = work(ctx);
  if (state.isBusy) {
    throw conflict('panic_busy', 'Another admin is at this very thing. Wait for them.');
  }
  state.isBusy = true;
  return act().finally(() => (state.isBusy = false));
}

const status = route({
  method: 'GET',
  path: PATH,
  summary: 'See whether a panic password is set, and whether the tracker’s data is sealed',
  access: adminOnly,
  response: outcome.extend({
    hasPassword: z.boolean(),
    phase: z
      .enum(['off', 'sealing', 'scrubbing', 'sealed'])
      .describe('The middle two mean that it stopped short.'),
    since: instant.nullable(),
    problem: z.string().nullable(),
    sealingBackups: z.boolean(),
    sealedCopies: z
      .int()
      .describe('Vaults of backups and earlier data. Any while `off` could not be opened.'),
  }),
  async handle({ ctx }) {
    const progress = ctx.settings.get(panicState);
    const job = progress ? await latestRunOf(ctx, sealBackups) : undefined;
    return {
      encrypted: progress?.vault !== undefined,
      hasPassword: ctx.settings.get(panicKey) !== null,
      phase: progress?.phase ?? ('off' as const),
      since: isoTime(progress?.since ?? null),
      problem: progress?.problem ?? job?.error ?? null,
      sealingBackups: job?.status === 'queued' || job?.status === 'running',
      sealedCopies: (await listSealedCopies(ctx)).length,
    };
  },
});

const setPassword = route({
  method: 'PUT',
  path: `${PATH}/password`,
  summary: 'Set the panic password, or change it with the old one',
  access: adminOnly,
  body: z.object({ password: password.min(12), currentPassword: password.optional() }),
  response: z.object({ hasPassword: z.literal(true) }),
  handle: ({ ctx, actor, body }) =>
    alone(ctx, async () => {
      if (ctx.settings.get(panicState)) {
        throw conflict(
          'panic_active',
          'The data is sealed under the present password. Restore it first.',
        );
      }
      if (ctx.settings.get(panicKey)) {
        if (!body.currentPassword) {
          throw invalidField('currentPassword', 'Give the present panic password.');
        }
        await unlock(ctx, body.currentPassword);
        // Their key needs the salt that a new password would replace.
        if ((await listSealedCopies(ctx)).length > 0) {
          throw conflict(
            'copies_sealed',
            'Some backups or earlier data are still sealed, and a new password would lose them. Restore them, or move the folder “sealed” out of the data folder.',
          );
        }
      }
      const record = await recordOf(body.password);
      await transact(ctx, async (tx) => {
        await tx.settings.store(tx, panicKey, record);
        await emit(tx, passwordSet(actor, panicTarget, {}));
      });
      return { hasPassword: true as const };
    }),
});

/** For after a restart, which has closed this context's own connection. */
const stateOnDisk = ({ config }: Context) =>
  readSnapshot(config.databaseFile, async (db) =>
    panicState.schema.parse(await readStoredValue(db, panicState.key)),
  );

const encrypt = route({
  method: 'POST',
  path: `${PATH}/encrypt`,
  summary: 'Seal the tracker’s data. Nothing but the panic password brings it back',
  access: adminOnly,
  body: z.object({
    confirmation: z.literal('ENCRYPT_ALL_DATA', 'Write ENCRYPT_ALL_DATA.'),
    eraseCopies: z
      .boolean()
      .default(false)
      .describe('Deletes stored backups and earlier data, in place of sealing them.'),
  }),
  response: outcome,
  handle: ({ ctx, actor, body: { eraseCopies } }) =>
    alone(ctx, async () => {
      requireKey(ctx);
      const before = ctx.settings.get(panicState);
      const isWhole =
        before?.phase === 'sealed' && (await latestRunOf(ctx, sealBackups))?.status !== 'failed';
      if (isWhole) throw conflict('panic_active', 'The tracker’s data is sealed already.');
      await transact(ctx, async (tx) => {
        const phase = before?.vault ? 'scrubbing' : 'sealing';
        await tx.settings.store(tx, panicState, {
          since: tx.clock.now(),
          ...before,
          phase,
          eraseCopies,
        });
        await tx.settings.store(tx, isSealed, true);
        await emit(tx, panicBegun(actor, panicTarget, { erase_copies: eraseCopies }));
      });
      // A start has the database to itself, and leaves no swarm or cache in memory.
      await ctx.restart();
      const after = await stateOnDisk(ctx);
      if (after?.phase === 'sealed') return { encrypted: true };
      throw internalError(
        'panic_unfinished',
        `The tracker is off, but its data is not all sealed. ${after?.problem ?? 'The disk may be full.'}`,
      );
    }),
});

const restore = route({
  method: 'POST',
  path: `${PATH}/restore`,
  summary: 'Bring back the sealed data',
  access: adminOnly,
  body: z.object({ password }),
  response: outcome,
  handle: ({ ctx, actor, body }) =>
    alone(ctx, async () => {
      const progress = ctx.settings.get(panicState);
      if (!progress && (await listSealedCopies(ctx)).length === 0) {
        throw conflict('not_sealed', 'Nothing is sealed.');
      }
      const key = await unlock(ctx, body.password);
      await awaitCurrentRuns(ctx, sealBackups);
      await unsealCopies(ctx, key);
      if (progress) {
        await unseal(ctx, actor, progress, key);
        await ctx.restart();
      }
      return { encrypted: false };
    }),
});

export const panicRoutes = [status, setPassword, encrypt, restore];
