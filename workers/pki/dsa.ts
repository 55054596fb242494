import { hash } from 'node:crypto';
import { childrenOf, type DerValue, expectTag, readDer, Tag } from './der.ts';
import { MalformedError } from '../binary/malformed.ts';

// Electron's BoringSSL cannot verify DSA, which old APKs still use. Verifying (FIPS 186-4, 4.7)
// handles no secret, so plain BigInt arithmetic is safe for it; for signing it would not be.

const MAX_NUMBER_BYTES = 1025;
const MAX_SUBGROUP_BITS = 256;

export function verifyDsa(digest: string, data: Buffer, publicKey: Buffer, signature: Buffer) {
  const { p, q, g, y } = readKey(publicKey);
  const [r = 0n, s = 0n] = childrenOf(readDer(signature)).map(bigIntOf);
  if (r <= 0n || r >= q || s <= 0n || s >= q) return false;

  const hashed = hash(digest, data);
  const surplusBits = Math.max(0, hashed.length * 4 - bitLength(q));
  const z = BigInt(`0x${hashed}`) >> BigInt(surplusBits);
  // As q is prime, this power is the inverse of s.
  const w = power(s, q - 2n, q);
  return ((power(g, (z * w) % q, p) * power(y, (r * w) % q, p)) % p) % q === r;
}

function readKey(publicKey: Buffer) {
  const [algorithm, key] = childrenOf(readDer(publicKey));
  const [p = 0n, q = 0n, g = 0n] = childrenOf(childrenOf(algorithm)[1]).map(bigIntOf);
  const y = bigIntOf(readDer(expectTag(key, Tag.bitString).content.subarray(1)));
  const isInGroup = (value: bigint) => value > 1n && value < p;
  if (![q, g, y].every(isInGroup) || bitLength(q) > MAX_SUBGROUP_BITS) {
    throw new MalformedError('a DSA key is invalid');
  }
  return { p, q, g, y };
}

function bigIntOf(value: DerValue): bigint {
  const { content } = expectTag(value, Tag.integer);
  if (content.length > MAX_NUMBER_BYTES) throw new MalformedError('a number is too long');
  return BigInt(`0x0${content.toString('hex')}`);
}

const bitLength = (value: bigint) => value.toString(2).length;

function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result = (result * result) % modulus;
    if (bit === '1') result = (result * base) % modulus;
  }
  return result;
}
