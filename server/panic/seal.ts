import { rm, stat, truncate } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sql } from 'kysely';
import { DATABASE_NAME, restoresDir, setAsideRoot } from '../backup/restore/places.ts';
import { trimMedia } from '../metadata/media/cache.ts';
import { systemActor } from '../platform/actor.ts';
import type { Context } from '../platform/context.ts';
import { logsDirOf } from '../platform/data-dir.shared.ts';
import { beforeUpgradeDir } from '../platform/database/migrate.ts';
import { transact } from '../platform/database/transaction.ts';
import { messageOf } from '../platform/errors.shared.ts';
import { defineEvent, emit } from '../platform/events.ts';
import { sha256OfFile } from '../platform/files/sha256.shared.ts';
import { withTemporaryPath } from '../platform/files/staging.ts';
import { discardFiles, pathOfStored, purge, storeFile } from '../platform/files/store.ts';
import { defineJob } from '../platform/jobs/job.ts';
import { enqueue } from '../platform/jobs/queue.ts';
import { UNHURRIED } from '../platform/workers.ts';
import { removeSealedRows } from './contents.ts';
import { filesUnder, sealCopy } from './copies.ts';
import { newVaultKey } from './keys.ts';
import { panicState, type Progress } from './state.ts';

const panicSealed = defineEvent('panic.sealed');

export const panicTarget = { type: 'system', id: 'panic', name: 'The tracker’s data' };

async function measure(path: string) {
  return { path, sha256: await sha256OfFile(path), sizeBytes: (await stat(path)).size };
}

/** The vault holds the whole database, so that a later version's migrations apply to it as they are. */
async function moveIntoVault(ctx: Context, progress: Progress): Promise<void> {
  const { config, db, workers } = ctx;
  const infos = await db
    .selectFrom('files')
    .select(['id', 'path'])
    .where('id', 'in', db.selectFrom('torrents').select('fileId'))
    .execute();
  const { sender, secret } = newVaultKey(ctx);
  await withTemporaryPath(ctx, async (path) => {
    await withTemporaryPath(ctx, async (snapshot) => {
      await workers.run('copyDatabase', { from: config.databaseFile, to: snapshot }, UNHURRIED);
      const files = infos.map((file): [string, string] => [
        `files/${file.path}`,
        pathOfStored(ctx, file),
      ]);
      await workers.run(
        'sealFiles',
        { path, secret, files: [[DATABASE_NAME, snapshot], ...files] },
        UNHURRIED,
      );
    });
    await storeFile(
      ctx,
      { ...(await measure(path)), area: 'torrents', extension: 'vault' },
      async (tx, fileId) => {
        await removeSealedRows(tx);
        await discardFiles(
          tx,
          infos.map(({ id }) => id),
        );
        await tx.settings.store(tx, panicState, {
          ...progress,
          phase: 'scrubbing',
          vault: { fileId, sender },
        });
      },
    );
  });
}

async function scrubDatabase(ctx: Context): Promise<void> {
  await purge(ctx, 'discarded');
  await sql`vacuum`.execute(ctx.db);
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(ctx.db);
  if (rows[0]?.busy) throw new Error('Something is still reading the database.');
}

async function eraseLogs({ config }: Context): Promise<void> {
  // The current one is open, and stays so.
  for (const path of await filesUnder(logsDirOf(config.dataDir))) {
    await (basename(path) === 'homeport.log' ? truncate(path) : rm(path));
  }
}

async function scrub(ctx: Context, progress: Progress): Promise<void> {
  const { config } = ctx;
  // Nothing says which posters were fetched for the tracker, and any can be fetched again.
  await trimMedia(ctx, Infinity);
  await scrubDatabase(ctx);
  await eraseLogs(ctx);
  // An archive that was unpacked and not yet restored can be unpacked again.
  await rm(restoresDir(config), { recursive: true, force: true });
  for (const folder of [setAsideRoot(config), beforeUpgradeDir(config.dataDir)]) {
    if (!progress.eraseCopies) await sealCopy(ctx, await filesUnder(folder));
    await rm(folder, { recursive: true, force: true });
  }
  await transact(ctx, async (tx) => {
    await tx.settings.store(tx, panicState, { ...progress, phase: 'sealed' });
    await enqueue(tx, sealBackups, {});
    await emit(tx, panicSealed(systemActor, panicTarget, {}));
  });
}

/** They are encrypted already, though a schedule's passphrase is at hand. So they can wait for a job. */
export const sealBackups = defineJob({
  name: 'seal_backups',
  title: 'Seal the backups that are kept in the data folder',
  maxAttempts: 3,
  async run(ctx) {
    for (const path of await filesUnder(join(ctx.config.dataDir, 'backups'))) {
      const progress = ctx.settings.get(panicState);
      if (!progress) return;
      if (path.endsWith('.partial')) continue;
      await (progress.eraseCopies ? rm(path, { force: true }) : sealCopy(ctx, [path]));
    }
  },
});

/**
 * Runs at a start, before any request or job, so nothing is written between the copy and the
 * deletion. A failure leaves the tracker off, and lets the other services start.
 */
export async function finishSealing(ctx: Context): Promise<void> {
  const inPhase = (phase: Progress['phase']) => {
    const progress = ctx.settings.get(panicState);
    return progress?.phase === phase ? { ...progress, problem: undefined } : undefined;
  };
  try {
    const sealing = inPhase('sealing');
    if (sealing) await moveIntoVault(ctx, sealing);
    const scrubbing = inPhase('scrubbing');
    if (scrubbing) await scrub(ctx, scrubbing);
  } catch (err) {
    ctx.log.error({ err }, 'sealing the tracker’s data');
    const progress = ctx.settings.get(panicState);
    await transact(ctx, (tx) =>
      tx.settings.store(tx, panicState, progress && { ...progress, problem: messageOf(err) }),
    ).catch(() => undefined);
  }
}
