import { readFile, stat } from 'node:fs/promises';
import { formatBytes, MB_BYTES } from '../../server/platform/units.shared.ts';
import { readJks } from './jks.ts';
import type { Keystore } from './keystore.ts';
import { notKeystore, otherJavaFormat, oversized, pemFile } from './refusals.ts';

const MAX_KEYSTORE_BYTES = MB_BYTES;

// How each format starts, in hex. PKCS#12 is a sequence, of any length, whose first member is 3.
const JKS = /^feedfeed/;
const PKCS12 = /^30([0-7].|80|81..|82.{4}|83.{6}|84.{8})020103/;
const JCEKS = /^cececece/;
const BKS = /^0000000[012]00000014/;

/** Goes by content, since keytool writes PKCS#12 even into a file named `.jks`. */
export async function openKeystore(path: string, storePassword: string): Promise<Keystore> {
  if ((await stat(path)).size > MAX_KEYSTORE_BYTES) {
    throw oversized(formatBytes(MAX_KEYSTORE_BYTES));
  }
  const bytes = await readFile(path);
  const start = bytes.toString('hex', 0, 16);
  if (JKS.test(start)) return readJks(bytes, storePassword);
  if (PKCS12.test(start)) {
    // Loaded on first use, so that workers which never see a keystore go without node-forge.
    const { readPkcs12 } = await import('./pkcs12.ts');
    return readPkcs12(bytes, storePassword);
  }
  if (JCEKS.test(start)) throw otherJavaFormat('JCEKS');
  if (BKS.test(start)) throw otherJavaFormat('BKS');
  throw bytes.includes('-----BEGIN ') ? pemFile() : notKeystore();
}
