import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeBencode } from '../../../workers/torrent/bencode.ts';
import { readBencode } from '../../../workers/torrent/read-bencode.ts';
import { mutationsOf } from '../../support/apks/mutations.ts';
import { forAll } from '../../support/properties.ts';
import { makeTorrent } from '../../support/torrents.ts';

const bytes = (text) => Buffer.from(text, 'latin1');

function refusalOf(input, options = {}) {
  try {
    readBencode(input, options);
    return null;
  } catch (error) {
    if (error.name !== 'HomeportError') throw error;
    return error.code;
  }
}

const byteString = fc.uint8Array().map((array) => Buffer.from(array).toString('latin1'));
const { dictionary } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
    byteString,
    fc.array(tie('value'), { maxLength: 4 }),
    tie('dictionary'),
  ),
  dictionary: fc.array(fc.tuple(byteString, tie('value')), { maxLength: 4 }).map((e) => new Map(e)),
}));

test('what is written reads back the same, binary keys and 64-bit numbers included', () =>
  forAll(dictionary, 500, async (value) => {
    expect(readBencode(writeBencode(value)).root).toEqual(value);
  }));

test('every beginning of a document is cut short', () =>
  forAll(dictionary, 100, async (value) => {
    const whole = writeBencode(value);
    const cuts = Array.from({ length: whole.length - 1 }, (_, at) => whole.subarray(0, at + 1));
    expect(new Set(cuts.map((cut) => refusalOf(cut)))).toEqual(new Set(['torrent_truncated']));
  }));

test('a jumble of syntax is refused, or is written again at its own length', () => {
  const syntax = fc.array(fc.constantFrom(...'dleeei-:0113a', '1:a', '1:b', 'i7e'), { size: '+1' });
  const torrent = makeTorrent({ name: 'a', files: [{ path: ['b'], content: 'c' }] });
  const inputs = fc.oneof(
    syntax.map((parts) => bytes(`d1:k${parts.join('')}e`)),
    mutationsOf(torrent),
  );
  return forAll(inputs, 5000, async (input) => {
    if (refusalOf(input)) return;
    const { root, written } = readBencode(input);
    for (const [key, value] of root) {
      expect(writeBencode(value).length).toBe(written.get(key).length);
    }
  });
});

test('keys are sorted by their bytes, not as UTF-16 or as numbers', () => {
  const { root } = readBencode(Buffer.from('d4:🎬i1e3:ｚi2e1:9i3e2:10i4e9:__proto__i5ee'));
  expect(writeBencode(root).toString()).toBe('d2:10i4e1:9i3e9:__proto__i5e3:ｚi2e4:🎬i1ee');
});

test.each([
  ['l-3:e', 'torrent_not_torrent'],
  ['d1:al-3:ee', 'torrent_damaged'],
  ['d1:a10:abce', 'torrent_truncated'],
  ['d1:a99999999999999:e', 'torrent_truncated'],
  ['d1:a03:abce', 'torrent_damaged'],
  ['d1:ai03ee', 'torrent_damaged'],
  ['d1:ai-0ee', 'torrent_damaged'],
  ['d1:aiee', 'torrent_damaged'],
  ['d1:ai1.5ee', 'torrent_damaged'],
  ['d1:ai12345678901234567890ee', 'torrent_damaged'],
  ['d1:ai1e1:ai2ee', 'torrent_damaged'],
  ['d1:adi1ei2eee', 'torrent_damaged'],
  ['d1:ae', 'torrent_damaged'],
])('%s is refused as %s', (text, code) => {
  expect(refusalOf(bytes(text))).toBe(code);
});

test('depth, tokens and keys each have a limit', () => {
  const nested = (depth) => bytes(`d1:a${'l'.repeat(depth - 1)}${'e'.repeat(depth)}`);
  expect(refusalOf(nested(64))).toBeNull();
  expect(refusalOf(nested(65))).toBe('torrent_too_deep');
  expect(refusalOf(nested(1_000_000))).toBe('torrent_too_deep');

  expect(refusalOf(bytes('d1:aldedeee'), { maxTokens: 8 })).toBeNull();
  expect(refusalOf(bytes('d1:aldedeee'), { maxTokens: 7 })).toBe('torrent_over_limit');
  expect(refusalOf(bytes(`d4097:${'k'.repeat(4097)}i1ee`))).toBe('torrent_over_limit');
});
