import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { KB_BYTES, MB_BYTES } from '../../../server/platform/units.shared.ts';
import { MalformedError } from '../../binary/malformed.ts';
import { release } from './inflate.ts';

/** Also the size of the chunks that signature schemes v2 and v3 hash. */
export const PIECE_BYTES = MB_BYTES;
const READ_AHEAD_BYTES = 32 * KB_BYTES;

/** Reads at any offset. It blocks, which suits a worker and spares a thread hop for each read. */
export class ApkFile {
  readonly size: number;
  readonly #descriptor: number;
  readonly #piece = Buffer.allocUnsafeSlow(PIECE_BYTES);
  readonly #ahead = { bytes: Buffer.allocUnsafeSlow(READ_AHEAD_BYTES), start: 0, end: 0 };

  constructor(path: string) {
    this.#descriptor = openSync(path, 'r');
    this.size = fstatSync(this.#descriptor).size;
  }

  /** Small entries and their headers are read in order, so many share one system call. */
  read(start: number, length: number): Buffer {
    const end = start + length;
    if (length > READ_AHEAD_BYTES || end > this.size) {
      return this.#fill(Buffer.allocUnsafe(length), start);
    }
    const ahead = this.#ahead;
    if (start < ahead.start || end > ahead.end) {
      const filled = this.#fill(ahead.bytes.subarray(0, this.size - start), start);
      Object.assign(ahead, { start, end: start + filled.length });
    }
    return Buffer.from(ahead.bytes.subarray(start - ahead.start, end - ahead.start));
  }

  /** A range in pieces that share one buffer: each is valid only until the next is asked for. */
  *pieces(start: number, length: number): Generator<Buffer> {
    for (let done = 0; done < length; done += PIECE_BYTES) {
      yield this.#fill(this.#piece.subarray(0, Math.min(PIECE_BYTES, length - done)), start + done);
    }
  }

  close(): void {
    closeSync(this.#descriptor);
    release(this.#piece);
  }

  #fill(target: Buffer, start: number): Buffer {
    for (let filled = 0; filled < target.length;) {
      const count = readSync(
        this.#descriptor,
        target,
        filled,
        target.length - filled,
        start + filled,
      );
      if (count === 0) throw new MalformedError('a record lies past the end of the file');
      filled += count;
    }
    return target;
  }
}
