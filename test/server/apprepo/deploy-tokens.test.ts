import { expect, test } from 'vitest';
import { makeApk } from '../../support/apks/make-apk.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';

const TOKENS = '/api/v1/apps/1/deploy-tokens';

async function startWithTwoApps() {
  const homeport = await startSetUp();
  for (const package_name of ['org.example.app', 'org.example.other']) {
    await ok(homeport.admin.post('/api/v1/apps', { package_name, title: 'An app' }));
  }
  const push = async ({ token }, apk = {}, appId = 1) =>
    homeport.anonymous.bearer(token).upload(`/api/v1/apks/upload/${appId}`, await makeApk(apk));
  return { ...homeport, push };
}

test("even an admin's token waits for review, unless the app publishes automatically", async () => {
  const { admin, push } = await startWithTwoApps();
  const minted = await ok(admin.post(TOKENS, { name: 'CI' }));
  expect(await ok(push(minted))).toMatchObject({
    status: 'pending',
    uploaded_by: `CI (deploy token ${minted.prefix})`,
  });
  await ok(admin.patch('/api/v1/admin/apps/1', { auto_publish: true }));
  expect((await ok(push(minted, { versionCode: 2 }))).status).toBe('published');
});

test('a token is shown once, and each use is noted, a refused one too', async () => {
  const { admin, push, audit } = await startWithTwoApps();
  const minted = await ok(admin.post(TOKENS, { name: 'CI' }));
  expect(minted.token).toMatch(new RegExp(`^fdci_${minted.prefix}_\\w{48}$`));
  expect(await outcome(push(minted, { unsigned: true }))).toBe('422 apk_unsigned');

  const { items } = await ok(admin.get(TOKENS));
  expect(items).toMatchObject([{ active: true, last_used_at: '2031-05-06T12:00:00.000Z' }]);
  expect(JSON.stringify(items)).not.toContain(minted.token);
  expect(await audit('deploy_token.used')).toMatchObject([{ detail: { prefix: minted.prefix } }]);
});

test('a token is good for one app, until it is revoked there', async () => {
  const { admin, push } = await startWithTwoApps();
  const minted = await ok(admin.post(TOKENS, { name: 'CI' }));
  const other = { packageName: 'org.example.other' };
  expect(await outcome(push(minted, other, 2))).toBe('403 out_of_scope');
  expect(await outcome(push(minted, other))).toBe('422 package_mismatch');
  expect(await outcome(admin.delete(`/api/v1/apps/2/deploy-tokens/${minted.id}`))).toBe(
    '404 deploy_token_not_found',
  );

  await ok(admin.delete(`${TOKENS}/${minted.id}`));
  expect(await outcome(push(minted))).toBe('401 bad_credential');
  expect((await ok(admin.get(TOKENS))).items).toMatchObject([{ active: false, revoked: true }]);
});

test.each([
  ['is disabled', (admin, id) => admin.patch(`/api/v1/admin/users/${id}`, { disabled: true })],
  ['leaves the app', (admin, id) => admin.delete(`/api/v1/apps/1/maintainers/${id}`)],
])('a token stops when its maker %s', async (_, takeAccessAway) => {
  const { admin, addUser, push } = await startWithTwoApps();
  const helper = await addUser('helper');
  await ok(admin.post('/api/v1/apps/1/maintainers', { username: 'helper' }));
  const minted = await ok(helper.post(TOKENS, { name: 'CI' }));
  expect(await outcome(push(minted))).toBe('201');

  await ok(takeAccessAway(admin, helper.id));
  expect(await outcome(push(minted, { versionCode: 2 }))).toBe('401 bad_credential');
  expect((await ok(admin.get(TOKENS))).items).toMatchObject([{ active: false, revoked: false }]);
});
