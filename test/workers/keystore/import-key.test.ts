import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importKey, listKeystore } from '../../../workers/keystore/import-key.ts';
import { childrenOf, der, derOid, derSequence, readDer, Tag } from '../../../workers/pki/der.ts';
import { Oid } from '../../../workers/pki/oids.ts';
import { scratchFile } from '../../support/apks/inspect.ts';
import { makeJks, withJksChecksum } from '../../support/apks/make-jks.ts';
import { expectRefusal, mutationsOf, resultOrRefusal } from '../../support/apks/mutations.ts';
import { makeSigner, signingKeyOf } from '../../support/apks/signers.ts';
import { forAll } from '../../support/properties.ts';

const storePassword = 'pässwörd 🔑';
const stored = (bytes) => ({ path: scratchFile(bytes, 'jks'), storePassword });
const importSigner = (signer) =>
  importKey({ ...stored(makeJks(storePassword, [{ alias: 'repo', signer }])), alias: 'repo' });

test.each(['rsa', 'ec'])('an %s key comes out as it went in', async (keyType) => {
  const signer = makeSigner('developer', keyType);
  expect(await importSigner(signer)).toEqual(signingKeyOf(signer));
});

test('of two aliases that differ only in case, the exact one is taken', async () => {
  const [lower, upper] = [makeSigner('lower', 'ec'), makeSigner('upper', 'ec')];
  const bytes = makeJks(storePassword, [
    { alias: 'repo', signer: lower },
    { alias: 'Repo', signer: upper },
  ]);
  const { certificate } = await importKey({ ...stored(bytes), alias: 'Repo' });
  expect(certificate).toBe(upper.certificate.toString('base64'));
});

test('a key that is not the one in its certificate fails the test signature', () => {
  const signer = { ...makeSigner('one', 'ec'), certificate: makeSigner('other', 'ec').certificate };
  return expectRefusal(importSigner(signer), 'keystore_key_mismatch');
});

test('a certificate under 256 bytes is refused', () => {
  const signer = makeSigner('developer', 'ec');
  const [signed, algorithm, signature] = childrenOf(readDer(signer.certificate));
  const [, serial, , , validity] = childrenOf(signed).map(({ encoded }) => encoded);
  const noName = derSequence();
  const shortened = derSequence(
    serial,
    algorithm.encoded,
    noName,
    validity,
    noName,
    signer.publicKey,
  );
  const certificate = derSequence(shortened, algorithm.encoded, signature.encoded);
  return expectRefusal(
    importSigner({ ...signer, certificate }),
    'keystore_certificate_too_small',
    '256',
  );
});

test('an absurd iteration count is refused before any hashing', () => {
  const empty = der(Tag.octetString, derSequence());
  const bytes = derSequence(
    der(Tag.integer, Buffer.of(3)),
    derSequence(derOid(Oid.data), der(Tag.context0, empty)),
    derSequence(
      derSequence(derSequence(derOid(Oid.sha256)), empty),
      empty,
      der(Tag.integer, Buffer.from('7fffffff', 'hex')),
    ),
  );
  return expectRefusal(listKeystore(stored(bytes)), 'keystore_too_many_iterations');
});

test.each([
  ['an empty file', Buffer.alloc(0), 'keystore_not_recognized', ''],
  ['text', 'my password is secret', 'keystore_not_recognized', ''],
  ['a bare certificate', makeSigner().certificate, 'keystore_not_recognized', ''],
  ['PEM after a BOM', '\ufeff\r\n-----BEGIN CERTIFICATE-----\r\n', 'keystore_is_pem', 'PEM'],
  [
    'BKS',
    Buffer.from(`0000000200000014${'ab'.repeat(60)}`, 'hex'),
    'keystore_unsupported_format',
    'BKS',
  ],
  ['a JKS without entries', makeJks(storePassword, []), 'keystore_no_private_key', ''],
  ['a huge file', Buffer.alloc(2 ** 20 + 1), 'keystore_too_large', '1 MB'],
])('%s is refused', (_, bytes, code, words) =>
  expectRefusal(listKeystore(stored(bytes)), code, words),
);

test('a mutated JKS with a fitting checksum imports or is refused cleanly', () => {
  const original = makeJks(storePassword, [
    { alias: 'repo', signer: makeSigner('developer', 'ec') },
  ]);
  const request = { ...stored(original), alias: 'repo' };
  return forAll(mutationsOf(original.subarray(0, -20)), 400, async (content) => {
    writeFileSync(request.path, withJksChecksum(content, storePassword));
    await resultOrRefusal(listKeystore(request));
    await resultOrRefusal(importKey(request));
  });
});
