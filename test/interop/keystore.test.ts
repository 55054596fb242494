import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { importKey, listKeystore } from '../../workers/keystore/import-key.ts';
import { expectRefusal, mutationsOf, resultOrRefusal } from '../support/apks/mutations.ts';
import { fingerprintsIn, run } from '../support/apks/tools.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { forAll } from '../support/properties.ts';
import { suiteFolder } from '../support/scratch.ts';

const PASSWORD = 'store secret';

describeNeeding([program('keytool'), program('openssl')], 'importing a keystore', () => {
  const folder = suiteFolder();
  const at = (file) => ({ path: join(folder, file), storePassword: PASSWORD });
  const read = (file) => readFileSync(join(folder, file));
  const keytool = (file, line, ...rest) =>
    run(folder, `keytool -keystore ${file} ${line}`, ...rest, '-storepass', PASSWORD);
  const openssl = (line, ...rest) => run(folder, `openssl ${line}`, ...rest);
  const selfSigned = (name, options) =>
    openssl(`req -x509 -nodes -keyout ${name}.key -out ${name}.pem -subj /CN=${name} ${options}`);
  const exportKey = (name, file, options = '', password = PASSWORD) =>
    openssl(
      `pkcs12 -export -inkey ${name}.key -in ${name}.pem -out ${file} ${options}`.trim(),
      `-passout`,
      `pass:${password}`,
    );
  const printedFingerprint = async (name) =>
    fingerprintsIn(await openssl(`x509 -in ${name}.pem -noout -fingerprint -sha256`))[0];

  async function importedFingerprint(request) {
    return hash('sha256', Buffer.from((await importKey(request)).certificate, 'base64'));
  }

  function written(bytes) {
    writeFileSync(join(folder, 'written'), bytes);
    return at('written');
  }

  beforeAll(() => selfSigned('rsa', '-newkey rsa:2048'));

  describe('made by keytool', () => {
    const generate = '-genkeypair -keysize 2048 -keyalg RSA -dname CN=Zoë,O=Home';

    beforeAll(async () => {
      await Promise.all([
        keytool('default.jks', `${generate} -alias`, 'Repo Key'),
        keytool('legacy.p12', `-J-Dkeystore.pkcs12.legacy ${generate} -alias`, 'Repo Key'),
        keytool('real.jks', `-storetype JKS ${generate} -keypass key-secret -alias`, 'Repo Key'),
      ]);
      for (const file of ['default.jks', 'real.jks']) {
        await keytool(
          file,
          '-genkeypair -keyalg EC -dname CN=second -alias second -keypass',
          PASSWORD,
        );
        await keytool(file, '-importcert -noprompt -alias trusted -file rsa.pem');
      }
    });

    test.each([
      ['default.jks', 'pkcs12', ['repo key', 'second'], undefined],
      ['legacy.p12', 'pkcs12', ['repo key'], ''],
      ['real.jks', 'jks', ['repo key', 'second'], 'key-secret'],
    ])(
      '%s imports with the fingerprints that keytool prints',
      async (file, format, aliases, keyPassword) => {
        const printed = await keytool(file, '-list');
        const fingerprintOf = (alias) =>
          fingerprintsIn(printed.slice(printed.indexOf(`${alias},`)))[0];

        const listing = await listKeystore(at(file));
        expect(listing.format).toBe(format);
        expect(
          listing.entries.toSorted((one, other) => one.alias.localeCompare(other.alias)),
        ).toEqual(
          aliases.map((alias) => ({
            alias,
            fingerprint: fingerprintOf(alias),
            subject: alias === 'second' ? 'CN=second' : 'CN=Zoë, O=Home',
          })),
        );
        expect(await importedFingerprint({ ...at(file), alias: ' REPO  Key ', keyPassword })).toBe(
          fingerprintOf('repo key'),
        );
        for (const alias of aliases.slice(1)) {
          expect(await importedFingerprint({ ...at(file), alias })).toBe(fingerprintOf(alias));
        }
      },
    );

    describe.each(['default.jks', 'real.jks'])('%s', (file) => {
      const importing = (request) => importKey({ ...at(file), alias: 'second', ...request });

      test('refuses a wrong store password', () =>
        expectRefusal(importing({ storePassword: 'guess' }), 'keystore_wrong_password'));

      test('refuses a wrong key password', () =>
        expectRefusal(
          importing({ keyPassword: 'guess' }),
          'keystore_wrong_key_password',
          'is wrong',
        ));

      test('lists its aliases when given an unknown one', () =>
        expectRefusal(importing({ alias: 'third' }), 'keystore_unknown_alias', '"repo key"'));

      test('refuses an entry that is only a certificate', () =>
        expectRefusal(importing({ alias: 'trusted' }), 'keystore_no_private_key', '"trusted"'));

      test('is called truncated wherever it is cut', async () => {
        const bytes = read(file);
        for (let length = bytes.length - 1; length >= 8; length -= 97) {
          await expectRefusal(
            listKeystore(written(bytes.subarray(0, length))),
            'keystore_truncated',
          );
        }
      });
    });

    test('asks for the key password when a key has its own', () =>
      expectRefusal(
        importKey({ ...at('real.jks'), alias: 'repo key' }),
        'keystore_wrong_key_password',
        'a password of its own',
      ));

    test('names JCEKS', async () => {
      await keytool('other.jceks', '-storetype JCEKS -importcert -noprompt -alias a -file rsa.pem');
      await expectRefusal(listKeystore(at('other.jceks')), 'keystore_unsupported_format', 'JCEKS');
    });
  });

  describe('made by OpenSSL', () => {
    test.each([
      ['the defaults', '', PASSWORD, '1'],
      ['a friendly name', '-name Schlüssel', PASSWORD, 'Schlüssel'],
      ['the legacy ciphers', '-legacy', PASSWORD, '1'],
      ['a password that is not ASCII', '', 'pässwörd 谢 🔑', '1'],
      ['that and the legacy ciphers', '-legacy', 'pässwörd 谢 🔑', '1'],
      ['an empty password', '', '', '1'],
      ['no MAC', '-nomac -certpbe AES-128-CBC', PASSWORD, '1'],
      ['no encryption', '-keypbe NONE -certpbe NONE -macalg sha512', PASSWORD, '1'],
    ])(
      'with %s imports with the fingerprint that it prints',
      async (_, options, storePassword, alias) => {
        await exportKey('rsa', 'openssl.p12', options, storePassword);
        const request = { ...at('openssl.p12'), storePassword };
        const fingerprint = await printedFingerprint('rsa');
        expect((await listKeystore(request)).entries).toEqual([
          { alias, fingerprint, subject: 'CN=rsa' },
        ]);
        expect(await importedFingerprint({ ...request, alias })).toBe(fingerprint);
        await expectRefusal(
          listKeystore({ ...request, storePassword: 'guess' }),
          'keystore_wrong_password',
        );
      },
    );

    test("with a chain keeps only the key's own certificate", async () => {
      await selfSigned(
        'leaf',
        '-newkey ec -pkeyopt ec_paramgen_curve:P-384 -CA rsa.pem -CAkey rsa.key',
      );
      await exportKey('leaf', 'chain.p12', '-certfile rsa.pem');
      expect(await importedFingerprint({ ...at('chain.p12'), alias: '1' })).toBe(
        await printedFingerprint('leaf'),
      );
    });

    test.each([
      ['-newkey ed25519', 'keystore_unusable_key', 'this type of key'],
      ['-newkey rsa-pss', 'keystore_unusable_key', 'this type of key'],
      ['-newkey rsa:512', 'keystore_unusable_key', '512 bits'],
      ['-newkey ec -pkeyopt ec_paramgen_curve:secp256k1', 'keystore_unusable_key', 'this curve'],
      [
        '-newkey rsa:1024 -addext 1.2.3.4=critical,DER:0500',
        'keystore_certificate_not_for_signing',
        'critical extension',
      ],
      ['-newkey dsa:dsa.params', 'keystore_unusable_key', 'DSA'],
      [
        '-newkey rsa:1024 -addext keyUsage=keyEncipherment',
        'keystore_certificate_not_for_signing',
        '',
      ],
    ])('with %s is refused', async (options, code, words) => {
      if (options.includes('dsa')) await openssl('dsaparam -out dsa.params 1024');
      await selfSigned('odd', options);
      await exportKey('odd', 'odd.p12');
      await expectRefusal(importKey({ ...at('odd.p12'), alias: '1' }), code, words);
    });

    test('without a key is refused', async () => {
      await exportKey('rsa', 'bare.p12', '-nokeys');
      await expectRefusal(listKeystore(at('bare.p12')), 'keystore_no_private_key');
    });

    test('with an unknown cipher is refused', async () => {
      await exportKey('rsa', 'camellia.p12', '-certpbe CAMELLIA-128-CBC');
      await expectRefusal(listKeystore(at('camellia.p12')), 'keystore_unsupported_protection');
    });

    test('its PEM files are named as such', () =>
      expectRefusal(listKeystore(at('rsa.key')), 'keystore_is_pem', 'openssl pkcs12 -export'));

    test.each([
      '-nomac -keypbe NONE -certpbe NONE',
      '-nomac -iter 1 -legacy -certpbe PBE-SHA1-RC2-40',
      '-iter 1',
    ])('with %s and then mutated imports or is refused cleanly', async (options) => {
      await exportKey('rsa', 'plain.p12', options);
      await forAll(mutationsOf(read('plain.p12')), 200, async (bytes) => {
        await resultOrRefusal(listKeystore(written(bytes)));
        await resultOrRefusal(importKey({ ...written(bytes), alias: '1' }));
      });
    });
  });
});
