import { setImmediate } from 'node:timers/promises';
import {
  type Expression,
  type ExpressionBuilder,
  expressionBuilder,
  sql,
  type SqlBool,
} from 'kysely';
import type { Db, Tables } from './tables.ts';

const BATCH_ROWS = 500;

/** Deletes in small commits, letting requests in between, however many rows have piled up. */
export async function deleteInBatches<Table extends keyof Tables>(
  db: Db,
  table: Table,
  where: (eb: ExpressionBuilder<Tables, Table>) => Expression<SqlBool>,
): Promise<void> {
  const name = sql.table(table);
  const batch = sql`select rowid from ${name} where ${where(expressionBuilder())} limit ${BATCH_ROWS}`;
  const deletion = sql`delete from ${name} where rowid in (${batch})`;
  while ((await deletion.execute(db)).numAffectedRows === BigInt(BATCH_ROWS)) await setImmediate();
}
