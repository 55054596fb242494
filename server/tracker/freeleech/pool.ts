import type { Generated } from 'kysely';
import { z } from 'zod';
import { type Actor, systemActor, type UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { HOUR_MS } from '../../platform/units.shared.ts';
import { changePoints, pointAmount } from '../points/ledger.ts';
import { tellOfPoints } from '../points/rewards.ts';
import { saveEvent } from './events.ts';
import { readWindows } from './windows.ts';

export const poolStates = ['filling', 'full_queued', 'active'] as const;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** `eventId` is the freeleech that it paid for, once it is full. */
    poolCycles: { id: Generated<number>; eventId: number | null };
    poolContributions: {
      id: Generated<number>;
      cycleId: number;
      userId: number | null;
      amount: number;
    };
  }
}

export const poolEnabled = defineSetting({
  key: 'pool.enabled',
  schema: z.boolean(),
  fallback: false,
  form: {
    input: 'switch',
    label: 'Freeleech pool',
    help: 'Members put points together. When it is full, everything is free for a while.',
  },
});

export const poolTarget = defineSetting({
  key: 'pool.target',
  schema: pointAmount.min(1),
  fallback: 5000,
  form: { input: 'number', label: 'The pool is full at', unit: 'points' },
});

export const poolHours = defineSetting({
  key: 'pool.hours',
  schema: z
    .int()
    .min(1)
    .max(24 * 60),
  fallback: 24,
  form: { input: 'number', label: 'Its freeleech lasts', unit: 'hours' },
});

const poolRefunded = defineEvent<{ points: number }>('pool.refunded');

/** The cycle that is filling, waiting or running. After one has ended, the next is empty. */
export async function readPool({ db, clock }: Context) {
  const last = await db
    .selectFrom('poolCycles')
    .leftJoin('bonusEvents', 'bonusEvents.id', 'eventId')
    .select(['poolCycles.id', 'eventId', 'startsAt', 'endsAt'])
    .orderBy('poolCycles.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const now = clock.now();
  const cycle = last && (last.endsAt ?? Infinity) > now ? last : undefined;
  const shares = await db
    .selectFrom('poolContributions')
    .select((eb) => ['userId', eb.fn.sum<number>('amount').as('amount')])
    .where('cycleId', '=', cycle?.id ?? 0)
    .groupBy('userId')
    .orderBy('amount', 'desc')
    .execute();
  const { startsAt = null, endsAt = null, eventId = null } = cycle ?? {};
  const state: (typeof poolStates)[number] =
    startsAt === null ? 'filling' : now < startsAt ? 'full_queued' : 'active';
  const points = shares.reduce((sum, { amount }) => sum + amount, 0);
  return { cycleId: cycle?.id, eventId, state, points, shares, startsAt, endsAt };
}

/** What members paid for is not spent while everything is free anyway. */
async function firstPaidMoment(tx: Tx): Promise<number> {
  let moment = tx.clock.now();
  for (const { type, downloadMultiplier, startsAt, endsAt } of await readWindows(tx)) {
    if (type !== 'pool' && downloadMultiplier === 0 && startsAt <= moment) {
      moment = Math.max(moment, endsAt);
    }
  }
  return moment;
}

export async function startIfFull(tx: Tx, target = tx.settings.get(poolTarget)): Promise<void> {
  const { cycleId, state, points } = await readPool(tx);
  if (cycleId === undefined || state !== 'filling' || points < target) return;
  const startsAt = await firstPaidMoment(tx);
  const times = { startsAt, endsAt: startsAt + tx.settings.get(poolHours) * HOUR_MS };
  const free = { downloadMultiplier: 0, uploadMultiplier: 1, enabled: true };
  const { id: eventId } = await saveEvent(tx, systemActor, {
    title: 'Freeleech from the pool',
    type: 'pool',
    ...free,
    ...times,
  });
  await tx.db.updateTable('poolCycles').set({ eventId }).where('id', '=', cycleId).execute();
}

/** The freeleech that a full pool waits behind may have been ended, or made longer. */
export async function requeuePool(tx: Tx): Promise<void> {
  const { state, eventId, startsAt, endsAt } = await readPool(tx);
  if (state !== 'full_queued' || startsAt === null || endsAt === null) return;
  const moment = await firstPaidMoment(tx);
  const times = { startsAt: moment, endsAt: moment + endsAt - startsAt };
  await tx.db.updateTable('bonusEvents').set(times).where('id', '=', eventId).execute();
}

/** Takes no more than the pool still needs. Gives what was taken, and the member's balance. */
export async function contribute(tx: Tx, { userId }: UserActor, offered: number) {
  if (!tx.settings.get(poolEnabled)) {
    throw forbidden('pool_disabled', 'The freeleech pool is switched off.');
  }
  const pool = await readPool(tx);
  const amount = Math.min(offered, tx.settings.get(poolTarget) - pool.points);
  if (pool.state !== 'filling' || amount <= 0) {
    throw conflict('pool_full', 'The pool is full. It opens again when its freeleech has ended.');
  }
  const balance = await changePoints(tx, userId, { kind: 'pool', amount: -amount });
  const newCycle = tx.db.insertInto('poolCycles').defaultValues().returning('id');
  const cycleId = pool.cycleId ?? (await newCycle.executeTakeFirstOrThrow()).id;
  await tx.db.insertInto('poolContributions').values({ cycleId, userId, amount }).execute();
  await startIfFull(tx);
  return { amount, balance };
}

/** Empties a pool that is still filling, and gives each member their points back. */
export async function refundPool(tx: Tx, actor: Actor): Promise<void> {
  const { cycleId = 0, state, points, shares } = await readPool(tx);
  if (state !== 'filling') {
    throw conflict('pool_full', 'The pool is full, and its points are spent.');
  }
  for (const { userId, amount } of shares) {
    if (userId === null) continue;
    await changePoints(tx, userId, { kind: 'pool_refund', amount });
    const title = `The freeleech pool gave you back ${amount} points`;
    await tellOfPoints(tx, { to: [userId], by: actor, title, link: '/points' });
  }
  await tx.db.deleteFrom('poolContributions').where('cycleId', '=', cycleId).execute();
  await emit(
    tx,
    poolRefunded(actor, { type: 'pool', id: cycleId, name: 'Freeleech pool' }, { points }),
  );
}
