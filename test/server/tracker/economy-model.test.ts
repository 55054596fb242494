import * as fc from 'fast-check';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok } from '../../support/client.ts';
import { startCommunity } from '../../support/community.ts';
import { startSetUp } from '../../support/homeport.ts';
import { forAll } from '../../support/properties.ts';
import { crashedCopyOf } from '../../support/scratch.ts';
import { addTorrent, announce, onto } from '../../support/tracker.ts';

const acts = [
  'seed',
  'seed',
  'gift',
  'buy',
  'request',
  'request',
  'raise',
  'cancel',
  'fill',
  'fill',
  'validate',
  'reject',
  'pool',
  'refund',
  'crash',
];
const step = fc.record({
  act: fc.constantFrom(...acts),
  who: fc.nat(1),
  request: fc.integer({ min: 1, max: 3 }),
  amount: fc.integer({ min: -20, max: 90 }),
});

const one = async ({ db }, query) => Object.values((await sql.raw(query).execute(db)).rows[0])[0];

test('whatever members do, and whenever it crashes, every point is accounted for', async () => {
  const succeeded = new Set();
  await forAll(fc.array(step, { minLength: 40, maxLength: 60 }), 5, async (steps) => {
    let homeport = await startCommunity();
    const { clock, hash, maya, noor, configure, give } = homeport;
    await configure({ 'pool.enabled': true, 'pool.target': 120, 'pool.hours': 1 });
    await ok(homeport.admin.patch('/api/admin/bonus-rules/rule/seeding', { points: 0.25 }));
    await ok(
      homeport.admin.post('/api/admin/shop/items', {
        name: 'I',
        cost: 30,
        stock: 3,
        type: 'invite',
        payload: { count: 1 },
      }),
    );
    const uploads = [];
    for (const member of [maya, noor]) {
      await give(member, 200);
      uploads.push(await addTorrent(member, `By ${member.id}`));
      await ok(homeport.admin.post(`/api/mod/torrents/${uploads.at(-1)}/approve`));
    }

    let given = 400;
    for (const { act, who, request, amount } of steps) {
      const [{ admin }, member, path] = [
        homeport,
        onto(homeport, [maya, noor][who]),
        `/api/requests/${request}`,
      ];
      const answer = await {
        seed: () => (clock.advance(7 * MINUTE_MS), announce(member, hash)),
        gift: () =>
          admin.post(`/api/admin/users/${[maya, noor][who].id}/bonus-points`, {
            amount,
            reason: 'R',
          }),
        buy: () => member.post('/api/shop/buy', { item_id: 1 }),
        request: () =>
          member.post('/api/requests', { title: 'T', categoryId: 'other', reward: amount }),
        raise: () => member.patch(path, { reward: amount }),
        cancel: () => member.delete(path),
        fill: () => member.post(`${path}/fill`, { infoHash: uploads[who] }),
        validate: () => admin.post(`${path}/validate`),
        reject: () => member.post(`${path}/reject`),
        pool: () => member.post('/api/bonus/pool/contribute', { amount }),
        refund: () => admin.post('/api/admin/bonus-pool/refund'),
        async crash() {
          const dataDir = crashedCopyOf(homeport.dataDir);
          await homeport.stop();
          homeport = await startSetUp({ dataDir, clock, env: { RATE_LIMITS: 'off' } });
        },
      }[act]();
      expect(answer?.status).not.toBe(500);
      if (answer?.status < 300) succeeded.add(act);
      if (act === 'gift' && answer.status === 200) given += amount;
    }

    await ok(onto(homeport, maya).get('/api/me'));
    const { ctx } = homeport;
    const mismatched = `select count(*) from tracker_members as member where bonus_points < 0
      or bonus_points != (select total(amount) from point_entries where user_id = member.user_id)`;
    expect(await one(ctx, mismatched)).toBe(0);
    const earned = (0.25 * (await one(ctx, 'select total(seed_ms) from transfers'))) / MINUTE_MS;
    const found = await one(
      ctx,
      `select (select total(bonus_points + accrued_points) from tracker_members)
      + (select total(reward) from upload_requests where status in ('requested', 'filled'))
      + (select total(amount) from pool_contributions) + (select total(cost) from shop_purchases)`,
    );
    expect(found).toBeCloseTo(given + earned);
    await homeport.stop();
  });
  // A refusal moves no point, so the sums say nothing of an act that never got through.
  expect(acts.filter((act) => !succeeded.has(act) && !['seed', 'crash'].includes(act))).toEqual([]);
});
