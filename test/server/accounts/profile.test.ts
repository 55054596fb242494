import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';

async function start() {
  const homeport = await startSetUp();
  return { ...homeport, ada: await homeport.addUser('ada') };
}

test('a change is tidied, keeps the other fields, and is audited without its text', async () => {
  const { ada, admin, audit } = await start();
  await ok(ada.patch('/api/me', { theme: 'dark', showLastSeen: false }));
  const typed = { displayName: ' Ada \n L. ', bio: '\uFEFFOne\r\nTwo ', locale: ' PT_br ' };
  await ok(ada.patch('/api/me', typed));

  const shown = { displayName: 'Ada L.', locale: 'pt-BR', theme: 'dark' };
  expect(await ok(ada.get('/api/me'))).toMatchObject({
    ...shown,
    bio: 'One\nTwo',
    showLastSeen: false,
  });
  expect((await ok(ada.get('/api/auth/status'))).user).toMatchObject(shown);
  expect(await ok(admin.get('/api/me'))).toMatchObject({ displayName: '', theme: 'system' });

  await ok(ada.patch('/api/me', typed));
  await ok(ada.patch('/api/me', {}));
  expect((await audit('user.profile_changed')).map(({ detail }) => detail)).toEqual([
    { fields: ['displayName', 'bio', 'locale'] },
    { fields: ['theme', 'showLastSeen'] },
  ]);
});

test('a field that is sent empty is cleared', async () => {
  const { ada } = await start();
  await ok(ada.patch('/api/me', { email: 'ada@example.org', locale: 'de' }));
  const cleared = await ok(ada.patch('/api/me', { email: '', locale: '' }));
  expect(cleared).toMatchObject({ email: null, locale: '' });
});

test('a bad field is named, and nothing changes', async () => {
  const { ada } = await start();
  const before = await ok(ada.get('/api/me'));
  const faults = { locale: 'not a tag', theme: 'sepia', bio: 'a'.repeat(2001), isAdmin: true };
  for (const [name, value] of Object.entries(faults)) {
    const answer = await ada.patch('/api/me', { displayName: 'Ada', [name]: value });
    expect(await outcome(answer)).toBe('400 invalid_input');
    expect(answer.body.message).toContain(name);
  }
  expect(await ok(ada.get('/api/me'))).toEqual(before);
});
