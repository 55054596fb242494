import type { Certificate } from '../pki/certificate.ts';
import type { KeystoreListing } from './types.ts';

export interface StoredKey {
  alias: string;
  /** The key's own, without the rest of its chain. */
  certificate: Certificate;
  /** Gives the key as PKCS#8, or `null` if the password is wrong. */
  unlock: (password: string) => Buffer | null;
}

/** A keystore of either format, whose store password has been checked. */
export interface Keystore {
  format: KeystoreListing['format'];
  keys: StoredKey[];
  /** Entries that are a certificate alone. */
  certificateAliases: string[];
}
