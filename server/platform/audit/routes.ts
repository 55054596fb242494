import { z } from 'zod';
import { readPage } from '../database/queries.shared.ts';
import { withTemporaryPath } from '../files/staging.ts';
import { adminOnly } from '../http/access.ts';
import { sendFile } from '../http/send-file.ts';
import { produces, type Reply, route } from '../http/route.ts';
import { instant, isoTime, line, longListOf, pageQuery, timeBound } from '../http/schemas.ts';
import { selectEntries } from './entries.shared.ts';

const auditFilter = z.object({
  actor: line(100).optional().describe("Part of a name, or an account's id."),
  target: line(300).optional().describe('Part of a name, a type such as `app`, or `app:12`.'),
  action: line(100).optional().describe('How the action starts, such as `apk.`.'),
  ip: line(50).optional(),
  from: timeBound('start').optional(),
  to: timeBound('end').optional(),
});

const listEntries = route({
  method: 'GET',
  path: '/api/v1/admin/audit',
  summary: 'List the audit trail, newest first',
  access: adminOnly,
  query: pageQuery.extend(auditFilter.shape),
  response: longListOf(
    z.object({
      id: z.int(),
      created_at: instant,
      action: z.string(),
      actor: z.object({ kind: z.string(), user_id: z.int().nullable(), name: z.string() }),
      target: z.object({ type: z.string(), id: z.string(), name: z.string() }),
      ip: z.string().nullable(),
      detail: z.record(z.string(), z.unknown()),
    }),
  ),
  async handle({ ctx, query }) {
    // A filter that few entries pass reads the whole trail.
    const isFiltered = auditFilter.keyof().options.some((key) => query[key] !== undefined);
    const { items, ...counted } = await (isFiltered
      ? ctx.workers.run('findAuditEntries', { ...query, databaseFile: ctx.config.databaseFile })
      : readPage(selectEntries(ctx.db, {}), query));
    return {
      totalIsExact: true,
      ...counted,
      items: items.map((entry) => ({
        id: entry.id,
        created_at: isoTime(entry.at),
        action: entry.action,
        actor: { kind: entry.actorKind, user_id: entry.actorUserId, name: entry.actorName },
        target: { type: entry.targetType, id: entry.targetId, name: entry.targetName },
        ip: entry.ip,
        detail: entry.detail,
      })),
    };
  },
});

const exportEntries = route({
  method: 'GET',
  path: '/api/v1/admin/audit.csv',
  summary: 'Export the audit trail for a spreadsheet',
  access: adminOnly,
  query: auditFilter,
  response: produces('text/csv'),
  handle({ ctx, query: filter }): Reply {
    const { databaseFile } = ctx.config;
    return (req, res) =>
      withTemporaryPath(ctx, async (path) => {
        await ctx.workers.run('exportAudit', { databaseFile, filter, path });
        const contentType = 'text/csv; charset=utf-8';
        const downloadName = 'homeport-audit.csv';
        await sendFile({ path, contentType, downloadName, cacheControl: 'no-store' })(req, res);
      });
  },
});

export const auditRoutes = [listEntries, exportEntries];
