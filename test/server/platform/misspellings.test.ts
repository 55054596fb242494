import { expect, test } from 'vitest';
import { makeApk } from '../../support/apks/make-apk.ts';
import { ok } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { upload } from '../../support/repository.ts';

const APPS = '/api/v1/apps';
const diary = { package_name: 'org.example.diary', title: 'Diary' };

async function refusal(answer) {
  const { status, body } = await answer;
  return `${status} ${body.message}`;
}

test('a misspelt field is refused by name, so that no default takes its place', async () => {
  const { admin } = await startSetUp();
  const slipFor = (meant, typed) =>
    `400 ${typed}: There is no such field. Did you mean "${meant}"?`;
  for (const typed of ['visiblity', 'visibilty', 'visibiilty', 'Visability', 'visibillitty']) {
    const refused = slipFor('visibility', typed);
    expect(await refusal(admin.post(APPS, { ...diary, [typed]: 'private' }))).toBe(refused);
    expect(await refusal(upload(admin, {}, { [typed]: 'private' }))).toBe(refused);
  }
  expect(await refusal(upload(admin, {}, { btea: true }))).toBe(slipFor('beta', 'btea'));
  const key = { name: 'Phone', scopes: 'repository' };
  expect(await refusal(admin.post('/api/v1/me/api-keys', key))).toBe(slipFor('scope', 'scopes'));
  expect(await ok(admin.get(APPS))).toEqual({ items: [], total: 0 });
});

test('so is a guess at how to make an app private, and a field in the query', async () => {
  const { admin } = await startSetUp();
  const refused = '400 visibility: Use "public" or "private".';
  expect(await refusal(admin.post(APPS, { ...diary, private: true }))).toBe(refused);
  expect(await refusal(upload(admin, {}, { is_private: true }))).toBe(refused);
  expect(await refusal(admin.upload('/api/v1/apks/upload?beta=true', await makeApk()))).toBe(
    '400 beta: Send this in the body, not in the address.',
  );
  expect(await ok(admin.get(APPS))).toEqual({ items: [], total: 0 });
});

test('case and separators in a name do not matter', async () => {
  const { admin } = await startSetUp();
  const app = { packageName: 'org.example.diary', Title: 'Diary', 'VISIBILITY ': 'private' };
  expect(await ok(admin.post(APPS, app))).toMatchObject({ ...diary, visibility: 'private' });
  expect(await ok(upload(admin, {}, { Beta: true, 'release-notes': 'New' }))).toMatchObject({
    beta: true,
    release_notes: { 'en-US': 'New' },
  });
});

test('other fields are ignored, and so is a lookalike beside the real one', async () => {
  const { admin } = await startSetUp();
  const extras = { name: 'x', meta: 'x', data: 'x', version: 'x', source: 'x', tittle: 'x' };
  const app = { ...diary, ...extras, visibility: 'private', Visibility: 'public', public: true };
  expect(await ok(admin.post(APPS, app))).toMatchObject({ ...diary, visibility: 'private' });
  expect(await ok(upload(admin, {}, extras))).toMatchObject({ beta: false, status: 'published' });
});
