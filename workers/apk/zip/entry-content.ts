import { finished } from 'node:stream/promises';
import { constants, createInflateRaw, inflateRawSync } from 'node:zlib';
import { systemCodeOf } from '../../../server/platform/errors.shared.ts';
import { formatBytes, KB_BYTES, MB_BYTES } from '../../../server/platform/units.shared.ts';
import { u16At, u32At } from '../../binary/byte-reader.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { quoted } from '../../binary/printable.ts';
import { zipBomb } from '../refusals.ts';
import { PIECE_BYTES } from './apk-file.ts';
import type { Archive, ZipEntry } from './archive.ts';

const LOCAL_HEADER_MAGIC = 0x04034b50;
const LOCAL_HEADER_BYTES = 30;
const INFLATED_PIECE_BYTES = 256 * KB_BYTES;

/** An entry that outgrows its declared size by less than this is damaged, and by more, a bomb. */
const OVERRUN_BYTES = MB_BYTES;

const damaged = (entry: ZipEntry) => new MalformedError(`${quoted(entry.name)} cannot be unpacked`);
const overrun = (entry: ZipEntry) =>
  zipBomb(`${quoted(entry.name)} unpacks to far more than the size that it declares`);

/** The whole content of an entry that is small enough to hold in memory. */
export function readEntry(archive: Archive, entry: ZipEntry, maxBytes: number): Buffer {
  if (Math.max(entry.size, entry.packedSize) > maxBytes) {
    throw new MalformedError(`${quoted(entry.name)} is larger than ${formatBytes(maxBytes)}`);
  }
  const packed = archive.file.read(findContent(archive, entry), entry.packedSize);
  const content = entry.isDeflated ? inflateWhole(packed, entry) : packed;
  if (content.length !== entry.size) throw damaged(entry);
  return content;
}

/** Hands an entry of any size to `consume` in pieces, which it must not keep. */
export async function streamEntry(
  archive: Archive,
  entry: ZipEntry,
  consume: (piece: Buffer) => void,
): Promise<void> {
  let size = 0;
  const count = (piece: Buffer) => {
    size += piece.length;
    consume(piece);
  };
  const pieces = archive.file.pieces(findContent(archive, entry), entry.packedSize);
  if (!entry.isDeflated) {
    for (const piece of pieces) count(piece);
  } else if (Math.max(entry.size, entry.packedSize) <= PIECE_BYTES) {
    for (const whole of pieces) count(inflateWhole(whole, entry));
  } else {
    await inflatePieces(pieces, entry, count);
  }
  if (size !== entry.size) throw damaged(entry);
}

/** Sizes come from the directory, since the local header may leave them to a later descriptor. */
function findContent({ file }: Archive, entry: ZipEntry): number {
  const nameBytes = Buffer.from(entry.name);
  const header = file.read(entry.start, LOCAL_HEADER_BYTES + nameBytes.length);
  const contentStart = entry.start + header.length + u16At(header, 28);
  const isSound =
    u32At(header, 0) === LOCAL_HEADER_MAGIC &&
    u16At(header, 26) === nameBytes.length &&
    header.subarray(LOCAL_HEADER_BYTES).equals(nameBytes) &&
    contentStart + entry.packedSize <= entry.limit;
  if (!isSound) throw damaged(entry);
  return contentStart;
}

function inflateWhole(packed: Buffer, entry: ZipEntry): Buffer {
  try {
    return inflateRawSync(packed, {
      // One byte to spare, so that zlib finishes within a single buffer.
      chunkSize: Math.max(entry.size + 1, constants.Z_MIN_CHUNK),
      maxOutputLength: entry.size + OVERRUN_BYTES,
    });
  } catch (error) {
    throw systemCodeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? overrun(entry) : damaged(entry);
  }
}

async function inflatePieces(
  pieces: Iterable<Buffer>,
  entry: ZipEntry,
  consume: (piece: Buffer) => void,
): Promise<void> {
  const inflater = createInflateRaw({ chunkSize: INFLATED_PIECE_BYTES });
  let allowance = entry.size + OVERRUN_BYTES;
  inflater.on('data', (piece: Buffer) => {
    allowance -= piece.length;
    if (allowance < 0) inflater.destroy();
    else consume(piece);
  });
  const ended = finished(inflater).then(
    () => true,
    () => false,
  );
  try {
    // Not a pipeline: the pieces share a buffer, so each must be used up before the next is read.
    for (const piece of pieces) {
      await Promise.race([ended, new Promise((resolve) => inflater.write(piece, resolve))]);
      if (inflater.destroyed) break;
    }
    inflater.end();
    if (!(await ended)) throw allowance < 0 ? overrun(entry) : damaged(entry);
  } finally {
    inflater.destroy();
  }
}
