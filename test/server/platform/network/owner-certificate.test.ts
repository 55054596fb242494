import { createPrivateKey, X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY_MS, MB_BYTES, MINUTE_MS } from '../../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../../support/client.ts';
import { startSetUp } from '../../../support/homeport.ts';
import { scratchFolder } from '../../../support/scratch.ts';
import { clockAtToday, networkOf, overTls, ownersCertificate } from '../../../support/tls.ts';

const PATH = '/api/v1/admin/network/certificate';
const NAME = 'home.example.org';

async function startWithHttps() {
  const env = { APP_HTTPS_BIND: '127.0.0.1:0' };
  const homeport = await startSetUp({ env, clock: clockAtToday() });
  const { port } = (await networkOf(homeport)).https;
  return {
    ...homeport,
    call: (name, ca = undefined) => overTls(port, name, '/api/health', { ca }),
    send({ passphrase, ...files }) {
      const form = new FormData();
      for (const [name, bytes] of Object.entries(files)) form.set(name, new Blob([bytes]), name);
      if (passphrase) form.set('passphrase', passphrase);
      return homeport.admin.put(PATH, form);
    },
  };
}

const exported = (key, options) => createPrivateKey(key).export({ format: 'pem', ...options });
const locked = (key, type) => exported(key, { type, cipher: 'aes-256-cbc', passphrase: 'sésame' });
const fromWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
const serialOf = ({ certificate }) => new X509Certificate(certificate).serialNumber;

test('an upload is read however it was saved, and serves beside the own certificate', async () => {
  const { send, call, ctx, admin, anonymous, files, audit } = await startWithHttps();
  const { certificate, key, ca } = await ownersCertificate([NAME, '*.apps.example.org']);
  const stranger = await ownersCertificate(['other.example.org']);
  const chain = certificate + ca;
  const uploads = {
    'two files': { certificate: chain, key },
    'swapped files': { certificate: key, key: chain },
    'one file, backwards': { certificate: key + ca + certificate },
    'BOM and CRLF': { certificate: fromWindows(chain), key: fromWindows(key) },
    'UTF-16': { certificate: Buffer.from(fromWindows(chain), 'utf16le'), key },
    'joined without a line break': { certificate: certificate.trim() + ca.trim() + key.trim() },
    'indented, among remarks': { certificate: `subject=x\n${chain}`.replace(/^/gm, '  '), key },
    'out of JSON': { certificate: JSON.stringify({ chain, key }) },
    'with strangers and repeats': { certificate: stranger.certificate + chain + chain, key },
    'a SEC1 key': { certificate: chain, key: exported(key, { type: 'sec1' }) },
    'an encrypted key': { certificate: chain, key: locked(key, 'pkcs8'), passphrase: 'sésame' },
    'the older encryption': { certificate: chain, key: locked(key, 'sec1'), passphrase: 'sésame' },
  };
  const holder = ctx.modules.flatMap((module) => module.keys ?? []);
  for (const [form, upload] of Object.entries(uploads)) {
    expect((await send(upload)).body, form).toMatchObject({ issuer: 'Example CA', state: 'good' });
    const kept = holder.find(({ name }) => name === 'https-certificate').reveal(ctx);
    expect(kept, form).toEqual({ certificate: chain, key });
  }

  const ownCa = (await anonymous.get('/api/v1/network/ca.crt')).bytes;
  expect((await call(NAME, ca)).status).toBe(200);
  expect((await call('a.apps.example.org', ca)).status).toBe(200);
  expect((await call('homeport.local', ownCa)).status).toBe(200);
  expect(files().filter((file) => file.startsWith('tmp'))).toEqual([]);

  await ok(admin.delete(PATH));
  await expect(call(NAME, ca)).rejects.toThrow(/certificate/);
  expect(await outcome(admin.delete(PATH))).toBe('404 certificate_not_found');
  expect(await audit('network.certificate_removed')).toHaveLength(1);
});

