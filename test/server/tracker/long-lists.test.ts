import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { migrations } from '../../../migrations/index.ts';
import { ok } from '../../support/client.ts';
import { startCommunity } from '../../support/community.ts';
import { forAll } from '../../support/properties.ts';
import { addTorrent } from '../../support/tracker.ts';

const totalsOf = async (admin) => {
  const { torrents, torrentBytes, snatches } = await ok(admin.get('/api/admin/stats'));
  return [torrents, torrentBytes, snatches];
};

test("the library's totals follow every change of a torrent", async () => {
  const { admin, maya, noor, hash, snatch } = await startCommunity();
  const { size } = await ok(admin.get(`/api/torrents/${hash}`));
  const film = await addTorrent(admin, { name: 'Tides', size: 5000 }, { categoryId: 'movies' });
  await addTorrent(maya, { name: 'Not yet accepted', size: 70 });
  await snatch(maya, film);
  await snatch(noor, film);
  await snatch(noor);
  expect(await totalsOf(admin)).toEqual([2, size + 5000, 3]);

  await ok(admin.patch(`/api/torrents/${film}`, { categoryId: 'tv' }));
  expect(await totalsOf(admin)).toEqual([2, size + 5000, 3]);
  await ok(admin.delete(`/api/torrents/${film}`));
  expect(await totalsOf(admin)).toEqual([1, size, 1]);
  await ok(admin.delete(`/api/v1/admin/users/${noor.id}`));
  expect(await totalsOf(admin)).toEqual([1, size, 0]);
  await ok(admin.post(`/api/mod/torrents/${film}/restore`));
  expect(await totalsOf(admin)).toEqual([2, size + 5000, 1]);
});

test('the running sums of facets agree with a count of the torrents, whatever is done', async () => {
  const { admin, hash, clock } = await startCommunity();
  const hashes = [hash];
  for (const name of ['Tides.1968.1080p.BluRay.x264-A', 'Keel.S01E01.720p.HDTV-B']) {
    hashes.push(await addTorrent(admin, name, { categoryId: 'movies', tags: 'old,salt' }));
  }
  const edit = (field, ...values) =>
    fc.constantFrom(...values).map((value) => (at) => admin.patch(at, { [field]: value }));
  const change = fc.oneof(
    edit('title', 'Mast.2021.2160p.WEB-DL.x265-C', 'Rope.1968.1080p-D', 'Plain'),
    edit('categoryId', 'movies', 'tv', 'other'),
    edit('tags', ['old'], ['salt', 'new'], []),
    fc.constantFrom(
      (at) => admin.delete(at),
      (at) => admin.post(`${at.replace('/api', '/api/mod')}/restore`),
      async () =>
        admin.delete(`/api/admin/tags/${(await ok(admin.get('/api/tags'))).items[0]?.id}`),
    ),
  );
  const facets = (query) => ok(admin.get(`/api/torrents/facets?${query}`));
  const seen = new Set();
  async function expectAgreement(query) {
    clock.advance(20_000);
    const summed = await facets(query);
    // This filter leaves out nothing, and has every match read.
    expect(summed).toEqual(await facets(`${query}&minSeeders=0`));
    seen.add(JSON.stringify(summed));
  }
  await forAll(fc.tuple(change, fc.constantFrom(...hashes)), 40, async ([apply, torrent]) => {
    await apply(`/api/torrents/${torrent}`);
    for (const query of ['', 'category=movies']) await expectAgreement(query);
  });
  expect(seen.size).toBeGreaterThan(20);
});

test('an upgrade starts the running sums from what is stored', () => {
  const sqlite = new Sqlite(':memory:');
  const at = migrations.findIndex(({ name }) => name.endsWith('running-sums'));
  for (const { sql } of migrations.slice(0, at)) sqlite.exec(sql);
  sqlite.exec(`pragma foreign_keys = off;
    insert into torrent_categories (id, name, slug, is_adult) values (1, 'A', 'a', 0), (2, 'B', 'b', 0);
    insert into torrents (info_hash, position, size, snatches, category_id, original_info_hash,
      content_signature, file_id, name, file_count, piece_length, title, status, created_at,
      work_key, work_title, integral, revision)
    select *, 1, '', '', 1, '', 1, 1, '', '', 0, '', '', 0, 0
    from (values ('a', 1, 100, 1), ('b', 2, 20, 2), ('c', null, 3, 4));
    insert into app_downloads values ('2031-05-06', 1, 2), ('2031-05-06', 2, 3), ('2031-05-07', 1, 1)`);
  sqlite.exec('update torrents set year = 1968; insert into torrent_tags values (1, 7), (3, 7)');
  for (const { sql } of migrations.slice(at)) sqlite.exec(sql);
  const rows = (query) => sqlite.prepare(query).raw().all().map(String);
  expect(rows('select listed_bytes, listed_snatches from torrent_categories')).toEqual([
    '120,3',
    '0,0',
  ]);
  expect(rows('select * from download_days')).toEqual(['2031-05-06,5', '2031-05-07,1']);
  expect(rows('select * from facet_counts')).toEqual(['1,tag,7,1', '1,year,1968,2']);
});

test('works come newest first, and are counted only a way past the page', async () => {
  const { admin, ctx } = await startCommunity();
  // The newest 4,500 are of three works, so that finding more takes a wider look twice.
  const workAt = (position) => `work ${position > 600 ? position % 3 : (position * 7) % 300}`;
  const positions = Array.from({ length: 5100 }, (_, index) => index + 1).reverse();
  const model = await ctx.db.selectFrom('torrents').selectAll().executeTakeFirst();
  await sql`update torrents set position = null`.execute(ctx.db);
  for (let start = 0; start < positions.length; start += 300) {
    const rows = positions.slice(start, start + 300).map((position) => ({
      ...{ ...model, id: undefined, infoHash: `${position}`.padStart(40, '0') },
      ...{ position, workKey: workAt(position) },
    }));
    await ctx.db.insertInto('torrents').values(rows).execute();
  }
  const works = [...new Set(positions.map(workAt))];

  async function page(query) {
    const { items, ...counted } = await ok(admin.get(`/api/torrents/groups?limit=20&${query}`));
    return { keys: items.map(({ key }) => key), ...counted };
  }
  expect(await page('')).toEqual({ keys: works.slice(0, 20), total: 120, totalIsExact: false });
  const all = { total: 300, totalIsExact: true };
  expect(await page('offset=180')).toEqual({ keys: works.slice(180, 200), ...all });
  expect(await page('offset=290')).toEqual({ keys: works.slice(290), ...all });
  expect(await page('sort=oldest')).toEqual({ keys: works.slice(-20).reverse(), ...all });
});
