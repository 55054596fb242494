import { describe, expect, test } from 'vitest';
import { makePng } from '../../support/apks/png.ts';
import { ok, outcome } from '../../support/client.ts';
import { noticesOf, startCommunity } from '../../support/community.ts';
import { PASSWORD } from '../../support/homeport.ts';
import { signIn } from '../../support/passwords.ts';
import { addTorrent, announce, titlesAt } from '../../support/tracker.ts';

describe('the forum', () => {
  async function start() {
    const homeport = await startCommunity();
    await ok(homeport.admin.post('/api/forum/categories', { name: 'General' }));
    for (const title of ['First', 'Second']) {
      await ok(homeport.maya.post('/api/forum/topics', { categoryId: 1, title, content: 'Hello' }));
    }
    const titles = async () =>
      (await ok(homeport.anonymous.get('/api/forum/categories/1'))).topics.items.map(
        ({ title }) => title,
      );
    return {
      ...homeport,
      titles,
      reply: (member, content = 'Hi') => member.post('/api/forum/posts', { topicId: 1, content }),
    };
  }

  test('orders topics by pin and last post, and finds the page of a post', async () => {
    const { anonymous, maya, noor, ines, titles, reply } = await start();
    const posts = [await ok(reply(noor)), await ok(reply(ines))];
    expect(await titles()).toEqual(['First', 'Second']);
    expect(await noticesOf(maya, 'forum_reply')).toEqual([
      'noor replied in First',
      'ines replied in First',
    ]);
    expect((await ok(anonymous.get('/api/forum/categories'))).items).toMatchObject([
      {
        topicCount: 2,
        postCount: 4,
        lastTopic: { title: 'First', lastPost: { author: { username: 'ines' } } },
      },
    ]);
    expect(
      (await ok(anonymous.get(`/api/forum/topics/1?limit=2&post=${posts[1].id}`))).posts,
    ).toMatchObject({ offset: 2, total: 3, items: [{ id: posts[1].id }] });

    for (const { id } of posts) await ok(ines.delete(`/api/forum/posts/${id}`));
    expect(await titles()).toEqual(['Second', 'First']);
    await ok(ines.put('/api/forum/topics/1/pin'));
    expect(await titles()).toEqual(['First', 'Second']);
    expect(await ok(anonymous.get('/api/forum/stats'))).toEqual({
      categories: 1,
      topics: 2,
      posts: 2,
    });
  });

  test('lets only authors and staff change things, and a lock holds members alone', async () => {
    const { maya, noor, ines, reply } = await start();
    expect(await outcome(reply(noor, ' \r\n'))).toBe('400 invalid_input');
    expect(await outcome(noor.patch('/api/forum/posts/1', { content: 'X' }))).toBe('403 not_yours');
    expect(await outcome(noor.delete('/api/forum/topics/1'))).toBe('403 not_yours');
    expect(await outcome(maya.delete('/api/forum/posts/1'))).toBe('409 only_post');
    await ok(ines.put('/api/forum/topics/1/lock'));
    expect(await outcome(reply(noor))).toBe('403 topic_locked');
    expect(await outcome(maya.patch('/api/forum/posts/1', { content: 'X' }))).toBe(
      '403 topic_locked',
    );
    await ok(reply(ines));
    await ok(ines.put('/api/forum/topics/1/lock'));
    expect((await ok(maya.patch('/api/forum/posts/1', { content: 'X' }))).editedAt).not.toBeNull();
    await ok(maya.delete('/api/forum/topics/1'));
  });

  test('tells authors what the staff did to their writing, and not what they did themselves', async () => {
    const { maya, ines, hash, reply } = await start();
    await ok(maya.post('/api/requests', { title: 'Noir', categoryId: 'other' }));
    for (const member of [maya, ines]) {
      const post = `/api/forum/posts/${(await ok(reply(maya))).id}`;
      await ok(member.patch(post, { content: 'Milder' }));
      await ok(member.delete(post));
      const comment = await ok(maya.post(`/api/torrents/${hash}/comments`, { content: 'Hi' }));
      await ok(member.delete(`/api/torrents/comments/${comment.id}`));
      const remark = await ok(maya.post('/api/requests/1/comments', { body: 'Hi' }));
      await ok(member.delete(`/api/requests/1/comments/${remark.id}`));
      await ok(member.delete(`/api/forum/topics/${member === maya ? 2 : 1}`));
    }
    expect(await noticesOf(maya, 'writing_moderated')).toEqual([
      'Staff edited your post in First',
      'Staff deleted your post in First',
      'Staff deleted your comment on Tide',
      'Staff deleted your comment on the request for Noir',
      'Staff deleted your topic First',
    ]);
  });

  test('lets an author rename a topic, and only the staff move it', async () => {
    const { admin, maya, noor, ines, titles } = await start();
    await ok(admin.post('/api/forum/categories', { name: 'Archive' }));
    const change = (member, body) => member.patch('/api/forum/topics/1', body);
    expect(await outcome(change(noor, { title: 'Mine' }))).toBe('403 not_yours');
    expect(await outcome(change(maya, { categoryId: 2 }))).toBe('403 staff_only');
    expect(await outcome(change(ines, { categoryId: 3 }))).toBe('404 category_not_found');
    await ok(change(maya, { title: 'Renamed', categoryId: 1 }));
    expect(await titles()).toEqual(['Second', 'Renamed']);
    await ok(change(ines, { categoryId: 2 }));
    expect(await titles()).toEqual(['Second']);
  });

  test('orders all its categories at once, and adds a new one last', async () => {
    const { admin } = await start();
    const order = (ids) => admin.put('/api/forum/category-order', { ids });
    await ok(admin.post('/api/forum/categories', { name: 'News' }));
    for (const ids of [[2], [2, 2], [2, 3]]) {
      expect(await outcome(order(ids))).toBe('409 categories_changed');
    }
    await ok(order([2, 1]));
    await ok(admin.post('/api/forum/categories', { name: 'Archive' }));
    const { items } = await ok(admin.get('/api/forum/categories'));
    expect(items.map(({ name }) => name)).toEqual(['News', 'General', 'Archive']);
  });

  test('never loses topics with their category, and closes to visitors with the site', async () => {
    const { admin, anonymous, configure } = await start();
    expect(await outcome(admin.delete('/api/forum/categories/1'))).toBe('409 category_in_use');
    await ok(admin.post('/api/forum/categories', { name: 'Archive' }));
    await ok(admin.delete('/api/forum/categories/1?moveTo=2'));
    expect((await ok(anonymous.get('/api/forum/topics/1'))).category.name).toBe('Archive');
    await configure({ 'tracker.membersOnly': true });
    expect((await anonymous.get('/api/forum/topics/1')).status).toBe(401);
  });
});

