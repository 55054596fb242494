import { readSnapshot } from '../../server/platform/database/connect.shared.ts';
import { findPage, type PageRequest } from '../../server/tracker/search/page.shared.ts';

export function findTorrents(request: PageRequest & { databaseFile: string }) {
  return readSnapshot(request.databaseFile, (db) => findPage(db, request));
}
