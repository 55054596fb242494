import { expect, test } from 'vitest';
import { countSwarms } from '../../server/tracker/activity/history.ts';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  flawsOf,
  heading,
  lanEnv,
  link,
  PHONE,
  row,
  section,
  see,
  settle,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { patiently } from '../support/processes.ts';
import { addTorrent, announce, startTracker } from '../support/tracker.ts';

const PILOT = 'The.Lantern.Keepers.S01E01.1080p.WEB-DL.H.264-TIDE';
const PACK = 'The.Lantern.Keepers.S01.720p.BluRay.x264-KELP';
const SEQUEL = 'The.Lantern.Keepers.S02E01.1080p.WEB-DL.H.264-TIDE';
const FILM = 'Saltmarsh.Express.1962.1080p.BluRay.x264-HERON';

async function startLibrary() {
  const homeport = await startTracker({ env: lanEnv });
  const { admin } = homeport;
  await addTorrent(admin, PILOT, { categoryId: 'tv', tags: 'Drama' });
  await addTorrent(admin, PACK, { categoryId: 'tv', tags: 'Drama, Subtitled' });
  await addTorrent(admin, SEQUEL, { categoryId: 'tv' });
  const film = await addTorrent(admin, FILM, { categoryId: 'movies', tags: 'Classic' });
  return { ...homeport, film, mia: await homeport.addMember('mia') };
}

const listed = (page) =>
  expect.poll(
    () => section(page, 'Results').locator('a[href^="/torrents/"]').allTextContents(),
    patiently,
  );
const filtersOf = (page) => Object.fromEntries(new URL(page.url()).searchParams);

async function chooseTag(page, label, name) {
  await page.getByRole('combobox', { name: label }).press('ArrowDown');
  // A toast may cover it, and scrolling to it would close the list.
  await page.getByRole('option', { name }).dispatchEvent('click');
  await page.keyboard.press('Escape');
}

