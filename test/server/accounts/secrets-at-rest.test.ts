import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { Browser, CLIENT_SECRET, startProvider, visitProvider } from '../../support/oidc.ts';
import { passwordRecord, prove, signIn } from '../../support/passwords.ts';
import { makeInvite, signUp } from '../../support/registration.ts';
import { filesIn } from '../../support/scratch.ts';
import { enrolPasskey, enrolTotp } from '../../support/second-factors.ts';

const LOGIN = '/api/v1/auth/login';
const NEW_PASSWORD = 'a second long password';
const MISTYPED = 'a password typed as the name';

test('after every way of signing in, no secret is readable in the data folder or the audit trail', async () => {
  const homeport = await startSetUp({ env: { RATE_LIMITS: 'off' } });
  const { admin, adminKey, anonymous, clock, dataDir, stop, url } = homeport;
  const secrets = [PASSWORD, NEW_PASSWORD, MISTYPED, CLIENT_SECRET, adminKey];
  const keep = (...values) => secrets.push(...values);
  const browser = new Browser(url);
  async function step(answer) {
    const body = await ok(answer);
    keep(...[...browser.jar.values()].map((value) => value.replace('half_', '')));
    return body;
  }

  const invite = await makeInvite(admin);
  keep(invite.code);
  await step(signUp(browser, 'maya', { invite: invite.code }));
  const { id, passkey, torznabKey } = await ok(browser.get('/api/me'));
  keep(passkey, torznabKey, (await ok(browser.post('/api/v1/me/api-keys', { name: 'Key' }))).key);

  await startProvider(homeport);
  const callback = await visitProvider(await step(browser.post('/api/v1/me/oidc', {})));
  keep(...['code', 'state'].map((name) => new URL(callback, url).searchParams.get(name)));
  expect((await browser.get(callback)).headers.location).toBe('/account');

  await enrolPasskey(await signIn(anonymous, 'maya', PASSWORD));
  const { secret, recoveryCodes, nextCode } = await enrolTotp(browser, clock);
  keep(secret, ...recoveryCodes, ...recoveryCodes.map((code) => code.replaceAll('-', '')));
  await ok(browser.put('/api/me/2fa/trust-devices', { enabled: true }));
  await step(browser.post('/api/auth/login', await prove(browser, 'maya', PASSWORD)));
  await step(browser.post('/api/auth/2fa/verify-totp', { code: nextCode(), trust_device: true }));

  const maya = { username: 'maya', password: PASSWORD };
  expect(await outcome(anonymous.post(LOGIN, { ...maya, username: MISTYPED }))).toMatch(/^401/);
  keep((await anonymous.post(LOGIN, maya)).body.data.token.replace('half_', ''));
  const first = await ok(anonymous.post(LOGIN, { ...maya, code: recoveryCodes[0] }));
  const second = await ok(anonymous.post('/api/v1/auth/refresh', first));
  expect(await outcome(anonymous.post('/api/v1/auth/refresh', first))).toMatch(/^401/);
  keep(...[first, second].flatMap((pair) => [pair.access_token, ...pair.refresh_token.split('.')]));

  const owner = await signIn(anonymous, 'admin', PASSWORD);
  const { link } = await ok(owner.post(`/api/v1/admin/users/${id}/password-reset`, {}));
  const token = link.split('#')[1];
  keep(token);
  await step(
    browser.post('/api/v1/auth/password-reset', { token, ...passwordRecord(NEW_PASSWORD) }),
  );

  const trail = (await admin.get('/api/v1/admin/audit.csv')).bytes;
  expect(trail.toString()).toContain('auth.login.mfa');
  await stop();
  const files = filesIn(dataDir).map((file) => readFileSync(file));
  const everything = Buffer.concat([trail, ...files]);
  expect(everything.includes('POST /api/auth/2fa/verify-totp')).toBe(true);
  expect(secrets.filter((each) => everything.includes(each))).toEqual([]);
});
