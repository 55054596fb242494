import { expect, test } from 'vitest';
import { setupPath } from '../../../server/platform/setup/setup-link.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD, startOn, startSetUp } from '../../support/homeport.ts';
import { passwordRecord } from '../../support/passwords.ts';
import { scratchFolder } from '../../support/scratch.ts';

test.each([
  [{ enabled: true, members_only: true }, '401 not_signed_in'],
  [{ enabled: true, members_only: false }, '200'],
  [{ enabled: false, members_only: false }, '503 surface_disabled'],
])('after the wizard is told %o, a visitor who browses gets %s', async (tracker, expected) => {
  const { anonymous, ctx } = await startOn(scratchFolder());
  const holder = anonymous.bearer(setupPath(ctx).split('=')[1]);
  const { fingerprint } = await ok(holder.post('/api/v1/admin/repo/keys/generate', {}));
  await ok(
    holder.post('/api/v1/setup', {
      admin: { username: 'ada', ...passwordRecord(PASSWORD) },
      network: { lan_access: false },
      signing_key: { fingerprint },
      tracker,
    }),
  );
  expect(await outcome(anonymous.get('/api/categories'))).toBe(expected);
});

test('unattended setup leaves the tracker on, and open to visitors', async () => {
  const { admin } = await startSetUp();
  expect(await ok(admin.get('/api/admin/settings'))).toMatchObject({
    'tracker.enabled': true,
    'tracker.membersOnly': false,
  });
});
