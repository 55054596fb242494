import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { modules } from '../../server/modules.ts';
import runTask from '../../workers/tasks.ts';
import { ok } from '../support/client.ts';
import { prepareFilled } from '../support/filled.ts';

/** What admins make by hand, or a cap holds down. Any other table, and any alias, counts as growing. */
const small =
  `allowed_addresses app_categories apps backups banned_addresses cached_media categories deploy_tokens
  destinations forge_sources forum_categories index_editions jobs provider_keys proxies quarantine roles
  schedules search_misses shop_items tags torrent_categories torznab_requests`.split(/\s+/);

/** Counts and totals over members, APKs or flags, and an export. */
const meantToReadAll = [
  '/api/admin/invites invites',
  '/api/admin/stats tracker_members',
  '/api/admin/stats/history tracker_members',
  '/api/admin/torznab/users users',
  '/api/mod/anti-cheat/flags cheat_flags',
  '/api/mod/dashboard cheat_flags',
  '/api/mod/users users',
  '/api/stats/public users',
  '/api/v1/admin/locks/export work_locks',
  '/api/v1/admin/repo apks',
  '/api/v1/admin/scanning apks',
];

const reads = modules
  .flatMap((module) => module.routes ?? [])
  .filter(
    ({ method, path }) => method === 'GET' && path.startsWith('/api/') && !path.endsWith('/stream'),
  );

/** Filters that an index serves, by the route that takes them. */
const filters = {
  '/api/requests': ['status=requested', 'category=other', 'mine=true'],
  '/api/torrents': ['search=har', 'category=other', 'sort=seeders', 'year=1968', 'tvdbid=1'],
  '/api/torrents/facets': ['category=other'],
  '/api/torrents/groups': ['search=har', 'category=other'],
  '/api/v1/admin/works': ['q=har', 'seriesdbId=1', 'sort=title'],
  '/api/v1/search': ['q=har'],
};

/** The tables that a query reads from end to end, where a page of it could not stop early. */
function tablesScannedBy(sqlite, text) {
  const values = Array(text.split('?').length - 1).fill(1);
  const plan = sqlite
    .prepare(`explain query plan ${text}`)
    .all(values)
    .map(({ detail }) => detail);
  const stopsAtPage = / limit /.test(text) && !plan.some((step) => step.includes('TEMP B-TREE'));
  // SQLite counts a whole table by its pages, without reading a row.
  const isPlainCount = /^select count\(\*\) as "total" from "\w+"$/.test(text);
  if (stopsAtPage || isPlainCount) return [];
  // A status or a category narrows too little for all that has it to be sorted.
  const isSortedForPage = / limit /.test(text) && plan.includes('USE TEMP B-TREE FOR ORDER BY');
  const sorted = isSortedForPage ? /^SEARCH (\w+) .*\((?:status|category_id)=\?\)/ : undefined;
  return plan
    .filter((step) => !/CONSTANT ROW|VIRTUAL TABLE/.test(step))
    .flatMap((step) => (/^SCAN (\w+)/.exec(step) ?? sorted?.exec(step))?.[1] ?? [])
    .filter((table) => !small.includes(table) && !plan.includes(`CO-ROUTINE ${table}`));
}

test('no page reads the whole of a table that grows', async () => {
  const filled = await prepareFilled();
  const texts = [];
  const { prepare } = Sqlite.prototype;
  const spy = vi.spyOn(Sqlite.prototype, 'prepare').mockImplementation(function (text) {
    const statement = prepare.call(this, text);
    const all = statement.all.bind(statement);
    return Object.assign(statement, { all: (...values) => (texts.push(text), all(...values)) });
  });
  const { admin, ctx, runJobs } = await filled.start();
  await runJobs();
  // So that the workers' queries pass the spy too.
  vi.spyOn(ctx.workers, 'run').mockImplementation(
    async (name, input) => (await runTask({ name, input })).output,
  );
  const queries = new Map();
  for (const { path } of reads) {
    texts.length = 0;
    await admin.get(path.replace(':hash', filled.hash).replace(/[:*]\w+/g, '1'));
    for (const filter of filters[path] ?? []) await ok(admin.get(`${path}?${filter}`));
    queries.set(path, new Set(texts.filter((text) => text.startsWith('select'))));
  }
  spy.mockRestore();

  const sqlite = new Sqlite(ctx.config.databaseFile, { readonly: true });
  const scans = [...queries].flatMap(([path, own]) =>
    [...own].flatMap((text) => tablesScannedBy(sqlite, text).map((table) => `${path} ${table}`)),
  );
  sqlite.close();
  expect(new Set([...queries.values()].flatMap((own) => [...own])).size).toBeGreaterThan(150);
  expect([...new Set(scans)].sort()).toEqual(meantToReadAll);
});
