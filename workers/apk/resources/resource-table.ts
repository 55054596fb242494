import { sliceOf, u16At, u32At, u8At } from '../../binary/byte-reader.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { type Chunk, chunksIn, ChunkType, readChunk } from './chunks.ts';
import { readStringPool, type StringPool } from './string-pool.ts';
import { readValue, type Value, valueOf } from './value.ts';

/** A resource's value for one kind of device. */
export interface Variant {
  value: Value;
  /** Empty when it serves every language. */
  language: string;
  /** In dots per inch, or zero when it serves every screen. */
  density: number;
  /** It has no qualifier at all. */
  isDefault: boolean;
}

export type ResourceTable = (resourceId: number) => Variant[];

const SPARSE_TYPE = 0x01;
const OFFSET16_TYPE = 0x02;
const COMPLEX_ENTRY = 0x0001;
const COMPACT_ENTRY = 0x0008;
const CONFIGURATION_START = 20;

/** Large apps have about a thousand: one for each type and combination of qualifiers. */
const MAX_TYPE_CHUNKS = 20_000;

/** Indexes `resources.arsc` by type. Entries are read only when they are asked for. */
export function readResourceTable(bytes: Buffer): ResourceTable {
  const table = readChunk(bytes);
  const pool = chunksIn(table).find(({ type }) => type === ChunkType.stringPool);
  if (table.type !== ChunkType.table || !pool) throw new MalformedError('not a resource table');
  const strings = readStringPool(pool);
  const typeChunks = typeChunksIn(table).take(MAX_TYPE_CHUNKS);
  const byIdPrefix = Map.groupBy(typeChunks, ({ idPrefix }) => idPrefix);

  // An id is 0xPPTTEEEE: package, type and entry.
  return (resourceId) =>
    (byIdPrefix.get(resourceId >>> 16) ?? []).flatMap(({ chunk }) => {
      const offset = findEntry(chunk, resourceId & 0xffff);
      if (offset === null) return [];
      return { value: readEntryValue(chunk, offset, strings), ...readQualifiers(chunk) };
    });
}

function* typeChunksIn(table: Chunk): Generator<{ idPrefix: number; chunk: Chunk }> {
  for (const packageChunk of chunksIn(table).filter(({ type }) => type === ChunkType.package)) {
    const packageId = u8At(packageChunk.bytes, 8);
    for (const chunk of chunksIn(packageChunk).filter(({ type }) => type === ChunkType.type)) {
      yield { idPrefix: (packageId << 8) | u8At(chunk.bytes, 8), chunk };
    }
  }
}

function findEntry({ bytes, body: offsets }: Chunk, index: number): number | null {
  const flags = u8At(bytes, 9);
  const count = u32At(bytes, 12);
  if (flags & SPARSE_TYPE) return findSparseEntry(offsets, count, index);
  if (index >= count) return null;
  if (flags & OFFSET16_TYPE) {
    const words = u16At(offsets, 2 * index);
    return words === 0xffff ? null : 4 * words;
  }
  const offset = u32At(offsets, 4 * index);
  return offset === 0xffffffff ? null : offset;
}

/** A sparse type lists pairs of index and offset, sorted by index. */
function findSparseEntry(pairs: Buffer, count: number, index: number): number | null {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const found = u16At(pairs, 4 * middle);
    if (found === index) return 4 * u16At(pairs, 4 * middle + 2);
    if (found < index) low = middle + 1;
    else high = middle;
  }
  return null;
}

function readEntryValue({ bytes }: Chunk, offset: number, strings: StringPool): Value {
  const at = u32At(bytes, 16) + offset;
  const flags = u16At(bytes, at + 2);
  if (flags & COMPACT_ENTRY) return valueOf(flags >> 8, u32At(bytes, at + 4), strings);
  return flags & COMPLEX_ENTRY ? null : readValue(bytes, at + u16At(bytes, at), strings);
}

function readQualifiers({ bytes }: Chunk): Omit<Variant, 'value'> {
  // Only its low byte is taken for the size: configurations are 28 to 64 bytes long.
  const configuration = sliceOf(bytes, CONFIGURATION_START, u8At(bytes, CONFIGURATION_START));
  return {
    language: configuration.toString('latin1', 8, 10).replaceAll('\0', ''),
    density: u16At(configuration, 14),
    isDefault: configuration.subarray(4).every((byte) => byte === 0),
  };
}
