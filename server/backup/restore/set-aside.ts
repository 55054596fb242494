import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { defineJob } from '../../platform/jobs/job.ts';
import { isInStore } from '../components.shared.ts';
import {
  examineDatabase,
  listDataFiles,
  listMissingFiles,
  moveThoseThere,
} from '../data-folder.ts';
import type { EarlierCopy } from './earlier-copies.ts';
import { DATABASE_NAME, setAsideDir, setAsideDirs } from './places.ts';
import { readSettingsOf } from './present.ts';

const copyDeleted = defineEvent('backup.copy_deleted');

/** Sets aside the files that no row names, and takes back those that a row names again. */
export const tidyStoreJob = defineJob<{ asideName: string }>({
  name: 'restore_backup',
  title: 'Sort the files after a restore',
  maxAttempts: 3,
  describe: ({ config }, { asideName }) => ({ 'Sets aside in': setAsideDir(config, asideName) }),
  async run(ctx, { asideName }) {
    const { config } = ctx;
    const { dataDir } = config;
    const missing = await listMissingFiles(ctx);
    for (const folder of await setAsideDirs(config)) await moveThoseThere(folder, dataDir, missing);

    // Files first: a row is written before its file, so an upload under way is never taken.
    const onDisk = (await listDataFiles(ctx, dataDir)).filter(isInStore);
    const rows = await ctx.db.selectFrom('files').select('path').execute();
    const named = new Set(rows.map(({ path }) => `files/${path}`));
    const unnamed = onDisk.filter((path) => !named.has(path));
    const aside = setAsideDir(config, asideName);
    await moveThoseThere(dataDir, aside, unnamed);
    if (await holdsNothingOfUse(ctx, aside)) await rm(aside, { recursive: true, force: true });
  },
});

/** As on a new machine, where all that was replaced is a database that nobody had set up. */
async function holdsNothingOfUse(ctx: Context, folder: string): Promise<boolean> {
  if ((await listDataFiles(ctx, folder)).length > 0) return false;
  const file = join(folder, DATABASE_NAME);
  if (!existsSync(file)) return true;
  return !(await readSettingsOf(file)) && !(await examineDatabase(ctx, file)).fault;
}

export async function deleteEarlierCopy(ctx: Context, actor: Actor, copy: EarlierCopy) {
  await rm(copy.path, { recursive: true, force: true });
  const target = { type: 'backup', id: copy.id, name: `Copy before ${copy.before}` };
  await transact(ctx, (tx) => emit(tx, copyDeleted(actor, target, {})));
}
