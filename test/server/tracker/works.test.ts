import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import workLinks from '../../../migrations/20261226T2135-work-links.ts';
import { ok, outcome } from '../../support/client.ts';
import { makeFilm, makeShow, startWithSources } from '../../support/sources.ts';
import { addTorrent, titlesAt } from '../../support/tracker.ts';
import { xmlOf } from '../../support/xml.ts';

const LIBRARY = {
  'Harbor.Lites.1968.1080p-TMDB': { categoryId: 'movies', tmdbid: '5' },
  'Harbor.Lites.1968.720p-IMDB': { categoryId: 'movies', imdbid: 'tt0063350' },
  'Harbor.Lites.1968.480p-BARE': { categoryId: 'movies' },
  'Tides.S01E01.720p-TVDB': { categoryId: 'tv', tvdbid: '77' },
  // TMDB numbers films and series apart, so this 5 is not the film's.
  'Tides.S01E02.720p-TMDB': { categoryId: 'tv', tmdbid: '5' },
};
const [FILM_BY_TMDB, FILM_BY_IMDB, , SHOW_BY_TVDB, SHOW_BY_TMDB] = Object.keys(LIBRARY);

async function startLinked(settings = {}) {
  const homeport = await startWithSources({ env: { RATE_LIMITS: 'off' } });
  const { admin, remote, putFilm, putShow, addUser, runJobs, configure } = homeport;
  await configure(settings);
  const Images = [{ CoverType: 'Poster', Url: `${remote.url}/poster.png` }];
  const Translations = [{ Language: 'fr', Title: 'Les Feux du port', Overview: 'Un phare.' }];
  const film = makeFilm(5, { ImdbId: 'tt0063350', Images, Translations });
  putFilm(film);
  remote.answers.set('/v1/movie/imdb/tt0063350', [film]);
  putShow(makeShow(77, { tmdbId: 5, imdbId: 'tt0000088' }));

  const hashes = {};
  for (const [title, fields] of Object.entries(LIBRARY)) {
    hashes[title] = await addTorrent(admin, title, fields);
    await runJobs();
  }
  const maya = await addUser('maya');
  const { torznabKey } = await ok(maya.get('/api/me'));
  const itemsFor = async (query) =>
    (await xmlOf(maya.get(`/api/torznab/api?${query}&apikey=${torznabKey}`))).rss.channel.item ??
    [];
  return {
    ...homeport,
    maya,
    hashes,
    itemsFor,
    torznab: async (query) => (await itemsFor(query)).map(({ title }) => title),
    workOf: async (title, client = maya) =>
      (await ok(client.get(`/api/torrents/${hashes[title]}`))).work,
  };
}

test("a torrent has its work's corrected title and poster, in the reader's language", async () => {
  const { admin, anonymous, maya, hashes, workOf } = await startLinked();
  const film = await workOf(FILM_BY_IMDB);
  expect(film).toMatchObject({ title: 'Harbour Lights', year: 1968, filmdbid: 5 });
  expect((await anonymous.get(film.poster)).status).toBe(200);
  const lock = (fields) =>
    ok(admin.put(`/api/v1/admin/works/${film.id}/locks`, { field: 'title', ...fields }));
  await lock({ value: 'Harbour Lamps', language: 'en' });

  const titlesFor = async (client, path = '/api/torrents') =>
    (await ok(client.get(path))).items.map(({ work }) => work?.title);
  const shown = ['Tide Tables', 'Tide Tables', undefined, 'Harbour Lamps', 'Harbour Lamps'];
  expect(await titlesFor(anonymous)).toEqual(shown);
  expect(await titlesFor(maya, '/api/torrents/groups')).toEqual(['Tide Tables', 'Harbour Lamps']);

  const wishing = (client, languages) => client.with({ 'accept-language': languages });
  expect((await workOf(FILM_BY_TMDB, wishing(anonymous, 'x-?, fr-CA;q=0.8, en;q=0.5'))).title).toBe(
    'Les Feux du port',
  );
  await ok(maya.patch('/api/me', { locale: 'fr' }));
  const card = await ok(wishing(maya, 'en').get(`/api/torrents/${hashes[FILM_BY_TMDB]}/work`));
  expect(card.work).toMatchObject({ title: 'Les Feux du port', overview: 'Un phare.' });
  const { groups } = await ok(maya.get('/api/v1/search?q=harbor+1080p'));
  expect(groups[0].items).toMatchObject([
    { picture_url: film.poster, detail: expect.stringMatching(/^Les Feux du port · .*o$/) },
  ]);
});

