import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { systemActor } from '../platform/actor.ts';
import type { Context } from '../platform/context.ts';
import { DAY_MS } from '../platform/units.shared.ts';
import { type Backup, deleteBackup, selectBackups } from './backups.ts';
import { backupSchedule } from './schedule-setting.ts';

const FORGET_ABSENT_AFTER_MS = 365 * DAY_MS;

/**
 * Deletes the schedule's oldest files, once `verified` has joined them. It goes by the rows that
 * the schedule wrote, never by what the folder holds, and never trades a backup for one with less.
 */
export async function rotate(ctx: Context, verified: Backup): Promise<void> {
  const schedule = ctx.settings.get(backupSchedule);
  if (!schedule) return;
  const earlier = await selectBackups(ctx)
    .where((eb) => eb.and({ kind: 'scheduled', status: 'done' }))
    .where('id', '!=', verified.id)
    .execute();
  const superseded = earlier.filter(
    ({ file, components }) =>
      dirname(file) === dirname(verified.file) &&
      components.every((component) => verified.components.includes(component)),
  );
  // A file that is not there takes no place in the count. It may be on a drive that will be back.
  const { present = [], absent = [] } = Object.groupBy(superseded, ({ file }) =>
    existsSync(file) ? 'present' : 'absent',
  );
  // It may hold the only good copy of a file that has since been damaged.
  const spared = [verified, ...present].find(({ damagedFiles }) => damagedFiles === 0);
  const surplus = present.slice(schedule.keep - 1).filter((backup) => backup !== spared);
  const longGone = absent.filter(
    ({ createdAt }) => verified.createdAt - createdAt > FORGET_ABSENT_AFTER_MS,
  );
  for (const backup of [...surplus, ...longGone]) await deleteBackup(ctx, systemActor, backup);
}