test('a torrent carries its newest twenty comments, and the rest come by cursor', async () => {
  const { admin, anonymous, maya, noor, hash } = await startCommunity();
  const path = `/api/torrents/${hash}`;
  for (let number = 1; number <= 23; number += 1) {
    await ok(maya.post(`${path}/comments`, { content: `${number}` }));
  }
  const { comments, commentsTotal } = await ok(noor.get(path));
  expect([comments.length, comments[0].content, commentsTotal]).toEqual([20, '23', 23]);
  const { createdAt, id } = comments.at(-1);
  expect(
    (await ok(noor.get(`${path}/comments?before=${createdAt}&beforeId=${id}`))).items.map(
      ({ content }) => content,
    ),
  ).toEqual(['3', '2', '1']);
  expect((await ok(anonymous.get(path))).comments).toEqual([]);
  expect(await outcome(noor.get(`${path}/comments?limit=51`))).toBe('400 invalid_input');
  expect(await outcome(noor.delete('/api/torrents/comments/1'))).toBe('403 not_your_comment');
  await ok(maya.delete('/api/torrents/comments/1'));
  expect(await noticesOf(admin, 'torrent_comment')).toHaveLength(23);
});

test('an uploader hears when the staff delete their torrent, or bring it back', async () => {
  const { maya, ines } = await startCommunity();
  for (const [title, member] of [
    ['Own', maya],
    ['Other', ines],
  ]) {
    const path = `/api/torrents/${await addTorrent(maya, title)}`;
    await ok(member.delete(path));
    if (member === ines) await ok(ines.post(`${path.replace('/api', '/api/mod')}/restore`));
  }
  expect(await noticesOf(maya, 'torrent_moderated')).toEqual([
    'Other was deleted by the staff',
    'Other was brought back',
  ]);
});

test('favourites are idempotent, sorted, and a filter of the listing', async () => {
  const { admin, maya, noor, hash, clock } = await startCommunity();
  await addTorrent(admin, 'Unstarred');
  for (const each of [hash, hash, await addTorrent(admin, 'Wave')]) {
    clock.advance(1);
    await ok(maya.post(`/api/torrents/${each}/favorite`));
  }
  expect(await titlesAt(maya, '/api/me/favorites')).toEqual(['Wave', 'Tide']);
  expect(await titlesAt(maya, '/api/me/favorites?sort=name')).toEqual(['Tide', 'Wave']);
  expect((await ok(maya.get(`/api/torrents/${hash}`))).isFavorite).toBe(true);
  for (let time = 0; time < 2; time += 1) await ok(maya.delete(`/api/torrents/${hash}/favorite`));
  expect(await titlesAt(maya, '/api/torrents?favorites=true')).toEqual(['Wave']);
  expect(await titlesAt(noor, '/api/torrents?favorites=true')).toEqual([]);
});

