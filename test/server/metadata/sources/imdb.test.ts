import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../../support/client.ts';
import {
  failWith,
  makeFilm,
  makeShow,
  startRemote,
  startWithSources,
} from '../../../support/sources.ts';

const FILE = '/title.ratings.tsv.gz';
const IMPORT = '/api/v1/admin/sources/imdb/import';

function makeRatings(rating) {
  const others = Array.from({ length: 20_000 }, (_, at) => `tt${1_000_000 + at}\t5.0\t${at}`);
  const rows = ['tt0000005\t\\N\t\\N', ...others, 'tt0000007\t9.1\t70', `tt0000006\t${rating}\t60`];
  return gzipSync(['tconst\taverageRating\tnumVotes', ...rows].join('\n'));
}

async function start() {
  const imdb = await startRemote();
  imdb.answers.set(FILE, makeRatings(7.5));
  const homeport = await startWithSources({ env: { APP_IMDB_URL: imdb.url } });
  const { anonymous, configure } = homeport;
  for (const id of [5, 6]) {
    homeport.putFilm(makeFilm(id, { ImdbId: `tt000000${id}` }));
    await homeport.workPath('film', id);
  }
  return {
    ...homeport,
    imdb,
    ratingOf: async (id) => (await ok(anonymous.get(`/v1/movie/${id}`))).MovieRatings.Imdb,
    async switchOn() {
      await configure({ 'sources.imdb.enabled': true });
      await homeport.runJobs();
    },
  };
}

test('is off until it is switched on, then rates the works held, weekly and on request', async () => {
  const { admin, anonymous, imdb, ratingOf, runJobs, switchOn, putShow, workPath, files } =
    await start();
  putShow(makeShow(7, { imdbId: 'tt0000007' }));
  await workPath('series', 7);
  expect(await outcome(admin.post(IMPORT))).toBe('409 source_off');
  await runJobs(7 * DAY_MS);
  expect(imdb.calls).toEqual([]);

  await switchOn();
  expect(await ratingOf(6)).toMatchObject({ Value: 7.5, Count: 60 });
  expect(await ratingOf(5)).toBeFalsy();
  expect((await ok(anonymous.get('/v1/tvdb/shows/en/7'))).rating.count).toBe(70);

  imdb.answers.set(FILE, makeRatings(7.6));
  await runJobs(7 * DAY_MS);
  expect((await ratingOf(6)).Value).toBe(7.6);
  expect((await admin.post(IMPORT)).status).toBe(202);
  await runJobs();
  const { items } = await ok(admin.get('/api/v1/admin/audit?action=dataset.imported'));
  expect(items.map(({ detail }) => detail.changed)).toEqual([0, 1, 2]);
  expect((await ok(admin.post('/api/v1/admin/sources/imdb/test'))).ok).toBe(true);
  expect(files().filter((path) => path.startsWith('tmp'))).toEqual([]);
});

test.each([
  ['an error', failWith(503), /status 503/],
  ['a page', Buffer.from('<html>Blocked</html>'), /not gzip/],
  ['half a file', makeRatings(1).subarray(0, -500), /cut short/],
  ['other columns', gzipSync('tconst\ttitle\ntt0000006\t1'), /lacks one of/],
  ['one endless line', gzipSync(Buffer.alloc(1_000_000, 'x')), /not a table/],
])(
  '%s in place of the ratings changes nothing, and shows in its health',
  async (_name, answer, problem) => {
    const { admin, imdb, ratingOf, runJobs, switchOn } = await start();
    await switchOn();
    imdb.answers.set(FILE, answer);
    await ok(admin.post(IMPORT));
    await runJobs();
    expect((await ratingOf(6)).Value).toBe(7.5);
    const { items } = await ok(admin.get('/api/v1/admin/sources'));
    expect(items.find(({ name }) => name === 'imdb').problem).toMatch(problem);
  },
);
