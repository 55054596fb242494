import { createPrivateKey, X509Certificate } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { encodeDistinguishedName } from '../../../workers/keystore/distinguished-name.ts';
import { generateKey } from '../../../workers/keystore/generate-key.ts';

const now = Date.UTC(2026, 5, 15, 12);

test('a key is RSA 3072, self-signed, and valid for 10,000 days from yesterday', async () => {
  const key = await generateKey({ distinguishedName: 'CN=Zoë 谢, OU=Home, O=A\\, B, C=DE', now });
  const certificate = new X509Certificate(Buffer.from(key.certificate, 'base64'));
  const privateKey = createPrivateKey({
    key: key.privateKey,
    encoding: 'base64',
    format: 'der',
    type: 'pkcs8',
  });

  expect(privateKey.asymmetricKeyDetails.modulusLength).toBe(3072);
  expect(certificate.checkPrivateKey(privateKey)).toBe(true);
  expect(certificate.verify(certificate.publicKey)).toBe(true);
  expect(certificate.subject).toBe('C=DE\nO=A\\, B\nOU=Home\nCN=Zoë 谢');
  expect(certificate.issuer).toBe(certificate.subject);
  expect(certificate.validFromDate.getTime()).toBe(now - DAY_MS);
  expect(certificate.validToDate.getTime()).toBe(now + 9999 * DAY_MS);
});

test.each([
  '  cn = Zoë ,o=A\\, B ,  st=Hesse  ',
  'CN=Zoë, O="A, B", S=Hesse',
  '\ufeffCN=Zoe\u0308; O=A\\, B; ST=Hesse,\r\n',
])('%j is the same name as its clean spelling', (typed) => {
  expect(encodeDistinguishedName(typed)).toEqual(
    encodeDistinguishedName('CN=Zoë, O=A\\, B, ST=Hesse'),
  );
});

test.each([
  [' ', 'is empty'],
  ['Homeport', 'not like CN=Homeport'],
  ['CN=Homeport, O=A, B', 'a comma inside a value'],
  ['CN=Homeport OU=Home', 'Put a comma between parts'],
  ['CN="Homeport', 'stray'],
  ['CN=Homeport\\', 'stray'],
  ['CN=', 'no value for CN'],
  ['CN=a\nb', 'line break'],
  ['NAME=Homeport', 'unknown attribute NAME'],
  ['CN=Homeport, C=Germany', 'two-letter'],
  [`CN=${'x'.repeat(1000)}`, 'longer than 1000'],
])('%j is refused', (distinguishedName, words) =>
  expect(generateKey({ distinguishedName, now })).rejects.toMatchObject({
    status: 400,
    code: 'invalid_distinguished_name',
    message: expect.stringContaining(words),
  }),
);
