import { createHash } from 'node:crypto';
import { ByteReader } from '../binary/byte-reader.ts';
import { unlessMalformed } from '../binary/malformed.ts';
import { readCertificate } from '../pki/certificate.ts';
import { childrenOf, octetsOf, oidOf, readDer } from '../pki/der.ts';
import type { Keystore } from './keystore.ts';
import { damaged, truncated, unsupportedProtection, wrongStorePassword } from './refusals.ts';

const KEY_ENTRY = 1;
const CERTIFICATE_ENTRY = 2;
const DATE_BYTES = 8;
const SHA1_BYTES = 20;
const KEY_PROTECTOR = '1.3.6.1.4.1.42.2.17.1.1';

/** The format hashes these words between the password and the content. */
const INTEGRITY_PHRASE = Buffer.from('Mighty Aphrodite');

interface Entry {
  alias: string;
  protectedKey: Buffer | null;
  chain: Buffer[];
}

const utf16Of = (password: string) => Buffer.from(password, 'utf16le').swap16();
const sha1Of = (...parts: Buffer[]) => createHash('sha1').update(Buffer.concat(parts)).digest();

export function readJks(bytes: Buffer, storePassword: string): Keystore {
  const reader = new ByteReader(bytes, 'BE');
  const { entries, checksum } = unlessMalformed(
    () => ({ entries: readEntries(reader), checksum: reader.take(SHA1_BYTES) }),
    () => {
      throw truncated();
    },
  );
  const content = bytes.subarray(0, bytes.length - reader.rest().length - SHA1_BYTES);
  if (!sha1Of(utf16Of(storePassword), INTEGRITY_PHRASE, content).equals(checksum)) {
    throw wrongStorePassword();
  }
  return {
    format: 'jks',
    keys: entries.flatMap(({ alias, protectedKey, chain: [own] }) => {
      if (!protectedKey || !own) return [];
      const unlock = (password: string) => unprotect(protectedKey, utf16Of(password));
      return { alias, certificate: readCertificate(own), unlock };
    }),
    certificateAliases: entries.filter((entry) => !entry.protectedKey).map(({ alias }) => alias),
  };
}

function readEntries(reader: ByteReader): Entry[] {
  reader.u32(); // The magic number.
  const namesCertificateTypes = reader.u32() >= 2;
  const text = () => reader.take(reader.u16()).toString();
  const certificate = () => {
    if (namesCertificateTypes) text();
    return reader.field();
  };
  return repeat(reader.u32(), () => {
    const kind = reader.u32();
    if (kind !== KEY_ENTRY && kind !== CERTIFICATE_ENTRY) {
      throw damaged('an entry is of no known kind');
    }
    const alias = text();
    reader.take(DATE_BYTES);
    return kind === KEY_ENTRY
      ? { alias, protectedKey: reader.field(), chain: repeat(reader.u32(), certificate) }
      : { alias, protectedKey: null, chain: [certificate()] };
  });
}

/** Grows as it reads, since the count may be far more than the file holds. */
function repeat<T>(count: number, read: () => T): T[] {
  const items: T[] = [];
  while (items.length < count) items.push(read());
  return items;
}

/** The key lies between a salt and a checksum, masked by a chain of hashes of the password. */
function unprotect(protectedKey: Buffer, password: Buffer): Buffer | null {
  const [algorithm, data] = childrenOf(readDer(protectedKey));
  const oid = oidOf(childrenOf(algorithm)[0]);
  if (oid !== KEY_PROTECTOR) throw unsupportedProtection(oid);

  const sealed = octetsOf(data);
  let mask = sealed.subarray(0, SHA1_BYTES);
  const key = Buffer.from(
    sealed.subarray(SHA1_BYTES, -SHA1_BYTES).map((byte, index) => {
      if (index % SHA1_BYTES === 0) mask = sha1Of(password, mask);
      return byte ^ mask.readUInt8(index % SHA1_BYTES);
    }),
  );
  return sha1Of(password, key).equals(sealed.subarray(-SHA1_BYTES)) ? key : null;
}
