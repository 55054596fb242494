import { type Actor, systemActor } from '../actor.ts';
import { readAdminCredentials } from '../config.ts';
import type { Context } from '../context.ts';
import { transact } from '../database/transaction.ts';
import { defineEvent, emit } from '../events.ts';
import { readStoredValue } from '../settings/settings.ts';
import { alreadySetUp, setupComplete } from './setup-link.ts';
import type { SetupStep } from './step.ts';

export type SetupSteps = Record<string, SetupStep>;

export const setupCompleted = defineEvent('setup.completed');

export function completeSetup(
  ctx: Context,
  actor: Actor,
  steps: SetupSteps,
  answers: Record<string, unknown>,
): Promise<void> {
  return transact(ctx, async (tx) => {
    // From the table, since of two finishing at once both have seen the old value in memory.
    if (await readStoredValue(tx.db, setupComplete.key)) throw alreadySetUp();
    for (const [name, step] of Object.entries(steps)) await step.apply(tx, actor, answers[name]);
    await tx.settings.store(tx, setupComplete, true);
    await emit(tx, setupCompleted(actor, { type: 'system', id: 'setup', name: 'Homeport' }, {}));
  });
}

/** Completes setup from the variables, if they ask for it. Returns the lines to print. */
export async function setUpUnattended(ctx: Context, steps: SetupSteps): Promise<string[]> {
  const admin = ctx.settings.get(setupComplete) ? undefined : readAdminCredentials(ctx.config.env);
  if (!admin) return [];

  const answers: Record<string, unknown> = {};
  for (const [name, step] of Object.entries(steps)) {
    answers[name] = await step.unattended(ctx, admin);
  }
  await completeSetup(ctx, systemActor, steps, answers);
  return Object.entries(steps).flatMap(([name, step]) => step.announce?.(answers[name]) ?? []);
}
