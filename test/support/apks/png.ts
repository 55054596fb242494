import { hash } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';
import { concat, u32, u8 } from './bytes.ts';

const bigEndian = (...values) => u32(...values).swap32();

function pngChunk(type, data) {
  const body = concat(Buffer.from(type), data);
  return concat(bigEndian(data.length), body, bigEndian(crc32(body)));
}

/** A square picture in one colour, which follows from `seed`. */
export function makePng(size = 48, seed = '') {
  const row = concat(u8(0), Buffer.alloc(3 * size, hash('sha256', seed, 'buffer').subarray(0, 3)));
  return concat(
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    pngChunk('IHDR', concat(bigEndian(size, size), u8(8, 2, 0, 0, 0))),
    pngChunk('IDAT', deflateSync(Buffer.alloc(row.length * size, row))),
    pngChunk('IEND', u8()),
  );
}
