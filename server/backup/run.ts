import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { systemActor } from '../platform/actor.ts';
import type { Progress } from '../platform/commands/command.ts';
import { type Context, inMemory } from '../platform/context.ts';
import { transact } from '../platform/database/transaction.ts';
import { conflict, messageOf } from '../platform/errors.shared.ts';
import { emit } from '../platform/events.ts';
import { makeFolder, moveIntoPlace } from '../platform/files/durable.shared.ts';
import { diskSpace } from '../platform/files/free-space.ts';
import { withTemporaryPath } from '../platform/files/staging.ts';
import { withFilesHeld } from '../platform/files/store.ts';
import { defineJob } from '../platform/jobs/job.ts';
import { readMasterSecret } from '../platform/master-secret.ts';
import { baseUrl } from '../platform/network/settings.ts';
import { version } from '../platform/version.ts';
import { UNHURRIED } from '../platform/workers.ts';
import {
  type Backup,
  backupCompleted,
  backupFailed,
  backupTarget,
  findBackup,
  partialPathOf,
  PASSPHRASE_PURPOSE,
  pathOfBackup,
  requireBackup,
  selectBackups,
  updateBackup,
} from './backups.ts';
import { componentTitles } from './components.shared.ts';
import { assertBackupFolder, sharesDataDisk } from './folders.ts';
import { identitiesInForce, keyHoldersOf, revealKeys } from './keys.ts';
import { createMeter, type Meter, readMeter, watching } from './meter.shared.ts';
import { rotate } from './rotation.ts';

type Report = (progress: Progress) => void;

const runner = inMemory((): { turn: Promise<unknown>; current?: { id: number; meter: Meter } } => ({
  turn: Promise.resolve(),
}));

export const isBackingUp = (ctx: Context) => runner(ctx).current !== undefined;

export function assertNotBackingUp(ctx: Context): void {
  if (!isBackingUp(ctx)) return;
  throw conflict('backup_running', 'A backup is being made. Restore when it has finished.');
}

export function progressOf(ctx: Context, { id }: Backup): Progress | null {
  const { current } = runner(ctx);
  return current?.id === id ? readMeter(current.meter) : null;
}

export const backupJob = defineJob<{ id: number }>({
  name: 'create_backup',
  title: 'Make a backup',
  maxAttempts: 1,
  announcesFailure: true,
  async describe(ctx, { id }): Promise<Record<string, string>> {
    const backup = await findBackup(ctx, id);
    if (!backup) return { File: 'Deleted since' };
    const titles = backup.components.map((component) => componentTitles[component]);
    return { File: pathOfBackup(ctx, backup), Holds: titles.join(', ') };
  },
  // Its passphrase is kept no longer than that.
  canRerun: async (ctx, { id }) => (await findBackup(ctx, id))?.status === 'failed',
  async run(ctx, { id }, reportProgress) {
    await runBackup(ctx, id, ({ fraction }) => {
      reportProgress(fraction ?? 0).catch(() => undefined);
    });
  },
});

/** Makes a backup that has its row. One runs at a time, since two would only share the disk. */
export function runBackup(ctx: Context, id: number, report: Report): Promise<Backup> {
  const state = runner(ctx);
  const run = state.turn.then(async () => {
    state.current = { id, meter: createMeter() };
    try {
      await watching(state.current.meter, report, attempt(ctx, id, state.current.meter));
      return await requireBackup(ctx, id);
    } finally {
      state.current = undefined;
    }
  });
  state.turn = run.catch(() => undefined);
  return run;
}

async function attempt(ctx: Context, id: number, meter: Meter): Promise<void> {
  const backup = await requireBackup(ctx, id);
  if (backup.sealedPassphrase === null) {
    throw conflict(
      'passphrase_not_kept',
      'Homeport does not keep the passphrase of a finished backup. Start a new one.',
    );
  }
  const passphrase = ctx.secrets.unseal(PASSPHRASE_PURPOSE, backup.sealedPassphrase);
  await updateBackup(ctx, id, { status: 'running', error: null });
  try {
    const outcome = await write(ctx, backup, passphrase, meter);
    await moveIntoPlace(partialPathOf(ctx, backup), pathOfBackup(ctx, backup));
    await transact(ctx, async (tx) => {
      const finishedAt = tx.clock.now();
      await updateBackup(tx, id, {
        ...outcome,
        status: 'done',
        sealedPassphrase: null,
        finishedAt,
      });
      const detail = { components: backup.components, size_bytes: outcome.sizeBytes };
      await emit(tx, backupCompleted(systemActor, backupTarget(backup), detail));
    });
  } catch (error) {
    await recordFailure(ctx, backup, messageOf(error));
    throw error;
  }
  if (backup.kind === 'scheduled') await rotate(ctx, await requireBackup(ctx, id));
}

async function write(ctx: Context, backup: Backup, passphrase: string, meter: Meter) {
  const { components } = backup;
  const file = partialPathOf(ctx, backup);
  if (backup.kind === 'stored') await makeFolder(dirname(file));
  if (backup.kind === 'scheduled') assertBackupFolder(dirname(file));
  await rm(file, { force: true });

  const holders = keyHoldersOf(ctx);
  const keyIdentities = identitiesInForce(ctx);
  const hasKeys = components.includes('keystore');
  const { reserveBytes } = await diskSpace(ctx);
  const isSameDisk = await sharesDataDisk(ctx, dirname(file));
  const request = {
    about: {
      version,
      createdAt: ctx.clock.now(),
      address: baseUrl(ctx),
      components,
      keyIdentities,
    },
    dataDir: ctx.config.dataDir,
    databaseFile: ctx.config.databaseFile,
    keyPlaces: {
      settings: holders.flatMap(({ settings }) => settings.map(({ key }) => key)),
      files: holders.flatMap((holder) => holder.fileOf?.(ctx) ?? []),
    },
    keys: hasKeys ? await revealKeys(ctx) : {},
    master: (await readMasterSecret(ctx.config)) ?? masterIsGone(),
    passphrase,
    file,
    reserveBytes: { data: reserveBytes, destination: isSameDisk ? reserveBytes : 0 },
    meter,
  };
  for (const { flush } of ctx.modules) await flush?.(ctx);
  const written = await withFilesHeld(ctx, () =>
    withTemporaryPath(ctx, (snapshotFile) =>
      ctx.workers.run('writeArchive', { ...request, snapshotFile }, UNHURRIED),
    ),
  );
  return { ...written, keyIdentities: hasKeys ? keyIdentities : {} };
}

function masterIsGone(): never {
  throw conflict(
    'master_secret_missing',
    'The file master.key is gone from the data folder, and a backup is of no use without it. Put it back before Homeport stops.',
  );
}

async function recordFailure(ctx: Context, backup: Backup, reason: string): Promise<void> {
  // The folder itself may be what has failed.
  await rm(partialPathOf(ctx, backup), { force: true }).catch(() => undefined);
  await transact(ctx, async (tx) => {
    const finishedAt = tx.clock.now();
    await updateBackup(tx, backup.id, { status: 'failed', error: reason, finishedAt });
    await emit(tx, backupFailed(systemActor, backupTarget(backup), { reason }));
  });
}

/** Those that were only queued have their job still, unless a command had asked for them. */
export async function failInterrupted(ctx: Context): Promise<void> {
  const unfinished = await selectBackups(ctx)
    .where('status', 'in', ['queued', 'running'])
    .execute();
  for (const backup of unfinished) {
    if (backup.status === 'queued' && backup.kind !== 'exported') continue;
    await recordFailure(ctx, backup, 'Homeport stopped before this backup was finished.');
  }
}
