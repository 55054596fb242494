import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MB_BYTES } from '../../server/platform/units.shared.ts';
import { backUp, restore } from '../support/backups.ts';
import { Client, ok } from '../support/client.ts';
import { startCommunity } from '../support/community.ts';
import { PASSWORD, startSetUp } from '../support/homeport.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { signIn } from '../support/passwords.ts';
import { occupyPort } from '../support/processes.ts';
import { enrolTotp } from '../support/second-factors.ts';
import { addTorrent, announce } from '../support/tracker.ts';

const STATUS = '/api/v1/admin/metrics';
const env = { METRICS_ENABLED: 'on', METRICS_HOST: '127.0.0.1', METRICS_PORT: '0' };

const doorOf = async (admin) =>
  new Client(`http://127.0.0.1:${(await ok(admin.get(STATUS))).port}`);

/** The samples of a scrape. A labelled gauge is a map from the label's value. */
function samplesIn(text) {
  const samples = {};
  for (const [, name, label, value] of text.matchAll(
    /^(?:tracker_)?(\w+)(?:\{\w+="(\w+)"\})? (\S+)$/gm,
  )) {
    samples[name] = label ? { ...samples[name], [label]: Number(value) } : Number(value);
  }
  return samples;
}

async function fill(homeport) {
  const {
    admin,
    anonymous,
    maya,
    noor,
    ines,
    hash,
    give,
    configure,
    clock,
    ctx,
    addMember,
    snatch,
    runJobs,
  } = homeport;
  await configure({
    'hnr.enabled': true,
    'hnr.graceHours': 2,
    'pool.enabled': true,
    'pool.target': 40,
  });
  await snatch(noor);
  for (let hour = 0; hour < 2; hour += 1) await runJobs(HOUR_MS);
  await give(maya, 100);
  const offered = await addTorrent(noor, 'Offered');
  await ok(noor.post(`/api/torrents/${offered}/moderation/messages`, { body: 'Please' }));
  await ok(ines.post(`/api/mod/torrents/${offered}/approve`));
  await addTorrent(maya, 'Waiting');
  await announce(maya, hash, { peer_id: '-ZZ0001-aaaaaaaaaaaa' });
  await announce(ines, hash, { left: 1, port: 2 });

  await ok(admin.post('/api/forum/categories', { name: 'Talk' }));
  await ok(maya.post('/api/forum/topics', { categoryId: 1, title: 'T', content: 'C' }));
  await ok(noor.post('/api/forum/posts', { topicId: 1, content: 'C' }));
  await ok(maya.post(`/api/torrents/${hash}/comments`, { content: 'C' }));
  await ok(maya.post(`/api/torrents/${hash}/favorite`));
  await ok(maya.post(`/api/users/${noor.id}/follow`));
  await ok(maya.post('/api/reports', { target_type: 'torrent', target_id: hash, reason: 'R' }));
  await ok(admin.post('/api/admin/roles', { name: 'Friend' }));
  await ok(admin.post(`/api/admin/users/${maya.id}/roles`, { roleId: 1 }));

  for (const reward of [3, 4]) {
    await ok(maya.post('/api/requests', { title: 'T', categoryId: 'other', reward }));
  }
  await ok(noor.post('/api/requests/1/fill', { infoHash: offered }));
  await ok(noor.post('/api/requests/1/comments', { body: 'C' }));
  await ok(
    admin.post('/api/admin/shop/items', {
      name: 'I',
      cost: 1,
      type: 'invite',
      payload: { count: 1 },
    }),
  );
  await ok(maya.post('/api/shop/buy', { item_id: 1 }));
  await ok(maya.post('/api/invites', {}));
  await ok(maya.post('/api/bonus/pool/contribute', { amount: 10 }));
  const endsAt = new Date(clock.now() + DAY_MS).toISOString();
  await ok(
    admin.post('/api/admin/bonus-events', {
      title: 'E',
      type: 'silverleech',
      uploadMultiplier: 2,
      endsAt,
    }),
  );

  await ok(
    admin.post(`/api/admin/users/${(await addMember('banned')).id}/ban`, {
      reason: 'R',
      durationDays: 1,
      banAddress: false,
    }),
  );
  await ok(admin.post('/api/admin/banned-ips', { ip: '203.0.113.9' }));
  await enrolTotp(await signIn(anonymous, 'maya', PASSWORD), clock);
  const passkey = {
    userId: noor.id,
    publicKey: Buffer.of(1),
    counter: 0,
    transports: [],
    hostName: 'h',
    name: 'N',
    synced: false,
    createdAt: 0,
  };
  await ctx.db
    .insertInto('passkeys')
    .values(['a', 'b'].map((credentialId) => ({ ...passkey, credentialId })))
    .execute();
  const device = { userId: maya.id, device: 'D', createdAt: 0 };
  await ctx.db
    .insertInto('trustedDevices')
    .values(
      [0, clock.now() + 1].map((expiresAt) => ({
        ...device,
        expiresAt,
        tokenHash: `${expiresAt}`,
      })),
    )
    .execute();
  await ctx.db
    .insertInto('notificationRoutes')
    .values(['a', 'b'].map((type) => ({ userId: maya.id, type, kind: 'json' })))
    .execute();
  await anonymous.get('/mediaserver');
  return endsAt;
}

