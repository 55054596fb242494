import { expect, test } from 'vitest';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { matches } from '../../../server/tracker/roles/rule-tree.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { noticesOf, startCommunity } from '../../support/community.ts';
import { addTorrent, sendTorrent } from '../../support/tracker.ts';

const ROLES = '/api/admin/roles';
const when = (field, comparator, value) => ({
  combinator: 'and',
  conditions: [{ field, comparator, value }],
});
const auto = (name, rules, fields = {}) => ({ name, assignmentMode: 'auto', rules, ...fields });
const badgesOf = async (member) =>
  (await ok(member.get(`/api/users/${member.id}`))).badges.map(({ name }) => name);

test('a tree compares, combines, and with no conditions matches nobody', () => {
  const holds = (comparator) =>
    [4, 5, 6].map((ratio) => Number(matches(when('ratio', comparator, 5), { ratio }))).join('');
  expect(['gte', 'gt', 'lte', 'lt', 'eq'].map(holds)).toEqual(['011', '001', '110', '100', '010']);
  const conditions = [...when('ratio', 'gt', 1).conditions, ...when('ratio', 'lt', 1).conditions];
  expect(
    ['and', 'or'].map((combinator) => matches({ combinator, conditions }, { ratio: 2 })),
  ).toEqual([false, true]);
  expect(matches({ combinator: 'and', conditions: [] }, {})).toBe(false);
});

test('approval earns a role at once, which skips the queue, and goes with its cause', async () => {
  const { admin, maya } = await startCommunity();
  await ok(
    admin.post(
      ROLES,
      auto('Trusted', when('approvedUploads', 'gte', 1), { canUploadWithoutModeration: true }),
    ),
  );
  const first = await addTorrent(maya, 'First');
  expect(await badgesOf(maya)).toEqual([]);
  await ok(admin.post(`/api/mod/torrents/${first}/approve`));
  const second = await ok(sendTorrent(maya, 'Second'));
  expect([second.status, await badgesOf(maya)]).toEqual(['accepted', ['Trusted']]);

  for (const hash of [first, second.infoHash]) await ok(maya.delete(`/api/torrents/${hash}`));
  expect((await ok(sendTorrent(maya, 'Third'))).status).toBe('pending');
  expect(await noticesOf(maya, 'role_changed')).toHaveLength(2);
});

test('sweeps follow time, never touch what an admin gave, and undo a detach', async () => {
  const { admin, maya, noor, runJobs } = await startCommunity();
  const { id: roleId } = await ok(admin.post(ROLES, auto('New', when('accountAgeDays', 'lt', 7))));
  await ok(admin.post(ROLES, { name: 'Hidden', showAsBadge: false }));
  await ok(admin.post(ROLES, { name: 'First', priority: 9 }));
  await runJobs();
  for (const id of [roleId, 2, 3]) {
    await ok(admin.post(`/api/admin/users/${maya.id}/roles`, { roleId: id }));
  }
  await ok(admin.delete(`/api/admin/users/${noor.id}/roles/${roleId}`));
  expect(await ok(admin.post(`${ROLES}/recompute`))).toEqual({ users: 4, added: 1, removed: 0 });

  await runJobs(7 * DAY_MS);
  expect([await badgesOf(maya), await badgesOf(noor)]).toEqual([['First', 'New'], []]);
  await ok(admin.delete(`${ROLES}/${roleId}`));
  expect((await ok(admin.get(`/api/admin/users/${maya.id}/roles`))).total).toBe(2);
});

test('a preview changes nothing, and names and rules are unique', async () => {
  const { admin, maya, snatch } = await startCommunity();
  await snatch(maya);
  const rules = when('ratio', 'gt', 1000);
  const { items } = await ok(admin.post(`${ROLES}/preview`, { rules }));
  expect(items.map(({ username }) => username)).toEqual(['admin', 'noor', 'ines']);
  await ok(admin.post(ROLES, auto('Saint', rules)));
  expect(await outcome(admin.post(ROLES, { name: 'SAINT' }))).toBe('409 role_name_taken');
  expect(await outcome(admin.post(ROLES, auto('Twin', rules)))).toBe('409 role_rules_taken');
  expect(await ok(admin.put(`${ROLES}/1`, { color: '#ABC' }))).toMatchObject({
    color: '#abc',
    rules,
  });
});
