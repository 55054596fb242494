import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { makePng } from '../../support/apks/png.ts';
import { ok, outcome } from '../../support/client.ts';
import { addSource, TMDB_KEY } from '../../support/keyed-sources.ts';
import { failWith, makeFilm, startRemote, startWithSources } from '../../support/sources.ts';

async function start(options = {}) {
  const homeport = await startWithSources(options);
  const { anonymous, admin, remote } = homeport;
  const posterOf = async (id) =>
    new URL((await ok(anonymous.get(`/v1/movie/${id}`))).Images[0].Url).pathname;
  let lastId = 0;
  return {
    ...homeport,
    posterOf,
    use: async () => (await ok(admin.get('/api/v1/admin/sources'))).media,
    /** Where Homeport serves the poster that a source has at `address`. */
    linkTo(address) {
      const Images = [{ CoverType: 'Poster', Url: new URL(address, remote.url).href }];
      homeport.putFilm(makeFilm((lastId += 1), { Images }));
      return posterOf(lastId);
    },
  };
}

test('a picture is fetched once, answers HEAD, and is served while its source is down', async () => {
  const { anonymous, remote, linkTo } = await start();
  const link = await linkTo('/poster.png');
  const answers = await Promise.all([
    anonymous.head(link),
    anonymous.get(link),
    anonymous.get(link),
  ]);
  expect(answers[0].headers).toMatchObject({
    'content-type': 'image/png',
    'content-length': String(makePng().length),
  });
  expect(remote.calls.filter((call) => call === '/poster.png')).toHaveLength(1);

  const other = await linkTo('/other.png');
  remote.stop();
  expect((await anonymous.get(link)).bytes).toEqual(makePng());
  expect(
    (await anonymous.with({ 'if-none-match': answers[0].headers.etag }).get(link)).status,
  ).toBe(304);
  expect(await outcome(anonymous.get(other))).toBe('502 media_unavailable');
});

test('a picture whose file was deleted is fetched again', async () => {
  const { anonymous, linkTo, dataDir } = await start();
  const link = await linkTo('/poster.png');
  await ok(anonymous.get(link));
  rmSync(join(dataDir, 'cache'), { recursive: true });
  expect((await anonymous.get(link)).bytes).toEqual(makePng());
});

test.each([
  ['a page', Buffer.from('<svg onload="alert(1)"/>')],
  ['nothing', Buffer.alloc(0)],
  ['an error', failWith(404)],
])('%s in place of a picture is not kept, and is reported once', async (_name, answer) => {
  const { anonymous, remote, linkTo, audit, use } = await start();
  remote.answers.set('/bad.png', answer);
  const link = await linkTo('/bad.png');
  for (const method of ['get', 'head']) expect((await anonymous[method](link)).status).toBe(502);
  expect(await audit('media.failed')).toHaveLength(1);
  expect((await use()).files).toBe(0);
  remote.answers.set('/bad.png', makePng());
  expect((await anonymous.get(link)).status).toBe(200);
});

test('past the budget, the pictures used longest ago go', async () => {
  const { anonymous, remote, linkTo, use, clock, configure } = await start();
  const budget = (mb) => configure({ 'metadata.mediaBudgetMb': mb });
  await budget(2);
  const links = {};
  for (const name of 'abacab') {
    remote.answers.set(`/${name}.png`, Buffer.concat([makePng(), Buffer.alloc(800_000)]));
    await ok(anonymous.get((links[name] ??= await linkTo(`/${name}.png`))));
    clock.advance(2 * DAY_MS);
  }
  expect(remote.calls.filter((call) => call.endsWith('.png'))).toEqual([
    '/a.png',
    '/b.png',
    '/c.png',
    '/b.png',
  ]);
  expect((await use()).files).toBe(2);
  await budget(1);
  expect((await use()).files).toBe(1);
});

test('a source cannot send Homeport to a local address other than its own', async () => {
  const { anonymous, remote, linkTo } = await start({
    resolveHost: () => Promise.resolve(['127.0.0.1']),
  });
  const neighbour = await startRemote();
  neighbour.answers.set('*', makePng());
  const byName = neighbour.url.replace('127.0.0.1', 'pictures.test');
  remote.answers.set('/moved.png', failWith(302, '', { location: `${neighbour.url}/a.png` }));
  for (const address of [`${neighbour.url}/a.png`, `${byName}/a.png`, '/moved.png']) {
    expect(await outcome(anonymous.get(await linkTo(address)))).toBe('502 media_unavailable');
  }
  expect(neighbour.calls).toEqual([]);
});

test("TMDB's pictures come from the address that is set for them", async () => {
  const homeport = await start();
  const [tmdb, pictures] = [
    await addSource(homeport, 'tmdb', { key: TMDB_KEY }),
    await startRemote(),
  ];
  await homeport.configure({
    'sources.tmdb.pictureUrl': `${pictures.url}/w500/`,
  });
  tmdb.answers.set('/movie/5', { id: 5, title: 'Harbour Lights', poster_path: '/p.png' });
  pictures.answers.set('/w500/p.png', makePng());
  expect((await homeport.anonymous.get(await homeport.posterOf(5))).bytes).toEqual(makePng());
});

test('an address that Homeport did not sign fetches nothing', async () => {
  const { anonymous, remote, linkTo } = await start();
  const [, , signature, name] = (await linkTo('/poster.png')).split('/');
  const other = Buffer.from(`${remote.url}/other.png`).toString('base64url');
  for (const path of [`${signature}/${other}.png`, `${'0'.repeat(20)}/${name}`]) {
    expect(await outcome(anonymous.get(`/media/${path}`))).toBe('404 media_not_found');
  }
  expect(remote.calls.filter((call) => call.endsWith('.png'))).toEqual([]);
});

test('an upload is served outside the budget, and goes with its lock', async () => {
  const { anonymous, admin, linkTo, posterOf, workPath, use, files } = await start();
  const original = await linkTo('/poster.png');
  const path = await workPath('film', 1);
  const upload = (bytes, field = 'poster') => admin.upload(`${path}/media`, bytes, { field });
  const before = files();
  expect(await outcome(upload(Buffer.from('<svg/>')))).toBe('400 wrong_media_type');
  expect(await outcome(upload(makePng(), 'theme'))).toBe('400 wrong_media_type');

  await ok(upload(makePng(8, 'first')));
  const first = await posterOf(1);
  await ok(upload(makePng(8, 'second')));
  expect((await anonymous.get(await posterOf(1))).bytes).toEqual(makePng(8, 'second'));
  expect(await outcome(anonymous.get(first))).toBe('404 media_not_found');
  expect((await use()).files).toBe(0);

  await ok(admin.delete(`${path}/locks?field=poster`));
  expect(await posterOf(1)).toBe(original);
  expect(files()).toEqual(before);
});

test("an episode's upload goes when the episode does", async () => {
  const { admin, files } = await start();
  const { id } = await ok(admin.post('/api/v1/admin/works', { kind: 'series', title: 'Ours' }));
  const path = `/api/v1/admin/works/${id}`;
  const before = files();
  await ok(admin.post(`${path}/episodes`, { episodes: [{ season: 1, number: 1 }] }));
  await ok(admin.upload(`${path}/media`, makePng(), { field: 'image', episodeKey: 'manual-1' }));
  expect(files()).toHaveLength(before.length + 1);
  await ok(admin.delete(`${path}/episodes/manual-1`));
  expect(files()).toEqual(before);
});
