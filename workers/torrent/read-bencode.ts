import type { ByteString, Dictionary, Value } from './bencode.ts';
import { damaged, notTorrent, overLimit, tooDeep, truncated } from './refusals.ts';

const MAX_DEPTH = 64;
// V8 hashes very long strings by their length alone, which would make a map of them quadratic.
const MAX_KEY_BYTES = 4096;

// 19 digits hold every 64-bit integer, and no client reads more.
const INTEGER = /i(0|-?[1-9]\d{0,18})e/y;
const LENGTH = /(0|[1-9]\d{0,14}):/y;
const UNFINISHED_NUMBER = /(?:i-?)?\d{0,19}$/y;

interface Document {
  root: Dictionary;
  /** Each value of the root as it was written, which is what an info hash is taken of. */
  written: Map<ByteString, Buffer>;
}

/**
 * Reads a bencoded dictionary, and ignores what follows it. Keys may come in any order. Apart from
 * that every value has one spelling, so writing what was read changes nothing but the order.
 */
export function readBencode(bytes: Buffer, { maxTokens = Infinity } = {}): Document {
  const source = bytes.toString('latin1');
  if (!/^d(?:\d|e?$)/.test(source)) throw notTorrent(source);

  const written = new Map<ByteString, Buffer>();
  const root = new Reader(source, maxTokens).dictionary(1, (key, start, end) =>
    written.set(key, bytes.subarray(start, end)),
  );
  return { root, written };
}

class Reader {
  readonly #source: ByteString;
  readonly #maxTokens: number;
  #offset = 0;
  #tokenCount = 0;

  constructor(source: ByteString, maxTokens: number) {
    this.#source = source;
    this.#maxTokens = maxTokens;
  }

  dictionary(depth: number, onEntry?: (key: ByteString, start: number, end: number) => void) {
    const entries: Dictionary = new Map();
    this.#open(depth);
    while (!this.#closes()) {
      const keyOffset = this.#offset;
      const key = this.#value(depth);
      if (typeof key !== 'string') throw damagedAt(keyOffset, 'a key that is not text');
      if (key.length > MAX_KEY_BYTES) throw overLimit(`a key of over ${MAX_KEY_BYTES} bytes`);
      if (entries.has(key)) throw damagedAt(keyOffset, 'a repeated key');

      const start = this.#offset;
      entries.set(key, this.#value(depth));
      onEntry?.(key, start, this.#offset);
    }
    return entries;
  }

  #list(depth: number): Value[] {
    const items: Value[] = [];
    this.#open(depth);
    while (!this.#closes()) items.push(this.#value(depth));
    return items;
  }

  #value(depth: number): Value {
    this.#countToken();
    switch (this.#source[this.#offset]) {
      case 'd':
        return this.dictionary(depth + 1);
      case 'l':
        return this.#list(depth + 1);
      case 'i':
        return BigInt(this.#digits(INTEGER, 'a malformed number'));
      default:
        return this.#string();
    }
  }

  #string(): ByteString {
    const length = Number(this.#digits(LENGTH, 'something that is not bencode'));
    const start = this.#offset;
    this.#offset += length;
    if (this.#offset > this.#source.length) throw truncated();
    return this.#source.slice(start, this.#offset);
  }

  #digits(pattern: RegExp, otherwise: string): string {
    pattern.lastIndex = UNFINISHED_NUMBER.lastIndex = this.#offset;
    const digits = pattern.exec(this.#source)?.[1];
    if (digits === undefined) {
      throw UNFINISHED_NUMBER.test(this.#source) ? truncated() : damagedAt(this.#offset, otherwise);
    }
    this.#offset = pattern.lastIndex;
    return digits;
  }

  #open(depth: number): void {
    if (depth > MAX_DEPTH) throw tooDeep(MAX_DEPTH);
    this.#offset += 1;
  }

  #closes(): boolean {
    if (this.#source[this.#offset] !== 'e') return false;
    this.#countToken();
    this.#offset += 1;
    return true;
  }

  /** A token is a key, a value, or the end of a list or dictionary. */
  #countToken(): void {
    if (++this.#tokenCount > this.#maxTokens) {
      throw overLimit(`over ${this.#maxTokens.toLocaleString('en')} elements`);
    }
  }
}

const damagedAt = (offset: number, found: string) => damaged(`it has ${found} at byte ${offset}`);
