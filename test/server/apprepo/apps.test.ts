import { describe, expect, test } from 'vitest';
import { makePng } from '../../support/apks/png.ts';
import { ok, outcome } from '../../support/client.ts';
import { startSetUp } from '../../support/homeport.ts';
import { fetchIndexV2, packagesSeenBy, reindex, upload } from '../../support/repository.ts';

const APP = '/api/v1/apps/1';
const create = (client, details = {}) =>
  client.post('/api/v1/apps', { package_name: 'org.example.app', title: 'Example', ...details });

describe('creating and editing', () => {
  test('a package has one app, which is in no index until it has a version', async () => {
    const { admin, anonymous } = await startSetUp();
    const both = await Promise.all([outcome(create(admin)), outcome(create(admin))]);
    expect(both.sort()).toEqual(['201', '409 package_taken']);
    await reindex(admin);
    expect(await packagesSeenBy(anonymous)).toEqual([]);
  });

  test('an app is hidden from all but its managers until an APK of it is published', async () => {
    const { admin, anonymous, addUser } = await startSetUp();
    const [ada, noor] = [await addUser('ada', { isUploader: true }), await addUser('noor')];
    const { id } = await ok(upload(ada));
    await ok(ada.upload(`${APP}/screenshots`, makePng()));
    const [shot] = (await ok(ada.get(APP))).screenshots;
    const seenBy = async (client) => [
      (await client.get(shot.url)).status,
      (await ok(client.get('/api/v1/apps'))).total,
      await outcome(client.get(APP)),
    ];
    for (const client of [anonymous, noor]) {
      expect(await seenBy(client)).toEqual([404, 0, '404 app_not_found']);
    }
    for (const client of [ada, admin]) expect(await seenBy(client)).toEqual([200, 1, '200']);
    await ok(admin.post(`/api/v1/admin/apks/${id}/publish`));
    expect(await seenBy(anonymous)).toEqual([200, 1, '200']);
  });

  test("apps and categories are named in the account's language, or else the browser's", async () => {
    const { admin, anonymous } = await startSetUp();
    await ok(upload(admin));
    const translations = { 'fr-FR': { title: 'Carnet' }, de: { title: 'Heft', summary: 'Kurz' } };
    await ok(admin.patch(APP, { title: 'Notes', summary: 'Short', translations }));
    await ok(admin.patch(APP, { categories: ['AI Chat'] }));
    const namesFor = async (client, languages) => {
      const reader = client.with({ 'accept-language': languages });
      const [app] = (await ok(reader.get('/api/v1/apps'))).items;
      const [category] = (await ok(reader.get('/api/v1/categories?used=true'))).items;
      return [app.localized.title, app.localized.summary, category.localized_name];
    };
    expect(await namesFor(anonymous, 'ja, de-AT;q=0.5')).toEqual(['Heft', 'Kurz', 'AI Chat']);
    expect(await namesFor(anonymous, 'en-GB, fr;q=0.5')).toEqual(['Notes', 'Short', 'AI Chat']);
    await ok(admin.patch('/api/me', { locale: 'fr-CA' }));
    expect(await namesFor(admin, 'de')).toEqual(['Carnet', 'Short', 'Discussion IA']);
  });

  test('pasted text is tidied, and links and author change key by key', async () => {
    const { admin } = await startSetUp();
    const links = { website: ' https://example.org ', donate: 'https://example.org/give' };
    await ok(create(admin, { title: '\ufeff My\tnotes\r\n', links, author: { name: 'Ada' } }));
    const change = {
      description: 'One.\r\n\r\nTwo.\0\r\n',
      links: { donate: '' },
      author: { email: 'ada@example.org' },
      anti_features: ['Tracking', 'Ads', 'Ads'],
    };
    expect(await ok(admin.patch(APP, change))).toMatchObject({
      title: 'My notes',
      description: 'One.\n\nTwo.',
      links: { website: 'https://example.org', donate: '' },
      author: { name: 'Ada', email: 'ada@example.org' },
      anti_features: ['Ads', 'Tracking'],
    });
  });

  test('a wrong field is named, and nothing of that change is made', async () => {
    const { admin } = await startSetUp();
    const before = await ok(create(admin));
    for (const [field, change] of [
      ['title', { title: ' ' }],
      ['summary', { summary: 'a'.repeat(81) }],
      ['links.website', { links: { website: 'javascript:alert(1)' } }],
      ['author.email', { author: { email: 'ada' } }],
      ['anti_features.0', { anti_features: ['Boring'] }],
      ['categories', { categories: ['Writing', 'Unheard of'] }],
      ['translations', { translations: { pt_BR: {}, 'pt-rBR': {} } }],
      ['translations', { translations: { en_us: {} } }],
      ['translations.German', { translations: { German: {} } }],
      ['translations.de.title', { translations: { de: { title: 'a'.repeat(51) } } }],
      ['', { package_name: 'org.example.other' }],
    ]) {
      const { status, body } = await admin.patch(APP, { visibility: 'private', ...change });
      expect([status, Object.keys(body.data.fields)]).toEqual([400, [field]]);
    }
    expect(await ok(admin.get(APP))).toEqual(before);
    expect(await outcome(create(admin, { package_name: '../app' }))).toBe('400 invalid_input');
  });

  test("translations reach the index under clients' tags, with markup as text", async () => {
    const { admin, anonymous } = await startSetUp();
    await ok(upload(admin));
    const translations = {
      'pt-rBR': { title: 'Exemplo', description: '<b> & co' },
      ZH_hant: { title: '範例', summary: '' },
    };
    await ok(admin.patch(APP, { translations }));
    await reindex(admin);
    const { metadata } = (await fetchIndexV2(anonymous)).packages['org.example.app'];
    expect(metadata.name).toEqual({ 'en-US': 'Example', 'pt-BR': 'Exemplo', 'zh-Hant': '範例' });
    expect(metadata.description).toEqual({ 'pt-BR': '&lt;b&gt; &amp; co' });
    expect(metadata.summary).toBeUndefined();
  });

  test('deleting takes its files and tokens, and its id is never used again', async () => {
    const { admin, anonymous, files, ctx } = await startSetUp();
    await ok(upload(admin, { icon: true }));
    await ok(admin.upload(`${APP}/icon`, makePng(), {}, 'PUT'));
    await ok(admin.upload(`${APP}/screenshots`, makePng()));
    await ok(admin.post(`${APP}/deploy-tokens`, { name: 'CI' }));
    expect(files()).toHaveLength(4);

    await ok(admin.delete(APP));
    expect([files(), await packagesSeenBy(anonymous)]).toEqual([[], []]);
    expect(await ctx.db.selectFrom('deployTokens').selectAll().execute()).toEqual([]);
    expect(await ok(upload(admin))).toMatchObject({ id: 2, app_id: 2 });
  });
});

