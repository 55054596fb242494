import { badRequest } from '../../server/platform/errors.shared.ts';
import { der, derOid, derSequence, Tag } from '../pki/der.ts';

const MAX_NAME_CHARACTERS = 1000;

interface Attribute {
  oid: string;
  /** Set where X.509 allows less than any text. */
  limit?: { tag: number; pattern: RegExp; expected: string };
}

const ascii = { tag: Tag.ia5String, pattern: /^[ -~]+$/, expected: 'plain ASCII text' };
const countryCode = {
  tag: Tag.printableString,
  pattern: /^[a-z]{2}$/i,
  expected: 'a two-letter country code, such as DE',
};

const attributes = new Map<string, Attribute>([
  ['CN', { oid: '2.5.4.3' }],
  ['OU', { oid: '2.5.4.11' }],
  ['O', { oid: '2.5.4.10' }],
  ['L', { oid: '2.5.4.7' }],
  ['ST', { oid: '2.5.4.8' }],
  ['S', { oid: '2.5.4.8' }],
  ['C', { oid: '2.5.4.6', limit: countryCode }],
  ['STREET', { oid: '2.5.4.9' }],
  ['T', { oid: '2.5.4.12' }],
  ['DC', { oid: '0.9.2342.19200300.100.1.25', limit: ascii }],
  ['UID', { oid: '0.9.2342.19200300.100.1.1' }],
  ['EMAILADDRESS', { oid: '1.2.840.113549.1.9.1', limit: ascii }],
  ['EMAIL', { oid: '1.2.840.113549.1.9.1', limit: ascii }],
]);

/** All up to the next comma or semicolon that is neither escaped nor quoted. */
const PART = /(?:\\.?|"(?:\\.|[^"\\])*"|[^,;\\])+/gs;
const QUOTED_VALUE = /^"((?:\\.|[^"\\])*)"$/s;
const PLAIN_VALUE = /^((?:\\.|[^"=\\])*)$/s;

const invalidName = (problem: string) =>
  badRequest('invalid_distinguished_name', `The certificate name ${problem}.`);

/** Encodes a name in keytool's spelling, such as `CN=Homeport, O=A\, B` or `O="A, B"`. */
export function encodeDistinguishedName(text: string): Buffer {
  if (text.length > MAX_NAME_CHARACTERS) {
    throw invalidName(`is longer than ${MAX_NAME_CHARACTERS} characters`);
  }
  const parts = (text.match(PART) ?? []).map((part) => part.trim()).filter(Boolean);
  if (parts.length === 0) throw invalidName('is empty. Write one such as CN=Homeport');
  // A name is written from the specific to the general, and stored the other way round.
  return derSequence(...parts.map(encodePart).reverse());
}

function encodePart(part: string): Buffer {
  const equalsAt = part.indexOf('=');
  if (equalsAt < 1) {
    throw invalidName(
      `has a part, "${part}", that is not like CN=Homeport. Write a comma inside a value as \\,`,
    );
  }
  const key = part.slice(0, equalsAt).trim().toUpperCase();
  const attribute = attributes.get(key);
  if (!attribute) {
    throw invalidName(`has the unknown attribute ${key}. Use ${[...attributes.keys()].join(', ')}`);
  }
  const value = readValue(key, part.slice(equalsAt + 1).trim());
  const { oid, limit } = attribute;
  if (limit && !limit.pattern.test(value)) {
    throw invalidName(`needs ${key} to be ${limit.expected}`);
  }
  const encodedValue = der(limit?.tag ?? Tag.utf8String, Buffer.from(value));
  return der(Tag.set, derSequence(derOid(oid), encodedValue));
}

function readValue(key: string, written: string): string {
  const escaped = (QUOTED_VALUE.exec(written) ?? PLAIN_VALUE.exec(written))?.[1];
  if (escaped === undefined) {
    throw invalidName(
      `has a stray =, " or \\ in ${key}. Put a comma between parts, or a \\ before that character`,
    );
  }
  if (escaped.trim() === '') throw invalidName(`has no value for ${key}`);
  if (/\p{Cc}/u.test(escaped)) throw invalidName(`has a line break or control character in ${key}`);
  return escaped.replace(/\\(.)/gs, '$1').normalize();
}
