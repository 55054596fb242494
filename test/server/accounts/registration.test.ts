import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startOn, startSetUp } from '../../support/homeport.ts';
import { prove, signIn, withCookieOf } from '../../support/passwords.ts';
import { application, makeInvite, signUp, solves } from '../../support/registration.ts';
import { scratchFolder } from '../../support/scratch.ts';

async function start(mode, settings = { 'limits.enabled': false }) {
  const homeport = await startSetUp();
  const values = { 'registration.mode': mode, 'registration.difficulty': 6, ...settings };
  await ok(homeport.admin.put('/api/admin/settings', values));
  const join = (username, fields = {}) => outcome(signUp(homeport.anonymous, username, fields));
  const submit = (body) => outcome(homeport.anonymous.post('/api/auth/register', body));
  return { ...homeport, join, submit };
}

const modeOf = async ({ anonymous }) =>
  (await ok(anonymous.get('/api/v1/auth/methods'))).registration;

describe('the modes', () => {
  test('when open, anyone becomes a signed-in member who sees no private apps', async () => {
    const { anonymous, admin, audit } = await start('open');
    const fields = { email: ' Ada@Example.org ', isAdmin: true, is_admin: true, invite: '' };
    const answer = await signUp(anonymous, ' Ada ', fields);
    expect(answer.status).toBe(201);

    const status = await ok(withCookieOf(anonymous, answer).get('/api/auth/status'));
    expect(status).toEqual(answer.body);
    expect(status.user).toMatchObject({ username: 'Ada', locale: '', theme: 'system' });
    expect((await ok(admin.get('/api/v1/admin/users?q=ada'))).items).toMatchObject([
      {
        email: 'ada@example.org',
        is_admin: false,
        is_moderator: false,
        is_uploader: false,
        sees_private_apps: false,
      },
    ]);
    await signIn(anonymous, 'ada', PASSWORD);
    expect((await audit('user.created'))[0].ip).toBe('127.0.0.1');
  });

  test('an invite is needed by default, and is no help once closed', async () => {
    expect(await modeOf(await startSetUp())).toBe('invite_only');
    const { admin, join } = await start('invite_only');
    const { code } = await makeInvite(admin);
    expect(await join('ada')).toBe('403 invite_required');

    await ok(admin.put('/api/admin/settings', { 'registration.mode': 'closed' }));
    expect(await join('ada', { invite: code })).toBe('403 registration_closed');
    await ok(admin.put('/api/admin/settings', { 'registration.mode': 'invite_only' }));
    expect(await join('ada', { invite: code })).toBe('201');
  });

  test.each([
    [' TRUE ', 'open'],
    ['false', 'invite_only'],
  ])('ALLOW_SIGNUP=%s fixes the mode as %s', async (ALLOW_SIGNUP, mode) => {
    const homeport = await startSetUp({ env: { ALLOW_SIGNUP } });
    expect(await modeOf(homeport)).toBe(mode);
    const close = homeport.admin.put('/api/admin/settings', { 'registration.mode': 'closed' });
    expect(await outcome(close)).toBe('409 setting_fixed');
  });

  test('an ALLOW_SIGNUP that is neither stops the start', async () => {
    const starting = startSetUp({ env: { ALLOW_SIGNUP: 'maybe' } });
    await expect(starting).rejects.toThrow(/ALLOW_SIGNUP.*true or false/);
  });

  test('nobody joins before setup', async () => {
    const { anonymous } = await startOn(scratchFolder(), { env: { ALLOW_SIGNUP: 'true' } });
    expect(await outcome(signUp(anonymous, 'admin'))).toBe('403 registration_closed');
  });
});

describe('names', () => {
  test('those that differ by case or Unicode form are one', async () => {
    const { join } = await start('open');
    expect(await join('Zoë.Straße')).toBe('201');
    for (const twin of ['zoe\u0308.straße', 'ZOË.STRASSE', 'Ｚoë.Straße', 'ZOË.STRAẞE']) {
      expect(await join(twin), twin).toBe('409 username_taken');
    }
    for (const unfit of ['a b', 'admin\uFE0F', '\u3164\u3164']) {
      expect(await join(unfit)).toBe('400 invalid_input');
    }
    expect(await join('ada', { email: 'ada' })).toBe('400 invalid_input');
  });
});

describe('the proof of work', () => {
  test('must be solved, and is good once, for five minutes', async () => {
    const { anonymous, clock, submit } = await start('open');
    const body = await application(anonymous, 'ada');
    const { challenge } = body.pow;
    let wrong = 0;
    while (solves({ challenge, difficulty: 6 }, wrong)) wrong++;

    expect(await submit({ ...body, pow: { challenge, nonce: wrong } })).toBe('400 pow_unsolved');
    expect(await submit(body)).toBe('201');
    expect(await submit({ ...body, username: 'bea' })).toBe('400 pow_stale');

    const late = await application(anonymous, 'bea');
    clock.advance(5 * MINUTE_MS);
    expect(await submit(late)).toBe('400 pow_stale');
  });

  test('must be on a challenge that was issued for it', async () => {
    const { anonymous, submit } = await start('open', { 'registration.difficulty': 0 });
    const forSignIn = await ok(anonymous.get('/api/auth/challenge?username=registration'));
    for (const challenge of [forSignIn.challenge, '9999999999999.00.00']) {
      const body = await application(anonymous, 'ada', { pow: { challenge, nonce: 0 } });
      expect(await submit(body)).toBe('400 pow_stale');
    }
  });
});

