import { describe, expect, test } from 'vitest';
import { DAY_MS, GB_BYTES, HOUR_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { noticesOf, pointsOf, startCommunity } from '../../support/community.ts';
import { PASSWORD } from '../../support/homeport.ts';
import { signIn } from '../../support/passwords.ts';
import { addTorrent, announce, onto, titlesAt, totalsOf } from '../../support/tracker.ts';

const RULES = '/api/admin/bonus-rules';
const EVENTS = '/api/admin/bonus-events';
const historyOf = async (member) =>
  (await ok(member.get('/api/me/bonus-history'))).items.map(({ kind, amount, balance }) => [
    kind,
    amount,
    balance,
  ]);

describe('earning', () => {
  test('seeding pays by the minute, in one entry a day, and fractions outlive a restart', async () => {
    const { maya, seed, restart, hash, clock } = await startCommunity();
    await seed(maya, 30);
    expect(await pointsOf(maya)).toBe(1);
    const again = onto(await restart(), maya);
    clock.advance(30 * MINUTE_MS);
    await announce(again, hash);
    expect(await historyOf(again)).toEqual([['seeding', 3, 3]]);
  });

  test('a second client, and a torrent that waits for review, earn nothing', async () => {
    const { maya, seed, hash, clock } = await startCommunity();
    await seed(maya, 60, { torrent: await addTorrent(maya, 'Mine') });
    expect(await pointsOf(maya)).toBe(0);
    for (let turn = 0; turn < 3; turn += 1) {
      await announce(maya, hash, { peer: 'a', port: 1 });
      await announce(maya, hash, { peer: 'b', port: 2 });
      clock.advance(30 * MINUTE_MS);
    }
    expect(await pointsOf(maya)).toBe(3);
  });

  test('the active rules add up, each with its tier', async () => {
    const { admin, maya, noor, seed, hash, clock } = await startCommunity();
    await ok(admin.patch(`${RULES}/rule/seeding`, { points: 1 }));
    await ok(admin.patch(`${RULES}/rule/seeding_age`, { enabled: true, points: 10 }));
    await ok(admin.patch(`${RULES}/rule/seeding_rarity`, { enabled: true, points: 100 }));
    await seed(maya, 1);
    expect(await pointsOf(maya)).toBe(1 + 10 + 300);

    clock.advance(200 * DAY_MS);
    await announce(noor, hash);
    await seed(maya, 1);
    expect(await pointsOf(maya)).toBe(311 + 1 + 20 + 200);
  });

  test('tiers are added, changed and deleted, and a preset leaves one way of paying', async () => {
    const { admin } = await startCommunity();
    const tier = await ok(admin.post(`${RULES}/tiers/age`, { threshold: 7, multiplier: 1.1 }));
    expect(await outcome(admin.post(`${RULES}/tiers/age`, { threshold: 7, multiplier: 2 }))).toBe(
      '409 tier_exists',
    );
    expect(await outcome(admin.delete(`${RULES}/tiers/seed-count/${tier.id}`))).toBe(
      '404 tier_not_found',
    );
    await ok(admin.patch(`${RULES}/tiers/age/${tier.id}`, { threshold: 700 }));
    await ok(admin.delete(`${RULES}/tiers/age/1`));
    expect((await ok(admin.get(RULES))).ageTiers.map(({ threshold }) => threshold)).toEqual([
      180, 365, 700,
    ]);

    const { rules } = await ok(admin.post(`${RULES}/preset`, { preset: 'rarity' }));
    expect(rules.filter(({ enabled }) => enabled).map(({ kind }) => kind)).toEqual([
      'seeding_rarity',
    ]);
  });

  test('only the first seeder is rewarded, restarts or not', async () => {
    const { admin, maya, noor, hash, restart } = await startCommunity();
    await ok(admin.patch(`${RULES}/rule/first_seeder`, { enabled: true }));
    await announce(maya, hash);
    expect(await noticesOf(maya, 'points_received')).toEqual([
      '25 points for being the first to seed Tide',
    ]);
    const again = await restart();
    await announce(onto(again, noor), hash);
    expect([await pointsOf(onto(again, maya)), await pointsOf(onto(again, noor))]).toEqual([25, 0]);
  });

  test('a visit pays once a day, and more in a row; an API key is no visit', async () => {
    const { admin, anonymous, maya, clock } = await startCommunity();
    await ok(
      admin.patch(`${RULES}/rule/daily_login`, {
        enabled: true,
        tiers: [{ threshold: 2, multiplier: 2 }],
      }),
    );
    expect(await pointsOf(maya)).toBe(0);
    const browser = await signIn(anonymous, 'maya', PASSWORD);
    const after = (ms) => (clock.advance(ms), pointsOf(browser));
    expect([
      await after(0),
      await after(DAY_MS),
      await after(-DAY_MS),
      await after(4 * DAY_MS),
    ]).toEqual([5, 15, 15, 20]);
  });

  test('staff adjust with a reason, never below zero, and only by whole amounts', async () => {
    const { admin, maya, give, audit } = await startCommunity();
    const adjust = (amount) =>
      outcome(admin.post(`/api/admin/users/${maya.id}/bonus-points`, { amount, reason: 'Why' }));
    await give(maya, 10);
    for (const amount of [0, 1.5, 1e12, '5']) {
      expect(await adjust(amount)).toBe('400 invalid_input');
    }
    expect(await adjust(-11)).toBe('409 insufficient_points');
    expect(await adjust(-4)).toBe('200');
    expect(await historyOf(maya)).toEqual([
      ['adjustment', 10, 10],
      ['adjustment', -4, 6],
    ]);
    expect((await audit('points.adjusted'))[0].detail).toEqual({
      amount: -4,
      reason: 'Why',
      balance: 6,
    });
  });

  test('old entries are folded into one that keeps the sum', async () => {
    const { maya, give, runJobs } = await startCommunity();
    for (const amount of [10, -3]) await give(maya, amount);
    await runJobs(700 * DAY_MS);
    await give(maya, 1);
    await runJobs(100 * DAY_MS);
    expect(await historyOf(maya)).toEqual([
      ['carried_forward', 7, 7],
      ['adjustment', 1, 8],
    ]);
  });
});

describe('events', () => {
  const inHours = ({ now }, hours) => new Date(now() + hours * HOUR_MS).toISOString();

  test('apply in announces, the listing and Torznab while they run', async () => {
    const { admin, anonymous, maya, hash, clock, runJobs, restart } = await startCommunity();
    const window = { startsAt: inHours(clock, 1), endsAt: inHours(clock, 3) };
    const free = await ok(admin.post(EVENTS, { title: 'Weekend', type: 'freeleech', ...window }));
    await ok(
      admin.post(EVENTS, {
        title: 'Double',
        downloadMultiplier: 0.5,
        uploadMultiplier: 2,
        ...window,
      }),
    );
    let moved = 0;
    async function move(member = maya) {
      moved += 1000;
      await announce(member, hash, { left: 1, uploaded: moved, downloaded: moved });
      return totalsOf(member);
    }
    await announce(maya, hash, { left: 1, event: 'started' });
    expect([free.status, await move()]).toEqual(['scheduled', [1000, 1000]]);
    expect(await titlesAt(maya, '/api/torrents?freeleech=true')).toEqual([]);

    await runJobs(HOUR_MS);
    await runJobs(MINUTE_MS);
    expect(await move()).toEqual([3000, 1000]);
    expect(await titlesAt(maya, '/api/torrents?freeleech=true')).toEqual(['Tide']);
    expect(await ok(anonymous.get('/api/bonus/active'))).toMatchObject({
      total: 2,
      downloadMultiplier: 0,
    });
    const feed = (
      await anonymous.get(`/api/torznab/api?t=search&apikey=${maya.torznabKey}`)
    ).bytes.toString();
    expect(feed).toContain('name="downloadvolumefactor" value="0"');
    expect(await noticesOf(maya, 'bonus_event_started')).toEqual([
      'Weekend has begun',
      'Double has begun',
    ]);
    expect((await ok(maya.get('/api/me/notifications'))).items.map(({ text }) => text)).toEqual([
      'For about 2 hours, downloads count 0.5 times and uploads count 2 times.',
      'For about 2 hours, downloads do not count and uploads count as usual.',
    ]);

    expect((await ok(admin.post(`${EVENTS}/${free.id}/toggle`))).status).toBe('disabled');
    const again = onto(await restart(), maya);
    expect(await move(again)).toEqual([5000, 1500]);
    clock.advance(2 * HOUR_MS);
    expect(await move(again)).toEqual([6000, 2500]);
  });

  test('that contradict themselves are refused', async () => {
    const { admin, clock } = await startCommunity();
    for (const fields of [
      { endsAt: inHours(clock, -1) },
      { type: 'freeleech', downloadMultiplier: 1 },
      { uploadMultiplier: -1 },
    ]) {
      expect(
        await outcome(admin.post(EVENTS, { title: 'X', endsAt: inHours(clock, 1), ...fields })),
      ).toBe('400 invalid_input');
    }
  });

  test('the pool fills, waits behind a freeleech, runs, and starts again', async () => {
    const { admin, maya, noor, give, configure, clock } = await startCommunity();
    const contribute = (member, amount) => member.post('/api/bonus/pool/contribute', { amount });
    const pool = () => ok(maya.get('/api/bonus/pool'));
    for (const member of [maya, noor]) await give(member, 100);
    expect(await outcome(contribute(maya, 10))).toBe('403 pool_disabled');
    await configure({ 'pool.enabled': true, 'pool.target': 100, 'pool.hours': 2 });
    const running = await ok(
      admin.post(EVENTS, { title: 'Free', type: 'freeleech', endsAt: inHours(clock, 5) }),
    );

    await ok(contribute(maya, 70));
    expect(await ok(contribute(noor, 70))).toMatchObject({
      amount: 30,
      balance: 70,
      pool: { state: 'full_queued', startsAt: running.endsAt },
    });
    expect(await outcome(contribute(noor, 1))).toBe('409 pool_full');
    await ok(admin.delete(`${EVENTS}/${running.id}`));
    expect(await pool()).toMatchObject({ state: 'active', endsAt: inHours(clock, 2), mine: 70 });
    expect((await ok(maya.get('/api/bonus/active'))).downloadMultiplier).toBe(0);

    clock.advance(2 * HOUR_MS);
    expect(await pool()).toMatchObject({ state: 'filling', points: 0 });
    await ok(contribute(maya, 20));
    await ok(admin.post('/api/admin/bonus-pool/refund'));
    expect(await pointsOf(maya)).toBe(30);
    expect((await noticesOf(maya, 'points_received')).at(-1)).toBe(
      'The freeleech pool gave you back 20 points',
    );

    await ok(contribute(maya, 20));
    await configure({ 'pool.target': 20 });
    expect((await pool()).state).toBe('active');
  });
});

describe('the shop', () => {
  const ITEMS = '/api/admin/shop/items';
  const credit = { name: 'Credit', cost: 40, type: 'upload_credit', payload: { bytes: GB_BYTES } };

  test('delivers both kinds, and keeps what was sold as it was', async () => {
    const { admin, maya, give } = await startCommunity();
    await ok(admin.post(ITEMS, credit));
    await ok(
      admin.post(ITEMS, { name: 'Invites', cost: 50, type: 'invite', payload: { count: 2 } }),
    );
    await give(maya, 100);
    for (const item_id of [1, 2]) await ok(maya.post('/api/shop/buy', { item_id }));
    expect(await ok(maya.get('/api/me'))).toMatchObject({
      bonusPoints: 10,
      uploaded: GB_BYTES,
      bonusUploaded: GB_BYTES,
      invitesRemaining: 2,
    });

    const poor = await maya.post('/api/shop/buy', { item_id: 1 });
    expect([poor.status, poor.body.data]).toEqual([
      402,
      { reason: 'insufficient_points', balance: 10, needed: 40 },
    ]);
    await ok(admin.patch(`${ITEMS}/1`, { cost: 5, name: 'Cheap' }));
    expect(await outcome(maya.post('/api/shop/buy', { item_id: 1, cost: 1 }))).toBe(
      '409 price_changed',
    );
    await ok(admin.patch(`${ITEMS}/1`, { enabled: false }));
    expect(await outcome(maya.post('/api/shop/buy', { item_id: 1 }))).toBe('403 item_paused');
    await ok(admin.delete(`${ITEMS}/2`));
    expect((await ok(maya.get('/api/me/purchases'))).items).toMatchObject([
      { name: 'Invites' },
      { name: 'Credit', cost: 40 },
    ]);
  });

  test('twenty buyers of the last item make one sale', async () => {
    const { admin, addUser, give } = await startCommunity();
    await ok(admin.post(ITEMS, { ...credit, stock: 1 }));
    const buyers = [];
    for (let number = 0; number < 20; number += 1) buyers.push(await addUser(`buyer${number}`));
    for (const buyer of buyers) await give(buyer, 40);
    const outcomes = await Promise.all(
      buyers.map((buyer) => outcome(buyer.post('/api/shop/buy', { item_id: 1 }))),
    );
    expect(outcomes.sort()).toEqual(['200', ...Array(19).fill('409 sold_out')]);
    expect((await Promise.all(buyers.map(pointsOf))).filter((points) => points === 0)).toHaveLength(
      1,
    );
    expect((await ok(buyers[0].get('/api/shop/items'))).items).toEqual([]);
  });

  test('refuses amounts that are negative, fractional or past their cap', async () => {
    const { admin } = await startCommunity();
    for (const fields of [
      { cost: -1 },
      { cost: 0.5 },
      { cost: 1e15 },
      { stock: -1 },
      { payload: { bytes: 10 * 1024 * GB_BYTES + 1 } },
      { payload: { count: 1 } },
      { type: 'invite', payload: { count: 11 } },
    ]) {
      expect(await outcome(admin.post(ITEMS, { ...credit, ...fields }))).toBe('400 invalid_input');
    }
  });
});
