import { expect, test } from 'vitest';
import { resetPasswordCommand } from '../../../server/accounts/users/recovery.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { Browser, CLIENT_SECRET, startProvider, visitProvider } from '../../support/oidc.ts';
import { passwordRecord, prove, signIn } from '../../support/passwords.ts';
import { makeInvite } from '../../support/registration.ts';
import { enrolTotp } from '../../support/second-factors.ts';

const START = '/api/v1/auth/oidc/start';

/** Gives the account's name, or the code of the failure, or the step that is left. */
async function arrive(browser, path) {
  const { location } = (await browser.get(path)).headers;
  if (location.endsWith('sso=failed')) {
    return (await ok(browser.get('/api/v1/auth/oidc/failure'))).failure.code;
  }
  const { user, next } = await ok(browser.get('/api/auth/status'));
  return user?.username ?? next.step;
}

const goRound = async (browser, body = {}, start = START) =>
  arrive(browser, await visitProvider(await ok(browser.post(start, body))));

async function startWithProvider(settings) {
  const homeport = await startSetUp({ env: { RATE_LIMITS: 'off' } });
  return {
    ...homeport,
    provider: await startProvider(homeport, settings),
    browser: () => new Browser(homeport.url),
  };
}

test('an identity signs in only to the account that linked it, whatever its e-mail address', async () => {
  const { admin, addUser, provider, browser, clock } = await startWithProvider();
  await addUser('grace');
  await ok(admin.patch('/api/me', { email: 'owner@example.org' }));
  provider.person = {
    sub: 'g-1',
    preferred_username: 'admin',
    email: 'owner@example.org',
    email_verified: true,
  };
  expect(await goRound(browser())).toBe('oidc_no_account');

  const hers = browser();
  await ok(hers.post('/api/auth/login', await prove(hers, 'grace', PASSWORD)));
  expect(await goRound(hers, {}, '/api/v1/me/oidc')).toBe('grace');
  expect(await goRound(browser())).toBe('grace');

  const admins = browser();
  await ok(admins.post('/api/auth/login', await prove(admins, 'admin', PASSWORD)));
  expect(await goRound(admins, {}, '/api/v1/me/oidc')).toBe('oidc_linked_elsewhere');

  await enrolTotp(hers, clock);
  expect(await goRound(browser())).toBe('second_factor');
  await ok(hers.delete('/api/v1/me/oidc'));
  expect(await goRound(browser())).toBe('oidc_no_account');
});

test('a newcomer gets an account by invite or by auto-create, and a name that is free', async () => {
  const { admin, anonymous, provider, browser } = await startWithProvider();
  const { code: invite } = await makeInvite(admin, { email: 'ada@example.org' });
  provider.person = { sub: 'a-1', email: 'Ada@example.org', email_verified: false };
  expect(await goRound(browser(), { invite })).toBe('invite_other_email');
  provider.person.email_verified = true;
  const adas = browser();
  expect(await goRound(adas, { invite })).toBe('Ada');

  expect(await outcome(adas.delete('/api/v1/me/oidc'))).toBe('409 password_needed');
  await ok(adas.post('/api/v1/me/password', passwordRecord(PASSWORD)));
  expect(await outcome(adas.post('/api/v1/me/password', passwordRecord(PASSWORD)))).toBe(
    '409 has_password',
  );
  await signIn(anonymous, 'ada', PASSWORD);

  await ok(admin.put('/api/admin/settings', { 'oidc.autoCreate': true }));
  provider.person = { sub: 'x-1', preferred_username: 'ADMIN' };
  expect(await goRound(browser())).toBe('ADMIN2');
  const [made] = (await ok(admin.get('/api/v1/admin/users?q=admin2'))).items;
  expect(made).toMatchObject({ is_admin: false, sees_private_apps: false });
  await ok(admin.patch(`/api/v1/admin/users/${made.id}`, { disabled: true }));
  expect(await goRound(browser())).toBe('account_disabled');
});

test('the way back in removes the link, also of an account that began at the provider', async () => {
  const { ctx, admin, provider, browser, audit } = await startWithProvider();
  const { code: invite } = await makeInvite(admin);
  provider.person = { sub: 'a-1', preferred_username: 'ada' };
  expect(await goRound(browser(), { invite })).toBe('ada');

  await resetPasswordCommand.run(ctx, { username: 'ada', password: PASSWORD });
  expect(await goRound(browser())).toBe('oidc_no_account');
  expect(await audit('oidc.unlinked')).toHaveLength(1);
});

test('a forced reset signs out an account that has no password, and it still has none', async () => {
  const { anonymous, browser } = await startWithProvider({ 'oidc.autoCreate': true });
  const theirs = browser();
  await goRound(theirs);
  const owner = await signIn(anonymous, 'admin', PASSWORD);
  await ok(owner.post('/api/v1/admin/users/2/password-reset', { force: true }));
  expect(await outcome(theirs.get('/api/me'))).toBe('401 not_signed_in');
  await goRound(theirs);
  expect((await ok(theirs.get('/api/v1/me/oidc'))).has_password).toBe(false);
});

test('a callback is good once, in the browser that began, and leads only into the console', async () => {
  const { browser, clock } = await startWithProvider({ 'oidc.autoCreate': true });
  const begin = async (client) =>
    visitProvider(await ok(client.post(START, { next: '//elsewhere.example' })));
  const [mine, other] = [browser(), browser()];
  const callback = await begin(mine);
  await begin(other);
  expect(await arrive(other, callback)).toBe('oidc_stale');

  const copy = Object.assign(browser(), { jar: new Map(mine.jar) });
  expect((await mine.get(callback)).headers.location).toBe('/');
  expect(await arrive(copy, callback)).toBe('oidc_stale');

  const late = await begin(other);
  clock.advance(15 * 60_000);
  expect(await arrive(other, late)).toBe('oidc_stale');
});

test('the secret is no setting, stays with its provider, and a fault is named', async () => {
  const { admin, anonymous, provider, browser } = await startWithProvider();
  expect((await ok(anonymous.get('/api/v1/auth/methods'))).oidc).toEqual({
    name: 'single sign-on',
  });
  expect(await outcome(admin.put('/api/admin/settings', { 'oidc.clientSecret': 'x' }))).toBe(
    '400 invalid_input',
  );
  expect(JSON.stringify(await ok(admin.get('/api/admin/settings')))).not.toContain(CLIENT_SECRET);
  expect(await ok(admin.post('/api/v1/admin/oidc/test'))).toEqual({ issuer: provider.issuer });

  await ok(admin.put('/api/v1/admin/oidc/secret', { secret: 'mistyped' }));
  expect(await goRound(browser())).toBe('oidc_failed');

  await ok(admin.put('/api/admin/settings', { 'oidc.issuer': 'https://id.example.org' }));
  expect((await ok(admin.get('/api/v1/admin/oidc'))).secret_set).toBe(false);
  expect((await admin.post('/api/v1/admin/oidc/test')).body.message).toMatch(
    /id.example.org is not a known name/,
  );
});
