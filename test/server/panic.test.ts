import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { migrations } from '../../migrations/index.ts';
import { sealedTables } from '../../server/panic/contents.ts';
import { backUp, restore } from '../support/backups.ts';
import { ok, outcome } from '../support/client.ts';
import { startCommunity } from '../support/community.ts';
import { startSetUp } from '../support/homeport.ts';
import { packagesSeenBy, reindex, upload } from '../support/repository.ts';
import { crashedCopyOf, filesIn } from '../support/scratch.ts';
import { makeFilm, makeShow, startWithSources } from '../support/sources.ts';
import { addTorrent, announce, at, titlesAt } from '../support/tracker.ts';

const PANIC = '/api/admin/panic';
const password = 'the tide is going out';
const WORDS = ['zanzibar', 'quokka', 'marmalade', 'xylophone', 'wombat', '203.0.113.77'];

const encrypt = (admin, fields = {}) =>
  admin.post(`${PANIC}/encrypt`, { confirmation: 'ENCRYPT_ALL_DATA', ...fields });
const unseal = (admin) => admin.post(`${PANIC}/restore`, { password });

async function startFilled() {
  const homeport = await startCommunity();
  const { admin, maya, noor, give, configure } = homeport;
  const hash = await addTorrent(admin, 'Zanzibar.2031', {
    description: 'A quokka',
    tags: 'marmalade',
  });
  await announce(at(maya, '203.0.113.77'), hash, { event: 'started' });
  await ok(
    at(maya, '203.0.113.77').post(`/api/torrents/${hash}/comments`, { content: 'Xylophone!' }),
  );
  await ok(admin.post('/api/forum/categories', { name: 'Talk' }));
  await ok(
    noor.post('/api/forum/topics', { categoryId: 1, title: 'Wombat', content: 'Xylophone' }),
  );
  await give(noor, 9);
  await ok(noor.post('/api/requests', { title: 'More quokka', categoryId: 'other', reward: 5 }));
  await ok(
    noor.post('/api/reports', { target_type: 'torrent', target_id: hash, reason: 'Wombat' }),
  );
  await ok(noor.get('/api/torrents?q=wombat'));
  await configure({ 'tracker.announcement': 'Zanzibar is here', 'pool.enabled': true });
  await ok(noor.post('/api/bonus/pool/contribute', { amount: 1 }));
  await ok(admin.post('/api/admin/bonus-events', { title: 'Zanzibar week', endsAt: '2999-01-01' }));
  await ok(
    admin.post('/api/admin/shop/items', {
      name: 'A wombat',
      cost: 1,
      type: 'invite',
      payload: { count: 1 },
    }),
  );
  await ok(noor.post('/api/shop/buy', { item_id: 1 }));
  await ok(maya.patch('/api/me', { bio: 'I seed Zanzibar' }));
  await ok(admin.post(`/api/admin/users/${homeport.ines.id}/ban`, { reason: 'Faked Zanzibar' }));
  await ok(admin.post('/api/admin/banned-ips', { ip: '198.51.100.9', reason: 'Leaked Zanzibar' }));
  await ok(admin.post(`/api/admin/torznab/users/${noor.id}/block`, { reason: 'Took Zanzibar' }));
  await ok(admin.put(`${PANIC}/password`, { password }));
  return { ...homeport, hash };
}

function tracesIn({ dataDir, hash }) {
  return filesIn(dataDir).flatMap((file) => {
    const bytes = readFileSync(file);
    const text = bytes.toString('latin1').toLowerCase();
    const found = [...WORDS, hash].filter((word) => text.includes(word));
    return [...found, ...(bytes.includes(Buffer.from(hash, 'hex')) ? ['binary'] : [])].map(
      (word) => `${word} in ${file}`,
    );
  });
}

async function trackerRows({ db }) {
  const rows = {};
  for (const table of sealedTables.filter((name) => name !== 'audit_entries')) {
    rows[table] = (await sql`select * from ${sql.table(table)}`.execute(db)).rows;
  }
  const words = sql`select bio, ban_reason from users union all select ip, reason from banned_addresses
    union all select user_id, torznab_block_reason from tracker_members`;
  return { ...rows, words: (await words.execute(db)).rows };
}

