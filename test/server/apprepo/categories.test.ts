import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { fetchIndexV2, reindex, upload } from '../../support/repository.ts';

const CATEGORIES = '/api/v1/admin/categories';
const CUSTOM = 'Home / 100% ours';
const at = (id) => `${CATEGORIES}/${encodeURIComponent(id)}`;

async function startWithAppIn(categories) {
  const homeport = await startSetUp();
  const { admin, anonymous, runJobs } = homeport;
  await ok(admin.post(CATEGORIES, { name: CUSTOM }));
  await ok(upload(admin));
  await ok(admin.patch('/api/v1/apps/1', { categories }));
  await reindex(admin);
  await runJobs(MINUTE_MS);

  /** The English name of each of the app's categories by its id, once the index has caught up. */
  async function indexed() {
    await runJobs(MINUTE_MS);
    const { repo, packages } = await fetchIndexV2(anonymous);
    const ids = packages['org.example.app'].metadata.categories ?? [];
    return Object.fromEntries(ids.map((id) => [id, repo.categories[id].name['en-US']]));
  }
  return { ...homeport, indexed };
}

test('the list can be narrowed to those with an app that the caller sees', async () => {
  const { admin, anonymous } = await startWithAppIn(['Weather']);
  const usedFor = async (client) =>
    (await ok(client.get('/api/v1/categories?used=true'))).items.map(({ id }) => id);
  await ok(admin.patch('/api/v1/apps/1', { visibility: 'private' }));
  expect([await usedFor(admin), await usedFor(anonymous)]).toEqual([['Weather'], []]);
});

test('apps are found by their category in any letter case', async () => {
  const { anonymous } = await startWithAppIn(['Weather']);
  const countIn = async (name) => (await ok(anonymous.get(`/api/v1/apps?category=${name}`))).total;
  expect([await countIn('weather'), await countIn('Weathe_')]).toEqual([1, 0]);
});

test("renaming keeps the apps, and only an official category's id", async () => {
  const { admin, indexed } = await startWithAppIn(['WRITING', CUSTOM]);
  await ok(admin.patch(at('Writing'), { name: 'Words' }));
  await ok(admin.patch(at(CUSTOM), { name: 'Family' }));
  expect(await indexed()).toEqual({ Writing: 'Words', Family: 'Family' });
});

test('a name is taken once, in any case or accent', async () => {
  const { admin } = await startWithAppIn([]);
  expect(await outcome(admin.post(CATEGORIES, { name: ' wríting' }))).toBe('409 category_exists');
  expect(await outcome(admin.patch(at(CUSTOM), { name: 'Writing' }))).toBe('409 category_exists');
  expect(await outcome(admin.patch(at(CUSTOM), { name: CUSTOM.toUpperCase() }))).toBe('200');
  expect(await outcome(admin.post(CATEGORIES, { name: '..' }))).toBe('400 invalid_input');
});

test.each([[[CUSTOM]], [[CUSTOM, 'Writing']]])(
  'merging moves an app in %j to the official one',
  async (categories) => {
    const { admin, indexed } = await startWithAppIn(categories);
    const merge = (id, into) => outcome(admin.post(`${at(id)}/merge`, { into }));
    expect(await merge('Writing', CUSTOM)).toBe('409 cannot_merge');
    expect(await merge(CUSTOM, 'Writing')).toBe('204');
    expect(await indexed()).toEqual({ Writing: 'Writing' });
    expect(await merge(CUSTOM, 'Writing')).toBe('404 category_not_found');
  },
);

test('deleting leaves the apps, and an official one stays deleted after a restart', async () => {
  const { admin, indexed, restart } = await startWithAppIn(['Writing']);
  await ok(admin.delete(at('Writing')));
  expect(await indexed()).toEqual({});
  const { items } = await ok((await restart()).anonymous.get('/api/v1/categories'));
  expect(items.map(({ id }) => id)).not.toContain('Writing');
  expect(items).toContainEqual(expect.objectContaining({ id: 'Reading', name_fr: 'Lecture' }));
});
