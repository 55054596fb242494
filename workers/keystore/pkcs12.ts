import { createHmac, hash } from 'node:crypto';
import { unlessMalformed } from '../binary/malformed.ts';
import { type Certificate, readCertificate } from '../pki/certificate.ts';
import { childrenOf, type DerValue, expectTag, octetsOf, oidOf, readDer, Tag } from '../pki/der.ts';
import { digestNames, Oid } from '../pki/oids.ts';
import type { Keystore } from './keystore.ts';
import { PasswordKeys, pkcs12Digests, Purpose } from './password-keys.ts';
import { decrypt } from './pkcs12-ciphers.ts';
import { damaged, truncated, unsupportedProtection, wrongStorePassword } from './refusals.ts';

// node-forge's own reader re-encodes certificates, which can change a fingerprint, and it knows
// neither a separate key password nor one that is not ASCII. We use its key derivation and RC2.

const PLAIN_KEY_BAG = '1.2.840.113549.1.12.10.1.1';
const ENCRYPTED_KEY_BAG = '1.2.840.113549.1.12.10.1.2';
const CERTIFICATE_BAG = '1.2.840.113549.1.12.10.1.3';
const FRIENDLY_NAME = '1.2.840.113549.1.9.20';
const LOCAL_KEY_ID = '1.2.840.113549.1.9.21';
const IMPLICIT_OCTETS = 0x80;
const MAX_BAGS = 1000;

interface Bag {
  type: string;
  value: DerValue;
  alias: string | undefined;
  /** Shared by a key and its certificate. */
  keyId: string | undefined;
}

type CertificateBag = Bag & { certificate: Certificate };

const unwrap = (explicit: DerValue | undefined) =>
  readDer(expectTag(explicit, Tag.context0).content);

export function readPkcs12(bytes: Buffer, storePassword: string): Keystore {
  const whole = unlessMalformed(
    () => readDer(bytes),
    () => {
      throw truncated();
    },
  );
  const [, contentInfo, mac] = childrenOf(whole);
  const content = octetsOf(unwrap(childrenOf(contentInfo)[1]));
  const passwordKeys = new PasswordKeys();
  if (mac) checkMac(mac, content, storePassword, passwordKeys);

  const bags = childrenOf(readDer(content))
    .flatMap((safe) => childrenOf(readDer(openSafe(safe, storePassword, passwordKeys))))
    .map(readBag);
  if (bags.length > MAX_BAGS) throw damaged(`it has more than ${MAX_BAGS} entries`);
  const certificateBags = bags
    .filter(({ type }) => type === CERTIFICATE_BAG)
    .map((bag) => ({
      ...bag,
      certificate: readCertificate(octetsOf(unwrap(childrenOf(bag.value)[1]))),
    }));

  const keyBags = bags.filter(({ type }) => type === PLAIN_KEY_BAG || type === ENCRYPTED_KEY_BAG);
  let unnamedCount = 0;
  return {
    format: 'pkcs12',
    keys: keyBags.flatMap((bag) => {
      const own = findOwnCertificate(bag, certificateBags);
      if (!own) return [];
      // keytool numbers the keys that have no name, and so do we.
      const alias = bag.alias ?? own.alias ?? String((unnamedCount += 1));
      const unlock = (password: string) => unlockKey(bag, password, passwordKeys);
      return { alias, certificate: own.certificate, unlock };
    }),
    certificateAliases: certificateBags.flatMap(({ alias }) => alias ?? []),
  };
}

function checkMac(mac: DerValue, content: Buffer, password: string, keys: PasswordKeys): void {
  const [digestInfo, salt, iterations] = childrenOf(mac);
  const [algorithm, expected] = childrenOf(digestInfo);
  const oid = oidOf(childrenOf(algorithm)[0]);
  const digest = pkcs12Digests.find((known) => known === digestNames.get(oid));
  if (!digest) throw unsupportedProtection(oid);

  const { length } = hash(digest, '', 'buffer');
  const key = keys.pkcs12(digest, Purpose.macKey, { password, salt, iterations, length });
  const actual = createHmac(digest, key).update(content).digest();
  if (!actual.equals(octetsOf(expected))) throw wrongStorePassword();
}

/** A safe is a list of bags, in the clear or encrypted with the store password. */
function openSafe(safe: DerValue, password: string, keys: PasswordKeys): Buffer {
  const [type, content] = childrenOf(safe);
  if (oidOf(type) === Oid.data) return octetsOf(unwrap(content));
  if (oidOf(type) !== Oid.encryptedData) throw unsupportedProtection(oidOf(type));

  const [, algorithm, data] = childrenOf(childrenOf(unwrap(content))[1]);
  const plain = decrypt(algorithm, octetsOf(data, IMPLICIT_OCTETS), password, keys);
  if (!plain) throw wrongStorePassword();
  return plain;
}

function readBag(bag: DerValue): Bag {
  const [type, value, attributeSet] = childrenOf(bag);
  const attributes = attributeSet
    ? childrenOf(attributeSet, Tag.set).map((each) => childrenOf(each))
    : [];
  const attribute = (oid: string) => {
    const values = attributes.find(([id]) => oidOf(id) === oid)?.[1];
    return values && childrenOf(values, Tag.set)[0]?.content;
  };
  const friendlyName = attribute(FRIENDLY_NAME);
  return {
    type: oidOf(type),
    value: unwrap(value),
    alias: friendlyName?.length ? new TextDecoder('utf-16be').decode(friendlyName) : undefined,
    keyId: attribute(LOCAL_KEY_ID)?.toString('hex'),
  };
}

function findOwnCertificate({ keyId, alias }: Bag, candidates: CertificateBag[]) {
  return (
    candidates.find((bag) => keyId !== undefined && bag.keyId === keyId) ??
    candidates.find((bag) => alias !== undefined && bag.alias === alias) ??
    // With nothing to link them, a chain starts with the key's own certificate.
    candidates.find((bag) => bag.keyId === undefined)
  );
}

function unlockKey({ type, value }: Bag, password: string, keys: PasswordKeys): Buffer | null {
  if (type === PLAIN_KEY_BAG) return value.encoded;
  const [algorithm, data] = childrenOf(value);
  return decrypt(algorithm, octetsOf(data), password, keys);
}
