import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { stageFile, withTemporaryPath } from '../../../server/platform/files/staging.ts';
import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { startSetUp } from '../../support/homeport.ts';

const bytesStaged = (ctx, content) =>
  withTemporaryPath(ctx, async (path) => readFileSync((await stageFile(ctx, path, content)).path));

test("a stream's chunks are freed once written, except those that share their memory", async () => {
  const { ctx } = await startSetUp();
  const shared = randomBytes(2 * MB_BYTES);
  const chunks = [shared.subarray(0, MB_BYTES), randomBytes(MB_BYTES), shared.subarray(MB_BYTES)];
  const whole = Buffer.concat(chunks);
  expect((await bytesStaged(ctx, Readable.from(chunks))).equals(whole)).toBe(true);
  expect(chunks.map(({ buffer }) => buffer.detached)).toEqual([false, true, false]);
});

test("bytes that are staged whole stay the caller's", async () => {
  const { ctx } = await startSetUp();
  const bytes = randomBytes(MB_BYTES);
  expect((await bytesStaged(ctx, bytes)).equals(bytes)).toBe(true);
  expect(bytes.length).toBe(MB_BYTES);
});
