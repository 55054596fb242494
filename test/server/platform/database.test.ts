import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { migrations } from '../../../migrations/index.ts';
import { openDatabase } from '../../../server/platform/database/open.ts';
import { deleteInBatches } from '../../../server/platform/database/retention.ts';
import { transact } from '../../../server/platform/database/transaction.ts';
import { readStoredValue, storeValue } from '../../../server/platform/settings/settings.ts';
import { outcome } from '../../support/client.ts';
import { startOn, startSetUp } from '../../support/homeport.ts';
import { scratchFolder } from '../../support/scratch.ts';

describe('migrations', () => {
  const first = {
    name: '1-first',
    sql: `create table shelves (id integer primary key);
          create table books (shelf integer references shelves on delete cascade);
          insert into shelves values (1); insert into books values (1);`,
  };
  const second = { name: '2-second', sql: 'create table lamps (id)' };

  async function migrateTo(file, list) {
    const reported = [];
    await (await openDatabase(file, list, (step) => reported.push(step))).destroy();
    return reported;
  }

  async function databaseAt(list) {
    const folder = scratchFolder();
    const file = join(folder, 'test.db');
    expect(await migrateTo(file, list)).toEqual([]);
    return { file, copies: join(folder, 'before-upgrade') };
  }

  function rowsByTable(file) {
    const sqlite = new Sqlite(file);
    const tables = sqlite.prepare("select name from sqlite_schema where type = 'table'").pluck();
    const count = (name) => sqlite.prepare(`select count(*) from ${name}`).pluck().get();
    const counts = Object.fromEntries(tables.all().map((name) => [name, count(name)]));
    sqlite.close();
    return counts;
  }

  const afterFirst = { migrations: 1, shelves: 1, books: 1 };

  test("Homeport's own are listed oldest first, one for each file", () => {
    const files = readdirSync(join(import.meta.dirname, '../../../migrations'));
    expect([...migrations.map(({ name }) => `${name}.ts`), 'index.ts']).toEqual(files.sort());
  });

  test('an upgrade first sets a copy aside, and a start with nothing to do makes none', async () => {
    const { file, copies } = await databaseAt([first]);
    expect(await migrateTo(file, [first])).toEqual([]);
    expect(existsSync(copies)).toBe(false);

    expect(await migrateTo(file, [first, second])).toHaveLength(2);
    expect(rowsByTable(file)).toEqual({ ...afterFirst, migrations: 2, lamps: 0 });
    expect(readdirSync(copies)).toEqual(['1-first.db']);
    expect(rowsByTable(join(copies, '1-first.db'))).toEqual(afterFirst);
  });

  test.each([
    ['fails', 'delete from books; drop table nothing_here', 'nothing_here'],
    ['would orphan a row', 'delete from shelves', 'books'],
  ])('one that %s undoes those before it too', async (_, faulty, named) => {
    const { file } = await databaseAt([first]);
    await expect(
      migrateTo(file, [first, second, { name: '3-faulty', sql: faulty }]),
    ).rejects.toMatchObject({ code: 'migration_failed', message: expect.stringContaining(named) });
    expect(rowsByTable(file)).toEqual(afterFirst);
  });

  test('rebuilding a table keeps the rows that refer to it', async () => {
    const { file } = await databaseAt([first]);
    const rebuild = `create table wider (id integer primary key, label text);
      insert into wider (id) select id from shelves;
      drop table shelves; alter table wider rename to shelves;`;
    await migrateTo(file, [first, { name: '2-rebuild', sql: rebuild }]);
    expect(rowsByTable(file)).toMatchObject({ shelves: 1, books: 1 });
  });

  test('a newer database is refused, and not touched', async () => {
    const { file } = await databaseAt([first, second]);
    const before = readFileSync(file);
    await expect(migrateTo(file, [first])).rejects.toMatchObject({ code: 'data_too_new' });
    expect(readFileSync(file).equals(before)).toBe(true);
  });
});

describe('the data folder', () => {
  test('commits are durable and foreign keys hold, at the first start and at later ones', async () => {
    for (const { ctx } of [await startOn(scratchFolder()), await startSetUp()]) {
      const { rows } =
        await sql`select * from pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`.execute(
          ctx.db,
        );
      expect(rows).toEqual([{ journalMode: 'wal', synchronous: 2, foreignKeys: 1 }]);
    }
  });

  test('serves one Homeport at a time', async () => {
    const first = await startSetUp();
    await expect(startOn(first.dataDir)).rejects.toMatchObject({ code: 'data_in_use' });
    expect(await outcome(first.admin.get('/api/v1/admin/system'))).toBe('200');
    expect(await outcome((await first.restart()).admin.get('/api/v1/admin/system'))).toBe('200');
  });

  test('a damaged database is named, and left as it is', async () => {
    const file = join(scratchFolder(), 'homeport.db');
    const content = 'Not a database. '.repeat(100);
    writeFileSync(file, content);
    await expect(startOn(join(file, '..'))).rejects.toMatchObject({ code: 'data_damaged' });
    expect(readFileSync(file, 'utf8')).toBe(content);
    await expect(startOn(join(file, 'below'))).rejects.toMatchObject({ code: 'data_not_writable' });
  });
});

describe('a transaction', () => {
  test.each([
    ['a query', (ctx) => readStoredValue(ctx.db, 'a')],
    ['raw SQL', (ctx) => sql`select 1`.execute(ctx.db)],
    ['another transaction', (ctx) => transact(ctx, async () => {})],
  ])('throws at %s on the outer handle, and rolls back', async (_, misuse) => {
    const { ctx } = await startSetUp();
    const committed = [];
    const failing = transact(ctx, async (tx) => {
      await storeValue(tx.db, 'a', 1);
      tx.afterCommit(() => committed.push('a'));
      await misuse(ctx);
    });
    await expect(failing).rejects.toThrow('use its `tx`');
    expect([await readStoredValue(ctx.db, 'a'), committed]).toEqual([undefined, []]);
  });

  test('keeps what others write meanwhile out of its rollback', async () => {
    const { ctx } = await startSetUp();
    const [entered, held] = [Promise.withResolvers(), Promise.withResolvers()];
    const failing = transact(ctx, () => (entered.resolve(), held.promise));
    await entered.promise;
    const meanwhile = storeValue(ctx.db, 'a', 1);
    held.reject(new Error('Undone.'));

    await expect(failing).rejects.toThrow('Undone.');
    await meanwhile;
    expect(await readStoredValue(ctx.db, 'a')).toBe(1);
  });

  test('has succeeded even if something after its commit fails', async () => {
    const { ctx } = await startSetUp();
    await transact(ctx, async (tx) => {
      tx.afterCommit(() => Promise.reject(new Error('Too late to matter.')));
      tx.afterCommit(({ db }) => storeValue(db, 'a', 1));
    });
    expect(await readStoredValue(ctx.db, 'a')).toBe(1);
  });
});

test('deleting in batches takes all that matches, and nothing else', async () => {
  const { ctx } = await startSetUp();
  const rows = Array.from({ length: 1201 }, (_, key) => ({ key: `row ${key}`, value: '0' }));
  await ctx.db.insertInto('settings').values(rows).execute();
  await deleteInBatches(ctx.db, 'settings', (eb) =>
    eb('key', 'like', 'row %').and('key', '!=', 'row 7'),
  );
  const left = ctx.db.selectFrom('settings').select('key').where('key', 'like', 'row %');
  expect(await left.execute()).toEqual([{ key: 'row 7' }]);
});
