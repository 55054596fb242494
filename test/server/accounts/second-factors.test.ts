import { expect, test } from 'vitest';
import { commands } from '../../../server/commands.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { Browser } from '../../support/oidc.ts';
import { passwordRecord, prove, signIn } from '../../support/passwords.ts';
import { enrolPasskey, enrolTotp, totpCode } from '../../support/second-factors.ts';

const VERIFY = '/api/auth/2fa/verify-totp';
const unlimited = { env: { RATE_LIMITS: 'off' } };

async function givePassword(url, username = 'admin', browser = new Browser(url)) {
  const { user, next } = await ok(
    browser.post('/api/auth/login', await prove(browser, username, PASSWORD)),
  );
  return Object.assign(browser, { user, next });
}

const logIn = (client, fields) =>
  client.post('/api/v1/auth/login', { username: 'admin', password: PASSWORD, ...fields });

test('with an authenticator app the password opens nothing, and each code works once', async () => {
  const { url, anonymous, admin, clock, audit } = await startSetUp(unlimited);
  expect(await outcome(admin.post('/api/me/2fa/totp/setup'))).toBe('403 needs_sign_in');
  const first = await givePassword(url);
  await ok(first.post('/api/me/2fa/totp/setup'));
  expect((await givePassword(url)).user.username).toBe('admin');
  const { secret, uri, nextCode, recoveryCodes } = await enrolTotp(first, clock);
  expect(uri).toBe(`otpauth://totp/Homeport:admin%40127.0.0.1?secret=${secret}&issuer=Homeport`);

  const half = await givePassword(url);
  expect([half.user, half.next.factors]).toEqual([null, ['totp', 'recovery_code']]);
  for (const path of [
    '/api/me/2fa/totp/setup',
    '/api/v1/webauthn/register/start',
    '/api/v1/me/api-keys',
  ]) {
    expect(await outcome(half.post(path, { name: 'x' }))).toBe('401 not_signed_in');
  }
  expect(await outcome(half.post(VERIFY, { code: totpCode(secret, clock.now()) }))).toBe(
    '401 wrong_code',
  );

  const code = nextCode();
  const racers = [half, await givePassword(url)];
  const spaced = `${code.slice(0, 3)} ${code.slice(3)}`;
  const outcomes = await Promise.all(
    racers.map((each) => outcome(each.post(VERIFY, { code: spaced }))),
  );
  expect(outcomes.sort()).toEqual(['200', '401 wrong_code']);

  expect(await outcome(logIn(anonymous))).toBe('401 second_factor_required');
  const { access_token } = await ok(logIn(anonymous, { code: recoveryCodes[0].toUpperCase() }));
  expect(
    (await ok(anonymous.bearer(access_token).get('/api/me/2fa/status'))).recoveryCodesLeft,
  ).toBe(9);
  expect(await outcome(logIn(anonymous, { code: recoveryCodes[0] }))).toBe('401 wrong_code');
  const { token } = (await logIn(anonymous)).body.data;
  expect(await ok(anonymous.bearer(token).post(VERIFY, { code: nextCode() }))).toHaveProperty(
    'refresh_token',
  );
  expect(await outcome(anonymous.bearer(token).post(VERIFY, { code: nextCode() }))).toBe(
    '401 bad_credential',
  );
  expect(await audit('auth.login.mfa')).toHaveLength(3);

  const slow = await givePassword(url);
  clock.advance(10 * MINUTE_MS);
  expect(await outcome(slow.post(VERIFY, { code: nextCode() }))).toBe('401 not_signed_in');

  const fresh = await ok(first.post('/api/me/2fa/recovery-codes/regenerate'));
  const disable = (given) => outcome(first.post('/api/me/2fa/totp/disable', { code: given }));
  expect(await outcome(first.post('/api/me/2fa/totp/setup'))).toBe('400 invalid_input');
  expect(await disable(recoveryCodes[1])).toBe('403 wrong_code');
  expect(await disable(fresh.recoveryCodes[0])).toBe('204');
  expect((await givePassword(url)).user.username).toBe('admin');
});

