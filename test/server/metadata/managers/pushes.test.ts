import { expect, test } from 'vitest';
import { landFlights } from '../../../../server/metadata/catalogue/flights.ts';
import { createWork, switchWork } from '../../../../server/metadata/works/works.ts';
import { systemActor } from '../../../../server/platform/actor.ts';
import { transact } from '../../../../server/platform/database/transaction.ts';
import { DAY_MS, HOUR_MS } from '../../../../server/platform/units.shared.ts';
import { ok } from '../../../support/client.ts';
import { MANAGERS, startWithManagers } from '../../../support/managers.ts';
import { failWith, makeFilm, makeShow } from '../../../support/sources.ts';
import { addTorrent } from '../../../support/tracker.ts';

const REFRESH_SERIES = { name: 'RefreshSeries', seriesIds: [70] };
const refreshFilms = (...movieIds) => ({ name: 'RefreshMovie', movieIds });

/** Series 7 is Sonarr's row 70. Film n is Radarr's row 10 n. */
async function start(options) {
  const homeport = await startWithManagers(options);
  const { admin, sonarr, radarr } = homeport;
  homeport.putShow(makeShow(7));
  sonarr.library.push({ id: 70, tvdbId: 7 });
  const lock = (path, value = 'High Water') =>
    ok(admin.put(`${path}/locks`, { field: 'overview', value }));
  return {
    ...homeport,
    series: await homeport.workPath('series', 7),
    lock,
    async lockFilms(...ids) {
      const paths = [];
      for (const id of ids) {
        homeport.putFilm(makeFilm(id, { Title: `Film ${id}` }));
        radarr.library.push({ id: 10 * id, tmdbId: id });
        paths.push(await homeport.workPath('film', id));
        await lock(paths.at(-1));
      }
      return paths;
    },
    /** How many wait, then the history from its oldest. */
    async told() {
      const { waiting, history } = await ok(admin.get(MANAGERS));
      return [waiting, ...history.reverse().map(({ title, outcome }) => `${title}: ${outcome}`)];
    },
  };
}

test('a manager is told 10 seconds after the last change, by its own row number', async () => {
  const { admin, series, lock, runJobs, sonarr, radarr, clock } = await start();
  await lock(series);
  await runJobs(9000);
  await lock(series, 'Low Water');
  await runJobs(9999);
  expect(sonarr.commands).toEqual([]);
  expect((await ok(admin.get(MANAGERS))).waiting).toBe(1);
  await runJobs(1);
  expect(sonarr.commands).toEqual([REFRESH_SERIES]);
  expect(radarr.calls).toEqual([]);
  expect(await ok(admin.get(MANAGERS))).toMatchObject({
    waiting: 0,
    history: [
      {
        title: 'Tide Tables',
        app: 'sonarr',
        reason: 'lock',
        outcome: 'sent',
        at: new Date(clock.now()).toISOString(),
      },
    ],
  });
});

test('while changes go on, it is told a minute after the first', async () => {
  const { series, lock, runJobs, sonarr } = await start();
  for (let step = 0; step < 8; step += 1) {
    expect(sonarr.commands).toEqual([]);
    await lock(series, `Take ${step}`);
    await runJobs(7500);
  }
  expect(sonarr.commands).toEqual([REFRESH_SERIES]);
});

test('each kind of change is told, with its reason', async () => {
  const { admin, series, lock, putShow, runJobs, sonarr } = await start();
  async function reasonAfter(change) {
    const before = sonarr.commands.length;
    await change;
    await runJobs(10_000);
    if (sonarr.commands.length === before) return 'none';
    return (await ok(admin.get(MANAGERS))).history[0].reason;
  }
  const sync = () => ok(admin.post(`${series}/refresh`));

  expect(await reasonAfter(lock(series))).toBe('lock');
  expect(await reasonAfter(ok(admin.delete(`${series}/locks?field=overview`)))).toBe('lock');
  const episodes = [{ season: 1, number: 4 }];
  expect(await reasonAfter(ok(admin.post(`${series}/episodes`, { episodes })))).toBe('edit');
  expect(await reasonAfter(ok(admin.patch(series, { isEnabled: false })))).toBe('edit');
  expect(await reasonAfter(ok(admin.patch(series, { isEnabled: true })))).toBe('edit');
  expect(await reasonAfter(sync())).toBe('none');
  putShow(makeShow(7, { title: 'Tides' }));
  expect(await reasonAfter(sync())).toBe('sync');
  expect(await reasonAfter(runJobs(13 * HOUR_MS))).toBe('none');
  putShow(makeShow(7, { title: 'More Tides' }));
  expect(await reasonAfter(runJobs(13 * HOUR_MS))).toBe('refresh');

  putShow(makeShow(7, { title: 'More Tides', seasons: [3] }));
  expect(await reasonAfter(sync())).toBe('none');
  expect(await reasonAfter(ok(admin.post(`${series}/held-refresh`, { accept: true })))).toBe(
    'refresh',
  );
});

