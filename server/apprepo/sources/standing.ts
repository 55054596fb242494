// What forge sources and proxy sources share: how the last check went, and when to try again.

import type { Generated } from 'kysely';
import { z } from 'zod';
import { defineNotice } from '../../notifications/notices.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { HomeportError, tooManyRequests } from '../../platform/errors.shared.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../platform/units.shared.ts';
import { maintainersOf } from '../apps/people.ts';
import type { App } from '../apps/tables.ts';
import { apprepo } from '../service.ts';

const MAX_PAUSE_MS = DAY_MS;

/** How often sources are looked over for one whose `retryAt` has come. */
export const RETRY_LOOK_MS = 5 * MINUTE_MS;

const statuses = [
  'new',
  'up_to_date',
  'waiting',
  'auth_required',
  'rate_limited',
  'error',
] as const;
type Status = (typeof statuses)[number];

export interface StandingColumns {
  enabled: boolean;
  /** Only then may it call the local exceptions. */
  setByAdmin: boolean;
  status: Generated<Status>;
  problem: string | null;
  /** In a row. */
  failures: Generated<number>;
  /** When it is checked again, if that is not at the daily time. */
  retryAt: number | null;
  checkedAt: number | null;
}

export interface Standing {
  status: Status;
  problem: string | null;
  failures: number;
  retryAt: number | null;
  checkedAt: number | null;
}

export class CredentialsRefused extends OutboundError {}

export class RateLimited extends OutboundError {
  readonly pauseMs: number;

  constructor(who: string, pauseMs = MINUTE_MS) {
    super(`${who} has had too many requests, and asks for a pause.`);
    this.pauseMs = Math.min(Math.max(pauseMs, 0), MAX_PAUSE_MS);
  }
}

/** What went wrong at the source or with its APK, as against a fault of ours. */
export const isSourceTrouble = (error: unknown) =>
  error instanceof OutboundError || error instanceof HomeportError;

export const untried = { status: 'new', problem: null, failures: 0, retryAt: null } as const;

export const afterSuccess = ({ clock }: Context): Standing => ({
  ...untried,
  status: 'up_to_date',
  checkedAt: clock.now(),
});

export function afterFailure({ clock }: Context, before: Standing, error: Error): Standing {
  const now = clock.now();
  const common = { problem: error.message, failures: before.failures + 1, checkedAt: now };
  if (error instanceof CredentialsRefused) {
    return { ...common, status: 'auth_required', retryAt: null };
  }
  if (error instanceof RateLimited) {
    return {
      ...common,
      failures: before.failures,
      status: 'rate_limited',
      retryAt: now + error.pauseMs,
    };
  }
  // After one, two, four, eight and sixteen hours; from then on the daily check is soon enough.
  const pauseMs = HOUR_MS * 2 ** before.failures;
  return { ...common, status: 'error', retryAt: pauseMs < DAY_MS ? now + pauseMs : null };
}

/** A pause that is longer than any we grant was set by a clock that has since gone back. */
export function isPaused({ clock }: Context, { status, retryAt }: Standing): boolean {
  const leftMs = (retryAt ?? 0) - clock.now();
  return status === 'rate_limited' && leftMs > 0 && leftMs <= MAX_PAUSE_MS;
}

export function assertNotPaused(ctx: Context, source: Standing): void {
  if (!isPaused(ctx, source)) return;
  const seconds = Math.ceil(((source.retryAt ?? 0) - ctx.clock.now()) / SECOND_MS);
  throw tooManyRequests(
    'source_rate_limited',
    `The source asked for a pause. It is checked again in ${Math.ceil(seconds / 60)} minutes.`,
    { headers: { 'Retry-After': String(seconds) } },
  );
}

const tellFailing = defineNotice({
  type: 'source_failing',
  label: 'a source of my app starts failing',
  service: apprepo,
  severity: 'failure',
});

/** Only the first failure in a row is news. */
export async function tellIfNewlyFailing(tx: Tx, app: App, before: Standing, after: Standing) {
  if (before.failures > 0 || after.failures === 0) return;
  await tellFailing(tx, {
    to: await maintainersOf(tx.db, app),
    title: `New releases of ${app.title} cannot be fetched`,
    text: after.problem ?? '',
    link: `/my-apps/${app.id}`,
  });
}

export const standingView = z.object({
  enabled: z.boolean(),
  status: z.enum(statuses).describe('`waiting`: the newest release has no APK yet.'),
  checking: z.boolean().describe('A check is queued or under way.'),
  last_error: z.string().nullable(),
  last_checked_at: instant.nullable(),
  retry_at: instant.nullable(),
});

export const presentStanding = (source: Standing & { enabled: boolean }, checking: boolean) => ({
  enabled: source.enabled,
  status: source.status,
  checking,
  last_error: source.problem,
  last_checked_at: isoTime(source.checkedAt),
  retry_at: isoTime(source.retryAt),
});
