import * as fc from 'fast-check';
import { expect } from 'vitest';
import { HomeportError } from '../../../server/platform/errors.shared.ts';

/** Byte runs that tend to break lengths, counts and offsets. */
const awkwardRuns = [
  [0],
  [0x80],
  [0xff],
  [0, 0, 0, 0],
  [0xff, 0xff, 0xff, 0x7f],
  [0xff, 0xff, 0xff, 0xff],
];

/** Copies of `original` with a few places between `start` and `end` overwritten. */
export function mutationsOf(original, start = 0, end = original.length) {
  const edit = fc.record({
    at: fc.noBias(fc.integer({ min: start, max: end - 1 })),
    bytes: fc.oneof(
      fc.constantFrom(...awkwardRuns),
      fc.array(fc.nat(255), { minLength: 1, maxLength: 2 }),
    ),
  });
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = Buffer.from(original);
    for (const { at, bytes } of edits) Buffer.from(bytes).copy(copy, at);
    return copy;
  });
}

/** The result, or `null` after a clean refusal. Any other error fails the test. */
export async function resultOrRefusal(promise) {
  try {
    return await promise;
  } catch (error) {
    if (!(error instanceof HomeportError)) throw error;
    expect(error.status).toBe(422);
    return null;
  }
}

export function expectRefusal(promise, code, words = '') {
  const message = expect.stringContaining(words);
  return expect(promise).rejects.toMatchObject({
    name: 'HomeportError',
    status: 422,
    code,
    message,
  });
}

/** A copy with one byte changed. A negative offset counts from the end. */
export function withByteFlipped(bytes, offset) {
  const copy = Buffer.from(bytes);
  copy[offset < 0 ? copy.length + offset : offset] ^= 1;
  return copy;
}
