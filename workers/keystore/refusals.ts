import { unprocessable } from '../../server/platform/errors.shared.ts';
import { quoted } from '../binary/printable.ts';

// Every reason why a keystore or a key in it cannot be imported. The codes are stable.

const MAX_LISTED_ALIASES = 20;

export const notKeystore = () =>
  unprocessable(
    'keystore_not_recognized',
    'This file is not a keystore. Choose a PKCS#12 file (.p12, .pfx) or a Java keystore (.jks, .keystore).',
  );

export const otherJavaFormat = (format: 'JCEKS' | 'BKS') =>
  unprocessable(
    'keystore_unsupported_format',
    `This is a ${format} keystore, which Homeport cannot read. Convert it with "keytool -importkeystore -srcstoretype ${format} -deststoretype PKCS12".`,
  );

export const pemFile = () =>
  unprocessable(
    'keystore_is_pem',
    'This is a PEM file, not a keystore. Combine the key and its certificate with "openssl pkcs12 -export -inkey key.pem -in cert.pem -out keystore.p12".',
  );

export const oversized = (limit: string) =>
  unprocessable('keystore_too_large', `This file is larger than ${limit}, which no keystore is.`);

export const truncated = () =>
  unprocessable(
    'keystore_truncated',
    'This keystore is truncated: its end is missing. Copy it again.',
  );

export const damaged = (problem: string) =>
  unprocessable(
    'keystore_damaged',
    `This keystore is damaged: ${problem}. Use another copy of it.`,
  );

export const unsupportedProtection = (oid: string) =>
  unprocessable(
    'keystore_unsupported_protection',
    `This keystore is protected by an algorithm that Homeport does not know (${oid}). Export it again with the default settings of keytool or OpenSSL.`,
  );

export const tooManyIterations = (limit: number) =>
  unprocessable(
    'keystore_too_many_iterations',
    `This keystore asks for more than ${limit.toLocaleString('en')} rounds of password hashing. Export it again with the default settings of keytool or OpenSSL.`,
  );

export const wrongStorePassword = () =>
  unprocessable(
    'keystore_wrong_password',
    'The keystore password is wrong. If you are sure of it, the file is damaged.',
  );

export const noPrivateKey = (alias?: string) =>
  unprocessable(
    'keystore_no_private_key',
    alias === undefined
      ? 'This keystore holds no private key with a certificate, so it cannot sign.'
      : `The entry ${quoted(alias)} is only a certificate. Choose one that has a private key.`,
  );

export function unknownAlias(alias: string, aliases: string[]) {
  const listed = aliases.slice(0, MAX_LISTED_ALIASES).map(quoted).join(', ');
  return unprocessable(
    'keystore_unknown_alias',
    `This keystore has no key with the alias ${quoted(alias)}. It has ${listed}.`,
    { data: { aliases } },
  );
}

export const wrongKeyPassword = (alias: string, wasGiven: boolean) =>
  unprocessable(
    'keystore_wrong_key_password',
    wasGiven
      ? `The key password for ${quoted(alias)} is wrong. Leave it empty if it is the same as the keystore password.`
      : `The key ${quoted(alias)} has a password of its own. Enter it as the key password.`,
  );

export const unusableKey = (kind: string) =>
  unprocessable(
    'keystore_unusable_key',
    `Homeport cannot sign a repository with ${kind}. Use an RSA key, or an EC key on P-256, P-384 or P-521.`,
  );

export const certificateTooSmall = (size: number, minimum: number) =>
  unprocessable(
    'keystore_certificate_too_small',
    `This key's certificate has ${size} bytes, and F-Droid clients refuse one under ${minimum}. Use another key.`,
  );

export const certificateNotForSigning = () =>
  unprocessable(
    'keystore_certificate_not_for_signing',
    "This key's certificate does not allow signatures: it has another key usage, or a critical extension that Android does not know. Use another key.",
  );

export const keyMismatch = () =>
  unprocessable(
    'keystore_key_mismatch',
    'This private key does not belong to its certificate: a test signature did not verify.',
  );
