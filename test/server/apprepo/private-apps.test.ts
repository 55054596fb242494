import { describe, expect, test } from 'vitest';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { makePng } from '../../support/apks/png.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { fetchEntry, packagesSeenBy, reindex, REPO, upload } from '../../support/repository.ts';

const DIARY = 'org.example.diary';

/** The private app has id 1, as does its APK. */
async function startWithDiary() {
  const homeport = await startSetUp();
  const { admin, anonymous, addUser } = homeport;
  await ok(upload(admin, { packageName: DIARY, icon: true }, { visibility: 'private' }));
  await ok(admin.upload('/api/v1/apps/1/screenshots', makePng()));
  const app = await ok(admin.patch('/api/v1/apps/1', { categories: ['Writing'] }));

  async function addPhone(username, roles) {
    const account = await addUser(username, roles);
    const spec = { name: 'Phone', scope: 'repository' };
    const { key } = await ok(account.post('/api/v1/me/api-keys', spec));
    return Object.assign(anonymous.basic(key), { account });
  }
  const fileUrls = [app.apks[0].url, app.icon_url, app.screenshots[0].url];
  const statusesFor = (client) =>
    Promise.all(fileUrls.map(async (url) => (await client.get(url)).status));
  return { ...homeport, addPhone, fileUrls, statusesFor };
}

describe('a private app', () => {
  test('is there, with its files, only for an account that sees private apps', async () => {
    const { admin, anonymous, addPhone, statusesFor, fileUrls } = await startWithDiary();
    const family = await addPhone('family', { seesPrivateApps: true });
    const guest = await addPhone('guest');
    await reindex(admin);

    expect(await packagesSeenBy(family)).toEqual([DIARY]);
    expect(await statusesFor(family)).toEqual([200, 200, 200]);
    expect((await family.get(fileUrls[0])).headers).toMatchObject({
      'cache-control': 'private, no-cache',
      vary: expect.stringContaining('Authorization'),
    });
    const privateIndex = REPO + (await fetchEntry(family)).index.name;
    for (const outsider of [anonymous, guest]) {
      expect(await packagesSeenBy(outsider)).toEqual([]);
      expect(await statusesFor(outsider)).toEqual([404, 404, 404]);
      expect(await outcome(outsider.get(privateIndex))).toBe('404 file_not_found');
    }
  });

  test('is in no list, search or count of a stranger', async () => {
    const { admin, anonymous } = await startWithDiary();
    async function tracesFor(client) {
      const { items } = await ok(client.get('/api/v1/categories'));
      return [
        (await ok(client.get('/api/v1/apps?q=diary&visibility=private'))).total,
        items.find(({ id }) => id === 'Writing').app_count,
        await outcome(client.get(`/api/v1/apps/${DIARY}`)),
      ];
    }
    expect(await tracesFor(admin)).toEqual([1, 1, '200']);
    expect(await tracesFor(anonymous)).toEqual([0, 0, '404 app_not_found']);
  });

  test("lends its pictures to no public app's address", async () => {
    const { admin, anonymous, fileUrls } = await startWithDiary();
    await ok(upload(admin));
    for (const url of fileUrls.slice(1)) {
      expect((await anonymous.get(url.replace(DIARY, 'org.example.app'))).status).toBe(404);
    }
  });

  test('can be narrowed to chosen accounts, and opened again', async () => {
    const { admin, addPhone } = await startWithDiary();
    const phones = [await addPhone('family', { seesPrivateApps: true }), await addPhone('guest')];
    const narrow = (usernames) => outcome(admin.put('/api/v1/apps/1/viewers', { usernames }));
    const seen = () => Promise.all(phones.map((phone) => packagesSeenBy(phone)));

    expect(await narrow([' GUEST', 'guest'])).toBe('204');
    expect(await seen()).toEqual([[], [DIARY]]);
    expect(await narrow(['family', 'nobody'])).toBe('404 user_not_found');
    expect(await seen()).toEqual([[], [DIARY]]);
    expect(await narrow(null)).toBe('204');
    expect(await seen()).toEqual([[DIARY], []]);
  });

  test('is gone from a phone as soon as its account loses the right', async () => {
    const { admin, addPhone, statusesFor } = await startWithDiary();
    const phone = await addPhone('family', { seesPrivateApps: true });
    const change = (body) => ok(admin.patch(`/api/v1/admin/users/${phone.account.id}`, body));
    const before = await fetchEntry(phone);

    await change({ sees_private_apps: false });
    expect(await packagesSeenBy(phone)).toEqual([]);
    expect((await fetchEntry(phone)).timestamp).toBeGreaterThan(before.timestamp);
    expect(await statusesFor(phone)).toEqual([404, 404, 404]);

    await change({ disabled: true });
    expect(await outcome(phone.get(`${REPO}/entry.jar`))).toBe('401 bad_credential');
  });

  test('that was public leaves the index, its old copies and its diffs at once', async () => {
    const { admin, anonymous, statusesFor } = await startWithDiary();
    await ok(admin.patch('/api/v1/apps/1', { visibility: 'public' }));
    expect(await packagesSeenBy(anonymous)).toEqual([DIARY]);
    const { index, timestamp } = await fetchEntry(anonymous);

    await ok(admin.patch('/api/v1/apps/1', { visibility: 'private' }));
    expect(await packagesSeenBy(anonymous)).toEqual([]);
    expect(await statusesFor(anonymous)).toEqual([404, 404, 404]);
    expect((await anonymous.get(REPO + index.name)).status).toBe(404);
    expect((await fetchEntry(anonymous)).diffs).not.toHaveProperty(String(timestamp));
  });
});