test('a search by one id finds uploads that carry only another, and of that kind alone', async () => {
  const { maya, torznab, itemsFor } = await startLinked();
  const films = [FILM_BY_IMDB, FILM_BY_TMDB];
  const episodes = [SHOW_BY_TMDB, SHOW_BY_TVDB];
  expect(await torznab('t=movie&tmdbid=5')).toEqual(films);
  expect(await torznab('t=search&imdbid=0063350')).toEqual(films);
  expect(await torznab('t=search&tvdbid=77')).toEqual(episodes);
  expect(await torznab('t=tvsearch&imdbid=tt0000088&season=1&ep=2')).toEqual([SHOW_BY_TMDB]);
  expect(await titlesAt(maya, '/api/torrents?imdbid=tt0000088')).toEqual(episodes);

  const [item] = await itemsFor('t=tvsearch&tvdbid=77&ep=2');
  expect(item['torznab:attr'].map(({ name, value }) => `${name}=${value}`)).toEqual(
    expect.arrayContaining(['tvdbid=77', 'tmdbid=5', 'imdb=0000088']),
  );
});

test('a work lists the torrents and requests that members may see, and is otherwise hidden', async () => {
  const { admin, maya, workOf, workPath, putFilm, runJobs } = await startLinked();
  const page = `/api/works/${(await workOf(FILM_BY_TMDB)).id}`;
  await ok(admin.post('/api/admin/categories', { name: 'Late', isAdult: true, newznabId: 2000 }));
  await addTorrent(admin, 'Harbor.Lites.1968-ADULT', { categoryId: 'late', tmdbid: '5' });
  await addTorrent(maya, 'Harbor.Lites.1968-PENDING', { categoryId: 'movies', tmdbid: '5' });
  const ask = (title, fields) =>
    ok(maya.post('/api/requests', { title, categoryId: 'movies', ...fields }));
  const wanted = await ask('In 4K', { imdbid: 'https://www.imdb.com/title/tt0063350/' });
  await ask('The series', { categoryId: 'tv', tmdbid: 5 });
  expect((await ask('After dark', { categoryId: 'late', tmdbid: 5 })).work).toBeNull();
  expect((await ok(maya.get('/api/torrents?category=late'))).items).toMatchObject([{ work: null }]);
  await ok(maya.delete(`/api/requests/${(await ask('Never mind', { tmdbid: 5 })).id}`));

  const edit = (change) => ok(maya.patch(`/api/requests/${wanted.id}`, change));
  expect(await edit({ description: 'Restored' })).toMatchObject({ work: { filmdbid: 5 } });
  expect(await ok(maya.get(page))).toMatchObject({
    title: 'Harbour Lights',
    torrents: { total: 2, releases: [{ title: FILM_BY_IMDB }, { title: FILM_BY_TMDB }] },
    requests: [{ title: 'In 4K' }],
  });
  expect(await edit({ imdbid: '' })).toMatchObject({ titledbid: null, work: null });

  putFilm(makeFilm(6));
  const unshared = (await workPath('film', 6)).replace('/v1/admin', '');
  expect(await outcome(maya.get(unshared))).toBe('404 work_not_found');
  expect(await ok(admin.get(unshared))).toMatchObject({ torrents: { total: 0 }, requests: [] });

  putFilm(makeFilm(7, { Title: 'Slack Water' }));
  await edit({ tmdbid: 7 });
  await runJobs();
  expect((await ok(maya.get(`/api/requests/${wanted.id}`))).work.title).toBe('Slack Water');
});

