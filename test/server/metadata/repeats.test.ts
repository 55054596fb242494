import { expect, test } from 'vitest';
import { repeatsOf } from '../../../server/metadata/series-api/repeats.ts';
import { KB_BYTES, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok } from '../../support/client.ts';
import { makeShow, startWithSources } from '../../support/sources.ts';

/** All are held first, since a new work makes Homeport forget its answers. */
async function startWithShows(ids, fields) {
  const homeport = await startWithSources({ env: { RATE_LIMITS: 'off' } });
  async function ask(...asked) {
    for (const id of asked) await ok(homeport.anonymous.get(`/v1/tvdb/shows/en/${id}`));
  }
  for (const id of ids) homeport.putShow(makeShow(id, { title: `Show ${id}`, ...fields }));
  await ask(...ids);
  const repeats = repeatsOf(homeport.ctx);
  repeats.clear();
  const keptIds = () => [...repeats.byRequest.keys()].map((key) => Number(key.split('/').at(-1)));
  return { ...homeport, ask, repeats, keptIds };
}

test('a small answer that is kept holds no more memory than its bytes', async () => {
  const { ask, repeats } = await startWithShows([1]);
  await ask(1);
  const [{ bytes }] = repeats.byRequest.values();
  expect(bytes.length).toBeLessThan(Buffer.poolSize / 2);
  expect(bytes.buffer.byteLength).toBe(bytes.length);
});

test('answers are dropped after ten minutes', async () => {
  const { ask, keptIds, clock } = await startWithShows([1, 2, 3]);
  await ask(1, 2);
  clock.advance(10 * MINUTE_MS - 1);
  await ask(3);
  expect(keptIds()).toEqual([1, 2, 3]);
  clock.advance(1);
  await ask(1);
  expect(keptIds()).toEqual([3, 1]);
});

test('past 8 MB, the oldest answers make room', async () => {
  const overview = 'x'.repeat(4 * KB_BYTES);
  const episodes = makeShow(1, { seasons: [750] }).episodes.map((each) => ({ ...each, overview }));
  const { ask, keptIds } = await startWithShows([1, 2, 3], { episodes });
  await ask(1, 2, 3);
  expect(keptIds()).toEqual([2, 3]);
});