describeInBrowser('browsing torrents', () => {
  test('keeps filters and order in the address, and saves them', async () => {
    const homeport = await startLibrary();
    const page = await visit(homeport, '/torrents', { as: 'mia' });
    await listed(page).toEqual([FILM, SEQUEL, PACK, PILOT]);
    await page.getByText('TV (3)').click();
    await field(page, 'Resolution').selectOption({ label: '1080p (2)' });
    await field(page, 'Order').selectOption('Oldest');
    await listed(page).toEqual([PILOT, SEQUEL]);
    await chooseTag(page, 'All of these tags', 'Drama (1)');
    await page.reload();
    await listed(page).toEqual([PILOT]);
    expect(filtersOf(page)).toEqual({
      categoryId: 'tv',
      resolution: '1080p',
      tag: 'drama',
      sort: 'oldest',
    });

    await button(page, 'Saved searches').click();
    await field(page, 'Save the current search as').fill('Sharp dramas');
    await submitDialog(page, 'Save');
    await button(page, 'Clear all').click();
    await button(page, 'More filters').click();
    await chooseTag(page, 'Any of these tags', 'Classic');
    await listed(page).toEqual([FILM]);
    await chooseTag(page, 'Any of these tags', 'Subtitled');
    await listed(page).toEqual([PACK, FILM]);
    await field(page, 'Season').fill('1');
    await listed(page).toEqual([PACK]);
    expect(await flawsOf(page)).toEqual([]);

    await button(page, 'Saved searches').click();
    await submitDialog(page, 'Apply');
    await listed(page).toEqual([PILOT]);
    await button(page, 'Saved searches').click();
    await button(row(dialog(page), 'Sharp dramas'), 'Delete').click();
    await see(page, 'You have saved no search.');
  });

  test('opens a work into its seasons on a phone, and notes only a search that was sent @thorough', async () => {
    const homeport = await startLibrary();
    const page = await visit(homeport, '/torrents', { as: 'mia', viewport: PHONE });
    await page.getByText('Grouped').click();
    await button(page, 'The Lantern Keepers').click();
    await link(page.getByRole('group', { name: 'Whole season' }), PACK).waitFor();
    await page.getByRole('button', { name: /^Season 2/ }).click();
    await listed(page).toEqual([PACK, PILOT]);
    await button(page, 'Filters').click();
    await field(page, 'Source').selectOption('BluRay');
    await listed(page).toEqual([PACK]);
    expect(await flawsOf(page)).toEqual([]);

    await button(page, 'Source: BluRay Remove').click();
    await field(page, 'Search torrents').pressSequentially('orsk', { delay: 300 });
    await button(page, 'Search').click();
    await see(page, 'No torrent matches');
    const misses = await ok(homeport.admin.get('/api/admin/search-misses'));
    expect(misses.items).toMatchObject([{ query: 'orsk', count: 1 }]);
    await button(page, 'Show all torrents').click();
    await button(page, 'Saltmarsh Express (1962)').waitFor();
    expect(await field(page, 'Search torrents').inputValue()).toBe('');
  });

  test('says "more than" where counting stopped @thorough', async () => {
    const homeport = await startLibrary();
    // A thousand uploads would take too long, so the film's row is copied.
    const { db } = homeport.ctx;
    const [film] = await db.selectFrom('torrents').selectAll().where('title', '=', FILM).execute();
    for (let id = 10; id < 1070; id += 1) {
      const copy = { ...film, id, position: id, infoHash: String(id).padStart(40, '0') };
      await db.insertInto('torrents').values(copy).execute();
    }
    const page = await visit(homeport, '/torrents?year=1962');
    await see(page, '1–50 of more than 1,050');
    await button(page, 'Go to the next page').click();
    await see(page, '51–100 of 1,061');
  });

  test('shows files in pages, cross-seeds, and a chart that no other page loads @thorough', async () => {
    const homeport = await startLibrary();
    const { admin, mia } = homeport;
    const files = Array.from({ length: 12 }, (_, index) => ({
      path: [`Track ${index + 1}.flac`],
      size: 1024,
    }));
    const album = { name: 'Winter Ferries', files };
    const hash = await addTorrent(admin, album, { description: '<b>Folk</b>' });
    await addTorrent(admin, { ...album, extraInfo: { source: 'x' } }, { title: 'Ferries, again' });
    await announce(mia, hash);
    await countSwarms.run(homeport.ctx);

    const page = await visit(homeport, '/torrents', { as: 'mia' });
    await settle(page);
    const hasChartCode = () =>
      page.evaluate(() =>
        performance.getEntriesByType('resource').some(({ name }) => name.includes('chart')),
      );
    expect(await hasChartCode()).toBe(false);
    await link(page, 'Winter Ferries').click();
    await page.getByRole('img', { name: 'Tue: 1 seeder, 0 leechers.' }).waitFor();
    expect(await hasChartCode()).toBe(true);
    await see(page, '<b>Folk</b>');
    await see(section(page, 'Cross-seeds'), '0 of 1 member in this swarm');
    await button(section(page, 'Files'), 'Go to the next page').click();
    await see(page, 'Track 12.flac');
    expect(await flawsOf(page)).toEqual([]);
    await link(page, 'Ferries, again').click();
    await heading(page, 'Ferries, again').waitFor();
  });

  test('is open to visitors until it is for members only, and is gone when switched off @thorough', async () => {
    const homeport = await startLibrary();
    const change = (settings) => ok(homeport.admin.put('/api/admin/settings', settings));
    const page = await visit(homeport, '/torrents?view=grouped', { viewport: PHONE });
    await listed(page).toHaveLength(4);
    expect(await flawsOf(page)).toEqual([]);
    await link(page, FILM).click();
    await link(page, 'Sign in to download').waitFor();
    expect(await flawsOf(page)).toEqual([]);

    await change({ 'tracker.membersOnly': true });
    await page.reload();
    await page.waitForURL(`/sign-in?next=%2Ftorrents%2F${homeport.film}`);
    const stranger = await visit(homeport, '/');
    await link(stranger, 'Sign in').waitFor();
    expect(await link(stranger, 'Torrents').count()).toBe(0);

    await change({ 'tracker.enabled': false });
    const account = await visit(homeport, '/account', { as: 'mia' });
    await section(account, 'Profile').waitFor();
    expect(await section(account, 'Tracker').or(link(account, 'Torrents')).count()).toBe(0);
    await account.goto('/torrents');
    await heading(account, 'This service is switched off').waitFor();
  });
});
