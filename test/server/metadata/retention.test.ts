import { expect, test } from 'vitest';
import { landFlights } from '../../../server/metadata/catalogue/flights.ts';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok } from '../../support/client.ts';
import { makeFilm, makeShow, startWithSources } from '../../support/sources.ts';
import { addTorrent } from '../../support/tracker.ts';

const WORKS = '/api/v1/admin/works';

async function start() {
  const homeport = await startWithSources({ env: { RATE_LIMITS: 'off' } });
  const { admin, anonymous, configure, putShow, putFilm } = homeport;
  await configure({ 'metadata.forgetAfterDays': 2 });
  async function pathOf(query) {
    return `${WORKS}/${(await ok(admin.get(`${WORKS}?${query}`))).items[0].id}`;
  }
  return {
    ...homeport,
    /** Has a client fetch a work, and gives its path for admins. */
    async fetchShow(id, title, fields = {}) {
      putShow(makeShow(id, { title, ...fields }));
      await ok(anonymous.get(`/v1/tvdb/shows/en/${id}`));
      return pathOf(`seriesdbId=${id}`);
    },
    async fetchFilm(id, Title) {
      putFilm(makeFilm(id, { Title }));
      await ok(anonymous.get(`/v1/movie/${id}`));
      return pathOf(`filmdbId=${id}`);
    },
  };
}

async function passDays({ runJobs }, days) {
  for (let day = 0; day < days; day += 1) await runJobs(DAY_MS);
}

const titlesHeld = async ({ admin }) =>
  (await ok(admin.get(WORKS))).items.map(({ title }) => title).sort();

test('a work that nobody asks for is forgotten whole, and comes back the same', async () => {
  const homeport = await start();
  const { anonymous, fetchShow, audit, ctx } = homeport;
  await fetchShow(7, 'Tide Tables', { alternativeTitles: [{ title: 'Tides' }] });
  const served = await ok(anonymous.get('/v1/tvdb/shows/en/7'));
  await passDays(homeport, 2);
  expect(await titlesHeld(homeport)).toEqual(['Tide Tables']);

  await passDays(homeport, 1);
  const tables = ['works', 'workDocuments', 'workRecords', 'workIds', 'workNames', 'workSearch'];
  for (const table of tables) {
    expect(await ctx.db.selectFrom(table).selectAll().execute(), table).toEqual([]);
  }
  expect(await audit('item.forgotten')).toMatchObject([{ detail: { count: 1 } }]);
  expect(await audit('item.deleted')).toEqual([]);

  expect(await ok(anonymous.get('/v1/tvdb/shows/en/7'))).toEqual(served);
  await passDays(homeport, 1);
  expect(await titlesHeld(homeport)).toEqual(['Tide Tables']);
});

test('any kind of ask keeps a work, across a restart too, and so does a torrent or a request', async () => {
  const homeport = await start();
  const { admin, anonymous, fetchShow, fetchFilm, ctx } = homeport;
  await fetchShow(1, 'Sonarr');
  const titles = ['Admin', 'Bulk', 'Nobody', 'Plex', 'Radarr', 'Request', 'Torrent'];
  const paths = [];
  for (const [index, title] of titles.entries()) paths.push(await fetchFilm(index + 1, title));
  await addTorrent(admin, 'Torrent.1968', { categoryId: 'movies', tmdbid: '7' });
  await ok(admin.post('/api/requests', { title: 'Please', categoryId: 'movies', tmdbid: 6 }));
  await passDays(homeport, 2);

  await ok(admin.get(paths[0]));
  await ok(anonymous.post('/v1/movie/bulk', [2]));
  await ok(anonymous.get('/mediaserver/library/metadata/movie-filmdb-4'));
  await ok(anonymous.get('/v1/movie/5'));
  await ok(anonymous.get('/v1/tvdb/shows/en/1'));
  await landFlights(ctx);
  const restarted = await homeport.restart();
  await passDays(restarted, 2);
  expect(await titlesHeld(restarted)).toEqual(
    [...titles, 'Sonarr'].filter((title) => title !== 'Nobody').sort(),
  );

  await passDays(restarted, 1);
  expect(await titlesHeld(restarted)).toEqual(['Request', 'Torrent']);
});

test("what is an admin's, or would not come back the same, is never forgotten", async () => {
  const homeport = await start();
  const { admin, remote, fetchShow, fetchFilm, putShow, workPath } = homeport;
  await fetchShow(1, 'A mere copy');
  await fetchFilm(2, 'Added');
  await workPath('film', 2);
  await ok(admin.post(WORKS, { kind: 'film', title: 'By hand' }));
  await ok(admin.put(`${await fetchFilm(3, 'Locked')}/locks`, { field: 'year', value: 1969 }));
  await ok(admin.patch(await fetchFilm(4, 'Off'), { isEnabled: false }));
  const episodes = [{ season: 9, number: 1 }];
  await ok(admin.post(`${await fetchShow(5, 'Own episode')}/episodes`, { episodes }));
  await fetchShow(6, 'Shrunk');
  putShow(makeShow(6, { title: 'Shrunk', seasons: [3] }));
  await fetchShow(7, 'Dropped');
  remote.answers.delete('/v2/tvdb/shows/eng/7/official');
  await fetchShow(8, 'Former slug');
  putShow(makeShow(8, { title: 'Former slug', slug: 'another' }));
  await fetchShow(9, 'Namesake');
  await fetchShow(10, 'Namesake');
  const titles = await titlesHeld(homeport);

  await passDays(homeport, 3);
  expect(await titlesHeld(homeport)).toEqual(titles.filter((title) => title !== 'A mere copy'));
});

test('a jump of the clock is one day, days switched off are none, and 0 means never', async () => {
  const homeport = await start();
  const { fetchFilm, configure, runJobs } = homeport;
  await fetchFilm(1, 'Harbour Lights');
  await runJobs(3 * 365 * DAY_MS);
  await configure({ 'metadata.enabled': false });
  await passDays(homeport, 2);
  await configure({ 'metadata.enabled': true });
  await passDays(homeport, 1);
  await configure({ 'metadata.forgetAfterDays': 0 });
  await passDays(homeport, 1);
  expect(await titlesHeld(homeport)).toEqual(['Harbour Lights']);
});

test('nothing is forgotten while the tracker is sealed', async () => {
  const homeport = await start();
  const { admin, fetchFilm } = homeport;
  await fetchFilm(1, 'Harbour Lights');
  await addTorrent(admin, 'Harbour.Lights.1968', { categoryId: 'movies', tmdbid: '1' });
  await ok(admin.put('/api/admin/panic/password', { password: 'the tide is going out' }));
  await ok(admin.post('/api/admin/panic/encrypt', { confirmation: 'ENCRYPT_ALL_DATA' }));
  await passDays(homeport, 4);
  expect(await titlesHeld(homeport)).toEqual(['Harbour Lights']);
});
