import { createECDH } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { PASSWORD } from '../../support/homeport.ts';
import {
  CHANNELS,
  INBOX,
  inboxOf,
  listen,
  ROUTING,
  SITE_CHANNELS,
  startNotifying,
} from '../../support/notifications.ts';
import { signIn } from '../../support/passwords.ts';

const soon = { timeout: 20_000 };

async function start() {
  const homeport = await startNotifying();
  return { ...homeport, mara: await homeport.addUser('mara') };
}

/** Mara has her news sent to a topic on the site's own ntfy. */
async function startRouted() {
  const homeport = await start();
  const { admin, mara, receiver } = homeport;
  await ok(admin.put(`${SITE_CHANNELS}/ntfy`, { address: receiver.url, token: 'tk_site' }));
  await ok(mara.put(`${CHANNELS}/ntfy`, { topic: 'maras-topic' }));
  await ok(mara.put(ROUTING, { news: 'ntfy' }));
  return homeport;
}

describe('an inbox', () => {
  test("is its owner's alone, pages, is marked read, and forgets after half a year", async () => {
    const { admin, mara, tell, runJobs } = await start();
    for (const title of ['One', 'Two', 'Three']) await tell([mara.id], title);
    await tell([mara.id], 'Her own doing', { by: { userId: mara.id } });
    const { items, ...counts } = await ok(mara.get(`${INBOX}?limit=2&page=2`));
    expect([items, counts]).toMatchObject([[{ title: 'One' }], { total: 3, unread: 3 }]);

    const markOne = (client) => client.post(`${INBOX}/${items[0].id}/read`);
    expect(await outcome(markOne(admin))).toBe('404 notification_not_found');
    expect(await ok(markOne(mara))).toEqual({ unread: 2 });
    expect((await ok(mara.get(`${INBOX}?unread=true`))).total).toBe(2);
    expect(await ok(mara.post(`${INBOX}/read-all`))).toEqual({ unread: 0 });
    await runJobs(181 * DAY_MS);
    expect(await inboxOf(mara)).toEqual([]);
  });

  test('goes with its account, as do channels, routes and waiting messages', async () => {
    const { ctx, admin, mara, receiver, tell, runJobs } = await startRouted();
    receiver.answer = 500;
    await tell([mara.id], 'One');
    await runJobs();
    const stream = await listen(mara);
    await ok(admin.delete(`/api/v1/admin/users/${mara.id}`));
    await runJobs(MINUTE_MS);
    await stream.ended;
    expect(receiver.posts).toHaveLength(1);
    for (const table of ['notifications', 'destinations', 'deliveries', 'notificationRoutes']) {
      expect(await ctx.db.selectFrom(table).selectAll().execute()).toEqual([]);
    }
  });
});

describe('a stream', () => {
  test('tells of news and of reading, beats, and catches up after a break', async () => {
    const { mara, tell, runJobs } = await start();
    const stream = await listen(mara);
    await tell([1], 'For another');
    await tell([mara.id], 'One\n\ndata: forged');
    await ok(mara.post(`${INBOX}/read-all`));
    await runJobs(MINUTE_MS);
    await expect
      .poll(() => stream.heard.split('\n\n'), soon)
      .toEqual([
        'retry: 5000',
        expect.stringMatching(/^id: 2\ndata: {.*"title":"One data: forged".*}$/),
        'event: unread\ndata: {"unread":0}',
        ':',
        '',
      ]);

    await tell([mara.id], 'Two');
    const resumed = await listen(mara.with({ 'last-event-id': '2' }));
    await expect.poll(() => resumed.heard.match(/"title":".*?"/g), soon).toEqual(['"title":"Two"']);
  });

  test('is dropped when its reader stalls', async () => {
    const { mara, tell } = await start();
    const stream = await listen(mara);
    stream.response.pause();
    // More than the system's buffers take.
    const titles = Array(24).fill('x'.repeat(500_000));
    for (const title of titles) await tell([mara.id], title);
    stream.response.resume();
    await stream.ended;
    expect(stream.response.complete).toBe(false);
  });

  test('ends with its credential, having told nothing more, and when Homeport stops', async () => {
    const { admin, anonymous, mara, tell, stop } = await start();
    const session = await signIn(anonymous, 'mara', PASSWORD);
    const [hers, admins] = [await listen(session), await listen(admin)];
    await ok(session.post('/api/auth/logout'));
    await tell([mara.id], 'One');
    await hers.ended;
    await stop();
    await admins.ended;
    expect([hers.heard, admins.response.complete]).toEqual(['retry: 5000\n\n', true]);
  });
});

