import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { signedIn, staffOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import {
  instant,
  isoTime,
  line,
  listOf,
  only,
  pageQuery,
  paragraph,
  rowId,
} from '../../platform/http/schemas.ts';
import { personView, readPeople } from '../members/people.ts';
import { banDurations, fileReport, type Report, resolveReport, withdrawReport } from './reports.ts';
import { targetTypes } from './targets.ts';

const reportId = z.object({ id: rowId });
const status = z.enum(['pending', 'resolved']);
const synonyms = { targetType: 'target_type', targetId: 'target_id' };

const reportView = z.object({
  id: z.int(),
  target_type: z.enum(targetTypes),
  target_id: z.string(),
  targetName: z.string(),
  targetLink: z.string().describe('A page of the console.'),
  reason: z.string(),
  details: z.string(),
  status,
  upheld: z.boolean().nullable(),
  resolution: z.string(),
  createdAt: instant,
  resolvedAt: instant.nullable(),
});

const staffView = reportView.extend({
  reporter: personView.nullable(),
  targetUser: personView.nullable().describe('Whom a ban would hit.'),
  resolvedBy: z.string().nullable(),
});

const presentReport = (report: Report) => ({
  ...report,
  target_type: report.targetType,
  target_id: report.targetId,
  createdAt: isoTime(report.createdAt),
  resolvedAt: isoTime(report.resolvedAt),
});

async function presentToStaff(ctx: Context, reports: Report[]) {
  const person = await readPeople(
    ctx,
    reports.flatMap(({ reporterId, targetUserId }) => [reporterId, targetUserId]),
  );
  return reports.map((report) => ({
    ...presentReport(report),
    reporter: person(report.reporterId),
    targetUser: person(report.targetUserId),
  }));
}

const newestFirst = ({ db }: Context) => db.selectFrom('reports').selectAll().orderBy('id', 'desc');

const file = route({
  method: 'POST',
  path: '/api/reports',
  summary: 'Report a torrent, a member, a comment, a forum post or a request to the staff',
  access: signedIn,
  synonyms,
  body: z.object({
    target_type: z.enum(targetTypes),
    target_id: z.union([z.int(), line(64)]).describe('Its id; for a torrent, also its info hash.'),
    reason: line(500).min(1),
    details: paragraph(5000).default(''),
  }),
  status: 201,
  response: reportView,
  handle: ({ ctx, actor, body: { target_type: targetType, target_id, reason, details } }) =>
    transact(ctx, (tx) =>
      fileReport(tx, actor, { targetType, targetId: String(target_id), reason, details }),
    ).then(presentReport),
});

const listMine = route({
  method: 'GET',
  path: '/api/me/reports',
  summary: 'List your reports, with what became of them',
  access: signedIn,
  query: pageQuery,
  response: listOf(reportView),
  async handle({ ctx, actor, query }) {
    const { items, total } = await readPage(
      newestFirst(ctx).where('reporterId', '=', actor.userId),
      query,
    );
    return { items: items.map(presentReport), total };
  },
});

const withdraw = route({
  method: 'DELETE',
  path: '/api/me/reports/:id',
  summary: 'Withdraw a report that staff have not acted on',
  access: signedIn,
  params: reportId,
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => withdrawReport(tx, actor, params.id)),
});

const listAll = route({
  method: 'GET',
  path: '/api/admin/reports',
  summary: 'List reports. A moderator does not see those about themselves',
  access: staffOnly,
  synonyms,
  query: pageQuery.extend({
    target_type: z.enum(targetTypes).optional(),
    status: status.optional(),
  }),
  response: listOf(staffView),
  async handle({ ctx, actor, query }) {
    let reports = newestFirst(ctx);
    if (!actor.isAdmin) reports = reports.where('targetUserId', 'is not', actor.userId);
    if (query.target_type) reports = reports.where('targetType', '=', query.target_type);
    if (query.status) reports = reports.where('status', '=', query.status);
    const { items, total } = await readPage(reports, query);
    return { items: await presentToStaff(ctx, items), total };
  },
});

const resolve = route({
  method: 'PUT',
  path: '/api/admin/reports/:id',
  summary: 'Resolve or dismiss a report, and perhaps ban the member whom it is about',
  access: staffOnly,
  params: reportId,
  synonyms: { note: 'resolution' },
  body: z
    .object({
      status: z.enum(['resolved', 'dismissed']).default('resolved'),
      resolution: paragraph(2000).default('').describe('The reporter reads it.'),
      banDuration: z.enum(banDurations).default('none'),
      banReason: line(500).default('').describe('The banned member reads it.'),
    })
    .refine(
      ({ status, banDuration }) => status === 'resolved' || banDuration === 'none',
      'A dismissed report bans nobody.',
    ),
  response: staffView,
  async handle({ ctx, actor, params, body: { status, ...decision } }) {
    const report = await transact(ctx, (tx) =>
      resolveReport(tx, actor, params.id, { ...decision, upheld: status === 'resolved' }),
    );
    return only(await presentToStaff(ctx, [report]));
  },
});

export const reportRoutes = [file, listMine, withdraw, listAll, resolve];
