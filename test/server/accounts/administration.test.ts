import { describe, expect, test } from 'vitest';
import { issueSignInPath } from '../../../server/accounts/desktop/sign-in-link.ts';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { passwordRecord, prove, signIn, withCookieOf } from '../../support/passwords.ts';
import { makeInvite, signUp } from '../../support/registration.ts';
import { packagesSeenBy, upload } from '../../support/repository.ts';
import { enrolTotp } from '../../support/second-factors.ts';
import { addTorrent, announce, startSwarm, totalsOf } from '../../support/tracker.ts';

const env = { RATE_LIMITS: 'off' };
const USERS = '/api/v1/admin/users';

test('both APIs find and change the same accounts', async () => {
  const { admin, addUser } = await startSetUp();
  const maya = await addUser('maya');
  await ok(maya.patch('/api/me', { email: 'tide@example.org' }));
  await ok(admin.put(`/api/admin/users/${maya.id}/role`, { role: 'moderator' }));
  for (const query of ['search=TIDE@', 'show=moderators', 'q=AY']) {
    expect((await ok(admin.get(`${USERS}?${query}`))).items).toMatchObject([
      { is_moderator: true },
    ]);
    const { items } = await ok(admin.get(`/api/admin/users?${query}`));
    expect(items).toMatchObject([{ username: 'maya', role: 'moderator' }]);
  }
});

describe("members' invites", () => {
  const grant = (admin, { id }, count) =>
    ok(admin.post('/api/admin/invites/grant', { userId: id, count }));
  const leftOf = async (member) => (await ok(member.get('/api/me'))).invitesRemaining;

  test('come out of a quota, go back unless used, and are their own', async () => {
    const { admin, anonymous, addUser } = await startSetUp({ env });
    const [maya, noor] = [await addUser('maya'), await addUser('noor')];
    await grant(admin, maya, 3);
    const made = await Promise.all([1, 2, 3, 4].map(() => maya.post('/api/invites')));
    expect(made.map(({ status }) => status).sort()).toEqual([201, 201, 201, 403]);
    const [first, second, third] = (await ok(maya.get('/api/invites'))).items;

    expect(await ok(noor.get('/api/invites'))).toEqual({
      items: [],
      total: 0,
      invitesRemaining: 0,
    });
    for (const { id } of [first, await makeInvite(admin)]) {
      expect(await outcome(noor.delete(`/api/invites/${id}`))).toBe('404 invite_not_found');
    }

    await ok(admin.put('/api/admin/settings', { 'invites.starting': 2 }));
    const joining = ['ana', 'ben'].map((name) => signUp(anonymous, name, { invite: first.code }));
    expect((await Promise.all(joining.map(outcome))).sort()).toEqual(['201', '403 invite_used']);
    expect(await ok(admin.get(`${USERS}/${noor.id + 1}`))).toMatchObject({
      invited_by: { username: 'maya' },
      invites_remaining: 2,
      sees_private_apps: false,
    });
    expect(await outcome(maya.delete(`/api/invites/${first.id}`))).toBe('409 invite_used');
    await ok(maya.delete(`/api/invites/${second.id}`));
    await ok(admin.delete(`/api/admin/invites/${third.id}`));
    expect(await leftOf(maya)).toBe(2);
    expect(await grant(admin, maya, -5)).toEqual({ invitesRemaining: 0 });
  });

  test('let nobody in while their maker is banned, or once they are deleted', async () => {
    const { admin, anonymous, addUser } = await startSetUp({ env });
    const maya = await addUser('maya');
    await grant(admin, maya, 1);
    const { code: invite } = await ok(maya.post('/api/invites'));
    await ok(admin.post(`/api/admin/users/${maya.id}/ban`));
    expect(await outcome(signUp(anonymous, 'maya2', { invite }))).toBe('403 invite_unknown');
    await ok(admin.delete(`${USERS}/${maya.id}`));
    expect(await outcome(signUp(anonymous, 'maya2', { invite }))).toBe('403 invite_unknown');
  });
});

