import { X509Certificate } from 'node:crypto';
import { MalformedError } from '../binary/malformed.ts';
import { printable } from '../binary/printable.ts';
import { type Certificate, fingerprintOf } from '../pki/certificate.ts';
import { checkKey } from './check-key.ts';
import type { Keystore, StoredKey } from './keystore.ts';
import { openKeystore } from './open-keystore.ts';
import { damaged, noPrivateKey, unknownAlias, wrongKeyPassword } from './refusals.ts';
import type { KeystoreListing, SigningKey } from './types.ts';

const MAX_ALIAS_CHARACTERS = 255;
const MAX_SUBJECT_CHARACTERS = 1000;

interface KeystoreRequest {
  path: string;
  storePassword: string;
}

interface ImportRequest extends KeystoreRequest {
  alias: string;
  /** When absent or empty, the store password. */
  keyPassword?: string;
}

/** The keys to choose from in a PKCS#12 or JKS file. Refusals are listed in `refusals.ts`. */
export function listKeystore(request: KeystoreRequest): Promise<KeystoreListing> {
  return withKeystore(request, ({ format, keys }) => ({
    format,
    entries: keys.map(({ alias, certificate }) => ({
      alias: shownAlias(alias),
      fingerprint: fingerprintOf(certificate),
      subject: subjectOf(certificate),
    })),
  }));
}

export function importKey(request: ImportRequest): Promise<SigningKey> {
  const { alias, storePassword, keyPassword = '' } = request;
  return withKeystore(request, (keystore) => {
    const key = findKey(keystore, alias);
    const pkcs8 = key.unlock(keyPassword || storePassword);
    if (!pkcs8) throw wrongKeyPassword(key.alias, keyPassword !== '');
    return checkKey(pkcs8, key.certificate);
  });
}

async function withKeystore<T>(
  request: KeystoreRequest,
  use: (keystore: Keystore) => T,
): Promise<T> {
  try {
    const keystore = await openKeystore(request.path, request.storePassword);
    if (keystore.keys.length === 0) throw noPrivateKey();
    return use(keystore);
  } catch (error) {
    throw error instanceof MalformedError ? damaged(error.message) : error;
  }
}

const shownAlias = (alias: string) => printable(alias, MAX_ALIAS_CHARACTERS);
const looseAlias = (alias: string) =>
  shownAlias(alias).normalize().replace(/\s+/g, ' ').toLowerCase();

function findKey({ keys, certificateAliases }: Keystore, wanted: string): StoredKey {
  const isWanted = (alias: string) => looseAlias(alias) === looseAlias(wanted);
  const key =
    keys.find(({ alias }) => shownAlias(alias) === wanted) ??
    keys.find(({ alias }) => isWanted(alias));
  if (key) return key;
  if (certificateAliases.some(isWanted)) throw noPrivateKey(wanted);
  throw unknownAlias(
    wanted,
    keys.map(({ alias }) => shownAlias(alias)),
  );
}

/** In keytool's order, from the specific to the general. */
function subjectOf({ encoded }: Certificate): string {
  try {
    const { subject = '' } = new X509Certificate(encoded) as { subject?: string };
    return printable(subject.split('\n').reverse().join(', '), MAX_SUBJECT_CHARACTERS);
  } catch (cause) {
    throw new MalformedError('a certificate cannot be read', { cause });
  }
}