test("a fetch for a client's own request tells nobody", async () => {
  const { anonymous, audit, clock, ctx, putShow, runJobs, told } = await start();
  // Stale, without the clock passing a scheduled refresh.
  await ctx.db.updateTable('works').set({ refreshAt: clock.now() }).execute();
  putShow(makeShow(7, { title: 'Tides' }));
  await ok(anonymous.get('/v1/tvdb/shows/en/7'));
  await landFlights(ctx);
  expect(await audit('item.refreshed')).toHaveLength(1);
  await runJobs(60_000);
  expect(await told()).toEqual([0]);
});

test('a work that only the tracker wants is neither imported nor pushed until it is adopted', async () => {
  const { admin, anonymous, audit, lock, putFilm, radarr, runJobs, told } = await start();
  const imported = async () => (await audit('item.imported')).map(({ target }) => target.name);
  for (const id of [5, 6]) {
    putFilm(makeFilm(id));
    await addTorrent(admin, `Film.${id}.1968`, { categoryId: 'movies', tmdbid: String(id) });
    await runJobs();
    putFilm(makeFilm(id, { Title: `Film ${id}` }));
  }
  await runJobs(15 * DAY_MS);
  await runJobs(60_000);
  expect(await imported()).toEqual(['Tide Tables']);
  expect([await told(), radarr.calls]).toEqual([[0], []]);

  await Promise.all([ok(anonymous.get('/v1/movie/5')), ok(anonymous.get('/v1/movie/5'))]);
  const [{ id }] = (await ok(admin.get('/api/v1/admin/works?filmdbId=6'))).items;
  await lock(`/api/v1/admin/works/${id}`);
  await runJobs(60_000);
  expect(await imported()).toEqual(['Film 6', 'Film 5', 'Tide Tables']);
  expect(await told()).toEqual([0, 'Film 6: not_held']);
});

test.each([{ pushRefresh: false }, { sonarrUrl: '' }, { sonarrKey: '' }])(
  'nothing is owed after %o',
  async (change) => {
    const { admin, series, lock, runJobs, sonarr, told } = await start();
    await lock(series);
    await ok(admin.put(MANAGERS, change));
    await lock(series, 'Low Water');
    await runJobs(60_000);
    expect(await told()).toEqual([0]);
    expect(sonarr.calls).toEqual([]);
  },
);

test('a work that the manager does not hold sends no command, whatever else it lists', async () => {
  const { series, lock, runJobs, sonarr, told } = await start();
  for (const answer of [[], [{ id: 1, tvdbId: 8 }]]) {
    sonarr.answers.set('/sonarr/api/v3/series', answer);
    await lock(series);
    await runJobs(10_000);
  }
  expect(await told()).toEqual([0, 'Tide Tables: not_held', 'Tide Tables: not_held']);
  expect(sonarr.commands).toEqual([]);
});

test.each(['/api/v3/movie', '/api/v3/command'])(
  'when %s fails, the first work fails and the rest wait for a later pass',
  async (path) => {
    const { audit, series, lock, lockFilms, runJobs, radarr, sonarr, told } = await start();
    const working = radarr.answers.get(path);
    radarr.answers.set(path, failWith(500));
    await lockFilms(1, 2, 3, 4);
    await runJobs(10_000);
    await runJobs(9999);
    expect(await told()).toEqual([3, 'Film 1: failed']);
    await runJobs(1);
    await lock(series);
    await runJobs(19_999);
    expect(await told()).toEqual([2, 'Film 1: failed', 'Film 2: failed', 'Tide Tables: sent']);

    radarr.answers.set(path, working);
    await runJobs(1);
    expect([...sonarr.commands, ...radarr.commands]).toEqual([
      REFRESH_SERIES,
      refreshFilms(30, 40),
    ]);
    expect(await audit('manager.push_failed')).toMatchObject([
      { detail: { reason: 'Radarr answered with status 500.' } },
    ]);
  },
);

