/**
 * Bytes, one to a character. Unlike decoded text they lose nothing and compare in byte order,
 * and unlike buffers they can be the keys of a map.
 */
export type ByteString = string;

export type Dictionary = Map<ByteString, Value>;
export type Value = bigint | ByteString | Value[] | Dictionary;

export const bytesOf = (value: ByteString) => Buffer.from(value, 'latin1');
export const byteStringOf = (text: string): ByteString => Buffer.from(text).toString('latin1');

/** The one canonical spelling of a value: keys come in byte order, at every depth. */
export function writeBencode(value: Value): Buffer {
  return bytesOf(spell(value));
}

function spell(value: Value): ByteString {
  if (typeof value === 'bigint') return `i${value.toString()}e`;
  if (typeof value === 'string') return `${value.length}:${value}`;
  if (Array.isArray(value)) return `l${value.map(spell).join('')}e`;
  const entries = [...value].sort((a, b) => (a[0] < b[0] ? -1 : 1));
  return `d${entries.map(([key, entry]) => spell(key) + spell(entry)).join('')}e`;
}
