import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { upload } from '../../support/repository.ts';
import { addTorrent, startTracker } from '../../support/tracker.ts';

const groupsFor = async (caller, text) =>
  (await ok(caller.get(`/api/v1/search?q=${encodeURIComponent(text)}`))).groups;

async function found(caller, text) {
  const groups = await groupsFor(caller, text);
  return Object.fromEntries(
    groups.map(({ kind, items }) => [kind, items.map(({ title }) => title)]),
  );
}

const addWork = (admin, title) => ok(admin.post('/api/v1/admin/works', { kind: 'film', title }));

test('each caller finds what they may see, of the services that are on', async () => {
  const { admin, anonymous, addMember, configure } = await startTracker();
  const harriet = await addMember('harriet', { seesPrivateApps: false });
  await ok(upload(admin, { label: 'Harp' }));
  const diary = { packageName: 'org.example.diary', label: 'Harsh words' };
  await ok(upload(admin, diary, { visibility: 'private' }));
  await ok(
    admin.post('/api/v1/apps', { package_name: 'org.example.draft', title: 'Hardly begun' }),
  );
  const hash = await addTorrent(admin, 'Harbour');
  await addTorrent(harriet, 'Harvest, not yet accepted');
  await addWork(admin, 'Hårbour Lights');

  const open = { app: ['Harp'], torrent: ['Harbour'] };
  expect(await found(anonymous, 'har')).toEqual(open);
  expect(await found(harriet, '  HAR ')).toEqual({ ...open, member: ['harriet'] });
  expect(await found(admin, 'har')).toEqual({
    member: ['harriet'],
    app: ['Harp', 'Harsh words', 'Hardly begun'],
    torrent: ['Harbour'],
    work: ['Hårbour Lights'],
  });
  const pathsFor = async (caller) =>
    (await groupsFor(caller, 'har')).map(({ items }) => items[0].path);
  expect(await pathsFor(harriet)).toEqual([
    '/apps/org.example.app',
    `/torrents/${hash}`,
    `/users/${harriet.id}`,
  ]);
  expect(await pathsFor(admin)).toEqual([
    `/admin/users/${harriet.id}`,
    '/my-apps/1',
    `/torrents/${hash}`,
    '/admin/catalogue/1',
  ]);

  await configure({ 'tracker.membersOnly': true });
  expect(await found(anonymous, 'har')).toEqual({ app: ['Harp'] });
  await configure({ 'tracker.enabled': false, 'metadata.enabled': false });
  expect(await found(harriet, 'har')).toEqual({ app: ['Harp'] });
  await ok(admin.put('/api/v1/admin/serving', { paused: true }));
  expect(await found(harriet, 'har')).toEqual({});
  expect(Object.keys(await found(admin, 'har'))).toEqual(['member', 'app']);
});

test('it gives the best five of a kind, and takes what is typed as text', async () => {
  const { admin, addMember } = await startTracker();
  for (let part = 1; part <= 6; part++) await addWork(admin, `Salt & Tide, part ${part}`);
  await addWork(admin, 'Salt & Tide');
  const [{ items, more_path }] = await groupsFor(admin, 'salt & ti');
  expect(items).toHaveLength(5);
  expect(items[0].title).toBe('Salt & Tide');
  expect(more_path).toBe('/admin/catalogue?q=salt%20%26%20ti');

  const mia = await addMember('mia');
  await ok(mia.patch('/api/me', { displayName: 'Captain Mia' }));
  expect(await found(admin, 'capt')).toEqual({ member: ['Captain Mia'] });

  await ok(upload(admin));
  await addTorrent(admin, 'Tide');
  for (const text of ['', ' ', '%', '_', '"', '*', 'NEAR(', '\u0301', "' or 1 --"]) {
    expect(await found(admin, text)).toEqual({});
  }
  expect(await outcome(admin.get(`/api/v1/search?q=${'a'.repeat(101)}`))).toMatch(/^400/);
});
