import { MalformedError } from './malformed.ts';

/** `length` bytes from `start`, without copying, or a `MalformedError` if they are not all there. */
export function sliceOf(bytes: Buffer, start: number, length: number): Buffer {
  checkRange(bytes, start, length);
  return bytes.subarray(start, start + length);
}

function checkRange(bytes: Buffer, start: number, length: number): void {
  if (start < 0 || length < 0 || start + length > bytes.length) {
    throw new MalformedError('a record is cut short');
  }
}

const littleEndian = (size: number) => (bytes: Buffer, offset: number) => {
  checkRange(bytes, offset, size);
  return bytes.readUIntLE(offset, size);
};

export const u8At = littleEndian(1);
export const u16At = littleEndian(2);
export const u32At = littleEndian(4);

/** Inexact above 2^53, which is still too large for any file. */
export const u64At = (bytes: Buffer, offset: number) =>
  u32At(bytes, offset) + u32At(bytes, offset + 4) * 2 ** 32;

/** Reads a record from front to back. */
export class ByteReader {
  #rest: Buffer;
  readonly #order: 'LE' | 'BE';

  constructor(bytes: Buffer, order: 'LE' | 'BE' = 'LE') {
    this.#rest = bytes;
    this.#order = order;
  }

  get isAtEnd(): boolean {
    return this.#rest.length === 0;
  }

  take(length: number): Buffer {
    const taken = sliceOf(this.#rest, 0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  rest(): Buffer {
    return this.take(this.#rest.length);
  }

  u16(): number {
    return this.take(2)[`readUInt16${this.#order}`]();
  }

  u32(): number {
    return this.take(4)[`readUInt32${this.#order}`]();
  }

  /** Bytes that follow their 32-bit length. */
  field(): Buffer {
    return this.take(this.u32());
  }

  /** All the remaining fields, of which there may be at most `maxCount`. */
  fields(maxCount: number): Buffer[] {
    const fields: Buffer[] = [];
    while (!this.isAtEnd) {
      if (fields.length === maxCount) throw new MalformedError('a list is too long');
      fields.push(this.field());
    }
    return fields;
  }
}
