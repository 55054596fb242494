import { describe, expect, test } from 'vitest';
import {
  DAY_MS,
  GB_BYTES,
  HOUR_MS,
  MB_BYTES,
  MINUTE_MS,
} from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { noticesOf, startCommunity } from '../../support/community.ts';
import { announce, onto } from '../../support/tracker.ts';

describe('hit-and-run', () => {
  async function start() {
    const homeport = await startCommunity();
    await homeport.configure({ 'hnr.enabled': true, 'hnr.graceHours': 4, 'hnr.requiredHours': 1 });
    return {
      ...homeport,
      stateOf: async (member) =>
        (await ok(member.get(`/api/torrents/${homeport.hash}/my-obligation`)))?.state,
      async passHours(hours) {
        for (let hour = 0; hour < hours; hour += 1) await homeport.runJobs(HOUR_MS);
      },
    };
  }

  test('an absent member is warned, then marked, and seeding lifts the mark', async () => {
    const { admin, maya, ines, snatch, seed, stateOf, passHours, runJobs } = await start();
    const rules = { conditions: [{ field: 'hnrCount', comparator: 'gte', value: 1 }] };
    await ok(admin.post('/api/admin/roles', { name: 'Runner', assignmentMode: 'auto', rules }));
    await runJobs();
    for (const member of [maya, ines]) await snatch(member);
    expect(await stateOf(maya)).toBe('seeding');
    await passHours(2);
    expect(await stateOf(maya)).toBe('warned');
    await passHours(2);
    expect((await ok(maya.get('/api/users/hnr'))).items).toMatchObject([
      { title: 'Tide', state: 'violation' },
    ]);
    expect((await ok(ines.get('/api/mod/dashboard'))).hnrViolations).toBe(1);

    await seed(maya, 60);
    expect((await ok(maya.get('/api/me/downloads'))).items[0].obligation).toMatchObject({
      state: 'completed',
      completedAt: expect.any(String),
    });
    expect(await noticesOf(maya, 'hit_and_run')).toEqual([
      'Seed Tide again',
      'Tide counts as a hit-and-run',
      'Your hit-and-run on Tide is lifted',
    ]);
    expect(await noticesOf(maya, 'role_changed')).toHaveLength(2);
  });

  test('the time that Homeport was down or paused counts against nobody', async () => {
    const { admin, maya, snatch, stateOf, passHours, runJobs } = await start();
    await snatch(maya);
    await runJobs(365 * DAY_MS);
    await ok(admin.put('/api/v1/admin/serving', { paused: true }));
    await passHours(5);
    await ok(admin.put('/api/v1/admin/serving', { paused: false }));
    expect(await stateOf(maya)).toBe('seeding');
  });

  test('nobody is marked for what was taken before the rules, shared back, or could not be finished', async () => {
    const { admin, maya, noor, addMember, hash, snatch, passHours, configure, clock, stateOf } =
      await start();
    await configure({ 'hnr.enabled': false });
    await snatch(maya);
    expect(await stateOf(maya)).toBeUndefined();
    clock.advance(1);
    await configure({ 'hnr.enabled': true });
    const stranded = await addMember('stranded');
    for (const [member, uploaded] of [
      [noor, GB_BYTES],
      [stranded, 0],
    ]) {
      await announce(member, hash, { event: 'started', left: 9 });
      await announce(member, hash, { event: 'stopped', left: 1, downloaded: GB_BYTES, uploaded });
    }
    await passHours(5);
    expect((await ok(admin.get('/api/admin/hnr'))).total).toBe(0);
    expect(await stateOf(noor)).toBe('completed');
  });

  test('a grace that is cut short still warns first, and an exemption is told', async () => {
    const { maya, ines, snatch, passHours, configure } = await start();
    await configure({ 'hnr.graceHours': 72 });
    await snatch(maya);
    await passHours(5);
    await configure({ 'hnr.graceHours': 2 });
    await passHours(1);
    await ok(ines.put('/api/admin/hnr/1', { status: 'exempt' }));
    expect((await ok(maya.get('/api/me/notifications'))).items).toMatchObject([
      { title: 'You no longer have to seed Tide' },
      { title: 'Seed Tide again', text: 'In about an hour it will count as a hit-and-run.' },
    ]);
  });

  test('staff exempt, clear, and take that back', async () => {
    const { maya, ines, snatch, passHours, stateOf } = await start();
    await snatch(maya);
    await passHours(4);
    const states = [];
    for (const status of ['cleared', 'unresolved', 'exempt']) {
      await ok(ines.put('/api/admin/hnr/1', { status }));
      await passHours(1);
      states.push(await stateOf(maya));
    }
    expect(states).toEqual(['cleared', 'violation', 'exempt']);
  });
});

