import { CompiledQuery } from 'kysely';
import type { Db } from './tables.ts';

/** Few sizes, so that few statements are ever prepared. */
const CHUNK_SIZES = [64, 8, 1];

/**
 * Runs a statement for thousands of rows, many times faster than the query builder would.
 * `$rows` in `sql` stands for a `values` list. `cells` holds the rows' values one after another.
 */
export async function runForRows(db: Db, sql: string, columns: number, cells: readonly unknown[]) {
  const row = `(${Array(columns).fill('?').join()})`;
  let done = 0;
  for (const rows of CHUNK_SIZES) {
    const statement = sql.replace('$rows', `values ${Array(rows).fill(row).join()}`);
    for (const step = rows * columns; cells.length - done >= step; done += step) {
      await db.executeQuery(CompiledQuery.raw(statement, cells.slice(done, done + step)));
    }
  }
}
