import { sliceOf, u16At, u32At } from '../../binary/byte-reader.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { type Chunk, chunksIn, ChunkType, readChunk } from './chunks.ts';
import { readStringPool, type StringPool } from './string-pool.ts';
import { readValue, type Value } from './value.ts';

export interface XmlElement {
  tag: string;
  /** Zero for the root. */
  depth: number;
  /** One of Android's own attributes. They go by resource id, since their names can be stripped. */
  attribute: (resourceId: number) => Value;
  /** The text of an attribute that has no namespace and so no id, such as `package`. */
  plainText: (attributeName: string) => string | null;
}

const NONE = 0xffffffff;
const ATTRIBUTE_BYTES = 20;

/** The elements of a compiled XML file, in document order, up to the end of the root. */
export function* readElements(bytes: Buffer): Generator<XmlElement, undefined> {
  let strings: StringPool | undefined;
  let resourceIds: Buffer = Buffer.alloc(0);
  let depth = 0;
  for (const chunk of chunksIn(readChunk(bytes))) {
    // Like Android, take no tables once the elements have begun.
    if (chunk.type === ChunkType.stringPool && depth === 0) strings = readStringPool(chunk);
    if (chunk.type === ChunkType.resourceMap && depth === 0) resourceIds = chunk.body;
    if (chunk.type === ChunkType.elementStart) {
      if (!strings) throw new MalformedError('its table of texts is missing');
      yield readElement(chunk, depth, strings, resourceIds);
      depth += 1;
    }
    if (chunk.type === ChunkType.elementEnd && depth > 0) {
      depth -= 1;
      if (depth === 0) return;
    }
  }
}

function readElement({ body }: Chunk, depth: number, strings: StringPool, resourceIds: Buffer) {
  const stride = u16At(body, 10);
  const count = u16At(body, 12);
  if (count > 0 && stride < ATTRIBUTE_BYTES) throw new MalformedError('attributes overlap');
  const records = sliceOf(body, u16At(body, 8), count * stride);

  function find(matches: (nameIndex: number, namespace: number) => boolean): number | null {
    for (let at = 0; at < records.length; at += stride) {
      if (matches(u32At(records, at + 4), u32At(records, at))) return at;
    }
    return null;
  }

  function attribute(resourceId: number): Value {
    const at = find(
      (index) => 4 * index < resourceIds.length && u32At(resourceIds, 4 * index) === resourceId,
    );
    return at === null ? null : readValue(records, at + 12, strings);
  }

  function plainText(attributeName: string): string | null {
    const at = find((index, namespace) => namespace === NONE && strings(index) === attributeName);
    if (at === null) return null;
    // Android reads these from the raw text, even where the typed value says something else.
    const rawText = u32At(records, at + 8);
    const value = rawText === NONE ? readValue(records, at + 12, strings) : strings(rawText);
    return typeof value === 'string' ? value : null;
  }

  return { tag: strings(u32At(body, 4)), depth, attribute, plainText };
}
