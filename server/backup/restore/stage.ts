import { existsSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { migrations } from '../../../migrations/index.ts';
import type { Progress } from '../../platform/commands/command.ts';
import type { Premises } from '../../platform/context.ts';
import { withDatabase } from '../../platform/database/connect.shared.ts';
import {
  conflict,
  messageOf,
  notFound,
  systemCodeOf,
  unprocessable,
} from '../../platform/errors.shared.ts';
import { makeFolder, replaceFile, syncFile } from '../../platform/files/durable.shared.ts';
import { reserveMb } from '../../platform/files/free-space.ts';
import { belongsTo, changeMaster, readMasterSecret } from '../../platform/master-secret.ts';
import { randomToken, Secrets } from '../../platform/secrets.ts';
import { explainStartFailure } from '../../platform/start-failure.ts';
import { MB_BYTES } from '../../platform/units.shared.ts';
import { UNHURRIED } from '../../platform/workers.ts';
import { examineDatabase } from '../data-folder.ts';
import { identitiesOf, keyHoldersOf } from '../keys.ts';
import { entryNames } from '../manifest.shared.ts';
import { createMeter, watching } from '../meter.shared.ts';
import type { EarlierCopy } from './earlier-copies.ts';
import { DATABASE_NAME, setAsideDirs, stagedDir } from './places.ts';
import { readSettingsOf } from './present.ts';
import { discardStaged, KEYS_PURPOSE, saveStaged, type Staged } from './staged.ts';

const knownMigrations = migrations.map(({ name }) => name);

type Brought = Omit<Staged, 'id' | 'present' | 'files'>;

/** Authenticates an archive whole, then unpacks it beside the present data, which is not touched. */
export function stageArchive(
  premises: Premises,
  { file, passphrase }: { file: string; passphrase: string },
  report: (progress: Progress) => void = () => undefined,
): Promise<Staged> {
  const { config, workers } = premises;
  return stage(premises, async (into, present) => {
    await assertReadable(file);
    const meter = createMeter();
    const reserveBytes = Number(present?.get(reserveMb.key) ?? 0) * MB_BYTES;
    const room = { folder: config.dataDir, reserveBytes };
    const request = { file, passphrase, into, room, knownMigrations, meter };
    const unpacked = await watching(
      meter,
      report,
      workers.run('unpackArchive', request, UNHURRIED),
    );
    const { about, master, keys, archiveBytes } = unpacked;

    const ours = await readMasterSecret(config);
    // A machine that has lost its own, or never had one, takes the archive's.
    if (!ours) await replaceFile(join(into, entryNames.master), master);
    const inForce = ours ?? master;
    if (about.components.includes('db')) {
      const database = join(into, DATABASE_NAME);
      await assertSound(premises, database);
      await withDatabase(database, {}, (db) => changeMaster(db, master, inForce));
    }
    const seal = (json: string) => new Secrets(inForce).seal(KEYS_PURPOSE, json);
    const sealedKeys = Object.entries(keys).map(([name, json]) => [name, seal(json)] as const);
    return { ...about, sizeBytes: archiveBytes, sealedKeys: Object.fromEntries(sealedKeys) };
  });
}

/** The same for a database that an upgrade or a restore left on this machine. */
export function stageEarlierCopy(premises: Premises, copy: EarlierCopy): Promise<Staged> {
  const { config, workers } = premises;
  return stage(premises, async (into) => {
    const database = join(into, DATABASE_NAME);
    await assertSound(premises, copy.file);
    await workers.run('copyDatabase', { from: copy.file, to: database }, UNHURRIED);
    await syncFile(database);
    const master = (await readMasterSecret(config)) ?? '';
    if (!(await withDatabase(database, { readonly: true }, (db) => belongsTo(db, master)))) {
      throw conflict(
        'master_secret_wrong',
        'This copy cannot be used without the master secret that it was made with. Restore a backup instead.',
      );
    }
    const settings = await readSettingsOf(database);
    return {
      createdAt: copy.createdAt,
      version: null,
      address: null,
      sizeBytes: copy.sizeBytes,
      components: ['db', 'keystore'],
      keyIdentities: identitiesOf(keyHoldersOf(premises), ({ key }) => settings?.get(key)),
      sealedKeys: {},
    };
  });
}

async function stage(
  premises: Premises,
  bring: (folder: string, present: Map<string, unknown> | undefined) => Promise<Brought>,
): Promise<Staged> {
  const { config, workers } = premises;
  const id = randomToken(8);
  const folder = stagedDir(config, id);
  await makeFolder(folder).catch((error: unknown) => {
    throw explainStartFailure(error, config.dataDir);
  });
  try {
    const settings = await readSettingsOf(config.databaseFile);
    const brought = await bring(folder, settings);
    const broughtDatabase = join(folder, DATABASE_NAME);
    const isSound = settings && !(await examineDatabase(premises, config.databaseFile)).fault;
    const sides = {
      folders: [config.dataDir, ...(await setAsideDirs(config))],
      presentDatabase: isSound ? config.databaseFile : undefined,
      broughtDatabase: existsSync(broughtDatabase) ? broughtDatabase : undefined,
      broughtFolder: join(folder, entryNames.dataFolder),
    };
    const files = await workers.run('compareFiles', sides, UNHURRIED);
    const keyIdentities = identitiesOf(keyHoldersOf(premises), ({ key }) => settings?.get(key));
    const staged = { ...brought, id, files, present: isSound ? { keyIdentities } : null };
    await saveStaged(config, staged);
    return staged;
  } catch (error) {
    await discardStaged(config, id);
    throw error;
  }
}

/** Only its maker may read a backup, and that is often another account than Homeport's. */
async function assertReadable(file: string): Promise<void> {
  try {
    await access(file, constants.R_OK);
    if ((await stat(file)).isFile()) return;
  } catch (error) {
    if (systemCodeOf(error) !== 'ENOENT') {
      throw unprocessable(
        'file_not_readable',
        `Homeport cannot read the backup (${messageOf(error)}).`,
      );
    }
  }
  throw notFound('no_such_file', `There is no file ${file}.`);
}

async function assertSound(premises: Premises, file: string): Promise<void> {
  const { fault, migrations: applied } = await examineDatabase(premises, file);
  if (fault) {
    throw unprocessable('backup_damaged', `The database to restore is damaged (${fault}).`);
  }
  if (applied.some((name) => !knownMigrations.includes(name))) {
    throw unprocessable(
      'backup_too_new',
      'This was written by a newer version of Homeport. Install that version or a later one.',
    );
  }
}
