import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { latestRunOf } from '../../platform/jobs/job.ts';
import { currentEditions, rebuildIndex } from './rebuild.ts';

const stateByJobStatus = {
  done: 'current',
  queued: 'waiting',
  running: 'building',
  failed: 'failed',
} as const;

export const indexStatus = z.object({
  state: z.enum(stateByJobStatus),
  built_at: instant.nullable(),
  next_build_at: instant.nullable(),
  error: z.string().nullable().describe('Why the last attempt failed.'),
});

export async function readIndexStatus(ctx: Context): Promise<z.infer<typeof indexStatus>> {
  const [edition] = await currentEditions(ctx);
  const run = await latestRunOf(ctx, rebuildIndex);
  return {
    state: stateByJobStatus[run?.status ?? 'done'],
    built_at: isoTime(edition?.build ?? null),
    next_build_at: run?.status === 'queued' ? isoTime(run.runAt) : null,
    error: run?.error ?? null,
  };
}
