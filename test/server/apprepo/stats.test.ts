import { expect, test } from 'vitest';
import { appStatsModule } from '../../../server/apprepo/stats/module.ts';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { REPO, upload } from '../../support/repository.ts';

const STATS = '/api/v1/stats';
const APK = `${REPO}/org.example.app_1.apk`;

test('a download counts once, on its day, until the count is too old to keep', async () => {
  const { admin, anonymous, clock, ctx, configure } = await startSetUp();
  await ok(upload(admin));
  const { headers, bytes } = await anonymous.get(APK);
  await anonymous.head(APK);
  await anonymous.with({ range: 'bytes=10-' }).get(APK);
  await anonymous.with({ 'if-none-match': headers.etag }).get(APK);
  clock.advance(DAY_MS);
  await anonymous.with({ range: 'bytes=0-' }).get(APK);
  await anonymous.get(APK);
  await configure({ 'repo.countDownloads': false, 'repo.downloadDays': 1 });
  await anonymous.get(APK);

  expect(await ok(admin.get(`${STATS}?days=2`))).toEqual({
    apps: 1,
    apks: 1,
    size_bytes: bytes.length,
    downloads: 3,
    by_day: [
      { day: '2031-05-06', downloads: 1, published: 1 },
      { day: '2031-05-07', downloads: 2, published: 0 },
    ],
    top_apps: [{ package_name: 'org.example.app', title: 'Example', downloads: 3 }],
    by_category: [],
  });
  await appStatsModule.sweep(ctx);
  expect((await ok(admin.get(STATS))).downloads).toBe(2);
  await ok(admin.delete('/api/v1/apps/1'));
  expect((await ok(admin.get(STATS))).downloads).toBe(0);
});

test('statistics are shared as the toggles say, and never tell of a hidden app', async () => {
  const { admin, anonymous, addUser, configure } = await startSetUp();
  const member = await addUser('mia', { seesPrivateApps: false });
  const { app_id } = await ok(upload(admin, {}, { visibility: 'private' }));
  await ok(admin.patch(`/api/v1/apps/${app_id}`, { categories: ['Games'] }));
  await admin.get(APK);
  const outcomes = () => Promise.all([anonymous, member].map((who) => outcome(who.get(STATS))));

  expect(await outcomes()).toEqual(['401 not_signed_in', '403 admin_only']);
  await configure({ 'repo.statsForMembers': true });
  expect(await outcomes()).toEqual(['401 not_signed_in', '200']);
  await configure({ 'repo.statsForMembers': false, 'repo.statsForVisitors': true });
  expect(await outcomes()).toEqual(['200', '200']);
  expect(await ok(anonymous.get(STATS))).toMatchObject({
    apps: 0,
    size_bytes: 0,
    downloads: 0,
    top_apps: [],
    by_category: [],
  });
  expect(await ok(admin.get(STATS))).toMatchObject({
    downloads: 1,
    by_category: [{ id: 'Games', apps: 1 }],
  });
});
