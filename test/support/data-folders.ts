import Sqlite from 'better-sqlite3';
import { startSetUp } from './homeport.ts';

/** A data folder as a later release would leave it. */
export async function makeNewerData() {
  const { ctx, dataDir, stop } = await startSetUp();
  await stop();
  const database = new Sqlite(ctx.config.databaseFile);
  database.exec("insert into migrations values ('99991231T2359-from-the-future')");
  database.close();
  return dataDir;
}