describe('a channel', () => {
  test("gets what is routed to it, through the site's server, and shows no key", async () => {
    const { mara, receiver, tell, runJobs, url } = await startRouted();
    await tell([mara.id], '日本語', { link: '/torrents' });
    await runJobs();
    const headers = {
      title: `=?UTF-8?B?${Buffer.from('日本語').toString('base64')}?=`,
      authorization: 'Bearer tk_site',
      click: `${url}/torrents`,
    };
    expect(receiver.posts).toMatchObject([{ path: '/maras-topic', headers }]);
    expect(JSON.stringify(await ok(mara.get(CHANNELS)))).not.toMatch(/tk_site|maras-topic/);

    await ok(mara.put(ROUTING, {}));
    await tell([mara.id], 'Two');
    await runJobs();
    expect([receiver.posts.length, (await inboxOf(mara)).length]).toEqual([1, 2]);
  });

  test("of a member never leads to this machine, whatever an admin's may", async () => {
    const { admin, mara, receiver } = await start();
    const put = (client) => client.put(`${CHANNELS}/webhook`, { url: receiver.url });
    expect((await put(mara)).body.message).toContain('on this machine or a private network');
    await ok(put(admin));
    expect(await ok(admin.post(`${CHANNELS}/webhook/test`))).toMatchObject({ delivered: true });
  });

  test("with an address of its own is not sent the site's token", async () => {
    const { admin, addReceiver } = await startRouted();
    const own = await addReceiver();
    await ok(admin.put(`${CHANNELS}/ntfy`, { address: `${own.url}/mine` }));
    await ok(admin.post(`${CHANNELS}/ntfy/test`));
    expect(own.posts.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  test('keeps its own token from a server that the site moves to', async () => {
    const { admin, mara, receiver, addReceiver } = await startRouted();
    await ok(mara.put(`${CHANNELS}/ntfy`, { token: 'tk_mara' }));
    await ok(mara.post(`${CHANNELS}/ntfy/test`));
    expect(receiver.posts[0].headers.authorization).toBe('Bearer tk_mara');

    const next = await addReceiver();
    await ok(admin.put(`${SITE_CHANNELS}/ntfy`, { address: next.url }));
    await ok(mara.put(`${CHANNELS}/ntfy`, { topic: 'another' }));
    await ok(mara.post(`${CHANNELS}/ntfy/test`));
    expect(next.posts.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  test('for Web Push keeps the newest ten browsers', async () => {
    const { admin, receiver } = await start();
    const keys = {
      p256dh: createECDH('prime256v1').generateKeys('base64url'),
      auth: 'a'.repeat(22),
    };
    const names = [...'ABCDEFGHIJKL'];
    for (const name of names) {
      const subscription = { endpoint: `${receiver.url}/${name}`, keys };
      await ok(admin.with({ 'user-agent': name }).put(`${CHANNELS}/web_push`, { subscription }));
    }
    expect((await ok(admin.get(CHANNELS))).items.map(({ device }) => device)).toEqual(
      names.slice(2),
    );
  });

  test('must exist to be routed to, and takes its routes with it', async () => {
    const { mara } = await startRouted();
    const refusal = async (routing) => (await mara.put(ROUTING, routing)).body.message;
    expect(await refusal({ news: 'slack' })).toContain('Set that channel up first');
    expect(await refusal({ trouble: 'ntfy' })).toContain('no such type');
    await ok(mara.delete(`${CHANNELS}/ntfy`));
    expect((await ok(mara.get(ROUTING))).routing).toEqual({});
    expect(await outcome(mara.post(`${CHANNELS}/ntfy/test`))).toBe('404 channel_not_found');
  });

  test('that an admin switches off for all is sent nothing, not even what waited', async () => {
    const { admin, mara, receiver, tell, runJobs } = await startRouted();
    receiver.answer = 500;
    await tell([mara.id], 'One');
    await runJobs();
    expect((await ok(mara.get(CHANNELS))).items).toMatchObject([{ lastError: 'It answered 500.' }]);
    expect(await ok(admin.put(`${SITE_CHANNELS}/ntfy`, { enabled: false }))).toMatchObject({
      tokenSet: true,
      members: 1,
    });
    await tell([mara.id], 'Two');
    await runJobs(MINUTE_MS);
    expect(receiver.posts).toHaveLength(1);
    expect(await outcome(mara.put(`${CHANNELS}/ntfy`, { topic: 'x' }))).toBe('403 channel_off');
  });
});
