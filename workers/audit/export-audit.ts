import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { type AuditFilter, selectEntries } from '../../server/platform/audit/entries.shared.ts';
import { readSnapshot } from '../../server/platform/database/connect.shared.ts';
import type { Db } from '../../server/platform/database/tables.ts';

const columns = ['time', 'action', 'actor', 'ip', 'target_type', 'target_id', 'target', 'detail'];

async function* rows(db: Db, filter: AuditFilter) {
  for await (const entry of selectEntries(db, filter).stream()) {
    yield {
      time: new Date(entry.at).toISOString(),
      action: entry.action,
      actor: entry.actorName,
      ip: entry.ip,
      target_type: entry.targetType,
      target_id: entry.targetId,
      target: entry.targetName,
      detail: JSON.stringify(entry.detail),
    };
  }
}

export function exportAudit(input: { databaseFile: string; filter: AuditFilter; path: string }) {
  const toCsv = stringify({
    columns,
    header: true,
    // Excel needs the BOM to read UTF-8, and would run a cell that starts like a formula.
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    // Spreadsheets in many countries split on a semicolon, which could start a cell of its own.
    quoted_match: /[;\t\r\n]/,
  });
  return readSnapshot(input.databaseFile, (db) =>
    pipeline(rows(db, input.filter), toCsv, createWriteStream(input.path, { mode: 0o600 })),
  );
}