describeNeeding([program('promtool')], 'metrics', () => {
  test('promtool parses a scrape, and each gauge says what was done', async () => {
    const homeport = await startCommunity({ env });
    const endsAt = await fill(homeport);
    const text = (await (await doorOf(homeport.admin)).get('/metrics')).bytes.toString();

    // It advises against `_total` for a gauge. Those names are the ones that dashboards know.
    const { stderr } = spawnSync('promtool', ['check', 'metrics'], {
      input: text,
      encoding: 'utf8',
    });
    expect(stderr).toContain('tracker_users_total');
    expect(stderr.split('\n').filter((line) => line && !line.includes('"_total" suffix'))).toEqual(
      [],
    );

    const {
      database_size_bytes,
      app_http_requests_total,
      process_resident_memory_bytes,
      ...samples
    } = samplesIn(text);
    expect(Math.min(database_size_bytes, process_resident_memory_bytes)).toBeGreaterThan(
      MB_BYTES / 10,
    );
    expect(app_http_requests_total).toMatchObject({ mediaserver: 1, announce: 5, apprepo: 0 });
    expect(
      Object.fromEntries(
        Object.entries(samples).filter(([name]) => !/^(process|nodejs)_/.test(name)),
      ),
    ).toEqual({
      users_total: 5,
      torrents_total: 3,
      // A test torrent's content is its name.
      torrents_bytes_total: 'TideOfferedWaiting'.length,
      forum_topics_total: 1,
      forum_posts_total: 2,
      peers_total: 2,
      seeders_total: 1,
      leechers_total: 1,
      redis_memory_bytes: 3 * 550,
      torrents_by_status: { pending: 1, accepted: 2, changes_requested: 0, rejected: 0 },
      torrent_moderation_messages_total: { system: 1, staff: 0, user: 1 },
      users_by_role: { admin: 1, moderator: 1, member: 3 },
      users_banned_total: 1,
      users_banned_expiring_total: 1,
      users_banned_expired_pending_total: 0,
      roles_total: { manual: 1, auto: 0 },
      user_role_assignments_total: 1,
      users_totp_enabled_total: 1,
      passkeys_total: 2,
      users_with_passkey_total: 1,
      recovery_codes_unused_total: 10,
      trusted_devices_active_total: 1,
      require_2fa_scope: { off: 1, staff: 0, all: 0 },
      invitations_pending_total: 1,
      invitations_by_status: { pending: 1, used: 0, expired: 0 },
      registration_state: { open: 0, invite_only: 1, closed: 0 },
      bonus_events_by_status: { active: 1, scheduled: 0, ended: 0, disabled: 0 },
      bonus_event_active: 1,
      bonus_active_download_multiplier: 0.5,
      bonus_active_upload_multiplier: 2,
      bonus_event_active_ends_at_seconds: Date.parse(endsAt) / 1000,
      reports_pending_total: 1,
      hnr_active_total: 1,
      banned_ips_total: 1,
      anticheat_flags_by_kind: { velocity: 0, no_leecher: 0, unknown_client: 1 },
      anticheat_flags_unreviewed_total: 1,
      torrent_favorites_total: 1,
      user_follows_total: 1,
      torrent_comments_total: 1,
      torrents_with_signature_total: 3,
      upload_requests_by_status: { requested: 1, filled: 1, validated: 0, cancelled: 0 },
      upload_requests_reward_held_total: 7,
      upload_request_comments_total: 1,
      upload_request_fill_attempts_by_status: { proposed: 1, rejected: 0, validated: 0 },
      notification_routing_subscribers: expect.objectContaining({ webhook: 1, email: 0 }),
      shop_items_by_status: { enabled: 1, disabled: 0 },
      shop_purchases_total: 1,
      freeleech_pool_enabled: 1,
      freeleech_pool_points_current: 10,
      freeleech_pool_points_target: 40,
      freeleech_pool_progress_ratio: 0.25,
      freeleech_pool_state: { filling: 1, full_queued: 0, active: 0 },
      freeleech_pool_contributors_total: 1,
      freeleech_pool_cycles_completed_total: 0,
    });
  });
});

test('a token guards the scrape and not the health checks, and peers are counted now and then', async () => {
  const { admin, maya, hash, clock } = await startCommunity({
    env: { ...env, METRICS_AUTH_TOKEN: 'sesame', METRICS_PATH: 'm' },
  });
  const door = await doorOf(admin);
  const statuses = ['/m', '/metrics', '/healthz', '/-/healthy'].map(
    async (path) => (await door.bearer('sesam').get(path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([401, 404, 200, 200]);

  const peers = async () =>
    samplesIn((await door.bearer('sesame').get('/m')).bytes.toString()).peers_total;
  await peers();
  await announce(maya, hash);
  expect(await peers()).toBe(0);
  clock.advance(30_000);
  expect(await peers()).toBe(1);
});

test('they are off until switched on, a taken port stops nothing, and the console makes a token', async () => {
  const { admin, configure } = await startSetUp();
  const { port, release } = await occupyPort();
  expect((await ok(admin.get(STATUS))).port).toBeNull();
  await configure({
    'metrics.enabled': true,
    'metrics.host': '127.0.0.1',
    'metrics.port': port,
  });
  expect((await ok(admin.get(STATUS))).problem).toContain('another program has it');
  await release();
  await configure({ 'metrics.port': 0 });
  const [door, { token }] = [await doorOf(admin), await ok(admin.post(`${STATUS}/token`))];
  expect([
    (await door.get('/metrics')).status,
    (await door.bearer(token).get('/metrics')).status,
  ]).toEqual([401, 200]);
});

test('restoring a backup from before the token leaves the scrape guarded', async () => {
  const homeport = await startSetUp({ env });
  const { admin } = homeport;
  const { bytes } = await backUp(homeport);
  const { token } = await ok(admin.post(`${STATUS}/token`));
  await ok(restore(admin, bytes));
  const door = await doorOf(admin);
  expect((await door.get('/metrics')).status).toBe(401);
  expect((await door.bearer(token).get('/metrics')).status).toBe(200);
});
