import { finished } from 'node:stream/promises';
import { constants, createInflateRaw, inflateRawSync } from 'node:zlib';
import { systemCodeOf } from '../../../server/platform/errors.shared.ts';
import { MB_BYTES } from '../../../server/platform/units.shared.ts';

export type InflateFailure = 'damaged' | 'overrun';

/** Data that outgrows its declared size by less than this is damaged, and by more, a bomb. */
const OVERRUN_BYTES = MB_BYTES;
/** Room for what one piece usually inflates to, so that zlib's thread need not stop and wait. */
const OUTPUT_BYTES = 4 * MB_BYTES;

/** One byte to spare, so that zlib finishes within a single buffer. */
const roomFor = (size: number) => Math.max(size + 1, constants.Z_MIN_CHUNK);

export function inflateWhole(packed: Buffer, declaredSize: number): Buffer | InflateFailure {
  try {
    return inflateRawSync(packed, {
      chunkSize: roomFor(declaredSize),
      maxOutputLength: declaredSize + OVERRUN_BYTES,
    });
  } catch (error) {
    return systemCodeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? 'overrun' : 'damaged';
  }
}

/** Hands the inflated data to `consume` in pieces, which it must not keep. */
export async function inflatePieces(
  pieces: Iterable<Buffer>,
  declaredSize: number,
  consume: (piece: Buffer) => void,
): Promise<InflateFailure | null> {
  const inflater = createInflateRaw({ chunkSize: Math.min(roomFor(declaredSize), OUTPUT_BYTES) });
  let allowance = declaredSize + OVERRUN_BYTES;
  let previous: Buffer | undefined;
  inflater.on('data', (piece: Buffer) => {
    // zlib fills one buffer after another, so the first piece of a new one ends the last one's use.
    if (previous && previous.buffer !== piece.buffer) release(previous);
    previous = piece;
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
    if (await ended) return null;
    return allowance < 0 ? 'overrun' : 'damaged';
  } finally {
    inflater.destroy();
    if (previous && (await ended)) release(previous);
  }
}

/**
 * Frees a buffer at once. zlib cannot be told to reuse one, and the garbage collector lets
 * some 60 MB of them pile up. Small ones are left alone, since they share Node's pool.
 */
export function release({ buffer }: Buffer): void {
  if (buffer instanceof ArrayBuffer && buffer.byteLength > Buffer.poolSize) buffer.transfer(0);
}
