import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { conflict, systemCodeOf } from '../errors.shared.ts';

/**
 * Keeps other processes out of the data folder, by holding a transaction open on a file of its own.
 * The system drops the lock when this process ends, however it ends. Returns the way to let go.
 */
export function lockDataDir(dataDir: string): () => void {
  // The short wait covers a killed predecessor that the system is still clearing away.
  const lock = new Sqlite(join(dataDir, 'homeport.lock'), { timeout: 500 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('begin exclusive');
  } catch (error) {
    lock.close();
    if (systemCodeOf(error) !== 'SQLITE_BUSY') throw error;
    throw conflict(
      'data_in_use',
      `Another Homeport is already running with the data folder ${dataDir}. Stop that one first.`,
    );
  }
  return () => lock.close();
}
