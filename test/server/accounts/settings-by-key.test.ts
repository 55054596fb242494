import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';

const PATH = '/api/admin/settings';

test('PUT changes the keys that it is given, as both routes then show', async () => {
  const { admin, audit } = await startSetUp();
  const before = await ok(admin.get(PATH));
  const after = await ok(admin.put(PATH, { 'registration.mode': 'open' }));
  expect(after).toEqual({ ...before, 'registration.mode': 'open' });

  const { items } = await ok(admin.get('/api/v1/admin/settings'));
  expect(Object.fromEntries(items.map(({ key, value }) => [key, value]))).toEqual(after);

  const entries = await audit('setting.');
  expect(entries[0].detail).toEqual({ key: 'registration.mode', from: 'invite_only', to: 'open' });
  expect(await ok(admin.put(PATH, after))).toEqual(after);
  expect(await audit('setting.')).toEqual(entries);
});

test.each([{ 'no.such': 1 }, { 'accounts.ownerId': 2 }, { 'registration.mode': 'ajar' }])(
  'with %j nothing changes',
  async (fault) => {
    const { admin } = await startSetUp();
    const before = await ok(admin.get(PATH));
    const answer = await admin.put(PATH, { 'sessions.days': 3, ...fault });
    expect(await outcome(answer)).toBe('400 invalid_input');
    expect(answer.body.message).toContain(Object.keys(fault)[0]);
    expect(await ok(admin.get(PATH))).toEqual(before);
  },
);
