import { expect, test } from 'vitest';
import { transact } from '../../../server/platform/database/transaction.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { forgetUnusedTransfers } from '../../../server/tracker/activity/unused-transfers.ts';
import { liveOf } from '../../../server/tracker/announce/live.ts';
import { ok } from '../../support/client.ts';
import { startCommunity } from '../../support/community.ts';
import { announce } from '../../support/tracker.ts';

const YEAR_MS = 365 * DAY_MS;

const downloadsOf = async (member) => (await ok(member.get('/api/me/downloads'))).items;

test('a settled obligation goes after two years, still counts, and is not opened again', async () => {
  const homeport = await startCommunity();
  const { admin, maya, noor, addMember, snatch, seed, configure, runJobs } = homeport;
  await configure({ 'hnr.enabled': true, 'hnr.graceHours': 2, 'hnr.requiredHours': 1 });
  const rules = { conditions: [{ field: 'completedSeeds', comparator: 'eq', value: 1 }] };
  await ok(admin.post('/api/admin/roles', { name: 'Seeder', assignmentMode: 'auto', rules }));
  const [runner, late] = [await addMember('runner'), await addMember('late')];
  const members = [maya, noor, runner, late];
  const obligationOf = async (member) => (await downloadsOf(member))[0].obligation;
  const states = async () =>
    (await Promise.all(members.map(obligationOf))).map((obligation) => obligation?.state);
  const decide = async (member, status) =>
    ok(admin.put(`/api/admin/hnr/${(await obligationOf(member)).id}`, { status }));

  for (const member of members) await snatch(member);
  await seed(maya, 60);
  await decide(noor, 'exempt');
  await decide(runner, 'exempt');
  await decide(runner, 'unresolved');
  for (let hour = 0; hour < 2; hour += 1) await runJobs(HOUR_MS);
  await runJobs(2 * YEAR_MS - DAY_MS);
  await decide(late, 'cleared');
  expect(await states()).toEqual(['completed', 'exempt', 'violation', 'cleared']);

  await runJobs(2 * DAY_MS);
  await runJobs(HOUR_MS);
  expect(await states()).toEqual([undefined, undefined, 'violation', 'cleared']);
  await ok(admin.post('/api/admin/roles/recompute'));
  const holders = await homeport.ctx.db.selectFrom('userRoles').select('userId').execute();
  expect(holders).toEqual([{ userId: maya.id }]);
});

test('a .torrent that was fetched and never used is forgotten after two years, and no other transfer', async () => {
  const homeport = await startCommunity();
  const { admin, maya, noor, ines, addMember, hash, snatch, configure, runJobs, clock } = homeport;
  const early = await addMember('early');
  const take = (member) => ok(member.get(`/api/torrents/${hash}/download`));
  await take(early);
  clock.advance(MINUTE_MS);
  await configure({ 'hnr.enabled': true });
  for (const member of [maya, noor, ines]) await take(member);
  await snatch(noor);
  const counts = () =>
    Promise.all([maya, noor, ines, early].map(async (each) => (await downloadsOf(each)).length));

  await runJobs(2 * YEAR_MS - DAY_MS);
  expect(await counts()).toEqual([1, 1, 1, 1]);
  await announce(ines, hash, { event: 'started', left: 1 });
  await ok(admin.delete(`/api/torrents/${hash}`));
  await runJobs(2 * DAY_MS);
  await ok(admin.post(`/api/mod/torrents/${hash}/restore`));
  expect(await counts()).toEqual([0, 1, 1, 1]);

  await snatch(maya);
  expect((await ok(maya.get(`/api/torrents/${hash}`))).snatches).toBe(2);
});

test('a first announce is saved even if its unused transfer is forgotten meanwhile', async () => {
  const { maya, hash, clock, ctx } = await startCommunity();
  await ok(maya.get(`/api/torrents/${hash}/download`));
  clock.advance(2 * YEAR_MS + DAY_MS);
  const { promise: isReleased, resolve: release } = Promise.withResolvers();
  const otherWrite = transact(ctx, () => isReleased);
  const sweeping = forgetUnusedTransfers(ctx);
  const announcing = announce(maya, hash, { event: 'started', left: 1 });
  await expect.poll(() => liveOf(ctx).tally.http.accepted).toBe(1);
  release();

  await Promise.all([otherWrite, sweeping]);
  expect((await announcing).failure).toBeUndefined();
  const peers = await ctx.db.selectFrom('peers').select('userId').execute();
  expect(peers).toEqual([{ userId: maya.id }]);
});
