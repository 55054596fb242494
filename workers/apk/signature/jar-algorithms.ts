import { Oid } from '../../pki/oids.ts';
import type { SignatureAlgorithm } from '../../pki/verify.ts';

interface JarAlgorithm extends SignatureAlgorithm {
  /** The API level from which every Android accepts it. */
  sinceSdk: number;
}

type Row = [oid: string, keyType: JarAlgorithm['keyType'], sinceSdk: Record<string, number>];

/** A signature names either its key type alone, or that and its digest, which came later. */
const rows: Row[] = [
  [Oid.rsa, 'rsa', { md5: 1, sha1: 1, sha224: 21, sha256: 18, sha384: 18, sha512: 18 }],
  [Oid.rsaWithMd5, 'rsa', { md5: 21 }],
  [Oid.rsaWithSha1, 'rsa', { sha1: 1 }],
  [Oid.rsaWithSha224, 'rsa', { sha224: 21 }],
  [Oid.rsaWithSha256, 'rsa', { sha256: 18 }],
  [Oid.rsaWithSha384, 'rsa', { sha384: 21 }],
  [Oid.rsaWithSha512, 'rsa', { sha512: 21 }],
  [Oid.dsa, 'dsa', { sha1: 1, sha224: 22, sha256: 22 }],
  [Oid.dsaWithSha1, 'dsa', { sha1: 9 }],
  [Oid.dsaWithSha224, 'dsa', { sha224: 21 }],
  [Oid.dsaWithSha256, 'dsa', { sha256: 21 }],
  [Oid.ec, 'ec', { sha1: 18, sha224: 21, sha256: 18, sha384: 18, sha512: 18 }],
  [Oid.ecdsaWithSha1, 'ec', { sha1: 18 }],
  [Oid.ecdsaWithSha224, 'ec', { sha224: 21 }],
  [Oid.ecdsaWithSha256, 'ec', { sha256: 21 }],
  [Oid.ecdsaWithSha384, 'ec', { sha384: 21 }],
  [Oid.ecdsaWithSha512, 'ec', { sha512: 21 }],
];

export function findJarAlgorithm(signatureOid: string, digest: string): JarAlgorithm | null {
  const [, keyType, levels] = rows.find(([oid]) => oid === signatureOid) ?? [];
  const sinceSdk = levels?.[digest];
  return keyType && sinceSdk ? { keyType, digest, sinceSdk } : null;
}
