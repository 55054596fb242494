import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ok, outcome } from '../../../support/client.ts';
import {
  actAsTvdb,
  addSource,
  queryOf,
  startWithSource,
  TMDB_KEY,
  TVDB_KEY,
} from '../../../support/keyed-sources.ts';
import { failWith, startRemote } from '../../../support/sources.ts';

const TMDB = '/api/v1/admin/sources/tmdb';
const TOKEN = 'eyJhbGciOiJIUzI1NiJ9.eyJhdWQiOiJ0ZXN0cyJ9.c2lnbmF0dXJl';

test('TMDB is not asked without a key, and takes either kind', async () => {
  const { admin, anonymous, source, health } = await startWithSource('tmdb');
  await anonymous.get('/v1/movie/5');
  expect(await ok(admin.post(`${TMDB}/test`))).toEqual({ ok: false, problem: 'It has no key.' });
  expect(source.calls).toEqual([]);

  const seen = [];
  source.answers.set('/configuration', (req) => {
    seen.push([queryOf(req).api_key, req.headers.authorization]);
    return { images: {} };
  });
  for (const key of [` ${TMDB_KEY}\n`, `Bearer ${TOKEN}`]) {
    await ok(admin.put(`${TMDB}/key`, { key }));
    expect(await ok(admin.post(`${TMDB}/test`))).toEqual({ ok: true, problem: null });
  }
  expect(seen).toEqual([
    [TMDB_KEY, undefined],
    [undefined, `Bearer ${TOKEN}`],
  ]);
  expect((await health()).hasKey).toBe(true);
  await ok(admin.delete(`${TMDB}/key`));
  expect((await health()).hasKey).toBe(false);
});

test('a key is in no answer and no file, whatever goes wrong', async () => {
  const { admin, source, dataDir, stop } = await startWithSource('tmdb', { key: TMDB_KEY });
  source.answers.set('*', failWith(401, `{"status_message":"Invalid key ${TMDB_KEY}"}`));
  const answers = [await admin.post(`${TMDB}/test`)];
  expect(answers[0].body.problem).toBe('It refused the key (401).');
  source.stop();
  answers.push(
    await admin.post(`${TMDB}/test`),
    await admin.put(`${TMDB}/key`, { key: `${TMDB_KEY} x` }),
  );
  for (const path of ['admin/settings', 'v1/admin/sources', 'v1/admin/audit']) {
    answers.push(await admin.get(`/api/${path}`));
  }
  expect(answers.at(-1).body.items.map(({ action }) => action)).toContain('source.key_set');
  expect(answers.map(({ bytes }) => bytes).join()).not.toMatch(
    new RegExp(`${TMDB_KEY}|tmdb\\.key`),
  );

  await stop();
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true });
  const holders = files
    .filter((file) => file.isFile())
    .filter((file) => readFileSync(join(file.parentPath, file.name)).includes(TMDB_KEY));
  expect(holders).toEqual([]);
});

test('a key stays with its origin, and is dropped when the source moves to another', async () => {
  const { source, configure, health } = await startWithSource('tmdb', { key: TMDB_KEY });
  const hasKeyAt = async (url) => {
    await configure({ 'sources.tmdb.url': url });
    return (await health()).hasKey;
  };
  expect(await hasKeyAt(`${source.url}/3`)).toBe(true);
  expect(await hasKeyAt((await startRemote()).url)).toBe(false);
  expect(await hasKeyAt(source.url)).toBe(false);
});

test('any source can be tested, and only those that need a key take one', async () => {
  const homeport = await startWithSource('tvmaze');
  const { admin, source, remote } = homeport;
  const problemOf = async (name) =>
    (await ok(admin.post(`/api/v1/admin/sources/${name}/test`))).problem;
  actAsTvdb(await addSource(homeport, 'tvdb', { key: 'not-the-right-key' }));
  expect(await problemOf('tvdb')).toMatch(/refused the key/);
  await ok(admin.put('/api/v1/admin/sources/tvdb/key', { key: TVDB_KEY }));
  remote.answers.set('/v1/search', []);
  source.answers.set('/search/shows', []);
  for (const name of ['tvdb', 'seriesApi', 'filmApi', 'tvmaze']) {
    expect(await problemOf(name)).toBeNull();
  }
  expect(await problemOf('imdb')).toMatch(/not a known name/);

  const give = (name) => outcome(admin.put(`/api/v1/admin/sources/${name}/key`, { key: TMDB_KEY }));
  expect(await give('tvmaze')).toBe('409 no_key_needed');
  expect(await give('other')).toBe('404 source_not_found');
});
