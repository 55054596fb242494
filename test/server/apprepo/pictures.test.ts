import { expect, test } from 'vitest';
import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { makePng } from '../../support/apks/png.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { upload } from '../../support/repository.ts';

const APP = '/api/v1/apps/1';
const REPO_ICON = '/api/v1/admin/repo/icon';
const jpeg = Buffer.from('\xff\xd8\xff\xe0\0\x10JFIF\0', 'latin1');

async function startWithApp() {
  const homeport = await startSetUp();
  await ok(upload(homeport.admin, { icon: true }));
  const pictures = () => homeport.files().filter((path) => !path.endsWith('.apk'));
  return { ...homeport, pictures };
}

test("an uploaded icon wins over the APK's until it is removed", async () => {
  const { admin, anonymous, pictures } = await startWithApp();
  const icon = async () => anonymous.get((await ok(anonymous.get(APP))).icon_url);
  const original = await icon();
  for (const bytes of [makePng(), jpeg]) await ok(admin.upload(`${APP}/icon`, bytes, {}, 'PUT'));
  expect(await icon()).toMatchObject({ bytes: jpeg, headers: { 'content-type': 'image/jpeg' } });
  expect(pictures()).toHaveLength(2);

  await ok(admin.delete(`${APP}/icon`));
  expect((await icon()).bytes).toEqual(original.bytes);
  expect(pictures()).toHaveLength(1);
});

test('screenshots keep their language and order, and go with their files', async () => {
  const { admin, anonymous, pictures } = await startWithApp();
  await ok(admin.upload(`${APP}/screenshots`, makePng()));
  await ok(admin.upload(`${APP}/screenshots`, makePng(), { locale: 'de_at' }));
  const order = (ids) => outcome(admin.put(`${APP}/screenshots/order`, { ids }));
  expect([await order([2, 2]), await order([2, 1])]).toEqual(['409 screenshots_changed', '204']);
  const { screenshots } = await ok(anonymous.get(APP));
  expect(screenshots.map(({ locale }) => locale)).toEqual(['de-AT', 'en-US']);

  await ok(admin.delete(`${APP}/screenshots/2`));
  expect((await anonymous.get(screenshots[1].url)).bytes).toEqual(makePng());
  expect(pictures()).toHaveLength(2);
});

test("a maintainer cannot remove another app's screenshot through their own", async () => {
  const { admin, addUser } = await startWithApp();
  await ok(admin.upload(`${APP}/screenshots`, makePng()));
  const dev = await addUser('dev', { isUploader: true });
  await ok(upload(dev, { packageName: 'org.example.other' }));
  expect(await outcome(dev.delete('/api/v1/apps/2/screenshots/1'))).toBe(
    '404 screenshot_not_found',
  );
});

test('what is no picture, or too large, leaves no file', async () => {
  const { admin, pictures } = await startWithApp();
  const add = (bytes, fields) => outcome(admin.upload(`${APP}/screenshots`, bytes, fields));
  expect(await add('<svg xmlns="http://www.w3.org/2000/svg"/>')).toBe('422 not_a_picture');
  expect(await add('')).toBe('422 not_a_picture');
  expect(await add(Buffer.alloc(10 * MB_BYTES + 1, makePng()))).toBe('413 file_too_large');
  expect(await add(makePng(), { locale: '../..' })).toBe('400 invalid_input');
  expect(pictures()).toHaveLength(1);
});

test("the repository's icon is one PNG, however many are sent at once", async () => {
  const { admin, anonymous, files } = await startSetUp();
  const icon = async () =>
    (await anonymous.get((await ok(anonymous.get('/api/v1/repo'))).icon_url)).bytes;
  const original = await icon();
  expect(await outcome(admin.upload(REPO_ICON, jpeg, {}, 'PUT'))).toBe('422 not_a_picture');
  await Promise.all([1, 2, 3, 4].map(() => ok(admin.upload(REPO_ICON, makePng(), {}, 'PUT'))));
  expect([await icon(), files().length]).toEqual([makePng(), 1]);

  await ok(admin.delete(REPO_ICON));
  expect([(await icon()).equals(original), files()]).toEqual([true, []]);
});
