import { join } from 'node:path';
import { migrations } from '../../../migrations/index.ts';
import { systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { withDatabase } from '../../platform/database/connect.shared.ts';
import type { Db } from '../../platform/database/tables.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { isoTime } from '../../platform/http/schemas.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import { belongsTo, ownSecretsOf, readMasterSecret } from '../../platform/master-secret.ts';
import { mainPort } from '../../platform/network/settings.ts';
import { readStoredValue } from '../../platform/settings/settings.ts';
import { PASSPHRASE_PURPOSE } from '../backups.ts';
import type { Component } from '../components.shared.ts';
import { examineDatabase } from '../data-folder.ts';
import { keyHoldersOf } from '../keys.ts';
import { backupSchedule } from '../schedule-setting.ts';
import type { Journal } from './journal.ts';
import { DATABASE_NAME, setAsideDir } from './places.ts';
import { readSettingsOf } from './present.ts';
import { lastRestore } from './report.ts';
import { tidyStoreJob } from './set-aside.ts';
import { KEYS_PURPOSE, requireStaged, type Staged } from './staged.ts';

const MAX_LISTED_CREDENTIALS = 500;

const target = { type: 'backup', id: 'restore', name: 'Homeport' };
const restored = defineEvent<{ components: Component[]; size_bytes: number; revived: number }>(
  'backup.restored',
);
const restoreFailed = defineEvent<{ reason: string }>('backup.restore_failed');

/** By name alone, since the account's id may be someone else's in the other database. */
const actorOf = ({ by }: Journal) => ({ ...systemActor, ...by });

const reportOf = (ctx: Context, { id, by, components }: Journal) => ({
  id,
  at: isoTime(ctx.clock.now()),
  by: by.name,
  components,
  error: null,
  backup_created_at: null,
  former_address: null,
  revived: [],
  revived_total: 0,
});

/** Makes the restored database this machine's, in one commit, before any feature starts on it. */
export async function settle(ctx: Context, journal: Journal): Promise<void> {
  if (ctx.settings.get(lastRestore)?.id === journal.id) return;
  const staged = await requireStaged(ctx.config, journal.id);
  await withFormer(ctx, journal, (former) =>
    transact(ctx, async (tx) => {
      if (journal.components.includes('keystore')) await adoptKeys(tx, staged);
      for (const module of tx.modules) await module.restored?.(tx, former);
      if (former) await keepSchedule(tx, former);
      // The wizard's machine may have had to take a spare port, and the owner is waiting on it.
      if (!staged.present && tx.door.isOpen && !tx.settings.isFixed(mainPort)) {
        await tx.settings.store(tx, mainPort, tx.door.port);
      }

      const revived = await revivedSince(tx, former);
      await tx.settings.store(tx, lastRestore, {
        ...reportOf(tx, journal),
        backup_created_at: isoTime(staged.createdAt),
        former_address: staged.address,
        revived: revived.slice(0, MAX_LISTED_CREDENTIALS).map(({ kind, name }) => ({ kind, name })),
        revived_total: revived.length,
      });
      await enqueue(tx, tidyStoreJob, { asideName: journal.asideName });
      const { components } = journal;
      const detail = { components, size_bytes: staged.sizeBytes, revived: revived.length };
      await emit(tx, restored(actorOf(journal), target, detail));
    }),
  );
}

export function recordFailedRestore(ctx: Context, journal: Journal): Promise<void> {
  const reason = journal.failure ?? '';
  return transact(ctx, async (tx) => {
    await tx.settings.store(tx, lastRestore, { ...reportOf(tx, journal), error: reason });
    await enqueue(tx, tidyStoreJob, { asideName: journal.asideName });
    await emit(tx, restoreFailed(actorOf(journal), target, { reason }));
  });
}

/** Lends the replaced database, if it was set up, is sound, and has the tables of this version. */
async function withFormer(ctx: Context, journal: Journal, use: (former?: Db) => Promise<void>) {
  const file = join(setAsideDir(ctx.config, journal.asideName), DATABASE_NAME);
  if (!(await readSettingsOf(file))) return use();
  const found = await examineDatabase(ctx, file);
  const isCurrent = migrations.every(({ name }) => found.migrations.includes(name));
  return found.fault || !isCurrent ? use() : withDatabase(file, { readonly: true }, use);
}

async function adoptKeys(tx: Tx, { sealedKeys }: Staged): Promise<void> {
  for (const holder of keyHoldersOf(tx)) {
    const sealed = sealedKeys[holder.name];
    if (sealed === undefined) continue;
    const keys: unknown = JSON.parse(tx.masterSecrets.unseal(KEYS_PURPOSE, sealed));
    await holder.adopt(tx, holder.schema.parse(keys));
  }
}

/** Going back in time must not stop this machine's backups, or change their passphrase unseen. */
async function keepSchedule(tx: Tx, former: Db): Promise<void> {
  const schedule = backupSchedule.schema.safeParse(
    await readStoredValue(former, backupSchedule.key),
  ).data;
  const master = (await readMasterSecret(tx.config)) ?? '';
  if (!schedule || !(await belongsTo(former, master))) return;
  const formerSecrets = await ownSecretsOf(former, master);
  const passphrase = formerSecrets.unseal(PASSPHRASE_PURPOSE, schedule.sealedPassphrase);
  const sealedPassphrase = tx.secrets.seal(PASSPHRASE_PURPOSE, passphrase);
  await tx.settings.store(tx, backupSchedule, { ...schedule, sealedPassphrase });
}

async function revivedSince(tx: Tx, former: Db | undefined) {
  const credentialsIn = async (db: Db | undefined) =>
    (
      await Promise.all(tx.modules.map(async (module) => (db && module.credentials?.(db)) ?? []))
    ).flat();
  const before = new Set((await credentialsIn(former)).map(({ identity }) => identity));
  return (await credentialsIn(tx.db)).filter(({ identity }) => !before.has(identity));
}
