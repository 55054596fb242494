import { X509Certificate } from 'node:crypto';
import { expect, test } from 'vitest';
import { transact } from '../../../../server/platform/database/transaction.ts';
import { secureOrigins } from '../../../../server/platform/network/https/origins.ts';
import { setupPath } from '../../../../server/platform/setup/setup-link.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../../support/client.ts';
import { PASSWORD, startOn, startSetUp } from '../../../support/homeport.ts';
import { passwordRecord, prove } from '../../../support/passwords.ts';
import { occupyPort } from '../../../support/processes.ts';
import { scratchFolder } from '../../../support/scratch.ts';
import { clockAtToday, networkOf, overTls, ownersCertificate } from '../../../support/tls.ts';
import { announcePath, startSwarm } from '../../../support/tracker.ts';

const env = { APP_HTTPS_BIND: '127.0.0.1:0' };
const json = { 'content-type': 'application/json' };

async function doorOf(homeport) {
  const { port } = (await networkOf(homeport)).https;
  const ca = (await homeport.anonymous.get('/api/v1/network/ca.crt')).bytes.toString();
  const call = (name, path = '/api/health', options = {}) =>
    overTls(port, name, path, { ca, ...options });
  return { port, ca, call };
}

test('the door serves what the main one does, with a cookie of its own and no HSTS', async () => {
  const homeport = await startSwarm({ env, clock: clockAtToday() });
  const { anonymous, admin, hash } = homeport;
  const { call, ca, port } = await doorOf(homeport);
  for (const name of ['homeport.local', 'localhost', '127.0.0.1']) {
    const { status, headers } = await call(name);
    expect([status, headers['strict-transport-security']]).toEqual([200, undefined]);
  }
  await expect(call('example.org')).rejects.toThrow(/altnames/);
  expect((await call('example.org', '/', { ca: undefined })).text).toContain('unknown_host');

  const credentials = () => prove(anonymous, 'admin', PASSWORD);
  const secure = await call('homeport.local', '/api/auth/login', {
    method: 'POST',
    headers: { ...json, expect: '100-continue', origin: `https://homeport.local:${port}` },
    body: JSON.stringify(await credentials()),
  });
  const plain = await anonymous.post('/api/auth/login', await credentials());
  expect(secure.headers['set-cookie'][0]).toMatch(/^__Host-homeport_.*; Secure/);
  expect(plain.headers['set-cookie'][0]).toMatch(/^homeport_(?!.*Secure)/);

  const { passkey } = await ok(admin.get('/api/me'));
  const announced = await call('homeport.local', announcePath(passkey, hash));
  expect(announced.text).toMatch(/^d8:completei1e/);

  const { authority } = await ok(anonymous.get('/api/v1/network/authority'));
  expect(authority.fingerprint).toBe(new X509Certificate(ca).fingerprint256);
  expect((await anonymous.get('/api/v1/clients/ca.crt')).bytes.toString()).not.toBe(ca);
});

test('its certificate is issued again for a new name and near its end, by the same authority', async () => {
  const homeport = await startSetUp({ env, clock: clockAtToday() });
  const { call, ca } = await doorOf(homeport);
  const shown = async () => (await call('localhost', '/api/health', { ca: undefined })).shown;

  await homeport.configure({
    'network.allowedHosts': ['nas.local', 'nas.example.org', 'a_b.local'],
  });
  const first = (await call('nas.local')).shown;
  expect(first.subjectAltName).not.toMatch(/example|a_b/);
  expect(first.keyUsage).toEqual(['1.3.6.1.5.5.7.3.1']);

  await homeport.runJobs(59 * DAY_MS);
  expect((await shown()).serialNumber).toBe(first.serialNumber);
  await homeport.runJobs(DAY_MS);
  const renewed = await shown();
  expect(Math.round((renewed.validToDate - first.validToDate) / DAY_MS)).toBe(60);
  expect(renewed.verify(new X509Certificate(ca).publicKey)).toBe(true);

  expect((await doorOf(await homeport.restart())).ca).toBe(ca);
});

test('it is off until asked for, waits for a taken port, and can be turned off through itself', async () => {
  const homeport = await startSetUp({ clock: clockAtToday() });
  expect(await outcome(homeport.anonymous.get('/api/v1/network/ca.crt'))).toBe('404 https_off');
  expect(secureOrigins(homeport.ctx)).toEqual([]);

  const { port, release } = await occupyPort();
  await homeport.configure({ 'network.https': true, 'network.httpsPort': port });
  expect((await networkOf(homeport)).https).toMatchObject({
    port: null,
    problem: expect.stringContaining(`Port ${port} is already in use`),
  });
  await release();
  await homeport.runJobs(HOUR_MS);
  expect((await networkOf(homeport)).https).toMatchObject({ port, problem: null });

  await homeport.configure({ 'network.publicUrl': 'https://home.example.org' });
  const local = `https://localhost:${port}`;
  expect(secureOrigins(homeport.ctx)).toEqual(['https://home.example.org', local]);
  await homeport.configure({ 'network.publicUrl': 'https://203.0.113.9' });
  expect(secureOrigins(homeport.ctx)).toEqual([local]);

  const { call } = await doorOf(homeport);
  const turnedOff = await call('localhost', '/api/v1/admin/settings', {
    method: 'PATCH',
    headers: { ...json, ...homeport.admin.headers },
    body: JSON.stringify({ 'network.https': false }),
  });
  expect(turnedOff.status).toBe(200);
  await expect(call('localhost')).rejects.toThrow(/ECONNREFUSED/);
});

test("the wizard turns it on with the owner's certificate, and both keys move to another machine", async () => {
  const owners = await ownersCertificate(['home.example.org']);
  const { anonymous, ctx } = await startOn(scratchFolder(), { env, clock: clockAtToday() });
  const holder = anonymous.bearer(setupPath(ctx).split('=')[1]);
  const { fingerprint } = await ok(holder.post('/api/v1/admin/repo/keys/generate', {}));
  const finish = () =>
    holder.post('/api/v1/setup', {
      admin: { username: 'ada', ...passwordRecord(PASSWORD) },
      network: { lan_access: false, https: true, own_certificate: true },
      signing_key: { fingerprint },
      tracker: { enabled: true, members_only: true },
    });
  expect(await outcome(finish())).toBe('409 certificate_missing');
  await ok(holder.upload('/api/v1/setup/certificate', owners.key + owners.certificate));
  await ok(finish());
  const { port } = new URL(secureOrigins(ctx)[0]);
  expect((await overTls(port, 'home.example.org', '/api/health', { ca: owners.ca })).status).toBe(
    200,
  );

  const other = await startSetUp({ env, clock: clockAtToday() });
  for (const keys of ctx.modules.flatMap((module) => module.keys ?? [])) {
    if (!keys.name.startsWith('https-')) continue;
    const revealed = keys.schema.parse(await keys.reveal(ctx));
    await transact(other.ctx, (tx) => keys.adopt(tx, revealed));
  }
  await other.runJobs(MINUTE_MS);
  const { call } = await doorOf(other);
  const ca = (await anonymous.get('/api/v1/network/ca.crt')).bytes;
  expect((await call('homeport.local', '/api/health', { ca })).status).toBe(200);
  expect((await call('home.example.org', '/api/health', { ca: owners.ca })).status).toBe(200);
  const rows = await other.ctx.db.selectFrom('settings').selectAll().execute();
  expect(JSON.stringify(rows)).not.toContain('PRIVATE KEY');
});
