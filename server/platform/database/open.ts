import Sqlite from 'better-sqlite3';
import { connect } from './connect.shared.ts';
import { migrate, type Migration } from './migrate.ts';
import type { Db } from './tables.ts';
import { refuseInsideTransaction } from './transaction.ts';

export async function openDatabase(
  file: string,
  migrations: readonly Migration[],
  report: (progress: string) => void,
): Promise<Db> {
  const sqlite = new Sqlite(file);
  try {
    // The build's default for WAL is NORMAL, under which a power cut loses the last commits.
    sqlite.pragma('synchronous = FULL');
    sqlite.pragma('fullfsync = ON');
    // 4 MB, where the build's default is 16. The system's own cache holds the rest.
    sqlite.pragma('cache_size = -4096');
    await migrate(sqlite, migrations, report);
    sqlite.pragma('journal_mode = WAL');
  } catch (error) {
    sqlite.close();
    throw error;
  }
  return connect(sqlite).withPlugin(refuseInsideTransaction);
}
