import { createDecipheriv } from 'node:crypto';
import forge from 'node-forge';
import { unlessMalformed } from '../binary/malformed.ts';
import { childrenOf, type DerValue, octetsOf, oidOf, readDer, Tag } from '../pki/der.ts';
import { type PasswordKeys, Purpose } from './password-keys.ts';
import { unsupportedProtection } from './refusals.ts';

interface Cipher {
  name: string;
  keyBytes: number;
}

const PBES2 = '1.2.840.113549.1.5.13';
const PBKDF2 = '1.2.840.113549.1.5.12';
const LEGACY_IV_BYTES = 8;

const legacyCiphers = new Map<string, Cipher>([
  ['1.2.840.113549.1.12.1.3', { name: 'des-ede3-cbc', keyBytes: 24 }],
  ['1.2.840.113549.1.12.1.5', { name: 'rc2', keyBytes: 16 }],
  ['1.2.840.113549.1.12.1.6', { name: 'rc2', keyBytes: 5 }],
]);

const pbes2Ciphers = new Map<string, Cipher>([
  ['1.2.840.113549.3.7', { name: 'des-ede3-cbc', keyBytes: 24 }],
  ['2.16.840.1.101.3.4.1.2', { name: 'aes-128-cbc', keyBytes: 16 }],
  ['2.16.840.1.101.3.4.1.22', { name: 'aes-192-cbc', keyBytes: 24 }],
  ['2.16.840.1.101.3.4.1.42', { name: 'aes-256-cbc', keyBytes: 32 }],
]);

const hmacDigests = new Map([
  ['1.2.840.113549.2.7', 'sha1'],
  ['1.2.840.113549.2.8', 'sha224'],
  ['1.2.840.113549.2.9', 'sha256'],
  ['1.2.840.113549.2.10', 'sha384'],
  ['1.2.840.113549.2.11', 'sha512'],
]);

function lookUp<T>(table: Map<string, T>, identifier: DerValue | undefined): T {
  const oid = oidOf(identifier);
  const found = table.get(oid);
  if (found === undefined) throw unsupportedProtection(oid);
  return found;
}

/** Decrypts one DER sequence, or gives `null` if the password is wrong. */
export function decrypt(
  algorithm: DerValue | undefined,
  data: Buffer,
  password: string,
  keys: PasswordKeys,
): Buffer | null {
  const [scheme, parameters] = childrenOf(algorithm);
  const { cipher, key, iv } =
    oidOf(scheme) === PBES2
      ? preparePbes2(parameters, password, keys)
      : prepareLegacy(lookUp(legacyCiphers, scheme), parameters, password, keys);
  const plain =
    cipher.name === 'rc2' ? decryptRc2(key, iv, data) : decryptCbc(cipher, key, iv, data);
  // One wrong password in 256 still ends in valid padding.
  return plain && isOneSequence(plain) ? plain : null;
}

function preparePbes2(parameters: DerValue | undefined, password: string, keys: PasswordKeys) {
  const [derivation, encryption] = childrenOf(parameters);
  const [method, settings] = childrenOf(derivation);
  if (oidOf(method) !== PBKDF2) throw unsupportedProtection(oidOf(method));
  const [salt, iterations, ...optional] = childrenOf(settings);
  const hmac = optional.find(({ tag }) => tag === Tag.sequence);
  const digest = hmac ? lookUp(hmacDigests, childrenOf(hmac)[0]) : 'sha1';
  const [cipherId, iv] = childrenOf(encryption);
  const cipher = lookUp(pbes2Ciphers, cipherId);
  const key = keys.pbkdf2(digest, { password, salt, iterations, length: cipher.keyBytes });
  return { cipher, key, iv: octetsOf(iv) };
}

function prepareLegacy(
  cipher: Cipher,
  parameters: DerValue | undefined,
  password: string,
  keys: PasswordKeys,
) {
  const [salt, iterations] = childrenOf(parameters);
  const derive = (purpose: number, length: number) =>
    keys.pkcs12('sha1', purpose, { password, salt, iterations, length });
  return {
    cipher,
    key: derive(Purpose.cipherKey, cipher.keyBytes),
    iv: derive(Purpose.iv, LEGACY_IV_BYTES),
  };
}

function decryptCbc(cipher: Cipher, key: Buffer, iv: Buffer, data: Buffer): Buffer | null {
  try {
    const decipher = createDecipheriv(cipher.name, key, iv);
    return Buffer.concat([decipher.update(data), decipher.final()]);
  } catch {
    return null;
  }
}

/** Node's OpenSSL leaves RC2 out. */
function decryptRc2(key: Buffer, iv: Buffer, data: Buffer): Buffer | null {
  const decipher = forge.rc2.createDecryptionCipher(key.toString('binary'), key.length * 8);
  decipher.start(iv.toString('binary'));
  decipher.update(forge.util.createBuffer(data.toString('binary')));
  return decipher.finish() ? Buffer.from(decipher.output.getBytes(), 'binary') : null;
}

function isOneSequence(bytes: Buffer): boolean {
  return unlessMalformed(
    () => bytes[0] === Tag.sequence && readDer(bytes).encoded.length === bytes.length,
    () => false,
  );
}
