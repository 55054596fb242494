import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { addTorrent, sendTorrent, startTracker } from '../../support/tracker.ts';

async function startWithRules(rules, patterns = {}) {
  const homeport = await startTracker();
  const roots = (await ok(homeport.admin.get('/api/categories'))).items;
  const all = roots.flatMap((root) => [root, ...root.children]);
  const idOf = (slug) => all.find((category) => category.slug === slug).id;
  const categoryPatterns = Object.entries(patterns).map(([slug, pattern]) => ({
    categoryId: idOf(slug),
    pattern,
  }));
  await ok(homeport.admin.put('/api/admin/upload-rules', { ...rules, categoryPatterns }));
  return { ...homeport, idOf, member: await homeport.addMember('maya') };
}

test.each([
  ['nfo_required', { nfoRequired: true }, { nfo: ' \r\n' }, { nfo: 'Notes' }],
  [
    'description_required',
    { descriptionRequired: true },
    { description: ' ' },
    { description: '.' },
  ],
  [
    'description_too_short',
    { descriptionRequired: true, descriptionMinLength: 3 },
    { description: ' 🎬🎬 ' },
    { description: 'abc' },
  ],
  ['filmdb_required', { filmdbIdRequired: true }, { imdbid: '1' }, { filmdbid: '1' }],
  ['title_blocklist', { titleBlocklist: '\\bcam\\b' }, { title: 'Tide.CAM' }, { title: 'Camera' }],
])('%s refuses a member but not the staff', async (key, rules, breaking, keeping) => {
  const { admin, member, files } = await startWithRules(rules);
  const before = files();
  expect((await sendTorrent(member, 'one', breaking)).body).toMatchObject({
    statusCode: 400,
    message: `upload.rules.${key}`,
    data: { explanation: expect.stringMatching(/\.$/) },
  });
  expect(files()).toEqual(before);
  expect(await outcome(sendTorrent(member, 'one', keeping))).toBe('201');
  expect(await outcome(sendTorrent(admin, 'two', breaking))).toBe('201');
});

test('the size cap is on the content, and binds the staff without the bypass', async () => {
  const { admin } = await startWithRules({ maxTorrentSize: '1000', staffBypass: false });
  const send = (size) => outcome(sendTorrent(admin, { name: 'x', size }));
  expect(await send(1001)).toBe('400 upload.rules.size_too_large');
  expect(await send(1000)).toBe('201');
});

test('a pattern is anchored, ignores case, and is inherited unless overridden', async () => {
  const patterns = { tv: '.+S\\d\\dE\\d\\d|pilot', 'tv-anime': '^\\[.+\\].+$' };
  const { admin, member, anonymous, idOf } = await startWithRules(
    { titlePatternEnforced: true },
    patterns,
  );
  const send = (categoryId, title) => outcome(sendTorrent(member, title, { categoryId }));
  const refused = '400 upload.rules.title_pattern';
  expect(await send('tv', 'Tide.s01e02')).toBe('201');
  expect(await send('tv', 'Tide.S01E02.junk')).toBe(refused);
  expect(await send('tv', 'not a pilot')).toBe(refused);
  expect(await send('tv-sport', 'Regatta')).toBe(refused);
  expect(await send('tv-anime', 'Tide.S01E03')).toBe(refused);
  expect(await send('tv-anime', '[Keel] Tide - 07')).toBe('201');
  expect(await send('movies', 'Anything')).toBe('201');

  const { categoryPatterns } = await ok(anonymous.get('/api/upload-rules'));
  expect(categoryPatterns).toContainEqual({
    categoryId: idOf('tv-sport'),
    pattern: `^${patterns.tv}$`,
  });
  const saved = await ok(admin.get('/api/admin/upload-rules'));
  expect(await ok(admin.put('/api/admin/upload-rules', saved))).toEqual(saved);
  await ok(admin.put('/api/admin/upload-rules', { ...saved, titlePatternEnforced: false }));
  expect(await send('tv', 'Regatta')).toBe('201');
});

test('an edit answers for what it changes, and for nothing else', async () => {
  const { admin, member } = await startWithRules({});
  const path = `/api/torrents/${await addTorrent(member, 'Tide CAM')}`;
  await ok(admin.put('/api/admin/upload-rules', { titleBlocklist: 'cam', nfoRequired: true }));
  expect(await outcome(member.patch(path, { description: 'Fine.', nfo: null }))).toBe('200');
  expect(await outcome(member.patch(path, { title: 'Cam' }))).toMatch(/title_blocklist/);
});

test('a pattern that backtracks without end costs one upload, and the server answers', async () => {
  const { member, anonymous } = await startWithRules(
    { titlePatternEnforced: true },
    { tv: '(a+)+' },
  );
  const upload = sendTorrent(member, `${'a'.repeat(80)}!`, { categoryId: 'tv' });
  expect(await outcome(anonymous.get('/api/health'))).toBe('200');
  expect((await upload).body.data.explanation).toMatch(/takes too long/);
  expect(await outcome(sendTorrent(member, 'aaa', { categoryId: 'tv' }))).toBe('201');
});

test('rules with one fault are not saved at all', async () => {
  const { admin, idOf } = await startWithRules({ nfoRequired: true }, { tv: 'x' });
  const before = await ok(admin.get('/api/admin/upload-rules'));
  for (const fault of [
    { categoryId: idOf('tv'), pattern: '(' },
    { categoryId: 999, pattern: 'y' },
  ]) {
    const { body } = await admin.put('/api/admin/upload-rules', { categoryPatterns: [fault] });
    expect(body.message).toMatch(/^categoryPatterns\.0\./);
  }
  expect(await ok(admin.get('/api/admin/upload-rules'))).toEqual(before);
});

test('the audit trail holds the rules before and after, with patterns by slug', async () => {
  const { admin, audit } = await startWithRules({ maxTorrentSize: 2048 }, { tv: 'S.+', other: '' });
  await ok(admin.put('/api/admin/upload-rules', { nfoRequired: true }));
  const [{ detail }] = await audit('upload_rules.');
  expect([detail.from.patternFor, detail.to.patternFor]).toEqual([{ tv: '^S.+$' }, {}]);
  expect(detail).toMatchObject({
    from: { nfoRequired: false, maxTorrentBytes: 2048 },
    to: { nfoRequired: true, maxTorrentBytes: null },
  });
});
