import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { addTorrent, startTracker, titlesAt } from '../../support/tracker.ts';

const ADMIN = '/api/admin/categories';

async function startWithTree() {
  const homeport = await startTracker();
  const { admin } = homeport;
  const bySlug = async () => {
    const roots = (await ok(admin.get('/api/categories'))).items;
    const all = roots.flatMap((root) => [root, ...root.children]);
    return Object.fromEntries(all.map((category) => [category.slug, category]));
  };
  const merge = async (slug, into) => {
    const tree = await bySlug();
    return admin.post(`${ADMIN}/${tree[slug].id}/merge`, { into: tree[into].id });
  };
  return { ...homeport, bySlug, merge, tree: await bySlug() };
}

test('the standard categories are there, and seeding adds only what is missing', async () => {
  const { admin, tree, restart } = await startWithTree();
  expect(tree['tv-anime']).toMatchObject({ parentId: tree.tv.id, newznabId: 5070 });
  await ok(admin.delete(`${ADMIN}/${tree['tv-anime'].id}`));
  const again = await restart();
  expect(await ok(again.admin.post(`${ADMIN}/seed`))).toEqual({ created: 1 });
  expect(await ok(again.admin.post(`${ADMIN}/seed`))).toEqual({ created: 0 });
});

test('the tree stays two levels deep, with slugs of its own', async () => {
  const { admin, tree } = await startWithTree();
  const made = await ok(admin.post(ADMIN, { name: ' Café  Films ', parentId: tree.movies.id }));
  expect(made.slug).toBe('movies-cafe-films');
  expect(await ok(admin.put(`${ADMIN}/${made.id}`, { name: 'Shorts' }))).toEqual({
    ...made,
    name: 'Shorts',
  });

  expect(await outcome(admin.post(ADMIN, { name: 'MOVIES' }))).toBe('409 category_exists');
  for (const body of [{ name: '2024' }, { name: '?' }, { name: 'Deep', parentId: made.id }]) {
    expect(await outcome(admin.post(ADMIN, body))).toBe('400 invalid_input');
  }
  for (const { id } of [tree.tv, tree.other]) {
    expect(await outcome(admin.put(`${ADMIN}/${id}`, { parentId: tree.other.id }))).toMatch(/^400/);
  }
  await addTorrent(admin, 'Tide', { categoryId: made.id });
  expect(await outcome(admin.delete(`${ADMIN}/${made.id}`))).toBe('409 category_in_use');
  expect(await outcome(admin.delete(`${ADMIN}/${tree.tv.id}`))).toBe('409 category_in_use');
});

test('merging moves torrents, subcategories, saved searches and the pattern', async () => {
  const { admin, tree, bySlug, merge } = await startWithTree();
  await addTorrent(admin, 'Tide', { categoryId: 'tv' });
  await addTorrent(admin, 'Regatta', { categoryId: 'tv-sport' });
  await ok(admin.post('/api/me/saved-searches', { name: 'TV', filters: { categoryId: 'tv' } }));
  const categoryPatterns = [{ categoryId: tree.tv.id, pattern: 'x' }];
  await ok(admin.put('/api/admin/upload-rules', { categoryPatterns }));

  expect(await ok(merge('tv', 'movies'))).toMatchObject({ torrentCount: 2 });
  const { id } = tree.movies;
  expect(await bySlug()).toMatchObject({ 'tv-sport': { parentId: id } });
  expect((await bySlug()).tv).toBeUndefined();
  expect(await titlesAt(admin, '/api/torrents?category=movies')).toEqual(['Regatta', 'Tide']);
  const [saved] = (await ok(admin.get('/api/me/saved-searches'))).items;
  expect(saved.filters).toEqual({ categoryId: String(id) });
  const rules = await ok(admin.get('/api/admin/upload-rules'));
  expect(rules.categoryPatterns).toEqual([{ categoryId: id, pattern: '^x$' }]);
});

test('a merge that would bend the tree or mix adult torrents in is refused', async () => {
  const { admin, merge } = await startWithTree();
  await ok(admin.post(ADMIN, { name: 'Late', isAdult: true }));
  for (const pair of ['tv tv', 'tv tv-anime', 'tv audio-mp3', 'late movies']) {
    expect(await outcome(merge(...pair.split(' '))), pair).toBe('409 merge_refused');
  }
});

test('an adult category lists its torrents only where it is chosen', async () => {
  const { admin, tree } = await startWithTree();
  await ok(admin.post(ADMIN, { name: 'Late', isAdult: true, parentId: tree.movies.id }));
  await addTorrent(admin, 'Night Tide', { categoryId: 'movies-late' });
  for (const query of ['', 'q=tide', 'category=movies']) {
    expect(await ok(admin.get(`/api/torrents?${query}`))).toMatchObject({ items: [], total: 0 });
  }
  expect(await titlesAt(admin, '/api/torrents?category=movies-late')).toEqual(['Night Tide']);
});

test('a tag exists once in any spelling, and deleting it takes it off its torrents', async () => {
  const { admin, anonymous } = await startTracker();
  const { id } = await ok(admin.post('/api/admin/tags', { name: 'Sci-Fi' }));
  expect(await outcome(admin.post('/api/admin/tags', { name: 'sci fi' }))).toBe('409 tag_exists');
  const hash = await addTorrent(admin, 'Tide', { tags: 'SCI-FI, C++, C,,' });
  await ok(admin.delete(`/api/admin/tags/${id}`));
  const { tags } = await ok(anonymous.get(`/api/torrents/${hash}`));
  expect(tags.map(({ name }) => name)).toEqual(['C', 'C++']);
  expect((await ok(anonymous.get('/api/tags'))).items).toEqual(tags);
});

test('the audit trail holds a category before and after, with its parent by name', async () => {
  const { admin, audit } = await startTracker();
  const [movies, tv] = (await ok(admin.get('/api/categories'))).items;
  await ok(admin.put(`/api/admin/categories/${tv.children[0].id}`, { parentId: movies.id }));
  const [{ detail }] = await audit('torrent_category.updated');
  expect(detail.from).toMatchObject({ name: 'Anime', parent: 'TV' });
  expect(detail.to).toEqual({ ...detail.from, parent: 'Movies' });
});