test('a trusted device is not asked for 30 days, or until it is forgotten', async () => {
  const { url, clock, addUser } = await startSetUp(unlimited);
  await addUser('ada');
  const device = await givePassword(url);
  let { nextCode } = await enrolTotp(device, clock);
  await enrolTotp(await givePassword(url, 'ada'), clock);
  const isAsked = async (name = 'admin') => (await givePassword(url, name, device)).user === null;
  const trust = () => ok(device.post(VERIFY, { code: nextCode(), trust_device: true }));

  expect(await isAsked()).toBe(true);
  await trust();
  clock.advance(29 * DAY_MS);
  expect([await isAsked('ada'), await isAsked()]).toEqual([true, false]);
  clock.advance(DAY_MS);
  expect(await isAsked()).toBe(true);

  const ways = [
    async () =>
      device.delete(
        `/api/me/2fa/sessions/${(await ok(device.get('/api/me/2fa/sessions'))).items[0].id}`,
      ),
    async () =>
      device.put('/api/auth/password', {
        ...(await prove(device, 'admin', PASSWORD)),
        username: undefined,
        ...passwordRecord(PASSWORD),
      }),
    async () => {
      const replacement = await enrolTotp(device, clock, nextCode());
      nextCode = replacement.nextCode;
      return replacement.answer;
    },
    () => device.put('/api/me/2fa/trust-devices', { enabled: false }),
  ];
  for (const forget of ways) {
    await trust();
    await ok(forget());
    expect(await isAsked()).toBe(true);
  }
  await trust();
  expect(await isAsked()).toBe(true);
});

test('a policy signs out those it finds without a factor, and leaves them only enrolment', async () => {
  const { url, anonymous, admin, addUser, clock } = await startSetUp(unlimited);
  const { id } = await addUser('member');
  await addUser('mod', { isModerator: true });
  const [member, mod, acting] = [
    await givePassword(url, 'member'),
    await givePassword(url, 'mod'),
    await givePassword(url),
  ];
  const statuses = () =>
    Promise.all([member, mod, acting].map(async (each) => (await each.get('/api/me')).status));
  await ok(acting.put('/api/admin/settings', { 'security.secondFactorFor': 'staff' }));
  expect(await statuses()).toEqual([200, 401, 200]);
  await ok(admin.patch(`/api/v1/admin/users/${id}`, { is_moderator: true }));
  expect(await statuses()).toEqual([401, 401, 200]);

  const refused = await logIn(anonymous, { username: 'mod' });
  expect([refused.status, refused.body.code]).toEqual([403, 'enrollment_required']);
  const forEnrolment = anonymous.bearer(refused.body.data.token);
  expect(await outcome(forEnrolment.get('/api/me'))).toBe('401 not_signed_in');

  const forced = await givePassword(url, 'mod');
  expect((await ok(forced.get('/api/auth/status'))).next).toMatchObject({
    step: 'enrollment',
    factors: ['totp', 'passkey'],
  });
  const { nextCode } = await enrolTotp(forced, clock);
  expect((await ok(forced.get('/api/me'))).username).toBe('mod');
  expect(await outcome(forEnrolment.post('/api/me/2fa/totp/setup'))).toBe('401 bad_credential');
  expect(await outcome(forced.post('/api/me/2fa/totp/disable', { code: nextCode() }))).toBe(
    '409 factor_required',
  );
});

test('only those who are admins when TOTP is demanded get the grace period', async () => {
  const { url, anonymous, admin, addUser, clock } = await startSetUp(unlimited);
  await ok(admin.put('/api/admin/settings', { 'security.totpForAdmins': true }));
  await addUser('later', { isAdmin: true });
  expect((await givePassword(url, 'later')).next.factors).toEqual(['totp']);

  clock.advance(6 * DAY_MS);
  const { refresh_token } = await ok(logIn(anonymous));
  expect((await ok(admin.get('/api/me/2fa/status'))).totpDueAt).toBe('2031-05-13T12:00:00.000Z');
  clock.advance(DAY_MS);
  expect((await givePassword(url)).next.step).toBe('enrollment');
  expect(await outcome(anonymous.post('/api/v1/auth/refresh', { refresh_token }))).toBe(
    '401 bad_refresh_token',
  );
});