test('what is private, waiting or rejected leaves no trace in feeds, figures or exports', async () => {
  const { admin, anonymous, addUser, configure } = await startWithDiary();
  const uploader = await addUser('uploader', { isUploader: true });
  const hidden = { versionName: 'hidden' };
  const shown = await ok(upload(uploader));
  await ok(admin.post(`/api/v1/admin/apks/${shown.id}/publish`));
  const waiting = await ok(upload(uploader, { ...hidden, versionCode: 2 }));
  const rejected = await ok(upload(uploader, { ...hidden, versionCode: 3 }));
  await ok(admin.post(`/api/v1/admin/apks/${rejected.id}/reject`, {}));
  await ok(upload(uploader, { packageName: 'org.example.hidden' }));
  for (const id of [1, waiting.id, rejected.id]) {
    await ok(admin.post(`/api/v1/apks/${id}/reproducibility`, { status: 'verified' }));
  }
  await configure({ 'repo.statsForVisitors': true });
  await admin.get(`${REPO}/${DIARY}_1.apk`);
  await reindex(admin);

  const member = await addUser('guest');
  const feeds = ['new', 'updates', 'apps/org.example.app'].map((name) => `/api/v1/feed/${name}`);
  const open = [
    ...feeds.flatMap((feed) => [feed, `${feed}?format=rss`]),
    ...['index.xml', 'index-v2.json'].map((name) => `${REPO}/${name}`),
    '/api/v1/apps/org.example.app',
  ];
  const closed = [
    ...[DIARY, 'org.example.hidden'].map((name) => `/api/v1/feed/apps/${name}`),
    ...[1, 2, 3].map((id) => `/api/v1/apps/${id}/metadata.yml`),
    ...[1, shown.id, waiting.id].map((id) => `/api/v1/apks/${id}/sbom`),
    ...[waiting, rejected].map(({ file_name }) => `${REPO}/${file_name}`),
  ];
  for (const outsider of [anonymous, member]) {
    for (const path of open) {
      const text = String((await outsider.get(path)).bytes);
      expect(text, path).toContain('org.example.app');
      expect(text, path).not.toMatch(/diary|hidden|"status":"verified"/i);
    }
    for (const path of closed) {
      expect([401, 403, 404], path).toContain((await outsider.get(path)).status);
    }
    expect(await ok(outsider.get('/api/v1/stats'))).toMatchObject({
      apps: 1,
      apks: 1,
      downloads: 0,
      top_apps: [],
      by_category: [],
    });
  }
  expect(String((await uploader.get('/api/v1/apps/2/metadata.yml')).bytes)).not.toContain('hidden');
  expect(await outcome(uploader.get('/api/v1/feed/apps/org.example.hidden'))).toBe('200');
});

describe('a download link', () => {
  const mint = (client) => client.post('/api/v1/apks/1/download-url');

  test('gives anyone that one APK, for fifteen minutes', async () => {
    const { admin, anonymous, clock, url } = await startWithDiary();
    await ok(upload(admin, { packageName: DIARY, versionCode: 2 }));
    const link = await ok(mint(admin));
    expect(link.url).toBe(url + link.path);

    const later = link.path.replace(/\.(\d+)\./, (_, expiry) => `.${Number(expiry) + 1}.`);
    for (const path of [link.path.replace('/1/', '/2/'), later, link.path.split('?')[0]]) {
      expect(await outcome(anonymous.get(path))).toBe('403 bad_download_link');
    }

    clock.advance(15 * MINUTE_MS - 1);
    const { headers } = await anonymous.get(link.path);
    expect(headers['content-disposition']).toContain(`${DIARY}_1.apk`);
    clock.advance(1);
    expect(await outcome(anonymous.get(link.path))).toBe('403 bad_download_link');
  });

  test("is for maintainers to make, and ends with its maker's access", async () => {
    const { admin, anonymous, addUser } = await startWithDiary();
    const helper = await addUser('helper', { seesPrivateApps: true });
    expect(await outcome(mint(helper))).toBe('403 not_maintainer');

    await ok(admin.post('/api/v1/apps/1/maintainers', { username: 'helper' }));
    const { path } = await ok(mint(helper));
    const statuses = [];
    for (const disabled of [true, false]) {
      await ok(admin.patch(`/api/v1/admin/users/${helper.id}`, { disabled }));
      statuses.push((await anonymous.get(path)).status);
    }
    await ok(admin.delete(`/api/v1/apps/1/maintainers/${helper.id}`));
    expect([...statuses, (await anonymous.get(path)).status]).toEqual([403, 200, 403]);
  });
});