test('no trace is left in any file, the other services go on, and all comes back', async () => {
  const homeport = await startFilled();
  const { admin, anonymous, maya, hash, dataDir, runJobs, current } = homeport;
  await ok(upload(admin));
  const backup = await backUp(homeport);
  await ok(restore(admin, backup.bytes));
  await ok(admin.get(PANIC));
  await backUp(homeport);
  mkdirSync(join(dataDir, 'before-upgrade'));
  await sql`vacuum into ${join(dataDir, 'before-upgrade/older.db')}`.execute(current().db);
  const copies = () =>
    filesIn(dataDir)
      .filter((file) => /\/(set-aside|before-upgrade|backups)\//.test(file))
      .sort();
  const torrentFile = async () =>
    (await maya.get(`/api/torrents/${hash}/download`)).bytes.toString('latin1').split('4:info')[1];
  const before = {
    file: await torrentFile(),
    copies: copies(),
    rows: await trackerRows(current()),
  };
  expect(tracesIn(homeport).join()).toMatch(/set-aside/);

  expect(await ok(encrypt(admin))).toEqual({ encrypted: true });
  expect(tracesIn(homeport)).toEqual([]);
  await runJobs();
  expect(copies()).toEqual([]);
  expect(await outcome(maya.get('/api/torrents'))).toBe('503 surface_disabled');
  expect((await announce(maya, hash)).failure).toMatch(/switched off/);
  await reindex(admin);
  expect(await packagesSeenBy(anonymous)).toEqual(['org.example.app']);
  expect(await outcome(admin.delete(`/api/v1/admin/users/${maya.id}`))).toBe('409 panic_active');

  expect(await outcome(admin.post(`${PANIC}/restore`, { password: `${password}!` }))).toBe(
    '403 wrong_password',
  );
  expect(tracesIn(homeport)).toEqual([]);
  await ok(unseal(admin));
  expect({
    file: await torrentFile(),
    copies: copies(),
    rows: await trackerRows(current()),
  }).toEqual(before);
  expect(await titlesAt(maya, '/api/torrents?q=zanzibar')).toEqual(['Zanzibar.2031']);
  expect(await announce(maya, hash)).toMatchObject({ complete: 1 });
  expect((await ok(maya.get('/api/announcement'))).text).toBe('Zanzibar is here');
  expect(await ok(admin.get(PANIC))).toMatchObject({
    phase: 'off',
    encrypted: false,
    sealedCopies: 0,
  });
});

test('works that only the tracker has wanted are sealed with it, and the others stay', async () => {
  const homeport = await startWithSources({ env: { RATE_LIMITS: 'off' } });
  const { admin, anonymous, remote, putFilm, putShow, dataDir, runJobs } = homeport;
  const Images = [{ CoverType: 'Poster', Url: `${remote.url}/poster.png` }];
  const hashes = [];
  for (const [id, Title] of ['Zanzibar', 'Quokka', 'Wanted', 'Corrected'].entries()) {
    putFilm(makeFilm(id + 1, { Title, Images }));
    hashes.push(await addTorrent(admin, Title, { categoryId: 'movies', tmdbid: `${id + 1}` }));
  }
  putShow(makeShow(77, { title: 'Wombat' }));
  await ok(admin.get('/api/metadata/search?type=tv&q=tvdb:77'));
  await runJobs();
  const workOf = async (hash) => (await ok(admin.get(`/api/torrents/${hash}/work`))).work;
  const [first, , , corrected] = await Promise.all(hashes.map(workOf));
  await ok(anonymous.get(first.poster));
  await ok(anonymous.get('/v1/movie/3'));
  await ok(admin.put(`/api/v1/admin/works/${corrected.id}/locks`, { field: 'year', value: 1970 }));
  const titles = async (query = '') =>
    (await ok(admin.get(`/api/v1/admin/works?${query}`))).items.map(({ title }) => title).sort();
  const before = await titles();

  await ok(admin.put(`${PANIC}/password`, { password }));
  await ok(encrypt(admin));
  expect(tracesIn({ dataDir, hash: hashes[0] })).toEqual([]);
  expect(filesIn(join(dataDir, 'cache/media'))).toEqual([]);
  expect(await titles()).toEqual(['Corrected', 'Wanted']);
  expect(await ok(anonymous.get('/v1/movie/2'))).toMatchObject({ Title: 'Quokka' });

  remote.stop();
  await ok(unseal(admin));
  expect(await titles()).toEqual(before);
  expect(await titles('q=wombat')).toEqual(['Wombat']);
  expect(await workOf(hashes[0])).toEqual(first);
});

test('what changed while it was sealed stays changed', async () => {
  const { admin, maya, ines, current } = await startFilled();
  await ok(encrypt(admin));
  await ok(maya.patch('/api/me', { bio: 'Gone fishing' }));
  await ok(admin.post(`/api/admin/users/${ines.id}/unban`));
  await ok(unseal(admin));
  const { rows } = await sql`select bio || ban_reason as text from users where text != ''`.execute(
    current().db,
  );
  expect(rows).toEqual([{ text: 'Gone fishing' }]);
});

test('sealed data survives a backup, a move and an upgrade', async () => {
  const homeport = await startFilled();
  await ok(encrypt(homeport.admin, { eraseCopies: true }));
  const { bytes } = await backUp(homeport);
  migrations.push({
    name: '99990101T0000-later',
    sql: 'alter table torrents add column later integer default 7',
  });
  try {
    const moved = await startSetUp();
    await ok(restore(moved.admin, bytes));
    expect(await ok(moved.admin.get(PANIC))).toMatchObject({ phase: 'sealed' });
    expect(tracesIn({ ...moved, hash: homeport.hash })).toEqual([]);
    await ok(unseal(moved.admin));
    const { rows } = await sql`select title, later from torrents order by id`.execute(
      moved.current().db,
    );
    expect(rows.at(-1)).toEqual({ title: 'Zanzibar.2031', later: 7 });
  } finally {
    migrations.pop();
  }
});

test('a crash after any commit or task of sealing and restoring loses nothing', async () => {
  const homeport = await startFilled();
  const { admin, ctx, dataDir, hash } = homeport;
  const crashes = [];
  const crash = () => crashes.push(crashedCopyOf(dataDir));
  const { prepare } = Sqlite.prototype;
  let hasChanged = false;
  const spy = vi.spyOn(Sqlite.prototype, 'prepare').mockImplementation(function (text) {
    const statement = prepare.call(this, text);
    if (this.name !== ctx.config.databaseFile || statement.reader) return statement;
    const run = statement.run.bind(statement);
    statement.run = (...values) => {
      const result = run(...values);
      hasChanged ||= /"settings"|files|^vacuum/.test(text);
      if (hasChanged && !this.inTransaction && crashes.isOn) {
        hasChanged = false;
        crash();
      }
      return result;
    };
    return statement;
  });
  try {
    crashes.isOn = true;
    await ok(encrypt(admin));
    await ok(unseal(admin));
  } finally {
    crashes.isOn = false;
    spy.mockRestore();
  }

  expect(crashes.length).toBeGreaterThan(6);
  for (const folder of crashes) {
    const again = await startSetUp({ dataDir: folder });
    if ((await ok(again.admin.get(PANIC))).phase !== 'off') {
      expect(tracesIn({ dataDir: folder, hash })).toEqual([]);
      await ok(unseal(again.admin));
    }
    expect(
      (await again.admin.get(`/api/torrents/${hash}/download`)).bytes.toString('latin1'),
    ).toContain('Zanzibar');
    expect((await ok(again.admin.get('/api/forum/stats'))).posts).toBe(1);
    await again.stop();
  }
}, 180_000);

test('it needs a password, whose change needs the old one; a damaged vault changes nothing', async () => {
  const { admin, dataDir } = await startCommunity();
  const change = (fields) => outcome(admin.put(`${PANIC}/password`, { password, ...fields }));
  expect(await outcome(encrypt(admin))).toBe('409 no_panic_password');
  await change({ password: 'an earlier password' });
  expect(await change()).toBe('400 invalid_input');
  expect(await change({ currentPassword: 'a guess' })).toBe('403 wrong_password');
  mkdirSync(join(dataDir, 'sealed'));
  writeFileSync(join(dataDir, 'sealed/left-over'), '');
  expect(await change({ currentPassword: 'an earlier password' })).toBe('409 copies_sealed');
  rmSync(join(dataDir, 'sealed'), { recursive: true });
  expect(await change({ currentPassword: 'an earlier password' })).toBe('200');
  expect(await outcome(encrypt(admin, { confirmation: 'yes' }))).toBe('400 invalid_input');

  await ok(encrypt(admin));
  const vault = filesIn(dataDir).find((file) => file.endsWith('.vault'));
  const whole = readFileSync(vault);
  writeFileSync(vault, Buffer.from(whole).fill(0, 200, 210));
  expect(await outcome(unseal(admin))).toBe('409 vault_damaged');
  rmSync(vault);
  expect(await outcome(unseal(admin))).toBe('409 vault_damaged');
  writeFileSync(vault, whole);
  expect(await outcome(unseal(admin))).toBe('200');
});

test('a table that points into sealed data is sealed too', async () => {
  const { ctx } = await startSetUp();
  const { rows } = await sql`
    select child.name as child, key."table" as parent
    from sqlite_schema as child, pragma_foreign_key_list(child.name) as key`.execute(ctx.db);
  expect(
    rows.filter(
      ({ child, parent }) => sealedTables.includes(parent) && !sealedTables.includes(child),
    ),
  ).toEqual([]);
});

test('no row that is written meanwhile can take the id of a sealed one', async () => {
  const { ctx } = await startSetUp();
  const { rows } = await sql`
    select name from sqlite_schema
    where sql like '% id integer primary key%' and sql not like '%autoincrement%'`.execute(ctx.db);
  expect(rows.filter(({ name }) => sealedTables.includes(name))).toEqual([]);
});