test('a session ends with the grace period, unless its admin has set up the app', async () => {
  const { url, anonymous, admin, addUser, clock, runJobs } = await startSetUp(unlimited);
  await addUser('prompt', { isAdmin: true });
  await addUser('member');
  const acting = await givePassword(url);
  await ok(acting.put('/api/admin/settings', { 'security.totpForAdmins': true }));

  clock.advance(7 * DAY_MS - MINUTE_MS);
  const late = await givePassword(url);
  const script = anonymous.bearer((await ok(logIn(anonymous))).access_token);
  const [prompt, member] = [await givePassword(url, 'prompt'), await givePassword(url, 'member')];
  await enrolTotp(prompt, clock);
  const callers = [acting, late, script, prompt, member, admin];
  const statuses = () =>
    Promise.all(callers.map(async (each) => (await each.get('/api/me')).status));
  await runJobs();
  expect(await statuses()).toEqual([200, 200, 200, 200, 200, 200]);
  await runJobs(MINUTE_MS);
  expect(await statuses()).toEqual([401, 401, 401, 200, 200, 200]);

  const enrolling = await givePassword(url);
  await runJobs();
  await enrolTotp(enrolling, clock);
  await runJobs();
  await ok(enrolling.get('/api/me'));
});

test('a rule with no grace period spares the session that made it', async () => {
  const { url, runJobs } = await startSetUp(unlimited);
  const [acting, other] = [await givePassword(url), await givePassword(url)];
  const rule = { 'security.totpForAdmins': true, 'security.totpGraceDays': 0 };
  await ok(acting.put('/api/admin/settings', rule));
  await runJobs(MINUTE_MS);
  await ok(acting.get('/api/me'));
  expect(await outcome(other.get('/api/me'))).toBe('401 not_signed_in');
});

test('where a passkey is demanded, the app is no way round it, and the command lets the owner back', async () => {
  const { url, admin, addUser, clock, ctx, anonymous } = await startSetUp(unlimited);
  await addUser('uploader', { isUploader: true });
  const { nextCode, recoveryCodes } = await enrolTotp(await givePassword(url), clock);
  await ok(admin.put('/api/admin/settings', { 'security.passkeyForAdmins': true }));
  expect((await givePassword(url, 'uploader')).user.username).toBe('uploader');

  const browser = await givePassword(url);
  expect((await ok(browser.post(VERIFY, { code: nextCode() }))).next).toMatchObject({
    step: 'enrollment',
    factors: ['passkey'],
  });
  const cookie = [...browser.jar][0].join('=');
  expect((await enrolPasskey(anonymous.with({ cookie }))).added.user.username).toBe('admin');

  const again = await givePassword(url);
  expect(await outcome(again.post(VERIFY, { code: nextCode() }))).toBe('403 passkey_required');
  await ok(again.post(VERIFY, { code: recoveryCodes[0] }));

  await ok(
    admin.put('/api/admin/settings', {
      'security.passkeyForAdmins': false,
      'security.passkeyForUploaders': true,
    }),
  );
  expect((await givePassword(url, 'uploader')).next.factors).toEqual(['passkey']);
  await commands.resetPassword.run(ctx, { password: 'a new password' });
  expect(await outcome(again.get('/api/me'))).toBe('401 not_signed_in');
  await ok((await signIn(anonymous, 'admin', 'a new password')).get('/api/me'));
});

