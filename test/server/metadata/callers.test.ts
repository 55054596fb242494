import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { makeFilm, makeShow, startWithSources } from '../../support/sources.ts';
import { addTorrent } from '../../support/tracker.ts';

const SHOW = '/v1/tvdb/shows/en/7';
const CLIENTS = '/api/v1/admin/clients';

async function startBehindProxy(env = { APP_TRUSTED_PROXIES: '127.0.0.1' }) {
  const homeport = await startWithSources({ env });
  homeport.putShow(makeShow(7, { translations: [{ language: 'deu', title: 'Gezeiten' }] }));
  const from = (ip) => homeport.anonymous.with({ 'x-forwarded-for': ip, 'user-agent': 'Sonarr/4' });
  return { ...homeport, from };
}

test('a refused caller is listed, and once allowed gets its own language', async () => {
  const { admin, from } = await startBehindProxy();
  expect(await outcome(from('172.18.0.5').get(SHOW))).toBe('403 address_not_allowed');
  expect(await ok(admin.get(`${CLIENTS}/callers`))).toMatchObject({
    items: [{ ip: '172.18.0.5', client: 'Sonarr/4', refused: 1, isListed: false }],
    surfaces: { series: { answered: 0, refused: 1 } },
  });
  await ok(admin.post(`${CLIENTS}/addresses`, { range: '172.18.0.0/16' }));
  await ok(admin.post(`${CLIENTS}/addresses`, { range: '172.18.0.6', 'filmdb.language': 'DE' }));
  expect((await ok(from('172.18.0.5').get(SHOW))).title).toBe('Tide Tables');
  expect((await ok(from('172.18.0.6').get(SHOW))).title).toBe('Gezeiten');
  expect(await outcome(admin.post(`${CLIENTS}/addresses`, { range: '10.1' }))).toBe(
    '400 invalid_input',
  );
});

test('an answer that is repeated from memory still obeys the list, the limit and the counts', async () => {
  const { admin, anonymous, configure } = await startBehindProxy({});
  await configure({ 'limits.metadataCalls': 3 });
  const outcomes = [];
  for (let call = 0; call < 4; call += 1) outcomes.push(await outcome(anonymous.get(SHOW)));
  expect(outcomes).toEqual(['200', '200', '200', '429 rate_limited']);
  expect((await ok(admin.get(`${CLIENTS}/callers`))).surfaces.series).toEqual({
    answered: 3,
    refused: 1,
  });

  await configure({ 'limits.metadataCalls': 100 });
  await ok(anonymous.get(SHOW));
  expect(await outcome(anonymous.with({ 'x-forwarded-for': '8.8.4.4' }).get(SHOW))).toBe(
    '403 untrusted_proxy',
  );
  await ok(admin.delete(`${CLIENTS}/addresses/1`));
  expect(await outcome(anonymous.get(SHOW))).toBe('403 address_not_allowed');
});

test('a public name takes loopback off the main door, and disabling auth opens only the clients', async () => {
  const { anonymous, configure } = await startBehindProxy({});
  await configure({ 'network.publicUrl': 'https://home.example.org' });
  expect(await outcome(anonymous.get(SHOW))).toBe('403 address_not_allowed');
  await configure({ 'api.authDisabled': true });
  expect(await outcome(anonymous.get(SHOW))).toBe('200');
  expect(await outcome(anonymous.get('/api/v1/admin/works'))).toBe('401 not_signed_in');
});

test('an adult work is refused without a 404, and left out of searches', async () => {
  const { admin, anonymous, workPath } = await startBehindProxy();
  await ok(admin.put(`${await workPath('series', 7)}/locks`, { field: 'isAdult', value: true }));
  expect(await outcome(anonymous.get(SHOW))).toBe('403 adult_work');
  expect(await ok(anonymous.get('/v1/tvdb/search/en/?term=tide'))).toEqual([]);
  await ok(admin.patch(`${CLIENTS}/addresses/1`, { allowsAdult: true }));
  expect(await outcome(anonymous.get(SHOW))).toBe('200');
});

test('a source that is Homeport itself is a loop, by its address or by its mark', async () => {
  const { restart, remote } = await startWithSources({ resolveHost: async () => ['127.0.0.1'] });
  const looped = await restart({ env: {} });
  const underSonarrsName = remote.url.replace('127.0.0.1', 'skyhook.sonarr.tv');
  await looped.configure({ 'sources.seriesApi.url': underSonarrsName });
  expect((await looped.anonymous.get(SHOW)).body).toMatchObject({
    statusCode: 502,
    message: expect.stringMatching(/pointed at Homeport itself/),
  });
  await looped.configure({ 'sources.filmApi.url': looped.url });
  expect((await looped.anonymous.get('/v1/movie/5')).body.message).toMatch(
    /leads back to Homeport/,
  );
  expect(remote.calls).toEqual([]);
});

test('a call that Homeport does not know is never a 404', async () => {
  const { anonymous } = await startBehindProxy();
  for (const path of [
    '/v1/tvdb/shows/7',
    '/v2/tvdb/shows/eng/7',
    '/v1/movie/5/extra',
    '/v1/movie/x',
    '/v3/tvdb/shows/eng/7',
    '/tvdb/shows/en/7',
    '/skyhook/v1/tvdb/shows/en/7',
    '/v1//movie/5',
    '/movie/5',
    '/radarr/v1/movie/collection/5',
  ]) {
    expect(await outcome(anonymous.get(path)), path).toMatch(
      /^(501 unknown_path|400 invalid_input)/,
    );
  }
});

test('the tracker finds works by category, shows them on torrents, and is a 503 without a source', async () => {
  const { admin, addUser, remote, putFilm } = await startBehindProxy();
  const maya = await addUser('maya');
  putFilm(makeFilm(5, { Images: [{ CoverType: 'Poster', Url: `${remote.url}/poster.png` }] }));
  remote.answers.set('/v1/search', [makeFilm(5)]);
  const search = (category) =>
    ok(maya.get(`/api/metadata/search?q=harbour&categoryId=${category}`));
  expect((await search('movies')).items).toMatchObject([{ kind: 'film', filmdbid: 5, year: 1968 }]);
  expect((await search('books')).items).toEqual([]);

  const tint = (id) =>
    outcome(maya.post('/api/metadata/tint', { source: 'filmdb', id, tint: '12 80 140' }));
  const work = `/api/torrents/${await addTorrent(admin, 'Harbour', { categoryId: 'movies', tmdbid: '5' })}/work`;
  expect((await ok(maya.get(work))).work).toMatchObject({
    poster: expect.stringMatching(/^\/media\//),
    tint: null,
  });
  expect([await tint(5), await tint(6)]).toEqual(['204', '204']);

  remote.stop();
  expect(await ok(maya.get('/api/metadata/lookup?source=tmdb&id=5'))).toMatchObject({
    tint: '12 80 140',
  });
  expect(await outcome(maya.get('/api/metadata/lookup?source=filmdb&id=6'))).toBe(
    '503 sources_down',
  );
});