describe('anti-cheat', () => {
  const FLAGS = '/api/mod/anti-cheat/flags';
  const kindsSeenBy = async (staff) =>
    (await ok(staff.get(FLAGS))).items.map(({ kind }) => kind).sort();

  test('an honest seeder whose leecher has long left is not flagged, after a restart either', async () => {
    const { maya, noor, ines, hash, clock, snatch, restart } = await startCommunity();
    await announce(maya, hash);
    clock.advance(MINUTE_MS);
    await snatch(noor);
    clock.advance(5 * HOUR_MS);
    await announce(maya, hash, { uploaded: GB_BYTES });
    const again = await restart();
    clock.advance(30 * MINUTE_MS);
    await announce(onto(again, maya), hash, { uploaded: 2 * GB_BYTES });
    expect(await kindsSeenBy(onto(again, ines))).toEqual([]);
  });

  test('upload with nobody leeching is flagged, though the cheater leeches', async () => {
    const { maya, ines, hash, clock } = await startCommunity();
    await announce(maya, hash, { left: 5 });
    clock.advance(30 * MINUTE_MS);
    await announce(maya, hash, { left: 5, uploaded: 50 * MB_BYTES });
    expect((await ok(ines.get(FLAGS))).items).toMatchObject([
      {
        kind: 'no_leecher',
        username: 'maya',
        title: 'Tide',
        evidence: { uploadedBytes: 50 * MB_BYTES, seconds: 1800, client: 'qBittorrent' },
      },
    ]);
    expect(await noticesOf(ines, 'cheat_flag_raised')).toHaveLength(1);
  });

  test('speed past the limit is flagged, adds up until reviewed, and bans nobody', async () => {
    const { maya, noor, ines, hash, clock } = await startCommunity();
    let uploaded = 0;
    async function uploadAt(mbPerSecond) {
      await announce(noor, hash, { left: 1 });
      clock.advance(HOUR_MS);
      return announce(maya, hash, { uploaded: (uploaded += mbPerSecond * 3600 * MB_BYTES) });
    }
    await announce(maya, hash);
    await uploadAt(80);
    expect(await kindsSeenBy(ines)).toEqual([]);
    await uploadAt(81);
    await uploadAt(81);
    expect(await kindsSeenBy(ines)).toEqual(['velocity']);
    const reviewed = await ok(ines.put(`${FLAGS}/1`, { verdict: 'confirmed', note: 'Warned' }));
    expect(reviewed).toMatchObject({
      kind: 'velocity',
      occurrences: 2,
      status: 'reviewed',
      reviewedBy: 'ines',
    });
    expect((await uploadAt(81)).failure).toBeUndefined();
    expect(
      (await ok(ines.get(`${FLAGS}?status=unreviewed&kind=velocity&userId=${maya.id}`))).total,
    ).toBe(1);
  });

  test('an unknown client is flagged once', async () => {
    const { maya, ines, hash, clock } = await startCommunity();
    await announce(maya, hash, { peer_id: '-ZZ0001-aaaaaaaaaaaa' });
    await ok(ines.put(`${FLAGS}/1`, { verdict: 'dismissed' }));
    clock.advance(DAY_MS);
    await announce(maya, hash, { peer_id: '-ZZ0002-bbbbbbbbbbbb' });
    expect(await kindsSeenBy(ines)).toEqual(['unknown_client']);
  });
});

describe('reports', () => {
  test('are filed once, withdrawn only by their author, and only until staff act', async () => {
    const { maya, noor, ines, hash } = await startCommunity();
    const file = () =>
      maya.post('/api/reports', {
        target_type: 'torrent',
        target_id: hash.toUpperCase(),
        reason: 'Fake',
      });
    expect(await ok(file())).toMatchObject({ id: 1, status: 'pending', targetName: 'Tide' });
    expect(await outcome(file())).toBe('409 already_reported');
    expect(await outcome(noor.delete('/api/me/reports/1'))).toBe('404 report_not_found');
    await ok(maya.delete('/api/me/reports/1'));

    const { id } = await ok(file());
    expect(
      await ok(
        ines.put(`/api/admin/reports/${id}`, { status: 'dismissed', resolution: 'It is real' }),
      ),
    ).toMatchObject({ status: 'resolved', upheld: false });
    expect(await outcome(maya.delete(`/api/me/reports/${id}`))).toBe('409 already_resolved');
    expect(await noticesOf(maya, 'report_resolved')).toEqual([
      'Staff dismissed your report of Tide',
    ]);
    expect(
      await outcome(maya.post('/api/reports', { target_type: 'post', target_id: 9, reason: 'X' })),
    ).toBe('404 post_not_found');
  });

  test('a later resolution lengthens a ban, and never shortens it', async () => {
    const { maya, noor, ines, runJobs } = await startCommunity();
    for (const banDuration of ['1d', '7d', '1d']) {
      const report = { target_type: 'user', target_id: noor.id, reason: 'Rude' };
      const { id } = await ok(maya.post('/api/reports', report));
      await ok(ines.put(`/api/admin/reports/${id}`, { banDuration }));
    }
    await runJobs(6 * DAY_MS);
    expect((await noor.get('/api/me')).status).toBe(401);
    await runJobs(2 * DAY_MS);
    expect((await noor.get('/api/me')).status).toBe(200);
  });

  test('a resolution can ban for a while, and a moderator has no say in their own case', async () => {
    const { admin, maya, noor, ines, runJobs } = await startCommunity();
    for (const { id } of [noor, ines]) {
      await ok(maya.post('/api/reports', { target_type: 'user', target_id: id, reason: 'Rude' }));
    }
    expect((await ok(ines.get('/api/admin/reports?target_type=user&status=pending'))).total).toBe(
      1,
    );
    expect(await noticesOf(ines, 'report_filed')).toEqual(['maya reported a user: noor']);
    expect(await noticesOf(admin, 'report_filed')).toHaveLength(2);
    expect(await outcome(ines.put('/api/admin/reports/2', {}))).toBe('403 own_report');
    expect((await ok(admin.get('/api/mod/dashboard'))).pendingReports).toBe(2);

    await ok(ines.put('/api/admin/reports/1', { banDuration: '1d', banReason: 'Cool off' }));
    expect((await noor.get('/api/me')).status).toBe(401);
    await runJobs(DAY_MS + 5 * MINUTE_MS);
    expect((await noor.get('/api/me')).status).toBe(200);
  });
});