test('a search takes words in any order, case, accent or language, and pages', async () => {
  const { admin } = await startSetUp();
  await ok(create(admin, { package_name: 'a.cafe', title: 'Café finder', summary: '100% free' }));
  await ok(create(admin, { title: 'notes', translations: { de: { title: 'Notizen' } } }));
  await ok(admin.patch('/api/v1/apps/2', { license: 'MIT', categories: ['writing'] }));
  const found = async (query) => {
    const { items, total } = await ok(admin.get(`/api/v1/apps?${new URLSearchParams(query)}`));
    return `${items.map(({ title }) => title)} of ${total}`;
  };
  expect(await found({ q: ' FINDER  cafe' })).toBe('Café finder of 1');
  expect(await found({ q: '%' })).toBe('Café finder of 1');
  expect(await found({ q: 'notiz' })).toBe('notes of 1');
  expect(await found({ category: 'Writing' })).toBe('notes of 1');
  expect(await found({ q: '', limit: 1, offset: 1 })).toBe('notes of 2');
  expect(await found({ status: 'published' })).toBe(' of 0');
});

describe('people', () => {
  async function startWithTeam() {
    const homeport = await startSetUp();
    const owner = await homeport.addUser('owner', { isUploader: true });
    const helper = await homeport.addUser('helper');
    await ok(create(owner));
    await ok(owner.post(`${APP}/maintainers`, { username: ' Helper ' }));
    return { ...homeport, owner, helper };
  }

  test('a co-maintainer uploads and edits, but lets nobody in and cannot delete', async () => {
    const { admin, helper } = await startWithTeam();
    expect(await outcome(upload(helper))).toBe('201');
    expect(await outcome(helper.patch(APP, { summary: 'Hi', visibility: 'public' }))).toBe('200');
    expect((await ok(helper.get('/api/v1/apps?mine=true'))).total).toBe(1);
    for (const refused of [
      helper.patch(APP, { visibility: 'private' }),
      helper.put(`${APP}/viewers`, { usernames: [] }),
      helper.post(`${APP}/maintainers`, { username: 'admin' }),
      helper.delete(APP),
    ]) {
      expect(await outcome(refused)).toBe('403 not_owner');
    }

    await ok(helper.delete(`${APP}/maintainers/${helper.id}`));
    expect(await outcome(upload(helper, { versionCode: 2 }))).toBe('403 not_maintainer');
    await ok(admin.post('/api/v1/admin/apks/1/publish'));
    expect((await ok(helper.get(APP))).management).toBeNull();
  });

  test('nobody is added twice, or without an account', async () => {
    const { owner } = await startWithTeam();
    const add = (username) => outcome(owner.post(`${APP}/maintainers`, { username }));
    expect(await Promise.all(['helper', 'owner', 'nobody'].map(add))).toEqual([
      '409 already_maintainer',
      '409 already_maintainer',
      '404 user_not_found',
    ]);
  });

  test("a disabled owner's app is listed as orphaned until it is transferred", async () => {
    const { admin, owner, helper, audit } = await startWithTeam();
    const disable = (disabled) => ok(admin.patch(`/api/v1/admin/users/${owner.id}`, { disabled }));
    const orphans = async () => (await ok(admin.get('/api/v1/admin/apps?orphaned=true'))).total;
    const transfer = (username) =>
      outcome(admin.post('/api/v1/admin/apps/1/transfer', { username }));
    await disable(true);
    expect([await orphans(), await transfer('owner')]).toEqual([1, '409 account_disabled']);
    expect([await transfer('helper'), await orphans()]).toEqual(['204', 0]);

    await disable(false);
    expect(await outcome(owner.patch(APP, { title: 'Mine' }))).toBe('403 not_maintainer');
    expect((await ok(helper.get(APP))).management).toMatchObject({
      can_administer: true,
      maintainers: [],
    });
    expect(await audit('app.transferred')).toMatchObject([
      { detail: { from: 'owner', to: 'helper' } },
    ]);
  });

  test('an owner cannot undo a visibility that an admin has forced', async () => {
    const { admin, owner } = await startWithTeam();
    const force = (change) => ok(admin.patch('/api/v1/admin/apps/1', change));
    const makePublic = () => outcome(owner.patch(APP, { visibility: 'public' }));
    await force({ visibility: 'private', visibility_forced: true });
    expect(await makePublic()).toBe('403 visibility_forced');
    await force({ visibility_forced: false });
    expect(await makePublic()).toBe('200');
  });
});