test('guessing from many addresses is slowed, and leaves the owner a way in', async () => {
  const { anonymous, admin, clock } = await startSetUp({
    env: { APP_TRUSTED_PROXIES: '127.0.0.1' },
  });
  const from = (number) => anonymous.with({ 'x-forwarded-for': `203.0.113.${number}` });
  const guess = async (number, username = 'admin') => {
    const proof = {
      ...(await prove(from(number), 'admin', PASSWORD)),
      username,
      proof: '00'.repeat(64),
    };
    return outcome(from(number).post('/api/auth/login', proof));
  };
  const home = await signIn(from(200), 'admin', PASSWORD);
  await ok(admin.put('/api/admin/settings', { 'limits.guessesAtName': 2 }));
  for (const number of [1, 2]) await guess(number);

  const finished = [];
  const inLine = guess(3).then(() => finished.push('guess'));
  await signIn(from(200), 'admin', PASSWORD).then(() => finished.push('owner at home'));
  await inLine;
  expect(finished).toEqual(['owner at home', 'guess']);
  await signIn(from(201), 'admin', PASSWORD);

  const { nextCode, recoveryCodes } = await enrolTotp(home, clock);
  const half = await signIn(from(200), 'admin', PASSWORD);
  const tryCode = (number, code) => outcome(half.with(from(number).headers).post(VERIFY, { code }));
  const tries = await Promise.all(
    Array.from({ length: 12 }, (_, number) => tryCode(number + 10, '000000')),
  );
  expect(tries.filter((each) => each === '429 rate_limited')).toHaveLength(2);
  expect(await tryCode(50, recoveryCodes[0])).toBe('200');
  clock.advance(HOUR_MS);
  await ok((await signIn(from(200), 'admin', PASSWORD)).post(VERIFY, { code: nextCode() }));
});

test('sessions and keys show their device and last use, and end at once or on time', async () => {
  const { anonymous, admin, addUser, clock } = await startSetUp(unlimited);
  const agent = 'Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0';
  const phone = await signIn(anonymous.with({ 'user-agent': agent }), 'admin', PASSWORD);
  const script = anonymous.bearer(
    (await ok(logIn(anonymous.with({ 'user-agent': 'curl/8.5.0' })))).access_token,
  );
  await ok(script.get('/api/me'));
  clock.advance(5 * MINUTE_MS);
  const { items } = await ok(phone.get('/api/v1/me/sessions'));
  expect(items).toMatchObject([
    {
      device: 'Firefox on Android',
      current: true,
      ip: '127.0.0.1',
      last_used_at: '2031-05-06T12:05:00.000Z',
    },
    { device: 'curl', kind: 'script', last_used_at: '2031-05-06T12:00:00.000Z' },
  ]);
  const other = await addUser('other');
  expect(await outcome(other.delete(`/api/v1/me/sessions/${items[1].id}`))).toBe(
    '404 session_not_found',
  );
  await ok(script.get('/api/me'));
  await ok(phone.delete(`/api/v1/me/sessions/${items[1].id}`));
  expect(await outcome(script.get('/api/me'))).toBe('401 bad_credential');

  const { key } = await ok(
    admin.post('/api/v1/me/api-keys', { name: 'Short', expires_in_days: 1 }),
  );
  clock.advance(DAY_MS - 1);
  await ok(anonymous.bearer(key).get('/api/me'));
  clock.advance(1);
  expect(await outcome(anonymous.bearer(key).get('/api/me'))).toBe('401 bad_credential');
});

test('a key that expires makes no key that outlasts it', async () => {
  const { admin, anonymous } = await startSetUp();
  const make = (client, days) =>
    ok(client.post('/api/v1/me/api-keys', { name: 'Key', expires_in_days: days }));
  const maker = await make(admin, 7);
  const script = anonymous.bearer(maker.key);
  expect((await make(script)).expires_at).toBe(maker.expires_at);
  expect((await make(script, 30)).expires_at).toBe(maker.expires_at);
  expect((await make(script, 1)).expires_at).toBe((await make(admin, 1)).expires_at);
  expect((await make(admin)).expires_at).toBeNull();
});
