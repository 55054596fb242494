import { type Generated, sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { HOUR_MS } from '../../platform/units.shared.ts';

/** Less than this share of a torrent is a look, and no download. */
const OWED_FROM_SHARE = 0.1;

export const obligationStates = [
  'seeding',
  'warned',
  'violation',
  'completed',
  'exempt',
  'cleared',
] as const;
export type ObligationState = (typeof obligationStates)[number];

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** Kept while hit-and-run is off too, since roles count the completed ones. */
    obligations: {
      id: Generated<number>;
      torrentId: number;
      userId: number;
      state: ObligationState;
      /** The seed time at the last look. If it has risen, the member was there in between. */
      seenSeedMs: Generated<number>;
      /** Counted one by one while the tracker runs, so its own downtime is never among them. */
      absentHours: Generated<number>;
      countedHour: Generated<number>;
      createdAt: number;
      completedAt: number | null;
      /** When it was completed, exempted or cleared. */
      settledAt: number | null;
    };
  }
}

export const hnrEnabled = defineSetting({
  key: 'hnr.enabled',
  schema: z.boolean(),
  fallback: false,
  form: {
    input: 'switch',
    label: 'Hit-and-run rules',
    help: 'Members must seed what they download from now on. Staff and uploaders are exempt.',
  },
});

/** Nobody is held to a rule that came after they took the torrent. */
export const enforcedSince = defineSetting({
  key: 'hnr.enforcedSince',
  schema: z.number(),
  fallback: 0,
});

export const requiredHours = defineSetting({
  key: 'hnr.requiredHours',
  schema: z
    .number()
    .positive()
    .max(24 * 365),
  fallback: 24,
  form: { input: 'number', label: 'Required seed time', unit: 'hours' },
});

export const graceHours = defineSetting({
  key: 'hnr.graceHours',
  schema: z
    .int()
    .min(2)
    .max(24 * 365),
  fallback: 72,
  form: {
    input: 'number',
    label: 'Allowed absence',
    unit: 'hours',
    help: 'In a row, before the seed time is met. Hours in which Homeport was off or asleep do not count. A warning comes a day before.',
  },
});

const sufficientRatio = defineSetting({
  key: 'hnr.sufficientRatio',
  schema: z.number().min(0).max(100),
  fallback: 1,
  form: {
    input: 'number',
    label: 'Ratio that also counts as seeded',
    help: 'On that torrent, in bytes really moved. 0 leaves only the time.',
  },
});

export const hnrSettings = [hnrEnabled, requiredHours, graceHours, sufficientRatio, enforcedSince];

/** Each with what the member has moved, and the facts that may excuse them. */
export const selectObligations = ({ db }: Context) =>
  db
    .selectFrom('obligations')
    .innerJoin('transfers', (join) =>
      join
        .onRef('transfers.torrentId', '=', 'obligations.torrentId')
        .onRef('transfers.userId', '=', 'obligations.userId'),
    )
    .innerJoin('torrents', 'torrents.id', 'obligations.torrentId')
    .innerJoin('users', 'users.id', 'obligations.userId')
    .selectAll('obligations')
    .select([
      'seedMs',
      'rawUploaded',
      'rawDownloaded',
      'startedAt',
      'transfers.completedAt as downloadedAt',
    ])
    .select(['infoHash', 'title', 'position', 'seeders', 'username', 'isAdmin', 'isModerator']);

export type Obligation = Awaited<
  ReturnType<ReturnType<typeof selectObligations>['execute']>
>[number];

export function isMet(
  { settings }: Context,
  { seedMs, rawUploaded, rawDownloaded }: Obligation,
): boolean {
  const ratio = settings.get(sufficientRatio);
  return (
    seedMs >= settings.get(requiredHours) * HOUR_MS ||
    (ratio > 0 && rawUploaded >= ratio * rawDownloaded)
  );
}

export function isEnforced({ settings }: Context, row: Obligation): boolean {
  const isExcused = row.isAdmin || row.isModerator || row.position === null;
  return settings.get(hnrEnabled) && !isExcused && row.startedAt >= settings.get(enforcedSince);
}

/** Starts tracking each download that is large enough, and was never tracked. */
export async function openObligations({ db, clock }: Tx, userIds: number[]): Promise<void> {
  const downloads = db
    .selectFrom('transfers')
    .innerJoin('torrents', 'torrents.id', 'torrentId')
    .select((eb) => [
      'torrentId',
      'userId',
      eb.val('seeding').as('state'),
      eb.val(clock.now()).as('createdAt'),
    ])
    .where((eb) => isOneOf(eb.ref('userId'), userIds))
    .where('rawDownloaded', '>', 0)
    .where('settledAs', 'is', null)
    // An ignored insert would still use up an id.
    .where(
      sql<boolean>`not exists (
      select 1 from obligations where torrent_id = transfers.torrent_id and user_id = transfers.user_id)`,
    )
    .where(sql<boolean>`raw_downloaded > size * ${OWED_FROM_SHARE} and uploader_id is not user_id`);
  await db
    .insertInto('obligations')
    .columns(['torrentId', 'userId', 'state', 'createdAt'])
    .expression(downloads)
    .execute();
}
