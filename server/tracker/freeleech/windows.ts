// The events that have not ended, in memory, where announces and listings read them.

import type { Generated, Selectable } from 'kysely';
import { type Context, inMemory } from '../../platform/context.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { FULL_RATE, type Multipliers } from '../announce/core/rules.ts';

export const eventTypes = ['freeleech', 'silverleech', 'custom', 'pool'] as const;
export const eventStatuses = ['active', 'scheduled', 'ended', 'disabled'] as const;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    bonusEvents: {
      id: Generated<number>;
      title: string;
      type: (typeof eventTypes)[number];
      downloadMultiplier: number;
      uploadMultiplier: number;
      startsAt: number;
      endsAt: number;
      enabled: boolean;
      /** Members have been told that it began. */
      announced: Generated<boolean>;
    };
  }
}

export type BonusEvent = Selectable<Tables['bonusEvents']>;

const memory = inMemory(() => ({ windows: [] as BonusEvent[] }));

export function statusOf(
  { enabled, startsAt, endsAt }: BonusEvent,
  now: number,
): (typeof eventStatuses)[number] {
  if (!enabled) return 'disabled';
  if (now >= endsAt) return 'ended';
  return now < startsAt ? 'scheduled' : 'active';
}

export const readWindows = ({ db, clock }: Context) =>
  db
    .selectFrom('bonusEvents')
    .selectAll()
    .where('endsAt', '>', clock.now())
    .where('enabled', '=', true)
    .orderBy('startsAt')
    .execute();

export function setWindows(ctx: Context, windows: BonusEvent[]): void {
  memory(ctx).windows = windows;
}

export const activeEvents = (ctx: Context, now = ctx.clock.now()) =>
  memory(ctx).windows.filter(({ startsAt, endsAt }) => startsAt <= now && now < endsAt);

/** Where events overlap, members get the best of each. */
export function multipliersAt(ctx: Context, now = ctx.clock.now()): Multipliers {
  const active = activeEvents(ctx, now);
  if (active.length === 0) return FULL_RATE;
  return {
    download: Math.min(...active.map((event) => event.downloadMultiplier)),
    upload: Math.max(...active.map((event) => event.uploadMultiplier)),
  };
}
