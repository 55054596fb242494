import { join } from 'node:path';
import type { Config } from './config.ts';
import { readVariable } from './data-dir.shared.ts';
import type { Db } from './database/tables.ts';
import { conflict } from './errors.shared.ts';
import { readTextIfPresent, replaceFile } from './files/durable.shared.ts';
import { randomToken, Secrets } from './secrets.ts';
import { readStoredValue, storeValue } from './settings/settings.ts';

const CHECK_KEY = 'secrets.check';

/**
 * Finds the master secret, or makes one for a new data folder. The database remembers which secret
 * it belongs to: carrying on under another would leave all that is encrypted unreadable.
 */
export async function openSecrets(config: Config, db: Db): Promise<Secrets> {
  const file = join(config.dataDir, 'master.key');
  const expectedCheck = await readStoredValue(db, CHECK_KEY);
  const fromVariable = readVariable(config.env, 'SECRET_KEY');
  let master = fromVariable ?? (await readTextIfPresent(file))?.trim();

  if (!master) {
    if (expectedCheck !== undefined) {
      throw conflict(
        'master_secret_missing',
        `The master secret of this data folder is missing. Put ${file} back, or set SECRET_KEY to the value that it had.`,
      );
    }
    master = randomToken(32);
    await replaceFile(file, `${master}\n`);
  }

  const secrets = new Secrets(master);
  const check = secrets.sign('check', '');
  if (expectedCheck === undefined) await storeValue(db, CHECK_KEY, check);
  else if (expectedCheck !== check) {
    throw conflict(
      'master_secret_wrong',
      `${fromVariable ? 'SECRET_KEY' : file} is not the master secret that this data folder was made with.`,
    );
  }
  return secrets;
}
