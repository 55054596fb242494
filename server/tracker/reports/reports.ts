import type { Generated, Selectable } from 'kysely';
import { banUser } from '../../accounts/bans/bans.ts';
import { requireUser } from '../../accounts/users/users.ts';
import { defineNotice } from '../../notifications/notices.ts';
import type { UserActor } from '../../platform/actor.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { applyRoles } from '../roles/engine.ts';
import { tracker } from '../service.ts';
import { findTarget, type TargetType } from './targets.ts';

export const banDurations = ['none', '1d', '7d', '1m', '1y', 'permanent'] as const;
const banDays = { '1d': 1, '7d': 7, '1m': 30, '1y': 365, permanent: null };

declare module '../../platform/database/tables.ts' {
  interface Tables {
    reports: {
      id: Generated<number>;
      reporterId: number | null;
      targetType: TargetType;
      targetId: string;
      targetName: string;
      targetLink: string;
      targetUserId: number | null;
      reason: string;
      details: string;
      status: 'pending' | 'resolved';
      /** False if staff saw nothing wrong. */
      upheld: boolean | null;
      resolution: Generated<string>;
      resolvedBy: string | null;
      createdAt: number;
      resolvedAt: number | null;
    };
  }
}

export type Report = Selectable<Tables['reports']>;

const reportFiled = defineEvent<{ target_type: TargetType }>('report.filed');
const reportResolved = defineEvent<{ target_type: TargetType; upheld: boolean }>('report.resolved');

const tellStaff = defineNotice({
  type: 'report_filed',
  label: 'a member files a report',
  service: tracker,
  audience: 'staff',
});
const tellReporter = defineNotice({
  type: 'report_resolved',
  label: 'staff answer my report',
  service: tracker,
});

const targetOf = ({ id, targetName }: Report) => ({ type: 'report', id, name: targetName });
const noSuchReport = () => notFound('report_not_found', 'There is no such report.');

const findReport = ({ db }: Tx, id: number) =>
  db.selectFrom('reports').selectAll().where('id', '=', id).executeTakeFirst();

/** A moderator whom it is about must not learn of it, nor who filed it. */
async function judgesOf({ db }: Tx, { targetUserId }: Report): Promise<number[]> {
  const judges = await db
    .selectFrom('users')
    .select('id')
    .where((eb) =>
      eb('isAdmin', '=', true).or(eb('isModerator', '=', true).and('id', 'is not', targetUserId)),
    )
    .execute();
  return judges.map(({ id }) => id);
}

export async function fileReport(
  tx: Tx,
  actor: UserActor,
  given: Pick<Report, 'targetType' | 'targetId' | 'reason' | 'details'>,
) {
  const { targetType, reason } = given;
  const target = await findTarget[targetType](tx, actor, given.targetId);
  const identity = {
    reporterId: actor.userId,
    targetType,
    targetId: target.targetId,
    status: 'pending',
  } as const;
  if (await hasRows(tx.db.selectFrom('reports').where((eb) => eb.and(identity)))) {
    throw conflict(
      'already_reported',
      'You have reported this already, and staff will look at it.',
    );
  }
  const report = await tx.db
    .insertInto('reports')
    .values({ ...given, ...target, ...identity, createdAt: tx.clock.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, reportFiled(actor, targetOf(report), { target_type: targetType }));
  const title = `${actor.name} reported a ${targetType}: ${report.targetName}`;
  const to = await judgesOf(tx, report);
  await tellStaff(tx, { to, by: actor, title, text: reason, link: '/mod/reports' });
  return report;
}

export async function withdrawReport(tx: Tx, { userId }: UserActor, id: number): Promise<void> {
  const report = await findReport(tx, id);
  if (report?.reporterId !== userId) throw noSuchReport();
  if (report.status !== 'pending') {
    throw conflict('already_resolved', 'Staff have acted on this report, so it stays.');
  }
  await tx.db.deleteFrom('reports').where('id', '=', id).execute();
}

interface Decision {
  upheld: boolean;
  resolution: string;
  banDuration: (typeof banDurations)[number];
  banReason: string;
}

/** Several reports of one deed are decided one by one, and a later one must not shorten the ban. */
async function ban(
  tx: Tx,
  actor: UserActor,
  userId: number | null,
  days: number | null,
  reason: string,
) {
  if (userId === null) throw conflict('nobody_to_ban', 'The account behind this has been deleted.');
  const until = days && tx.clock.now() + days * DAY_MS;
  const { bannedAt, bannedUntil } = await requireUser(tx.db, userId);
  if (bannedAt !== null && (bannedUntil ?? Infinity) >= (until ?? Infinity)) return;
  await banUser(tx, actor, userId, { reason, until, banAddress: false });
}

export async function resolveReport(tx: Tx, actor: UserActor, id: number, decision: Decision) {
  const { upheld, resolution, banDuration, banReason } = decision;
  const report = await findReport(tx, id);
  if (!report) throw noSuchReport();
  const { status, targetUserId, targetType, targetName, reporterId } = report;
  if (status !== 'pending') {
    throw conflict(
      'already_resolved',
      `${report.resolvedBy ?? 'Staff'} has resolved this already.`,
    );
  }
  if (targetUserId === actor.userId && !actor.isAdmin) {
    throw forbidden('own_report', 'Someone else must decide on a report about you.');
  }

  if (banDuration !== 'none') await ban(tx, actor, targetUserId, banDays[banDuration], banReason);

  const outcome = {
    status: 'resolved',
    upheld,
    resolution,
    resolvedBy: actor.name,
    resolvedAt: tx.clock.now(),
  } as const;
  await tx.db.updateTable('reports').set(outcome).where('id', '=', id).execute();
  await emit(tx, reportResolved(actor, targetOf(report), { target_type: targetType, upheld }));
  if (targetUserId !== null) await applyRoles(tx, [targetUserId]);
  const title = `Staff ${upheld ? 'acted on' : 'dismissed'} your report of ${targetName}`;
  await tellReporter(tx, {
    to: [reporterId],
    by: actor,
    title,
    text: resolution,
    link: '/reports',
  });
  return { ...report, ...outcome };
}
