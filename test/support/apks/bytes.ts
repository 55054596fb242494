// Little-endian building blocks, shared by ZIP and all of Android's formats.

export const concat = (...parts) => Buffer.concat(parts.flat());

const numbers =
  (size) =>
  (...values) => {
    const bytes = Buffer.alloc(size * values.length);
    values.forEach((value, index) => bytes.writeUIntLE(value >>> 0, size * index, size));
    return bytes;
  };

export const u8 = numbers(1);
export const u16 = numbers(2);
export const u32 = numbers(4);
export const u64 = (value) => u32(value, 0);

export function lengthPrefixed(...parts) {
  const content = concat(...parts);
  return concat(u32(content.length), content);
}

export const paddingAfter = (length) => Buffer.alloc(-length & 3);

/** A copy with one byte changed. A negative offset counts from the end. */
export function withByteFlipped(bytes, offset) {
  const copy = Buffer.from(bytes);
  copy[offset < 0 ? copy.length + offset : offset] ^= 1;
  return copy;
}