test('a work made by hand is linked by the id that Homeport gave it', async () => {
  const { admin, maya, torznab } = await startLinked();
  const made = await ok(
    admin.post('/api/v1/admin/works', { kind: 'series', title: 'Our Regatta' }),
  );
  const [picked] = (await ok(maya.get('/api/metadata/search?q=regatta&type=tv'))).items;
  await addTorrent(admin, 'Regatta.S01E01', { categoryId: 'tv', tvdbid: picked.seriesdbid });
  expect((await ok(maya.get(`/api/works/${made.id}`))).torrents.total).toBe(1);
  expect(await torznab(`t=tvsearch&tvdbid=${made.servedId}`)).toEqual(['Regatta.S01E01']);
});

test('nothing is linked while a work or either service is off, or the tracker is sealed', async () => {
  const { admin, maya, workOf, torznab, configure } = await startLinked();
  const { id } = await workOf(FILM_BY_TMDB);
  const page = () => outcome(admin.get(`/api/works/${id}`));
  const switches = [
    (isOn) => ok(admin.patch(`/api/v1/admin/works/${id}`, { isEnabled: isOn })),
    (isOn) => configure({ 'metadata.enabled': isOn }),
  ];
  for (const turn of switches) {
    await turn(false);
    expect(await workOf(FILM_BY_TMDB)).toBeNull();
    expect(await torznab('t=movie&tmdbid=5')).toEqual([FILM_BY_TMDB]);
    expect(await page()).toBe('404 work_not_found');
    await turn(true);
  }
  await configure({ 'tracker.enabled': false });
  expect(await page()).toBe('503 surface_disabled');
  await configure({ 'tracker.enabled': true });

  const password = 'the tide is going out';
  await ok(maya.post('/api/requests', { title: 'In 4K', categoryId: 'movies', tmdbid: 5 }));
  const before = await ok(admin.get(`/api/works/${id}`));
  await ok(admin.put('/api/admin/panic/password', { password }));
  await ok(admin.post('/api/admin/panic/encrypt', { confirmation: 'ENCRYPT_ALL_DATA' }));
  expect(await page()).toBe('503 surface_disabled');
  await ok(admin.post('/api/admin/panic/restore', { password }));
  expect(await ok(admin.get(`/api/works/${id}`))).toEqual(before);
});

test('works are fetched only if the owner allows it, and a source that is down fails no job', async () => {
  const homeport = await startLinked({ 'tracker.fetchesWorks': false });
  const { admin, anonymous, maya, remote, hashes, configure, runJobs } = homeport;
  const cardFor = async (client) =>
    (await ok(client.get(`/api/torrents/${hashes[FILM_BY_TMDB]}/work`))).work;
  expect(await cardFor(maya)).toBeNull();
  await configure({ 'tracker.fetchesWorks': true });
  expect(await cardFor(anonymous)).toBeNull();
  await addTorrent(maya, 'Harbor.Lites.1968-PENDING', { categoryId: 'movies', tmdbid: '5' });
  await runJobs();
  expect(remote.calls).toEqual([]);
  expect(await cardFor(maya)).toMatchObject({ title: 'Harbour Lights' });

  remote.stop();
  await addTorrent(admin, 'Slack.Water.1970', { categoryId: 'movies', tmdbid: '7' });
  await runJobs();
  const jobs = (await ok(admin.get('/api/v1/admin/jobs'))).items;
  expect(jobs.filter(({ name }) => name === 'fetch_work')).toMatchObject([{ status: 'done' }]);
});

test('an upgrade gives stored works the names that a new one gets', async () => {
  const { ctx, stop } = await startLinked();
  await stop();
  const sqlite = new Sqlite(ctx.config.databaseFile);
  const namings = () => sqlite.prepare('select naming from works').pluck().all().map(JSON.parse);
  const written = namings();
  sqlite.exec('alter table works drop column naming');
  sqlite.exec(workLinks.slice(0, workLinks.indexOf('alter table upload_requests')));
  expect(namings()).toEqual(written);
  expect(written[0].translations.fr).toEqual({ title: 'Les Feux du port' });
  sqlite.close();
});
