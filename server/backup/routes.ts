import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { z } from 'zod';
import type { Context } from '../platform/context.ts';
import { readPage } from '../platform/database/queries.shared.ts';
import { transact } from '../platform/database/transaction.ts';
import { defineEvent, emit } from '../platform/events.ts';
import { adminOnly } from '../platform/http/access.ts';
import { sendFile } from '../platform/http/send-file.ts';
import { noContent, produces, route } from '../platform/http/route.ts';
import { instant, isoTime, listOf, pageQuery, rowId } from '../platform/http/schemas.ts';
import { jobStatuses } from '../platform/jobs/job.ts';
import { enqueue } from '../platform/jobs/queue.ts';
import {
  type Backup,
  backupKinds,
  backupTarget,
  componentList,
  createBackup,
  deleteBackup,
  newArchivePath,
  newPassphrase,
  pathOfBackup,
  requireBackup,
  requireFinishedBackup,
  selectBackups,
  updateBackup,
} from './backups.ts';
import { components } from './components.shared.ts';
import { backupJob, progressOf } from './run.ts';
import { readBackupState, warningCodes } from './warnings.ts';

const backupDownloaded = defineEvent('backup.downloaded');

const backupId = z.object({ id: rowId });

const backupView = z.object({
  id: z.int(),
  kind: z.enum(backupKinds),
  status: z.enum(jobStatuses),
  components: z.array(z.enum(components)),
  step: z.string().nullable().describe('What a running backup is doing.'),
  progress: z.number().nullable().describe('From 0 to 1, within the step.'),
  file_name: z.string(),
  folder: z.string(),
  available: z.boolean().describe('Its file is where it was written.'),
  size_bytes: z.int().nullable(),
  damaged_files: z.int().describe('Files that were missing or changed on the disk.'),
  error: z.string().nullable(),
  created_by: z.string(),
  created_at: instant,
  finished_at: instant.nullable(),
});

function presentBackup(ctx: Context, backup: Backup) {
  const path = pathOfBackup(ctx, backup);
  const progress = progressOf(ctx, backup);
  return {
    ...backup,
    step: progress?.step ?? null,
    progress: progress?.fraction ?? null,
    file_name: basename(path),
    folder: dirname(path),
    available: backup.status === 'done' && existsSync(path),
    size_bytes: backup.sizeBytes,
    damaged_files: backup.damagedFiles,
    created_by: backup.createdBy,
    created_at: isoTime(backup.createdAt),
    finished_at: isoTime(backup.finishedAt),
  };
}

const startBackup = route({
  method: 'POST',
  path: '/api/v1/admin/backup/jobs',
  summary: 'Start a backup, which is kept in the data folder for download',
  access: adminOnly,
  body: z.object({
    components: componentList.prefault([...components]),
    passphrase: newPassphrase,
  }),
  status: 201,
  response: backupView,
  handle: ({ ctx, actor, body }) =>
    transact(ctx, async (tx) => {
      const file = newArchivePath(tx);
      const backup = await createBackup(tx, actor, { ...body, kind: 'stored', file });
      await enqueue(tx, backupJob, { id: backup.id });
      return presentBackup(tx, backup);
    }),
});

const listBackups = route({
  method: 'GET',
  path: '/api/v1/admin/backup/jobs',
  summary: 'List the backups, newest first',
  access: adminOnly,
  query: pageQuery,
  response: listOf(backupView),
  async handle({ ctx, query }) {
    const { items, total } = await readPage(selectBackups(ctx), query);
    return { items: items.map((backup) => presentBackup(ctx, backup)), total };
  },
});

const getBackup = route({
  method: 'GET',
  path: '/api/v1/admin/backup/jobs/:id',
  summary: 'Follow one backup',
  access: adminOnly,
  params: backupId,
  response: backupView,
  handle: async ({ ctx, params }) => presentBackup(ctx, await requireBackup(ctx, params.id)),
});

const downloadBackup = route({
  method: 'GET',
  path: '/api/v1/admin/backup/jobs/:id/download',
  summary: 'Download a finished backup',
  access: adminOnly,
  params: backupId,
  response: produces('application/octet-stream'),
  async handle({ ctx, actor, params }) {
    const backup = await requireFinishedBackup(ctx, params.id);
    const path = pathOfBackup(ctx, backup);
    const send = sendFile({
      path,
      contentType: 'application/octet-stream',
      cacheControl: 'no-store',
      etag: `${backup.createdAt}-${backup.sizeBytes ?? 0}`,
      downloadName: basename(path),
    });
    return async (req, res) => {
      await send(req, res);
      if (req.method === 'HEAD') return;
      await transact(ctx, async (tx) => {
        if (res.writableEnded) await updateBackup(tx, backup.id, { downloadedAt: tx.clock.now() });
        await emit(tx, backupDownloaded(actor, backupTarget(backup), {}));
      });
    };
  },
});

const removeBackup = route({
  method: 'DELETE',
  path: '/api/v1/admin/backup/jobs/:id',
  summary: 'Delete a backup; of an exported one, only its line in the history',
  access: adminOnly,
  params: backupId,
  response: noContent,
  handle: async ({ ctx, actor, params }) =>
    deleteBackup(ctx, actor, await requireBackup(ctx, params.id)),
});

const getState = route({
  method: 'GET',
  path: '/api/v1/admin/backup',
  summary: 'Get the last good backup, and what the owner should know about backups',
  access: adminOnly,
  response: z.object({
    last_good: backupView.nullable().describe('The newest that holds the database.'),
    warnings: z.array(z.object({ code: z.enum(warningCodes), message: z.string() })),
  }),
  async handle({ ctx }) {
    const { lastGood, warnings } = await readBackupState(ctx);
    return { last_good: lastGood ? presentBackup(ctx, lastGood) : null, warnings };
  },
});

export const backupRoutes = [
  startBackup,
  listBackups,
  getBackup,
  downloadBackup,
  removeBackup,
  getState,
];