test('followers hear of accepted uploads, and a profile keeps its privacy', async () => {
  const { admin, anonymous, maya, noor, ines } = await startCommunity();
  const profile = `/api/users/${maya.id}`;
  expect(await outcome(maya.post(`${profile}/follow`))).toBe('400 own_account');
  for (let time = 0; time < 2; time += 1) await ok(noor.post(`${profile}/follow`));
  const hash = await addTorrent(maya, 'Hers');
  expect(await titlesAt(noor, `${profile}/uploads`)).toEqual([]);
  await ok(admin.post(`/api/mod/torrents/${hash}/approve`));
  expect(await noticesOf(noor, 'followed_upload')).toEqual(['maya uploaded Hers']);
  expect((await ok(noor.get('/api/me/following?sort=alpha'))).items).toMatchObject([
    { username: 'maya' },
  ]);

  await signIn(anonymous, 'maya', PASSWORD);
  const seen = await ok(noor.get(profile));
  expect(seen).toMatchObject({
    followersCount: 1,
    viewerFollowing: true,
    uploadsCount: 1,
    lastSeenAt: expect.any(String),
  });
  expect(Object.keys(seen).filter((key) => /mail|salt|ip$/i.test(key))).toEqual([]);
  await ok(maya.patch('/api/me', { showLastSeen: false }));
  expect((await ok(noor.get(profile))).lastSeenAt).toBeNull();
  expect((await ok(ines.get(profile))).lastSeenAt).toBe(seen.lastSeenAt);
});

describe("the site's face", () => {
  test('a logo is judged by its content, and an SVG is served where no script runs', async () => {
    const { admin, anonymous, files } = await startCommunity();
    const before = files().length;
    expect(await outcome(admin.upload('/api/admin/logo', Buffer.from('<html><svg></svg>')))).toBe(
      '422 not_a_picture',
    );
    await ok(admin.upload('/api/admin/logo', makePng()));
    await ok(
      admin.upload(
        '/api/admin/logo',
        Buffer.from('\uFEFF<?xml version="1.0"?>\r\n<svg><script>1</script></svg>'),
      ),
    );
    const { logoUrl, faviconUrl } = await ok(anonymous.get('/api/branding'));
    expect((await anonymous.get(logoUrl)).headers).toMatchObject({
      'content-type': 'image/svg+xml',
      'content-security-policy': expect.stringMatching(/^sandbox; default-src 'none'/),
    });
    expect([faviconUrl, files().length]).toEqual([null, before + 1]);
  });

  test('the console wears the tracker’s name only while the tracker is on', async () => {
    const { admin, anonymous, configure } = await startCommunity();
    const brand = async () => (await ok(anonymous.get('/api/v1/site'))).brand;
    await configure({ 'tracker.name': 'Lighthouse' });
    const { url } = await ok(admin.upload('/api/admin/favicon', makePng()));
    expect(await brand()).toEqual({ name: 'Lighthouse', logo_url: null, favicon_url: url });
    await configure({ 'tracker.enabled': false });
    expect(await brand()).toBeNull();
  });

  test('the front page has its banner, rails and blocks', async () => {
    const { admin, anonymous, configure } = await startCommunity();
    const { categoryId } = await ok(
      admin.get(`/api/torrents/${await addTorrent(admin, 'Film', { categoryId: 'movies' })}`),
    );
    await configure({
      'tracker.announcement': 'Back soon',
      'tracker.announcementLevel': 'warning',
    });
    const blocks = [{ title: 'Rules', content: 'Seed.' }];
    await ok(
      admin.put('/api/admin/homepage-content', {
        rails: [{ title: 'Films', sort: 'newest', categoryId }],
        blocks,
      }),
    );
    expect(await ok(anonymous.get('/api/announcement'))).toEqual({
      text: 'Back soon',
      level: 'warning',
    });
    expect(await ok(anonymous.get('/api/homepage-content'))).toMatchObject({
      rails: [{ torrents: [{ title: 'Film' }] }],
      blocks,
    });
  });

  test('the totals of each day are kept for the charts', async () => {
    const { admin, maya, hash, runJobs } = await startCommunity();
    await runJobs(6 * 3_600_000);
    await runJobs(24 * 3_600_000);
    await addTorrent(admin, 'Later');
    await announce(maya, hash);
    expect((await ok(admin.get('/api/admin/stats/history'))).items).toMatchObject([
      { day: '2031-05-06', torrents: 1, seeders: 0, users: 4 },
      { day: '2031-05-07', torrents: 2, seeders: 1 },
    ]);
  });
});