test('a reset link sets the password once, and passes a second factor only if it says so', async () => {
  const { admin, anonymous, addUser, clock, ctx, audit } = await startSetUp({ env });
  const { id } = await addUser('maya');
  const owner = await signIn(anonymous, 'admin', PASSWORD);
  const browser = await signIn(anonymous, 'maya', PASSWORD);
  await enrolTotp(browser, clock);

  const path = `${USERS}/${id}/password-reset`;
  const makeToken = async (terms) => (await ok(owner.post(path, terms))).link.split('#')[1];
  const record = passwordRecord('a new password');
  const follow = (token) => anonymous.post('/api/v1/auth/password-reset', { token, ...record });
  expect(await outcome(admin.post(path))).toBe('403 needs_sign_in');

  for (const spoil of [
    () => clock.advance(DAY_MS),
    () => makeToken(),
    () => ok(admin.delete(path)),
    () => ok(admin.patch(`${USERS}/${id}`, { is_uploader: true })),
  ]) {
    const token = await makeToken();
    await spoil();
    expect(await outcome(follow(token))).toBe('403 bad_reset_link');
  }

  const token = await makeToken();
  const stored = await ctx.db.selectFrom('passwordResets').selectAll().execute();
  expect(JSON.stringify([stored, await audit('user.')])).not.toContain(token);
  expect(await outcome(browser.get('/api/me'))).toBe('200');
  expect(await ok(follow(token))).toMatchObject({ user: null, next: { step: 'second_factor' } });
  expect(await outcome(browser.get('/api/me'))).toBe('401 not_signed_in');
  expect(await outcome(follow(token))).toBe('403 bad_reset_link');

  const answer = await follow(await makeToken({ clear_second_factors: true }));
  expect((await ok(withCookieOf(anonymous, answer).get('/api/me'))).username).toBe('maya');
  await signIn(anonymous, 'maya', 'a new password');
});

test('a forced reset ends the password and the sessions as its link is made', async () => {
  const { anonymous, addUser } = await startSetUp({ env });
  const maya = await addUser('maya');
  const owner = await signIn(anonymous, 'admin', PASSWORD);
  const browser = await signIn(anonymous, 'maya', PASSWORD);
  const force = (id) => owner.post(`${USERS}/${id}/password-reset`, { force: true });
  expect(await outcome(force(1))).toBe('409 own_account');

  const [, token] = (await ok(force(maya.id))).link.split('#');
  const withOld = anonymous.post('/api/auth/login', await prove(anonymous, 'maya', PASSWORD));
  const answers = [withOld, browser.get('/api/me'), maya.get('/api/me'), owner.get('/api/me')];
  expect(await Promise.all(answers.map(outcome))).toEqual([
    '401 wrong_credentials',
    '401 not_signed_in',
    '200',
    '200',
  ]);
  const record = passwordRecord('a new password');
  await ok(anonymous.post('/api/v1/auth/password-reset', { token, ...record }));
  await signIn(anonymous, 'maya', 'a new password');
});

describe('deleting an account', () => {
  test('hands its apps over, keeps its torrents, and leaves the swarms right', async () => {
    const { admin, addMember, maya, noor, runJobs } = await startSwarm({ env });
    const ada = await addMember('ada', { isAdmin: true });
    await ok(upload(ada, {}, { visibility: 'private' }));
    const hash = await addTorrent(ada, 'Harbour');
    await announce(ada, hash, { left: 5, event: 'started' });
    await announce(ada, hash, { event: 'completed' });
    await announce(noor, hash, { port: 7000, event: 'started' });
    const path = `${USERS}/${ada.id}`;
    expect((await ok(admin.get(path))).holdings).toMatchObject([
      { label: 'API and phone keys', count: 1, fate: 'deleted' },
      { label: 'Apps', count: 1, fate: 'handed_over' },
      { label: 'Uploaded torrents', count: 1, fate: 'kept' },
    ]);
    expect(await outcome(admin.delete(path))).toBe('409 new_owner_needed');
    expect(await outcome(admin.delete(`${path}?new_owner=ada`))).toBe('409 same_account');

    // Not yet saved when the account goes.
    await announce(ada, hash, { uploaded: 50 });
    await ok(admin.delete(`${path}?new_owner=MAYA`));
    expect(await outcome(ada.get('/api/me'))).toBe('401 bad_credential');
    expect((await announce(ada, hash)).failure).toMatch(/Unknown passkey/);
    expect(await announce(noor, hash, { port: 7000, uploaded: 9 })).toMatchObject({
      complete: 1,
      downloaded: 0,
    });
    expect(await totalsOf(noor)).toEqual([9, 0]);
    expect(await ok(noor.get(`/api/torrents/${hash}`))).toMatchObject({
      uploader: null,
      seeders: 1,
    });
    await runJobs();
    expect(await packagesSeenBy(maya)).toEqual(['org.example.app']);
  });

  test('spares the last admin, and passes the desktop window on to another', async () => {
    const { ctx, admin, anonymous, addUser } = await startSetUp();
    expect(await outcome(admin.delete(`${USERS}/1`))).toBe('409 last_admin');
    const ada = await addUser('ada', { isAdmin: true });
    expect(await outcome(admin.delete(`${USERS}/1`))).toBe('409 own_account');
    await ok(ada.delete(`${USERS}/1`));
    const desktop = withCookieOf(anonymous, await anonymous.get(issueSignInPath(ctx)));
    expect((await ok(desktop.get('/api/me'))).username).toBe('ada');
  });
});