test('a bad upload names its cause, and leaves the certificate in use', async () => {
  const { send, call } = await startWithHttps();
  const { certificate, key, ca } = await ownersCertificate([NAME]);
  await ok(send({ certificate, key }));
  const other = async (days) => {
    const made = await ownersCertificate([NAME], days);
    return { certificate: made.certificate, key: made.key };
  };
  const encrypted = locked(key, 'pkcs8');
  const refusals = [
    ['422 no_private_key', { certificate }],
    ['422 no_certificate', { certificate: key }],
    ['422 no_certificate', { certificate: new X509Certificate(certificate).raw, key }],
    ['422 no_certificate', { certificate: '-----BEGIN CERTIFICATE-----'.repeat(30_000), key }],
    ['422 pem_damaged', { certificate: certificate.replace(/\n.*\n/, '\n'), key }],
    ['422 key_mismatch', { certificate, key: (await other()).key }],
    ['422 key_encrypted', { certificate, key: encrypted }],
    ['422 wrong_passphrase', { certificate, key: encrypted, passphrase: 'barley' }],
    ['422 certificate_expired', await other({ fromDays: -91, untilDays: -1 })],
    ['422 certificate_not_yet_valid', await other({ fromDays: 2 })],
    ['422 too_many_certificates', { certificate: ca.repeat(200), key }],
    ['413 file_too_large', { certificate: Buffer.alloc(MB_BYTES + 1), key }],
  ];
  for (const [expected, upload] of refusals) expect(await outcome(send(upload))).toBe(expected);
  expect((await call(NAME, ca)).status).toBe(200);
});

test('files are read again when they are renewed, and each is warned of once near its end', async () => {
  const homeport = await startWithHttps();
  const { admin, call, runJobs, audit } = homeport;
  const folder = scratchFolder();
  const [chainFile, keyFile] = ['fullchain.pem', 'privkey.pem'].map((name) => join(folder, name));
  const served = async () => (await call(NAME)).shown.serialNumber;
  const status = async () => (await networkOf(homeport)).https;
  const use = (paths) => admin.patch('/api/v1/admin/settings', paths);

  expect(await outcome(use({ 'network.keyFile': 'privkey.pem' }))).toBe('400 invalid_input');
  await ok(use({ 'network.certificateFile': ` "${chainFile}"`, 'network.keyFile': keyFile }));
  expect((await status()).files_problem).toMatch(/^There is no file .*pem\.$/);

  const first = await ownersCertificate([NAME]);
  writeFileSync(chainFile, first.certificate);
  writeFileSync(keyFile, first.key);
  await runJobs(MINUTE_MS);
  expect(await served()).toBe(serialOf(first));

  await runJobs(74 * DAY_MS);
  expect(await audit('network.certificate_expiring')).toEqual([]);
  await runJobs(2 * DAY_MS);
  await runJobs(DAY_MS);
  expect((await status()).certificates).toMatchObject([{ source: 'files', state: 'expiring' }]);
  expect(await audit('network.certificate_expiring')).toMatchObject([
    { detail: { names: [NAME] } },
  ]);

  const second = await ownersCertificate([NAME], { fromDays: 70, untilDays: 160 });
  writeFileSync(chainFile, second.certificate);
  await runJobs(MINUTE_MS);
  expect((await status()).files_problem).toContain('does not belong');
  expect(await served()).toBe(serialOf(first));
  writeFileSync(keyFile, second.key);
  await runJobs(MINUTE_MS);
  expect(await status()).toMatchObject({ files_problem: null, certificates: [{ state: 'good' }] });
  expect(await served()).toBe(serialOf(second));

  await runJobs(90 * DAY_MS);
  const again = await homeport.restart();
  expect((await networkOf(again)).https.certificates).toMatchObject([{ state: 'expired' }]);
  expect(await again.audit('network.certificate_expiring')).toHaveLength(2);
});
