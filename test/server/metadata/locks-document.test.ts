import { expect, test } from 'vitest';
import { makePng } from '../../support/apks/png.ts';
import { ok, outcome } from '../../support/client.ts';
import { startImporting } from '../../support/imports.ts';
import { failWith, makeFilm, makeShow } from '../../support/sources.ts';

const IMPORTS = '/api/v1/admin/locks/imports';

const documentOf = (works, version = 1) =>
  Buffer.from(JSON.stringify({ format: 'homeport-locks', version, works }));
const titled = (value) => [{ field: 'title', value }];

async function start() {
  const homeport = await startImporting(IMPORTS);
  homeport.putShow(makeShow(7));
  homeport.putFilm(makeFilm(5));
  return homeport;
}

async function makeByHand({ admin }, title) {
  const { id, servedId } = await ok(admin.post('/api/v1/admin/works', { kind: 'series', title }));
  return { path: `/api/v1/admin/works/${id}`, servedId };
}

test('a new database that imports the document serves the same', async () => {
  const old = await start();
  const { admin } = old;
  const series = await old.workPath('series', 7);
  const lock = (path, set) => ok(admin.patch(`${path}/locks`, { set }));
  await lock(series, [
    { field: 'title', value: 'Les Marées', language: 'fr' },
    { field: 'firstAired', value: null },
    { season: 1, episode: 1, field: 'number', value: 2 },
    { season: 1, episode: 2, field: 'number', value: 1 },
    { season: 1, episode: 3, field: 'isHidden', value: true },
    { season: 2, episode: 2, field: 'season', value: 3 },
  ]);
  await ok(
    admin.post(`${series}/episodes`, { episodes: [{ season: 1, number: 3, title: 'Mine' }] }),
  );
  await lock(series, [{ season: 3, field: 'title', value: 'The Return' }]);
  await lock(await old.workPath('film', 5), [{ field: 'genres', value: ['Noir'] }]);
  const fanMade = await makeByHand(old, 'Cellar Cut');
  const episodes = [1, 2].map((number) => ({ season: 1, number }));
  await ok(admin.post(`${fanMade.path}/episodes`, { episodes }));
  await ok(admin.delete(`${fanMade.path}/episodes/manual-1`));
  await lock(fanMade.path, [
    ...titled('Attic Cut'),
    { episodeKey: 'manual-2', field: 'title', value: 'Two' },
  ]);

  const exported = await admin.get('/api/v1/admin/locks/export');
  expect(exported.headers['content-disposition']).toMatch(/homeport-locks-.*\.json/);
  const fresh = await start();
  const preview = await fresh.preview(exported.bytes);
  expect(preview.totals).toEqual({ works: 3, changes: 13, unchanged: 0, faults: 0 });
  expect((await ok(fresh.admin.get('/api/v1/admin/locks/export'))).works).toEqual([]);
  expect(await fresh.audit('override.set')).toEqual([]);
  expect((await fresh.apply(preview)).totals).toEqual(preview.totals);

  const paths = [
    '/v1/movie/5',
    '/v2/tvdb/shows/fra/7/official',
    `/v1/tvdb/shows/en/${fanMade.servedId}`,
  ];
  for (const path of paths) {
    expect(await ok(fresh.anonymous.get(path))).toEqual(await ok(old.anonymous.get(path)));
  }
  expect((await fresh.preview(exported.bytes)).totals).toMatchObject({ changes: 0, faults: 0 });
});

test('a work made by hand keeps its id, and shares it with no other', async () => {
  const homeport = await start();
  const own = await makeByHand(homeport, 'Ours');
  const byHand = (title, servedId) => ({ kind: 'series', servedId, byHand: { title } });
  const document = documentOf([
    byHand('Theirs', own.servedId),
    byHand('Ahead', own.servedId + 2),
    byHand('No id'),
    byHand('Posing', 7),
  ]);
  expect(await homeport.faultsOf(await homeport.apply(await homeport.preview(document)))).toEqual([
    expect.stringMatching(/^Work 1: Here its id belongs to "Ours"/),
    expect.stringMatching(/^Work 4: .* from a source/),
  ]);
  await makeByHand(homeport, 'Later');
  expect((await homeport.preview(document)).totals.changes).toBe(0);
  const { items } = await ok(homeport.admin.get('/api/v1/admin/works?sort=title'));
  expect(items.map(({ title, servedId }) => [title, servedId - own.servedId])).toEqual([
    ['Ahead', 2],
    ['Later', 4],
    ['No id', 3],
    ['Ours', 0],
  ]);
});

