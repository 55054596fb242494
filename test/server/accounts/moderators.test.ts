import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startSetUp } from '../../support/homeport.ts';

test('an admin makes a moderator, who cannot administer', async () => {
  const { admin, addUser, audit } = await startSetUp();
  const ada = await addUser('ada');
  await ok(admin.patch(`/api/v1/admin/users/${ada.id}`, { is_moderator: true }));

  const { user } = await ok(ada.get('/api/auth/status'));
  expect(user).toMatchObject({ isModerator: true, isAdmin: false, isUploader: false });
  expect(await outcome(ada.get('/api/v1/admin/users'))).toBe('403 admin_only');
  expect(await audit('user.role_changed')).toMatchObject([
    { detail: { from: { is_moderator: false }, to: { is_moderator: true } } },
  ]);

  const account = { username: 'bea', password: PASSWORD, is_moderator: true };
  expect((await ok(admin.post('/api/v1/admin/users', account))).is_moderator).toBe(true);
});

test("a moderator's changes are not rate limited, and a member's are", async () => {
  const { addUser } = await startSetUp();
  const eleventhChange = async (client) => {
    const change = () => outcome(client.post('/api/v1/me/api-keys', {}));
    for (let made = 0; made < 10; made++) await change();
    return change();
  };
  expect(await eleventhChange(await addUser('ada'))).toBe('429 rate_limited');
  expect(await eleventhChange(await addUser('bea', { isModerator: true }))).not.toMatch(/^429/);
});
