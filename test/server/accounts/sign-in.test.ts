import { describe, expect, test } from 'vitest';
import { issueSignInPath } from '../../../server/accounts/desktop/sign-in-link.ts';
import { DAY_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { passwordRecord, prove, signIn, withCookieOf } from '../../support/passwords.ts';

const whoIs = async (client) => (await client.get('/api/auth/status')).body.user?.username;
const logIn = (client, username = 'admin', password = PASSWORD) =>
  client.post('/api/v1/auth/login', { username, password });
const refresh = (client, { refresh_token }) =>
  client.post('/api/v1/auth/refresh', { refresh_token });

describe('signing in as a browser', () => {
  test('a signed challenge opens a session, which signing out ends', async () => {
    const { anonymous, audit } = await startSetUp();
    const answer = await anonymous.post(
      '/api/auth/login',
      await prove(anonymous, ' ADMIN', PASSWORD),
    );
    expect(answer.headers['set-cookie'][0]).toMatch(/^homeport_\w{8}=.*HttpOnly; SameSite=Lax$/);

    const browser = withCookieOf(anonymous, answer);
    expect(await whoIs(browser)).toBe('admin');
    expect(await outcome(browser.post('/api/auth/logout'))).toBe('204');
    expect(await whoIs(browser)).toBeUndefined();
    expect((await audit('auth.')).map(({ action }) => action)).toEqual([
      'auth.logout',
      'auth.login',
    ]);
  });

  test('a challenge is good once, for five minutes, and for one name', async () => {
    const { anonymous, clock, addUser } = await startSetUp();
    await addUser('ada');
    const submit = (body) => outcome(anonymous.post('/api/auth/login', body));

    const used = await prove(anonymous, 'admin', PASSWORD);
    expect(await submit(used)).toBe('200');
    expect(await submit(used)).toBe('401 wrong_credentials');

    const borrowed = { ...(await prove(anonymous, 'ada', PASSWORD)), username: 'admin' };
    expect(await submit(borrowed)).toBe('401 wrong_credentials');

    const late = await prove(anonymous, 'admin', PASSWORD);
    clock.advance(5 * MINUTE_MS);
    expect(await submit(late)).toBe('401 wrong_credentials');
  });

  test('an unknown name gets a stable salt that looks like a real one', async () => {
    const { anonymous } = await startSetUp();
    const saltOf = async (name) =>
      (await ok(anonymous.get(`/api/auth/challenge?username=${name}`))).salt;
    const shape = /^scrypt:32768:8:3:[0-9a-f]{32}$/;

    expect(await saltOf('admin')).toMatch(shape);
    expect(await saltOf('nobody')).toMatch(shape);
    expect(await saltOf('NoBody')).toBe(await saltOf('nobody'));
    expect(await saltOf('somebody')).not.toBe(await saltOf('nobody'));
  });

  test('a session ends after thirty days', async () => {
    const { anonymous, clock } = await startSetUp();
    const browser = await signIn(anonymous, 'admin', PASSWORD);
    clock.advance(30 * DAY_MS - 1);
    expect(await whoIs(browser)).toBe('admin');
    clock.advance(1);
    expect(await whoIs(browser)).toBeUndefined();
  });
});

describe('signing in as a script', () => {
  test('the access token lasts an hour, and the refresh token renews it', async () => {
    const { anonymous, clock } = await startSetUp();
    const first = await ok(logIn(anonymous));
    expect(first).toMatchObject({ token_type: 'bearer', expires_in: 3600 });
    const stale = anonymous.bearer(first.access_token);
    expect(await whoIs(stale)).toBe('admin');

    clock.advance(60 * MINUTE_MS);
    expect(await outcome(stale.get('/api/auth/status'))).toBe('401 bad_credential');
    const second = await ok(refresh(stale, first));
    expect(await whoIs(anonymous.bearer(second.access_token))).toBe('admin');

    clock.advance(30 * DAY_MS);
    expect(await outcome(refresh(anonymous, second))).toBe('401 bad_refresh_token');
  });

  test('using a refresh token twice ends the session', async () => {
    const { anonymous } = await startSetUp();
    const first = await ok(logIn(anonymous));
    const second = await ok(refresh(anonymous, first));

    expect(await outcome(refresh(anonymous, first))).toBe('401 bad_refresh_token');
    expect(await outcome(refresh(anonymous, second))).toBe('401 bad_refresh_token');
    expect(await whoIs(anonymous.bearer(second.access_token))).toBeUndefined();
  });

  test('a token with altered claims or no signature is refused', async () => {
    const { anonymous } = await startSetUp();
    const [header, claims, signature] = (await ok(logIn(anonymous))).access_token.split('.');
    const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
    const prolonged = encode({ ...JSON.parse(Buffer.from(claims, 'base64url')), exp: 2 ** 40 });

    for (const token of [
      `${header}.${prolonged}.${signature}`,
      `${encode({ alg: 'none' })}.${claims}.`,
    ]) {
      expect(await outcome(anonymous.bearer(token).get('/api/auth/status'))).toBe(
        '401 bad_credential',
      );
    }
  });

  test('both ways take one password, in any Unicode form', async () => {
    const { anonymous, admin } = await startSetUp();
    await ok(admin.post('/api/v1/admin/users', { username: 'Zoë', password: 'caf\u00e9 ﬁlter' }));

    expect(await outcome(logIn(anonymous, 'zoe\u0308', 'cafe\u0301 filter'))).toBe('200');
    expect(await whoIs(await signIn(anonymous, 'ZOË', 'cafe\u0301 filter'))).toBe('Zoë');
  });
});

describe('guessing', () => {
  test('five failures close the door for five minutes, and successes are not counted', async () => {
    const { anonymous, clock } = await startSetUp();
    for (let i = 0; i < 6; i += 1) expect(await outcome(logIn(anonymous))).toBe('200');

    const guesses = Array.from({ length: 7 }, () => outcome(logIn(anonymous, 'admin', 'guess')));
    expect((await Promise.all(guesses)).sort()).toEqual([
      ...Array(5).fill('401 wrong_credentials'),
      ...Array(2).fill('429 rate_limited'),
    ]);
    expect((await logIn(anonymous)).headers['retry-after']).toBe('300');

    clock.advance(5 * MINUTE_MS);
    expect(await outcome(logIn(anonymous))).toBe('200');
  });

  test('the audit trail never repeats an unknown name', async () => {
    const { anonymous, audit } = await startSetUp();
    expect(await outcome(logIn(anonymous, 'my-secret-password'))).toBe('401 wrong_credentials');
    expect(await audit('auth.login_failed')).toMatchObject([
      { target: { name: 'unknown account' }, ip: '127.0.0.1' },
    ]);
  });
});

describe('changing the password', () => {
  const change = async (client, current, record = passwordRecord('a newer password')) =>
    outcome(
      client.put('/api/auth/password', { ...(await prove(client, 'admin', current)), ...record }),
    );

  test('needs the current one, and ends the other sessions', async () => {
    const { anonymous } = await startSetUp();
    const here = await signIn(anonymous, 'admin', PASSWORD);
    const elsewhere = await signIn(anonymous, 'admin', PASSWORD);

    expect(await change(here, 'not the password')).toBe('403 wrong_password');
    expect(await change(here, PASSWORD)).toBe('204');
    expect([await whoIs(here), await whoIs(elsewhere)]).toEqual(['admin', undefined]);
    expect(await outcome(logIn(anonymous))).toBe('401 wrong_credentials');
    expect(await outcome(logIn(anonymous, 'admin', 'a newer password'))).toBe('200');
  });

  test('is closed to an API key', async () => {
    expect(await change((await startSetUp()).admin, PASSWORD)).toBe('403 needs_sign_in');
  });

  test.each(['1024:8:3', '32768:8:1', '40000:8:3', '1048576:8:3'])(
    'refuses the cost %s',
    async (cost) => {
      const browser = await signIn((await startSetUp()).anonymous, 'admin', PASSWORD);
      const record = { salt: `scrypt:${cost}:${'0'.repeat(32)}`, verifier: '1'.repeat(64) };
      expect(await change(browser, PASSWORD, record)).toBe('400 invalid_input');
    },
  );
});

describe("the desktop window's link", () => {
  test('signs the owner in once, within a minute', async () => {
    const { ctx, anonymous, clock } = await startSetUp();
    const path = issueSignInPath(ctx);
    const answer = await anonymous.get(`${path}&next=/admin/jobs`);
    expect(answer.headers.location).toBe('/admin/jobs');
    expect(await whoIs(withCookieOf(anonymous, answer))).toBe('admin');
    expect((await anonymous.get(path)).headers['set-cookie']).toBeUndefined();

    const late = issueSignInPath(ctx);
    clock.advance(MINUTE_MS + 1);
    expect((await anonymous.get(late)).headers['set-cookie']).toBeUndefined();
  });

  test.each(['//example.org', '/%5Cexample.org', 'https://example.org', '/%09/example.org'])(
    'never leads on to %s',
    async (next) => {
      const { ctx, anonymous } = await startSetUp();
      const answer = await anonymous.get(`${issueSignInPath(ctx)}&next=${next}`);
      expect(answer.headers.location).toBe('/admin');
    },
  );

  test('stops working when the owner asks for the password', async () => {
    const { ctx, anonymous, admin } = await startSetUp();
    const window = withCookieOf(anonymous, await anonymous.get(issueSignInPath(ctx)));
    await ok(admin.patch('/api/v1/admin/settings', { 'desktop.askPassword': true }));

    expect(await whoIs(window)).toBeUndefined();
    expect((await anonymous.get(issueSignInPath(ctx))).headers['set-cookie']).toBeUndefined();
  });
});
