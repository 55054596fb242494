import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { startOn, startSetUp } from '../../support/homeport.ts';
import { scratchFolder } from '../../support/scratch.ts';

const SETTINGS = '/api/v1/admin/settings';

test('a variable wins while it is set, and what was stored returns after it', async () => {
  const shown = async ({ admin }) =>
    (await ok(admin.get(SETTINGS))).items.find(({ key }) => key === 'sessions.days');
  const first = await startSetUp();
  await ok(first.admin.patch(SETTINGS, { 'sessions.days': 7 }));

  const second = await first.restart({ env: { REFRESH_TOKEN_EXPIRE_DAYS: ' 3 ' } });
  expect(await shown(second)).toMatchObject({ value: 3, fixed: true });
  const change = { 'storage.reserveMb': 1, 'sessions.days': 9 };
  expect(await outcome(second.admin.patch(SETTINGS, change))).toBe('409 setting_fixed');
  expect(await second.audit('setting.')).toMatchObject([{ detail: { from: 30, to: 7 } }]);

  expect(await shown(await second.restart({ env: {} }))).toMatchObject({ value: 7, fixed: false });
});

test.each([
  ['APP_BIND_ADDRESS', '8420'],
  ['APP_PUBLIC_URL', 'https://example.org/homeport'],
  ['APP_TRUSTED_PROXIES', 'proxy.lan'],
  ['ACCESS_TOKEN_EXPIRE_MINUTES', 'an hour'],
  ['RATE_LIMITS', 'sometimes'],
])('%s=%s stops the start, by name', async (name, value) => {
  await expect(startOn(scratchFolder(), { env: { [name]: value } })).rejects.toMatchObject({
    code: 'bad_variable',
    message: expect.stringContaining(name),
  });
});