test('faults are reported by entry, and cost nothing else', async () => {
  const { preview, apply, faultsOf, anonymous, remote, putShow } = await start();
  remote.answers.set('/v1/movie/9', failWith(500));
  putShow(makeShow(8));
  const seen = await preview(
    documentOf([
      {
        kind: 'Series',
        servedId: '7',
        locks: [
          { field: ' Title ', value: 'Mended' },
          { field: 'title', value: 'Mended otherwise' },
          { field: 'firstAired', value: '01/02/2020' },
          { field: 'overview', value: 'Of one episode', episdoe: 1 },
          { field: 'title', value: 'Nowhere', season: 9, episode: 9 },
          'text',
        ],
      },
      { kind: 'film', servedId: 404, locks: titled('Unknown') },
      { kind: 'film', servedId: 9, locks: titled('Unreachable') },
      { kind: 'book' },
      null,
      {
        kind: 'series',
        servedId: 8,
        locks: [...titled('Clash'), { season: 1, episode: 1, field: 'number', value: 2 }],
      },
    ]),
  );
  const faults = [
    /^Work 1, lock 2: title: It was given before/,
    /^Work 1, lock 3: .*Write a date as/,
    /^Work 1, lock 4: There is no field "episdoe"/,
    /^Work 1, lock 5: .*no such episode/,
    /^Work 1, lock 6: Use an object/,
    /^Work 2: The sources know no film/,
    /^Work 3: .*status 500/,
    /^Work 4: kind: Use/,
    /^Work 5: Use an object/,
    /^Work 6: Two episodes would be S01E02/,
  ].map((pattern) => expect.stringMatching(pattern));
  expect(faultsOf(seen)).toEqual(faults);
  expect(seen.items[0].changes).toEqual([
    {
      part: null,
      field: 'title',
      language: null,
      from: 'Tide Tables',
      to: 'Mended',
      replacesLock: false,
    },
  ]);

  // What the preview could not show is not applied, even if it now could be.
  remote.answers.set('/v1/movie/9', makeFilm(9));
  expect(faultsOf(await apply(seen))).toEqual(faults);
  expect((await ok(anonymous.get('/v1/tvdb/shows/en/7'))).title).toBe('Mended');
  expect((await ok(anonymous.get('/v1/tvdb/shows/en/8'))).title).toBe('Tide Tables');
  expect((await ok(anonymous.get('/v1/movie/9'))).Title).toBe('Harbour Lights');
});

test.each(['2021-03-05', '2021/3/5', '5.3.2021', '2021-03-05 23:00'])(
  'reads the day %s',
  async (value) => {
    const { preview } = await start();
    const locks = [{ field: 'firstAired', value }];
    const { items } = await preview(documentOf([{ kind: 'series', servedId: 7, locks }]));
    expect(items[0].changes).toMatchObject([{ to: '2021-03-05' }]);
  },
);

test('an uploaded picture stays where it is, and is asked for again elsewhere', async () => {
  const { admin, workPath, preview } = await start();
  await ok(admin.upload(`${await workPath('film', 5)}/media`, makePng(), { field: 'poster' }));
  const { bytes } = await admin.get('/api/v1/admin/locks/export');
  expect((await preview(bytes)).totals).toMatchObject({ unchanged: 1, faults: 0 });
  const fresh = await start();
  expect(fresh.faultsOf(await fresh.preview(bytes))).toEqual([
    expect.stringMatching(/Upload it again/),
  ]);
});

test('a work can be left out, an import is applied once, and a slow one is followed', async () => {
  const { admin, anonymous, remote, preview, apply } = await start();
  const document = documentOf([
    { kind: 'film', ids: { filmdb: 5 }, locks: titled('Left out') },
    { kind: 'series', servedId: 7, locks: titled('Taken') },
  ]);
  const slow = Promise.withResolvers();
  remote.answers.set('/v1/movie/5', () => slow.promise);
  const begun = await ok(admin.upload(IMPORTS, document));
  expect(begun).toMatchObject({ state: 'previewing', progress: 0 });
  expect(await outcome(admin.post(`${IMPORTS}/${begun.id}/apply`))).toBe('409 import_not_ready');
  slow.resolve(makeFilm(5));

  const seen = await preview(document);
  expect(await outcome(admin.get(`${IMPORTS}/${begun.id}`))).toBe('404 import_not_found');
  expect((await apply(seen, { skip: [1] })).totals.changes).toBe(1);
  expect((await ok(anonymous.get('/v1/movie/5'))).Title).toBe('Harbour Lights');
  expect(await outcome(admin.post(`${IMPORTS}/${seen.id}/apply`))).toBe('409 import_not_ready');
  await ok(admin.delete(`${IMPORTS}/${seen.id}`));
  expect(await outcome(admin.get(`${IMPORTS}/${seen.id}`))).toBe('404 import_not_found');
});

test('reads a document as Windows saves it, and says why another file is none', async () => {
  const { admin, preview } = await start();
  const text = documentOf([{ kind: 'film', servedId: 5, locks: titled('Marée') }]).toString();
  const saved = [
    Buffer.from(`\uFEFF${text}\r\n`),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
    Buffer.from(text, 'latin1'),
  ];
  for (const bytes of saved) expect((await preview(bytes)).items[0].changes[0].to).toBe('Marée');

  const refusalOf = async (bytes) => (await admin.upload(IMPORTS, bytes)).body.message;
  expect(await refusalOf(Buffer.from(text.slice(0, 60)))).toMatch(/not valid JSON/);
  expect(await refusalOf(Buffer.from('[]'))).toMatch(/not a locks document/);
  expect(await refusalOf(documentOf([], 2))).toMatch(/Update Homeport/);
  expect(await refusalOf(documentOf({}))).toMatch(/no list of "works"/);
});
