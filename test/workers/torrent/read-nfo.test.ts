import * as fc from 'fast-check';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { readNfo } from '../../../workers/torrent/read-nfo.ts';
import { forAll } from '../../support/properties.ts';
import { suiteFolder } from '../../support/scratch.ts';

const path = join(suiteFolder(), 'release.nfo');

async function read(...parts) {
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part))));
  return (await readNfo({ path })).text;
}

const ART = '  ╔═╗ ░▒▓█\n\tcafé ½\n  ╚═╝';
const inDos = Buffer.from(
  '  \xc9\xcd\xbb \xb0\xb1\xb2\xdb\r\n\tcaf\x82 \xab\r\n  \xc8\xcd\xbc',
  'latin1',
);
const inUtf16 = () => Buffer.from(`\uFEFF${ART}`, 'utf16le');

function sauce(commentCount = 0) {
  const record = Buffer.alloc(128, 0xfe);
  record.write('SAUCE00');
  record[104] = commentCount;
  return record;
}

test.each([
  ['UTF-8', [ART]],
  ['UTF-8 with a BOM and CRLF', ['\uFEFF', ART.replaceAll('\n', '\r\n'), '\r\n']],
  ['CR alone', [ART.replaceAll('\n', '\r')]],
  ['CRLF that was converted twice', [ART.replaceAll('\n', '\r\r\n')]],
  ['UTF-16, little end first', [inUtf16()]],
  ['UTF-16, big end first, with a Ctrl-Z', [inUtf16().swap16(), '\x1a']],
  ['CP437', [inDos]],
  ['CP437 with a Ctrl-Z and padding', [inDos, '\r\n\x1a\0\0\0']],
  ['CP437 with SAUCE and its comments', [inDos, '\x1aCOMNT', 'c'.repeat(128), sauce(2)]],
  ['UTF-8 with a SAUCE that is not', [ART, '\x1a', sauce()]],
  ['colours and a bell', ['\x1b[1;36m', ART, '\x1b[0m\x07']],
])('%s gives the same art', async (_, parts) => {
  expect(await read(...parts)).toBe(ART);
});

test('1 MB is read, and one byte more is refused', async () => {
  expect(await read('a'.repeat(MB_BYTES))).toHaveLength(MB_BYTES);
  await expect(read('a'.repeat(MB_BYTES + 1))).rejects.toMatchObject({
    status: 413,
    code: 'nfo_too_large',
  });
});

test('a file that is not text is refused', async () => {
  const noise = createHash('shake128', { outputLength: 4000 }).digest();
  await expect(read(noise)).rejects.toMatchObject({ status: 400, code: 'nfo_not_text' });
});

test('no control character but tab and newline comes through', () => {
  const marks = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  return forAll(fc.tuple(marks, fc.uint8Array({ maxLength: 8 })), 500, async (parts) => {
    expect(await read(...parts)).not.toMatch(/[^\P{Cc}\t\n]|\p{Cs}/u);
  });
});
