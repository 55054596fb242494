import { expect, test } from 'vitest';
import { GB_BYTES } from '../../server/platform/units.shared.ts';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  focused,
  gone,
  lanEnv,
  link,
  PHONE,
  row,
  saveForm,
  see,
  submitDialog,
  tab,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { addTorrent, startTracker } from '../support/tracker.ts';

const start = () => startTracker({ env: lanEnv });
const open = (homeport, path, options = {}) =>
  visit(homeport, `/admin/tracker/${path}`, { as: 'admin', viewport: PHONE, ...options });

describeInBrowser("the tracker's admin pages", () => {
  test('adds, edits, merges, deletes and restores categories @thorough', async () => {
    const homeport = await start();
    await addTorrent(homeport.admin, 'Regatta', { categoryId: 'tv-sport' });
    const page = await open(homeport, 'categories', { expectedErrors: /409/ });

    await button(page, 'New category').click();
    await fill(dialog(page), { Name: 'Sailing' });
    await field(page, 'Within').selectOption('TV');
    await submitDialog(page, 'Create the category');
    await see(row(page, 'Sailing').last(), 'Torznab: TV (5000)');

    await button(page, 'Delete “Sport”').click();
    await button(dialog(page), 'Delete').click();
    await see(dialog(page), 'Merge it into another category instead.');
    await submitDialog(page, 'Cancel');
    await button(page, 'Merge “Sport”').click();
    await field(page, 'Into').selectOption('TV / Sailing');
    await submitDialog(page, 'Merge');
    await see(row(page, 'Sailing').last(), '1 torrent');

    await button(page, 'Edit “Sailing”').click();
    await field(page, 'Torznab category').selectOption('TV/Sport (5060)');
    await page.getByRole('checkbox', { name: /^For adults/ }).check();
    expect(await flawsOf(page)).toEqual([]);
    await submitDialog(page, 'Save');
    await button(page, 'Delete “Comics”').click();
    await submitDialog(page, 'Delete');
    await button(page, 'Add standard ones').click();
    await see(page, '2 categories are added.');
    expect(await flawsOf(page)).toEqual([]);

    const [, tv] = (await ok(homeport.admin.get('/api/categories'))).items;
    expect(tv.children).toContainEqual(
      expect.objectContaining({ slug: 'tv-sailing', newznabId: 5060, isAdult: true }),
    );
  });

  test('adds a tag, and deletes one from its torrents @thorough', async () => {
    const homeport = await start();
    const hash = await addTorrent(homeport.admin, 'Tide', { tags: 'drama, junk' });
    const page = await open(homeport, 'tags');
    await button(page, 'New tag').click();
    await fill(dialog(page), { Name: 'Nordic noir' });
    await submitDialog(page, 'Create the tag');
    await row(page, 'Nordic noir').waitFor();
    expect(await flawsOf(page)).toEqual([]);

    await field(page, 'Search tags').fill(' JUNK');
    await gone(row(page, 'drama'));
    await button(page, 'Delete “junk”').click();
    await submitDialog(page, 'Delete');
    const { tags } = await ok(homeport.admin.get(`/api/torrents/${hash}`));
    expect(tags).toMatchObject([{ name: 'drama' }]);
  });

  test('saves upload rules, points at a bad pattern, and tries titles on the server @thorough', async () => {
    const homeport = await start();
    const rules = () => ok(homeport.admin.get('/api/admin/upload-rules'));
    await ok(homeport.admin.put('/api/admin/upload-rules', { maxTorrentSize: 123_456_789_012 }));
    const page = await open(homeport, 'rules', { expectedErrors: /400/ });
    async function tryTitle(Title, category, verdict) {
      await fill(page, { Title });
      await field(page, 'Category').selectOption(category);
      await button(page, 'Try it').click();
      await see(page.getByRole('alert'), verdict);
    }

    await page.getByRole('switch', { name: /^Titles must match/ }).check();
    await fill(page, { 'Pattern for TV': '.+S\\d\\d', 'Pattern for Books': '(' });
    const anime = field(page, 'Pattern for TV / Anime');
    expect(await anime.getAttribute('placeholder')).toBe('Inherits .+S\\d\\d');
    await button(page, 'Save the rules').click();
    await see(page, 'This is not a regular expression');
    await focused(field(page, 'Pattern for Books'));
    expect(await flawsOf(page)).toEqual([]);

    await fill(page, { 'Pattern for Books': '(a+)+b' });
    await saveForm(page, 'Save the rules');
    expect(await rules()).toMatchObject({
      maxTorrentSize: 123_456_789_012,
      categoryPatterns: [{ pattern: '^.+S\\d\\d$' }, { pattern: '^(a+)+b$' }],
    });
    await tryTitle('Tide S01', 'TV / Anime', 'Accepted');
    await tryTitle('Tide', 'TV / Anime', 'Titles in Anime must match');
    await tryTitle('a'.repeat(60), 'Books', 'takes too long');

    await fill(page, { 'Largest content': '1.5' });
    await saveForm(page, 'Save the rules');
    expect((await rules()).maxTorrentSize).toBe(1.5 * GB_BYTES);
  });

  test('counts and lists Torznab requests, and blocks, unblocks and resets a member @thorough', async () => {
    const homeport = await start();
    const { torznabKey } = await homeport.addMember('maya');
    const search = async (key = torznabKey) =>
      String((await homeport.anonymous.get(`/api/torznab/api?t=search&q=ebb&apikey=${key}`)).bytes);
    await search();
    await search('wrong');
    const page = await open(homeport, 'torznab');
    await page.getByRole('img', { name: '6 May: 2 requests, 1 failed.' }).waitFor();
    expect(await flawsOf(page)).toEqual([]);

    await tab(page, 'Log').click();
    await page.getByRole('radiogroup').getByText('Failed').click();
    await gone(page.getByText('Search by maya'));
    await see(page, 'Wrong key');
    expect(await flawsOf(page)).toEqual([]);

    await tab(page, 'Members').click();
    const maya = row(page, 'maya');
    await button(maya, 'Block').click();
    await fill(dialog(page), { Reason: 'Too eager' });
    await submitDialog(page, 'Block');
    await see(maya, 'Too eager');
    expect(await search()).toContain('An admin has blocked');
    expect(await flawsOf(page)).toEqual([]);
    await button(maya, 'Unblock').click();
    await button(maya, 'Block').waitFor();
    expect(await search()).toContain('<rss');
    await button(maya, 'Reset the key').click();
    await submitDialog(page, 'Reset the key');
    expect(await search()).toContain('Wrong API key');

    await link(maya, '3 requests').click();
    await expect.poll(() => page.getByRole('row', { name: 'q=ebb' }).count()).toBe(3);
  });

  test('lists search misses, and clears one and then all @thorough', async () => {
    const homeport = await start();
    for (const words of ['ferry', 'Ferry', 'pilot', 'quay']) {
      await ok(homeport.admin.get(`/api/torrents?search=${words}`));
    }
    const page = await open(homeport, 'search-misses');
    await page.getByRole('row', { name: /^ferry 2/ }).waitFor();
    expect(await flawsOf(page)).toEqual([]);

    await button(page, 'Clear “pilot”').click();
    await gone(page.getByRole('row', { name: 'pilot' }));
    expect((await ok(homeport.admin.get('/api/admin/search-misses'))).total).toBe(2);
    await button(page, 'Clear all').click();
    await submitDialog(page, 'Clear all');
    await see(page, 'Nothing is missed');
  });
});
