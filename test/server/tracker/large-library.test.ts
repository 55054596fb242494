import { expect, onTestFinished, test, vi } from 'vitest';
import { infoHashAt, stockTracker } from '../../bench/library.ts';
import { ok } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';

const TORRENTS = 5100;

test('in a large library, a worker reads what no index orders, and stops counting', async () => {
  const { dataDir, stop } = await startSetUp();
  await stop();
  const env = { HOMEPORT_DATA_DIR: dataDir, TRACKER_UDP_BIND: 'off' };
  await stockTracker(env, { members: 0, torrents: TORRENTS });
  const { ctx, admin } = await startSetUp({ dataDir });
  const run = vi.spyOn(ctx.workers, 'run');
  onTestFinished(() => run.mockRestore());

  async function find(query) {
    run.mockClear();
    const { items, ...counted } = await ok(admin.get(`/api/torrents?limit=2&${query}`));
    const inWorker = run.mock.calls.some(([task]) => task === 'findTorrents');
    return { hashes: items.map(({ infoHash }) => infoHash), ...counted, inWorker };
  }
  const page = (indexes, total, totalIsExact, inWorker) => ({
    hashes: indexes.map(infoHashAt),
    ...{ total, totalIsExact, inWorker },
  });

  expect(await find('')).toEqual(page([5099, 5098], TORRENTS, true, false));
  expect(await find('q=x264')).toEqual(page([5099, 5098], 1002, false, false));
  expect(await find('offset=3000')).toEqual(page([2099, 2098], TORRENTS, true, true));
  // Two in every five are 1080p.
  const sharp = 'resolution=1080p&sort=size&order=asc';
  expect(await find(sharp)).toEqual(page([1, 2], 1002, false, true));
  expect(await find(`${sharp}&offset=2000`)).toEqual(page([5001, 5002], 2040, true, true));
});
