import { describe, expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';
import { signIn } from '../../support/passwords.ts';

const USERS = '/api/v1/admin/users';
const KEYS = '/api/v1/me/api-keys';

describe('an admin', () => {
  test('creates a member who sees private apps, and can sign in', async () => {
    const { admin, anonymous } = await startSetUp();
    const add = (username, password = PASSWORD) => admin.post(USERS, { username, password });
    expect(await ok(add(' Zoë '))).toMatchObject({
      username: 'Zoë',
      is_admin: false,
      is_uploader: false,
      sees_private_apps: true,
    });
    expect(await outcome((await signIn(anonymous, 'zoë', PASSWORD)).get(KEYS))).toBe('200');
    expect((await ok(admin.get(`${USERS}?q=ZO`))).total).toBe(1);

    expect(await outcome(add('ZOE\u0308'))).toBe('409 username_taken');
    expect((await add('two words', 'short')).body.data.fields).toEqual({
      username: expect.stringContaining('no spaces'),
      password: 'Use at least 8 characters.',
    });
  });

  test('who disables an account ends its sessions for good, and its keys meanwhile', async () => {
    const { admin, anonymous, addUser } = await startSetUp();
    const member = await addUser('member');
    const login = { username: 'member', password: PASSWORD };
    const { access_token } = await ok(anonymous.post('/api/v1/auth/login', login));
    const browser = await signIn(anonymous, 'member', PASSWORD);
    async function statusesOnce(disabled) {
      await ok(admin.patch(`${USERS}/${member.id}`, { disabled }));
      const clients = [member, anonymous.bearer(access_token), browser];
      return Promise.all(clients.map(async (client) => (await client.get(KEYS)).status));
    }
    expect(await statusesOnce(true)).toEqual([401, 401, 401]);
    expect(await outcome(anonymous.post('/api/v1/auth/login', login))).toBe('403 account_disabled');
    expect(await statusesOnce(false)).toEqual([200, 401, 401]);
  });

  test('always remains, also when two step down at once', async () => {
    const { admin, addUser } = await startSetUp();
    for (const change of [{ is_admin: false }, { disabled: true }]) {
      expect(await outcome(admin.patch(`${USERS}/1`, change))).toBe('409 last_admin');
    }

    const second = await addUser('second', { isAdmin: true });
    const stepDown = (client, id) => outcome(client.patch(`${USERS}/${id}`, { is_admin: false }));
    const both = await Promise.all([stepDown(admin, 1), stepDown(second, second.id)]);
    expect(both.sort()).toEqual(['200', '409 last_admin']);
  });
});

describe('an API key', () => {
  test('is shown once, works as Bearer or Basic, and ends when revoked', async () => {
    const { admin, anonymous } = await startSetUp();
    const { id, key, prefix, last_used_at } = await ok(admin.post(KEYS, { name: 'Script' }));
    expect([key, last_used_at]).toEqual([expect.stringMatching(`^fdr_${prefix}_\\w{48}$`), null]);
    for (const client of [anonymous.bearer(key), anonymous.basic(key)]) {
      const { body, bytes } = await client.get(KEYS);
      expect(body.items[0]).toMatchObject({ id, last_used_at: '2031-05-06T12:00:00.000Z' });
      expect(bytes.includes(key)).toBe(false);
    }
    await ok(admin.delete(`${KEYS}/${id}`));
    expect(await outcome(anonymous.bearer(key).get(KEYS))).toBe('401 bad_credential');
  });

  test("is its owner's alone to see and revoke, and follows their role", async () => {
    const { admin, addUser } = await startSetUp();
    const other = await addUser('other', { isAdmin: true });
    expect((await ok(other.get(KEYS))).total).toBe(1);
    expect(await outcome(other.delete(`${KEYS}/1`))).toBe('404 api_key_not_found');

    await ok(admin.patch(`${USERS}/${other.id}`, { is_admin: false }));
    expect(await outcome(other.get(USERS))).toBe('403 admin_only');
  });
});
