import { createHash } from 'node:crypto';

/** Bencodes numbers, text, buffers, arrays and objects, with none of the product's code. */
export function bencode(value, { sorted = true } = {}) {
  const chunks = [];
  const put = (item) => {
    if (typeof item === 'number' || typeof item === 'bigint') {
      chunks.push(`i${item}e`);
    } else if (typeof item === 'string' || Buffer.isBuffer(item)) {
      chunks.push(`${Buffer.byteLength(item)}:${Buffer.from(item).toString('latin1')}`);
    } else if (Array.isArray(item)) {
      chunks.push('l');
      item.forEach(put);
      chunks.push('e');
    } else {
      const entries = Object.entries(item).filter(([, entry]) => entry !== undefined);
      if (sorted) entries.sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      chunks.push('d');
      entries.flat().forEach(put);
      chunks.push('e');
    }
  };
  put(value);
  return Buffer.from(chunks.join(''), 'latin1');
}

const sha1 = (bytes) => createHash('sha1').update(bytes).digest();
const sizeOf = ({ size, content }) => size ?? Buffer.byteLength(content);

function hashPieces(parts, pieceLength) {
  const total = parts.reduce((sum, part) => sum + sizeOf(part), 0);
  const count = Math.ceil(total / pieceLength);
  if (parts.some(({ content }) => content === undefined)) return Buffer.alloc(20 * count, 0xa5);

  const data = Buffer.concat(parts.map(({ content }) => Buffer.from(content)));
  const pieceAt = (index) => data.subarray(index * pieceLength, (index + 1) * pieceLength);
  return Buffer.concat(Array.from({ length: count }, (_, index) => sha1(pieceAt(index))));
}

/**
 * The `info` of a folder of `files`, or else of one file. Each has `content`, which is hashed, or
 * only a `size`. With neither, the one file holds its own name. Further fields of a file are kept.
 */
export function makeInfo({
  name,
  files = undefined,
  size = undefined,
  content = size === undefined ? name : undefined,
  pieceLength = undefined,
  private: isPrivate = true,
  extraInfo = {},
}) {
  const parts = files ?? [{ size, content }];
  const total = parts.reduce((sum, part) => sum + sizeOf(part), 0);
  pieceLength ??= Math.max(16_384, 2 ** Math.ceil(Math.log2(total / 2000)));
  return {
    name,
    'piece length': pieceLength,
    pieces: hashPieces(parts, pieceLength),
    private: isPrivate ? 1 : undefined,
    length: files ? undefined : total,
    files: files?.map(({ size, content, ...file }) => ({
      length: sizeOf({ size, content }),
      ...file,
    })),
    ...extraInfo,
  };
}

/** A `.torrent`. Unless told otherwise it is private and sorted, so that it keeps its hash. */
export function makeTorrent({ announce = 'http://tracker.invalid/announce', ...options }) {
  return bencode({ announce, info: makeInfo(options) });
}

/** The info hash of the torrent that `makeTorrent` makes of the same options. */
export const infoHashOf = (options) => sha1(bencode(makeInfo(options))).toString('hex');