test('an address is judged again at each call', async () => {
  let ip = '127.0.0.1';
  const { admin, series, lock, runJobs, sonarr } = await start({ resolveHost: async () => [ip] });
  const sonarrUrl = sonarr.url.replace('127.0.0.1', 'nas.lan');
  await ok(admin.put(MANAGERS, { sonarrUrl, sonarrKey: sonarr.key }));
  // Refused, and were it dialled it would lead only to the stand-in.
  ip = '0.0.0.0';
  await lock(series);
  await runJobs(10_000);
  expect((await ok(admin.get(MANAGERS))).history[0].error).toMatch(/^nas.lan is a link-local/);
  expect(sonarr.calls).toEqual([]);
});

test('a work that is switched off goes alone, since its 503 would end the command', async () => {
  const { admin, lockFilms, runJobs, radarr } = await start();
  const [, second] = await lockFilms(1, 2, 3);
  await ok(admin.patch(second, { isEnabled: false }));
  await runJobs(10_000);
  expect(radarr.commands).toEqual([refreshFilms(10, 30), refreshFilms(20)]);
});

test('a change or a deletion during a push loses nothing', async () => {
  const { admin, lock, lockFilms, runJobs, radarr, told } = await start();
  const [first, second] = await lockFilms(1, 2);
  const take = radarr.answers.get('/api/v3/command');
  radarr.answers.set('/api/v3/command', async (req, res) => {
    radarr.answers.set('/api/v3/command', take);
    await lock(first, 'Later');
    await ok(admin.delete(second));
    return take(req, res);
  });
  await runJobs(10_000);
  expect(await told()).toEqual([1, 'Film 1: sent', 'Film 2: sent']);
  await runJobs(10_000);
  expect(radarr.commands).toEqual([refreshFilms(10, 20), refreshFilms(10)]);
});

test('what is owed outlasts a restart, and the time that the service is off', async () => {
  const { series, lock, restart, sonarr } = await start();
  await lock(series);
  const { runJobs, configure } = await restart();
  await configure({ 'metadata.enabled': false });
  await runJobs(60_000);
  expect(sonarr.calls).toEqual([]);
  await configure({ 'metadata.enabled': true });
  await runJobs();
  expect(sonarr.commands).toEqual([REFRESH_SERIES]);
});

test('a command holds 100 works, and the history shows 50 and keeps 300', async () => {
  const { ctx, runJobs, radarr, told } = await start();
  await transact(ctx, async (tx) => {
    for (let row = 1; row <= 301; row += 1) {
      const { id, servedId } = await createWork(tx, systemActor, 'film', { title: `Film ${row}` });
      radarr.library.push({ id: row, tmdbId: servedId });
      for (const isEnabled of [false, true]) await switchWork(tx, systemActor, id, isEnabled);
    }
  });
  await runJobs(10_000);
  expect(radarr.commands.map(({ movieIds }) => movieIds.length)).toEqual([100, 100, 100, 1]);
  expect(await told()).toEqual([
    0,
    ...Array.from({ length: 50 }, (_, at) => `Film ${252 + at}: sent`),
  ]);
  expect(await ctx.db.selectFrom('pushes').select('id').execute()).toHaveLength(300);
});

test('a deleted work keeps its title in the history, unless only the tracker wanted it', async () => {
  const { admin, series, putFilm, putShow, runJobs, told } = await start();
  putFilm(makeFilm(1));
  const hash = await addTorrent(admin, 'Zanzibar', { categoryId: 'movies', tmdbid: '1' });
  await runJobs();
  const { work } = await ok(admin.get(`/api/torrents/${hash}/work`));
  const paths = [series, `/api/v1/admin/works/${work.id}`];
  putShow(makeShow(7, { status: 'Ended' }));
  putFilm(makeFilm(1, { Title: 'Zanzibar' }));
  for (const path of paths) await ok(admin.post(`${path}/refresh`));
  await runJobs(10_000);
  expect((await told()).sort()).toEqual([0, 'Tide Tables: sent', 'Zanzibar: not_held']);

  for (const path of paths) await ok(admin.delete(path));
  expect(await told()).toEqual([0, 'Tide Tables: sent']);
});
