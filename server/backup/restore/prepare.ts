import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Premises } from '../../platform/context.ts';
import { withDatabase } from '../../platform/database/connect.shared.ts';
import { readTextIfPresent, syncFile } from '../../platform/files/durable.shared.ts';
import { writeMasterSecret } from '../../platform/master-secret.ts';
import { readStoredValue, storeValue } from '../../platform/settings/settings.ts';
import { UNHURRIED } from '../../platform/workers.ts';
import { componentOfFile, isInStore } from '../components.shared.ts';
import { listDataFiles, moveThoseThere } from '../data-folder.ts';
import { keyHoldersOf } from '../keys.ts';
import { entryNames } from '../manifest.shared.ts';
import type { Journal } from './journal.ts';
import { DATABASE_NAME, stagedDir } from './places.ts';
import { readSettingsOf } from './present.ts';

/**
 * All that can be done without changing what the present data means. Returns the paths that then
 * have to change places.
 */
export async function prepare(premises: Premises, journal: Journal): Promise<string[]> {
  const { config, workers } = premises;
  const folder = stagedDir(config, journal.id);
  const database = join(folder, DATABASE_NAME);
  if (journal.components.includes('db')) await keepWhatIsOurs(premises, journal, database);
  else {
    await rm(database, { force: true });
    await workers.run('copyDatabase', { from: config.databaseFile, to: database }, UNHURRIED);
  }
  await syncFile(database);

  const dataFolder = join(folder, entryNames.dataFolder);
  const chosen = (await listDataFiles(premises, dataFolder)).filter((path) =>
    journal.components.some((component) => component === componentOfFile(path)),
  );
  // A stored file's name is random and its content never changes, so adding one replaces nothing.
  await moveThoseThere(dataFolder, config.dataDir, chosen.filter(isInStore));

  const master = await readTextIfPresent(join(folder, entryNames.master));
  if (master) await writeMasterSecret(config, master);
  const companions = ['-wal', '-shm', '-journal', ''].map((suffix) => DATABASE_NAME + suffix);
  return [...companions, ...chosen.filter((path) => !isInStore(path))];
}

/** This machine's own settings stay, and so does each key that the restore does not replace. */
async function keepWhatIsOurs(premises: Premises, { components }: Journal, database: string) {
  const present = await readSettingsOf(premises.config.databaseFile);
  if (!present) return;
  const ofThisMachine = premises.modules
    .flatMap((module) => module.settings ?? [])
    .filter((setting) => setting.ofThisMachine);
  const ofKeys = keyHoldersOf(premises).flatMap(({ settings }) => settings);

  await withDatabase(database, {}, async (db) => {
    for (const setting of [...ofThisMachine, ...ofKeys]) {
      const { key } = setting;
      const mayBeBrought = ofKeys.includes(setting) && components.includes('keystore');
      if (mayBeBrought && (await readStoredValue(db, key))) continue;
      if (present.has(key)) await storeValue(db, key, present.get(key));
      else await db.deleteFrom('settings').where('key', '=', key).execute();
    }
  });
}
