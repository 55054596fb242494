import { type AuditFilter, selectEntries } from '../../server/platform/audit/entries.shared.ts';
import { readSnapshot } from '../../server/platform/database/connect.shared.ts';
import { type Page, readPageOfMany } from '../../server/platform/database/queries.shared.ts';

export const findAuditEntries = (query: AuditFilter & Page & { databaseFile: string }) =>
  readSnapshot(query.databaseFile, (db) => readPageOfMany(selectEntries(db, query), query));
