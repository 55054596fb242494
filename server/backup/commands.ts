import { stat } from 'node:fs/promises';
import { dirname, isAbsolute, sep } from 'node:path';
import { z } from 'zod';
import { ownerActor } from '../platform/actor.ts';
import { defineCommand } from '../platform/commands/command.ts';
import { transact } from '../platform/database/transaction.ts';
import { badRequest } from '../platform/errors.shared.ts';
import { componentList, createBackup, newArchivePath, newPassphrase } from './backups.ts';
import { ARCHIVE_EXTENSION, components } from './components.shared.ts';
import { isInDataFolder } from './folders.ts';
import { readJournal } from './restore/journal.ts';
import { lastRestore } from './restore/report.ts';
import { assertNotBackingUp, runBackup } from './run.ts';

const isFolder = async (path: string) => (await stat(path).catch(() => null))?.isDirectory();

export const backupCommand = defineCommand({
  input: z.object({
    /** Replaced if it exists. A folder gets a new file. */
    file: z.string().refine(isAbsolute, 'Give the whole path.'),
    passphrase: newPassphrase,
    components: componentList.prefault([...components]),
  }),
  async run(ctx, input, report) {
    const file = (await isFolder(input.file)) ? newArchivePath(ctx, input.file) : input.file;
    const folder = file.endsWith(sep) ? file : dirname(file);
    if (!(await isFolder(folder))) {
      throw badRequest('no_such_folder', `There is no folder ${folder}.`);
    }
    if (isInDataFolder(ctx, file) && !file.endsWith(ARCHIVE_EXTENSION)) {
      throw badRequest(
        'in_data_folder',
        `${file} is in the data folder, where it could replace Homeport's own files. Choose another place.`,
      );
    }
    const { id } = await transact(ctx, (tx) =>
      createBackup(tx, ownerActor, { ...input, kind: 'exported', file }),
    );
    const { sizeBytes, damagedFiles } = await runBackup(ctx, id, report);
    return { file, sizeBytes: sizeBytes ?? 0, damagedFiles };
  },
});

/** Refuses while a restore would cut other work short. */
export const allowRestoreCommand = defineCommand({
  input: z.object({}),
  run: (ctx) => Promise.resolve(ctx).then(assertNotBackingUp),
});

/** Gives the last restore's report. If one is confirmed and waiting, it restarts, and gives none. */
export const finishRestoreCommand = defineCommand({
  input: z.object({}),
  async run(ctx) {
    if (!(await readJournal(ctx.config))) return ctx.settings.get(lastRestore);
    await ctx.restart();
    return null;
  },
});