describe('the limits', () => {
  test('new accounts, wrong invites and failed sign-ins share one; taken names are free', async () => {
    const { anonymous, clock, join } = await start('open', {});
    const wrongPassword = await prove(anonymous, 'admin', 'wrong');
    expect([
      await join('admin'),
      await join('ada'),
      await join('ada'),
      await join('bea'),
      await join('cy', { invite: 'guess' }),
      await outcome(anonymous.post('/api/auth/login', wrongPassword)),
      await join('cy'),
      await join('dan'),
    ]).toEqual([
      '409 username_taken',
      '201',
      '409 username_taken',
      '201',
      '403 invite_unknown',
      '401 wrong_credentials',
      '201',
      '429 rate_limited',
    ]);
    clock.advance(5 * MINUTE_MS);
    expect(await join('dan')).toBe('201');
  });

  test('registrations sent at once do not pass it', async () => {
    const { anonymous, submit } = await start('open', {});
    const bodies = await Promise.all([...'1234567'].map((n) => application(anonymous, `u${n}`)));
    const outcomes = await Promise.all(bodies.map(submit));
    expect(outcomes.filter((result) => result === '201')).toHaveLength(5);
  });

  test('a flood of strangers does not keep the invited out', async () => {
    const { admin, clock, join } = await start('open', { 'limits.uninvitedRegistrations': 1 });
    expect([await join('ada'), await join('bea')]).toEqual(['201', '429 rate_limited']);
    expect(await join('bea', { invite: (await makeInvite(admin)).code })).toBe('201');
    clock.advance(HOUR_MS);
    expect(await join('cy')).toBe('201');
  });
});

describe('invites', () => {
  test('two people who use one at once make one account', async () => {
    const { anonymous, admin, submit } = await start('invite_only');
    const { code: invite } = await makeInvite(admin);
    const bodies = await Promise.all(
      ['ada', 'bea'].map((n) => application(anonymous, n, { invite })),
    );
    expect((await Promise.all(bodies.map(submit))).sort()).toEqual(['201', '403 invite_used']);
    expect((await ok(admin.get('/api/v1/admin/users'))).total).toBe(2);
  });

  test('a taken name does not use one up, and is not told to those without', async () => {
    const { admin, join } = await start('invite_only');
    const { code } = await makeInvite(admin);
    expect(await join('admin', { invite: 'guess' })).toBe('403 invite_unknown');
    expect(await join('admin', { invite: code })).toBe('409 username_taken');
    expect(await join('ada', { invite: code })).toBe('201');
  });

  test('one may be typed in capitals and groups, or pasted as its link', async () => {
    const { admin, join, url } = await start('invite_only');
    const [typed, pasted] = [await makeInvite(admin), await makeInvite(admin)];
    const grouped = typed.code.toUpperCase().replace(/.{4}/g, '$& -');
    expect(await join('ada', { invite: `\uFEFF${grouped}\r\n` })).toBe('201');
    expect(pasted.link).toBe(`${url}/register?invite=${pasted.code}`);
    expect(await join('bea', { invite: pasted.link })).toBe('201');
  });

  test('one that is bound to an address takes no other', async () => {
    const { admin, join } = await start('invite_only');
    const { code: invite } = await makeInvite(admin, { email: 'Ada@example.org' });
    expect(await join('ada', { invite })).toBe('403 invite_other_email');
    expect(await join('ada', { invite, email: 'bea@example.org' })).toBe('403 invite_other_email');
    expect(await join('ada', { invite, email: 'ADA@example.org ' })).toBe('201');
  });

  test('each is pending, used or expired, and only a used one cannot be deleted', async () => {
    const { admin, clock, join, audit, ctx } = await start('invite_only');
    const made = await admin.post('/api/admin/invites/generate', { count: 2, expiresInDays: 1 });
    const [used, expired] = made.body.items;
    const pending = await makeInvite(admin);
    await join('ada', { invite: used.code });
    clock.advance(DAY_MS);
    expect(await join('bea', { invite: expired.code })).toBe('403 invite_expired');

    for (const [status, { id, code }] of Object.entries({ pending, used, expired })) {
      const usedBy = status === 'used' ? 'ada' : null;
      expect(await ok(admin.get(`/api/admin/invites?status=${status}`))).toMatchObject({
        items: [{ id, code, status, createdBy: 'admin', usedBy }],
        total: 1,
      });
    }
    const stored = [
      await ctx.db.selectFrom('invites').selectAll().execute(),
      await audit('invite.'),
    ];
    expect(stored.map((rows) => rows.length)).toEqual([3, 4]);
    expect(JSON.stringify(stored)).not.toContain(pending.code);

    const remove = ({ id }) => outcome(admin.delete(`/api/admin/invites/${id}`));
    expect(await remove(used)).toBe('409 invite_used');
    expect([await remove(expired), await remove(pending)]).toEqual(['204', '204']);
    expect(await remove(pending)).toBe('404 invite_not_found');
    expect(await join('bea', { invite: pending.code })).toBe('403 invite_unknown');
  });

  test('only an admin makes them, within bounds', async () => {
    const { admin, addUser } = await startSetUp();
    const generate = (client, terms) => outcome(client.post('/api/admin/invites/generate', terms));
    expect(await generate(await addUser('ada', { isModerator: true }), {})).toBe('403 admin_only');
    for (const terms of [{ count: 101 }, { count: 2, email: 'a@example.org' }, { expires: 1 }]) {
      expect(await generate(admin, terms)).toBe('400 invalid_input');
    }
    expect(await generate(admin, undefined)).toBe('201');
  });
});
