import { MalformedError } from '../binary/malformed.ts';

// Signatures cover bytes exactly as they were written, so every value keeps its own encoding.
// node-forge's parser re-encodes instead, which changes names and certificates that are not ASCII.

export const Tag = {
  boolean: 0x01,
  integer: 0x02,
  bitString: 0x03,
  octetString: 0x04,
  null: 0x05,
  oid: 0x06,
  utf8String: 0x0c,
  printableString: 0x13,
  ia5String: 0x16,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  set: 0x31,
  context0: 0xa0,
  context3: 0xa3,
} as const;

export interface DerValue {
  tag: number;
  content: Buffer;
  /** The whole value: tag, length and content. */
  encoded: Buffer;
}

const CONSTRUCTED = 0x20;
const LONG_LENGTH = 0x80;
const MAX_DEPTH = 16;
const MAX_CHILDREN = 4096;
const MAX_OID_BYTES = 64;

/** Reads the value that starts `bytes`. Takes BER's open lengths too, which some signers write. */
export function readDer(bytes: Buffer, depth = 0): DerValue {
  const [tag, length] = bytes;
  if (tag === undefined || length === undefined) throw new MalformedError('a value is cut short');
  if (length === LONG_LENGTH) return readOpenEnded(tag, bytes, depth);

  const lengthBytes = length > LONG_LENGTH ? length - LONG_LENGTH : 0;
  const start = 2 + lengthBytes;
  if (lengthBytes > 4 || start > bytes.length) throw new MalformedError('a length is invalid');
  const end = start + (lengthBytes === 0 ? length : bytes.readUIntBE(2, lengthBytes));
  if (end > bytes.length) throw new MalformedError('a value is cut short');
  return { tag, content: bytes.subarray(start, end), encoded: bytes.subarray(0, end) };
}

function readOpenEnded(tag: number, bytes: Buffer, depth: number): DerValue {
  if (depth > MAX_DEPTH) throw new MalformedError('values are nested too deeply');
  let end = 2;
  for (let count = 0; bytes[end] !== 0 || bytes[end + 1] !== 0; count += 1) {
    if (count === MAX_CHILDREN) throw new MalformedError('a list is too long');
    end += readDer(bytes.subarray(end), depth + 1).encoded.length;
  }
  return { tag, content: bytes.subarray(2, end), encoded: bytes.subarray(0, end + 2) };
}

export function expectTag(value: DerValue | undefined, tag: number): DerValue {
  if (value?.tag !== tag) throw new MalformedError('a value is missing or of the wrong type');
  return value;
}

export function childrenOf(value: DerValue | undefined, tag: number = Tag.sequence): DerValue[] {
  const children: DerValue[] = [];
  let rest = expectTag(value, tag).content;
  while (rest.length > 0) {
    if (children.length === MAX_CHILDREN) throw new MalformedError('a list is too long');
    const child = readDer(rest);
    children.push(child);
    rest = rest.subarray(child.encoded.length);
  }
  return children;
}

/** The bytes of an octet string, which BER may cut into pieces. */
export function octetsOf(value: DerValue | undefined, tag: number = Tag.octetString): Buffer {
  if (value?.tag !== (tag | CONSTRUCTED)) return expectTag(value, tag).content;
  const pieces = childrenOf(value, value.tag);
  return Buffer.concat(pieces.map((piece) => expectTag(piece, Tag.octetString).content));
}

/** A count or a size. One too large to be exact comes out inexact, but still large. */
export function numberOf(value: DerValue | undefined): number {
  return expectTag(value, Tag.integer).content.reduce((total, byte) => total * 256 + byte, 0);
}

export function oidOf(value: DerValue | undefined): string {
  const { content } = expectTag(value, Tag.oid);
  if (content.length > MAX_OID_BYTES) throw new MalformedError('an identifier is too long');
  const arcs: number[] = [];
  let arc = 0;
  for (const byte of content) {
    arc = arc * 128 + (byte & 0x7f);
    if (byte & 0x80) continue;
    arcs.push(arc);
    arc = 0;
  }
  const [first = 0, ...rest] = arcs;
  const root = Math.min(2, Math.floor(first / 40));
  return [root, first - root * 40, ...rest].join('.');
}

export function der(tag: number, ...parts: Uint8Array[]): Buffer {
  const length = parts.reduce((total, part) => total + part.length, 0);
  const digits = digitsOf(length, 256);
  const header =
    length < LONG_LENGTH ? [tag, length] : [tag, LONG_LENGTH | digits.length, ...digits];
  return Buffer.concat([Buffer.from(header), ...parts]);
}

export const derSequence = (...parts: Uint8Array[]) => der(Tag.sequence, ...parts);

export function derOid(oid: string): Buffer {
  const [root = 0, second = 0, ...rest] = oid.split('.').map(Number);
  const bytes = [root * 40 + second, ...rest].flatMap((arc) =>
    digitsOf(arc, 128).map((digit, index, all) => (index < all.length - 1 ? digit | 0x80 : digit)),
  );
  return der(Tag.oid, Buffer.from(bytes));
}

function digitsOf(value: number, base: number): number[] {
  return value < base ? [value] : [...digitsOf(Math.floor(value / base), base), value % base];
}
