import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { modules } from '../../../server/modules.ts';
import { open } from '../../../server/platform/http/access.ts';
import { noContent, route } from '../../../server/platform/http/route.ts';
import { makeApk } from '../../support/apks/make-apk.ts';
import { ok } from '../../support/client.ts';
import { PASSWORD, startOn, startSetUp } from '../../support/homeport.ts';
import { signIn } from '../../support/passwords.ts';
import { upload } from '../../support/repository.ts';

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());

test('no password, key or token is anywhere in the data folder, logs included', async () => {
  const { admin, adminKey, anonymous, dataDir, stop } = await startSetUp();
  const login = (username, password) =>
    anonymous.post('/api/v1/auth/login', { username, password });
  await login(PASSWORD, 'a mistyped password');
  await anonymous
    .with({ 'content-type': 'application/json' })
    .post('/api/v1/auth/login', Buffer.from(`{"password":${PASSWORD}}`));
  const tokens = await ok(login('admin', PASSWORD));
  const browser = await signIn(anonymous, 'admin', PASSWORD);
  await ok(upload(browser));
  const { token } = await ok(admin.post('/api/v1/apps/1/deploy-tokens', { name: 'CI' }));
  const apk = await makeApk({ versionCode: 2 });
  await ok(anonymous.bearer(token).upload('/api/v1/apks/upload/1', apk));
  const link = await ok(admin.post('/api/v1/apks/1/download-url'));
  await ok(anonymous.get(link.path));
  const plex = await ok(admin.post('/api/v1/admin/clients/keys', { name: 'Plex' }));
  for (const path of ['library/metadata/matches', 'nothing']) {
    await anonymous.post(`/mediaserver/${plex.key}/${path}`, {});
  }
  await admin.delete(`/api/v1/me/api-keys/${adminKey}?key=${adminKey}`);
  await admin.upload('/api/v1/admin/repo/keys/inspect', 'No keystore', {
    store_password: PASSWORD,
  });
  await stop();

  const stored = Buffer.concat(filesUnder(dataDir).map((path) => readFileSync(path)));
  const secrets = [PASSWORD, 'a mistyped password', adminKey, token, tokens.access_token];
  secrets.push(...tokens.refresh_token.split('.'), link.path.split('.').at(-1));
  secrets.push(browser.headers.cookie.split('=')[1], plex.key);
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
  for (const logged of ['DELETE /api/v1/me/api-keys/:id', 'POST /mediaserver/:key/library']) {
    expect(stored.includes(logged), logged).toBe(true);
  }
});

test("a bug's cause goes to the log alone, under the reference that the caller gets", async () => {
  const faulty = route({
    method: 'GET',
    path: '/api/v1/faulty',
    summary: 'Fail',
    access: open,
    response: noContent,
    handle: () => Promise.reject(new Error('The inner cause.')),
  });
  const { anonymous, dataDir, stop } = await startSetUp({
    modules: [{ name: 'Faulty', routes: [faulty] }, ...modules],
  });
  const { status, body, bytes } = await anonymous.get('/api/v1/faulty');
  expect([status, body.code, bytes.includes('inner')]).toEqual([500, 'internal_error', false]);
  await stop();
  const lines = readFileSync(join(dataDir, 'logs/homeport.log'), 'utf8').split('\n');
  expect(lines.find((line) => line.includes(body.data.reference))).toContain('The inner cause.');
});

test('a data folder opens only with its master secret, from the file or the variable', async () => {
  const { dataDir, stop } = await startSetUp();
  await stop();
  const file = join(dataDir, 'master.key');
  const secret = readFileSync(file, 'utf8');
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const start = (SECRET_KEY) => startOn(dataDir, { env: { SECRET_KEY } });
  await expect(start('another')).rejects.toMatchObject({ code: 'master_secret_wrong' });
  rmSync(file);
  await expect(start('')).rejects.toMatchObject({ code: 'master_secret_missing' });
  const { anonymous } = await start(secret);
  expect((await anonymous.get('/apprepo/repo/entry.jar')).status).toBe(200);
});
