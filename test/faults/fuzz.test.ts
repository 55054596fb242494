import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { extent } from './extent.ts';
import { targets } from './fuzz/targets.ts';

const seconds = Number(process.env.FUZZ_SECONDS ?? extent(0.3, 600));
const HANG_SECONDS = 30;

test.each(Object.keys(targets))(
  'fuzzing the %s finds no crash, hang or runaway memory',
  async (name) => {
    const current = new SharedArrayBuffer(128 * 1024);
    const worker = new Worker(join(import.meta.dirname, 'fuzz/worker.ts'), {
      workerData: { name, seconds, current, folder: scratchFolder() },
      resourceLimits: { maxOldGenerationSizeMb: 256 },
    });
    const ended = Promise.withResolvers();
    let progress;
    let heardAt = process.cpuUsage();
    const watch = setInterval(() => {
      if (process.cpuUsage(heardAt).user > HANG_SECONDS * 1e6) ended.resolve('It hangs.');
    }, 1000);
    worker.on('message', (message) => ([progress, heardAt] = [message, process.cpuUsage()]));
    worker
      .on('error', (error) => ended.resolve(error.stack))
      .on('exit', (code) => ended.resolve(code === 0 ? undefined : 'It waits for ever.'));
    const fault = await ended.promise;
    clearInterval(watch);
    await worker.terminate();

    const last = Buffer.from(current);
    expect(
      fault,
      `The input was ${last.toString('base64', 4, 4 + last.readUInt32LE())}`,
    ).toBeUndefined();
    expect(progress.kept).toBeGreaterThan(0);
    if (seconds > 1) {
      console.log(`${name}: ${progress.runs} inputs, of which ${progress.kept} were kept.`);
    }
  },
);
