import { sliceOf, u16At, u32At, u8At } from '../../binary/byte-reader.ts';
import { MalformedError } from '../../binary/malformed.ts';
import type { Chunk } from './chunks.ts';

/** Decodes a string only when it is asked for, so that a bad one harms nothing else. */
export type StringPool = (index: number) => string;

const UTF8_FLAG = 0x100;

/** Longer than any text that we keep. It stops many uses of one huge string from adding up. */
const MAX_DECODED_BYTES = 2048;

export function readStringPool({ bytes, body }: Chunk): StringPool {
  const count = u32At(bytes, 8);
  const decode = u32At(bytes, 16) & UTF8_FLAG ? decodeUtf8 : decodeUtf16;
  const stringsStart = u32At(bytes, 20);
  return (index) => {
    if (index >= count) throw new MalformedError('it refers to a text that is not there');
    return decode(bytes, stringsStart + u32At(body, 4 * index));
  };
}

function decodeUtf8(bytes: Buffer, start: number): string {
  // The length in characters comes first, then that in bytes. A set top bit makes either two bytes.
  const at = start + (u8At(bytes, start) & 0x80 ? 2 : 1);
  const first = u8At(bytes, at);
  const text =
    first & 0x80
      ? sliceOf(bytes, at + 2, ((first & 0x7f) << 8) | u8At(bytes, at + 1))
      : sliceOf(bytes, at + 1, first);
  return text.toString('utf8', 0, MAX_DECODED_BYTES);
}

function decodeUtf16(bytes: Buffer, at: number): string {
  const first = u16At(bytes, at);
  const text =
    first & 0x8000
      ? sliceOf(bytes, at + 4, 2 * (((first & 0x7fff) << 16) | u16At(bytes, at + 2)))
      : sliceOf(bytes, at + 2, 2 * first);
  return text.toString('utf16le', 0, MAX_DECODED_BYTES);
}
