import { renameSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { migrations } from '../../../migrations/index.ts';
import { migrate } from '../../../server/platform/database/migrate.ts';
import { ok } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { spawnServer } from '../../support/server-process.ts';
import { addTorrent, announce, onto, startSwarm, totalsOf, unpack } from '../../support/tracker.ts';

test('after kill -9, answered events are there, and the next announce credits the rest', async () => {
  const { dataDir, hash, maya, noor, stop } = await startSwarm({ clock: { now: Date.now } });
  await stop();
  let server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir });
  onTestFinished(() => server.stop());
  const report = (member, fields) => announce(onto(server, member), hash, fields);
  async function crash() {
    await server.stop('SIGKILL');
    server = await spawnServer({ HOMEPORT_DATA_DIR: dataDir });
  }

  await report(maya, { event: 'started', port: 7 });
  await report(noor, { event: 'started', left: 900 });
  await report(maya, { uploaded: 300, port: 7 });
  await crash();
  const { peers } = await report(noor, { downloaded: 400, left: 500 });
  expect(unpack(peers)).toEqual(['127.0.0.1:7']);
  await report(noor, { event: 'stopped', downloaded: 900 });
  await crash();
  expect(await totalsOf(onto(server, noor))).toEqual([0, 900]);

  await report(noor, { event: 'stopped', downloaded: 900 });
  expect(await report(maya, { uploaded: 900, port: 7 })).toMatchObject({ downloaded: 1 });
  expect(await totalsOf(onto(server, noor))).toEqual([0, 900]);
  expect(await totalsOf(onto(server, maya))).toEqual([900, 0]);
});

test('while the disk refuses commits, events are told to retry, and no byte is lost', async () => {
  const { ctx, anonymous, hash, maya, noor, restart } = await startSwarm();
  const refuseCommits = (state) => sql`pragma query_only = ${sql.raw(state)}`.execute(ctx.db);
  const health = async () => (await ok(anonymous.get('/api/tracker-health'))).status;
  const stopped = { event: 'stopped', downloaded: 700 };
  await announce(maya, hash, { event: 'started', port: 7 });
  await announce(noor, hash, { event: 'started', left: 700 });

  await refuseCommits('on');
  expect(await announce(maya, hash, { uploaded: 700, port: 7 })).toMatchObject({ incomplete: 1 });
  for (const attempt of ['first', 'second']) {
    expect((await announce(noor, hash, stopped)).failure, attempt).toMatch(/safe to retry/);
  }
  expect(await health()).toBe('degraded');
  expect((await anonymous.get(`/api/rss/download/${hash}?passkey=${maya.passkey}`)).status).toBe(
    200,
  );

  await refuseCommits('off');
  expect((await announce(noor, hash, stopped)).failure).toBeUndefined();
  expect(await health()).toBe('ok');
  const restarted = await restart();
  expect(await totalsOf(onto(restarted, maya))).toEqual([700, 0]);
  expect(await totalsOf(onto(restarted, noor))).toEqual([0, 700]);
});

/** Leaves of a database what the migrations before the tracker's have room for. */
async function rewindToBeforeTracker(file) {
  const count = migrations.findIndex(({ name }) => name.endsWith('-tracker'));
  const older = new Sqlite(`${file}.older`);
  await migrate(older, migrations.slice(0, count), () => undefined);
  older.prepare('attach ? as newer').run(file);
  older.pragma('foreign_keys = off');
  for (const { name, type } of older.pragma('main.table_list')) {
    if (type !== 'table' || /^(sqlite_|migrations$)/.test(name)) continue;
    const columns = older.pragma(`main.table_info(${name})`).map((column) => `"${column.name}"`);
    older.exec(`replace into main.${name} select ${columns.join()} from newer.${name}`);
  }
  older.exec("delete from main.settings where key like 'tracker.%'");
  older.close();
  renameSync(older.name, file);
}

test('a data folder from before the tracker gets categories, and its accounts keys', async () => {
  const former = await startSetUp();
  const account = await former.addUser('maya');
  await former.stop();
  await rewindToBeforeTracker(former.ctx.config.databaseFile);

  const upgraded = await startSetUp({ dataDir: former.dataDir });
  const { passkey, torznabKey } = await ok(onto(upgraded, account).get('/api/me'));
  const maya = onto(upgraded, { ...account, passkey });
  const hash = await addTorrent(upgraded.admin, 'Tide', { categoryId: 'movies' });
  expect(await announce(maya, hash)).toMatchObject({ complete: 1 });
  expect(String((await maya.get(`/api/torznab/api?t=movie&apikey=${torznabKey}`)).bytes)).toContain(
    hash,
  );
});
