import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Workers } from '../../../server/platform/workers.ts';
import { outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { upload } from '../../support/repository.ts';

function startPool() {
  const workers = new Workers(join(import.meta.dirname, '../../support/faulty-tasks.js'));
  onTestFinished(() => workers.close());
  return workers;
}

test.each([
  ['exit', 'worker_failed'],
  ['throwLater', 'worker_failed'],
  ['throwNow', 'worker_failed'],
  ['spin', 'worker_timeout'],
  ['neverAnswer', 'worker_timeout'],
])('a worker told to %s fails its task alone, with %s', async (name, code) => {
  const workers = startPool();
  const timeoutMs = code === 'worker_timeout' ? 500 : undefined;
  const others = [1, 2, 3, 4, 5];
  const [faulty, ...sound] = await Promise.allSettled([
    workers.run(name, null, { timeoutMs }),
    ...others.map((input) => workers.run('echo', input)),
  ]);
  expect(faulty.reason).toMatchObject({ status: 500, code });
  expect(sound.map(({ value }) => value)).toEqual(others);
  expect(await workers.run('echo', 'still here')).toBe('still here');
});

test('tasks that wait behind workers that all die still run', async () => {
  const workers = startPool();
  const dying = Array.from({ length: 3 }, () =>
    workers.run('exit', null).catch(({ code }) => code),
  );
  expect(await Promise.all([...dying, workers.run('echo', 'last')])).toEqual([
    ...Array(3).fill('worker_failed'),
    'last',
  ]);
});

test('work beyond what may wait is turned away as busy', async () => {
  const workers = startPool();
  const settled = await Promise.allSettled(
    Array.from({ length: 250 }, () => workers.run('echo', 0)),
  );
  const kinds = new Set(settled.map(({ reason }) => reason?.code ?? 'done'));
  expect([...kinds]).toEqual(['done', 'workers_busy']);
});

test('an upload whose worker dies is answered, and leaves nothing', async () => {
  const { admin, files } = await startSetUp({ workers: startPool() });
  expect(await outcome(upload(admin))).toBe('500 worker_failed');
  expect(files()).toEqual([]);
  expect(await outcome(admin.get('/api/health'))).toBe('200');
});
