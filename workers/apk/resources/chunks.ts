import { sliceOf, u16At, u32At } from '../../binary/byte-reader.ts';
import { MalformedError } from '../../binary/malformed.ts';

export const ChunkType = {
  stringPool: 0x0001,
  table: 0x0002,
  elementStart: 0x0102,
  elementEnd: 0x0103,
  resourceMap: 0x0180,
  package: 0x0200,
  type: 0x0201,
} as const;

/** The unit that compiled XML and resource tables are made of. */
export interface Chunk {
  type: number;
  /** The whole chunk, from which its offsets count. */
  bytes: Buffer;
  /** What follows its header. */
  body: Buffer;
}

const MIN_HEADER_BYTES = 8;

export function readChunk(bytes: Buffer, at = 0): Chunk {
  const headerSize = u16At(bytes, at + 2);
  const size = u32At(bytes, at + 4);
  if (headerSize < MIN_HEADER_BYTES || size < headerSize) {
    throw new MalformedError('a record has an impossible size');
  }
  const whole = sliceOf(bytes, at, size);
  return { type: u16At(bytes, at), bytes: whole, body: whole.subarray(headerSize) };
}

export function* chunksIn({ body }: Chunk): Generator<Chunk> {
  for (let at = 0; at + MIN_HEADER_BYTES <= body.length;) {
    const chunk = readChunk(body, at);
    yield chunk;
    at += chunk.bytes.length;
  }
}
