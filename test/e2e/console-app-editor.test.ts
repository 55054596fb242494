import { expect, test } from 'vitest';
import { makePng } from '../support/apks/png.ts';
import {
  button,
  choose,
  describeInBrowser,
  dialog,
  drop,
  field,
  file,
  fill,
  focused,
  gone,
  heading,
  radio,
  row,
  saveForm,
  section,
  see,
  startForBrowser,
  submitDialog,
  tab,
  visit,
} from '../support/browser.ts';
import { ok, outcome } from '../support/client.ts';
import { patiently } from '../support/processes.ts';
import { fetchIndexV2, reindex, uploadVersions, versionsSeenBy } from '../support/repository.ts';

const APP = '/api/v1/apps/org.example.app';

/** The admin's page of an app with three versions, open on one of its tabs. */
async function openEditor(tabName) {
  const homeport = await startForBrowser();
  const [{ app_id }] = await uploadVersions(homeport.admin, [1, 2, 3]);
  const path = `/my-apps/${app_id}?tab=${tabName}`;
  const page = await visit(homeport, path, { as: 'admin', expectedErrors: /40[04]|422/ });
  return { homeport, path, page, stored: () => ok(homeport.admin.get(APP)) };
}

describeInBrowser('managing an app in the console', () => {
  test('every field of the listing is stored, and a bad one is explained in place @thorough', async () => {
    const { homeport, page, stored } = await openEditor('listing');
    const listing = section(page, 'Listing');
    await fill(listing, {
      Title: ' Garden ',
      Summary: 'x'.repeat(81),
      Description: 'Waters.\n\nWeeds.',
      Licence: 'MIT',
      Name: 'Zoë',
      'E-mail address': 'zoe@example.org',
      'Author’s website': 'https://example.org/zoe',
      Website: 'javascript:alert(1)',
      'Source code': 'https://example.org/source',
      'Issue tracker': 'https://example.org/issues',
      Changelog: 'https://example.org/changes',
      'Help translate': 'https://example.org/translate',
      Donate: 'https://example.org/donate',
      Categories: 'weath',
    });
    await page.getByRole('option', { name: 'Weather' }).click();
    await field(listing, 'Title').focus();
    await field(listing, 'Tracking').check();
    await tab(page, 'Versions').click();
    await tab(page, 'Listing').click();

    await button(listing, 'Save').click();
    await see(listing, '80 characters');
    expect(await field(listing, 'Website').getAttribute('aria-invalid')).toBe('true');
    await focused(field(listing, 'Summary'));
    await fill(listing, { Summary: 'For gardeners', Website: 'https://example.org/home' });
    await saveForm(listing);
    await heading(page, 'Garden').waitFor();
    expect(await stored()).toMatchObject({
      title: 'Garden',
      summary: 'For gardeners',
      description: 'Waters.\n\nWeeds.',
      license: 'MIT',
      categories: ['Weather'],
      anti_features: ['Tracking'],
      author: { name: 'Zoë', email: 'zoe@example.org', website: 'https://example.org/zoe' },
      links: {
        website: 'https://example.org/home',
        source_code: 'https://example.org/source',
        issue_tracker: 'https://example.org/issues',
        changelog: 'https://example.org/changes',
        translation: 'https://example.org/translate',
        donate: 'https://example.org/donate',
      },
    });

    await fill(listing, { Donate: '' });
    await saveForm(listing);
    await reindex(homeport.admin);
    const { metadata } = (await fetchIndexV2(homeport.anonymous)).packages['org.example.app'];
    expect(metadata.webSite).toBe('https://example.org/home');
    expect(metadata).not.toHaveProperty('donate');
  });

  test('translations are added by name or tag, edited and deleted @thorough', async () => {
    const { page, stored } = await openEditor('listing');
    async function add(Language, Title) {
      await button(page, 'Add a translation').click();
      await fill(dialog(page), { Language, Title });
    }

    await add('Klingonish', 'Garten');
    await button(dialog(page), 'Save').click();
    await see(dialog(page), 'Pick a language from the list');
    await fill(dialog(page), { Language: 'German', Summary: 'x'.repeat(81) });
    await button(dialog(page), 'Save').click();
    await focused(field(dialog(page), 'Summary'));
    await fill(dialog(page), { Summary: 'Gießt' });
    await submitDialog(page, 'Save');
    await add('pt_br', 'Jardim');
    await submitDialog(page, 'Save');

    await button(row(page, 'Portuguese (Brazil)'), 'Edit').click();
    await fill(dialog(page), { Title: 'Horta' });
    await submitDialog(page, 'Save');
    expect((await stored()).translations).toMatchObject({
      de: { title: 'Garten', summary: 'Gießt' },
      'pt-BR': { title: 'Horta' },
    });
    await button(row(page, 'German'), 'Delete').click();
    await submitDialog(page, 'Delete');
    expect(Object.keys((await stored()).translations)).toEqual(['pt-BR']);
  });

  test('the icon is replaced and reset, and screenshots are added, ordered and deleted @thorough', async () => {
    const { homeport, page, stored } = await openEditor('pictures');
    const [first, second] = [makePng(64, 'first'), makePng(64, 'second')];
    const fetchPicture = async (url) => (await homeport.anonymous.get(url)).bytes;
    const screenshots = async () =>
      Promise.all((await stored()).screenshots.map(({ url }) => fetchPicture(url)));

    await choose(button(page, 'Choose a picture'), file('icon.png', first));
    await button(page, 'Use the APK’s').waitFor();
    expect(await fetchPicture((await stored()).icon_url)).toEqual(first);
    await button(page, 'Use the APK’s').click();
    await gone(button(page, 'Use the APK’s'));
    expect((await stored()).icon_url).toBeNull();

    await drop(
      page,
      file('notes.txt', Buffer.from('No picture')),
      file('1.png', first),
      file('2.png', second),
    );
    await see(row(page, 'notes.txt'), 'PNG');
    await button(page, 'Screenshot 2').waitFor();
    await button(page, 'Move later').first().click();
    await expect.poll(screenshots, patiently).toEqual([second, first]);
    await page.reload();
    await button(page, 'Delete').first().click();
    await submitDialog(page, 'Delete');
    expect(await screenshots()).toEqual([first]);
  });

  test('it is narrowed to chosen accounts, and its publishing rules reach the index @thorough', async () => {
    const { homeport, page, stored } = await openEditor('settings');
    const [mara, jonas] = [await homeport.addUser('mara'), await homeport.addUser('jonas')];
    const audience = section(page, 'Who sees it');
    await radio(audience, 'for chosen accounts').click();
    await field(audience, 'Accounts').pressSequentially('mara,nobody,');
    await button(audience, 'Save').click();
    await see(audience, /no account.*nobody/i);
    expect((await stored()).visibility).toBe('public');
    await field(audience, 'Accounts').press('Backspace');
    await field(audience, 'Keep the owner from changing between public and private').check();
    await saveForm(audience);
    expect(await outcome(jonas.get(APP))).toMatch(/^404/);

    const rules = section(page, 'Publishing');
    await rules.getByRole('switch', { name: 'Publish automatically' }).check();
    await field(rules, 'Suggested version').selectOption('2.0 (2)');
    await fill(rules, { 'Versions to keep': '2' });
    await saveForm(rules);
    expect((await stored()).management).toMatchObject({
      auto_publish: true,
      retention: 2,
      visibility_forced: true,
    });
    await reindex(homeport.admin);
    expect((await versionsSeenBy(homeport.anonymous.basic(mara.key))).slice(0, 2)).toEqual([
      '3 beta',
      '2',
    ]);
  });

  test('a co-maintainer joins and steps down, and the app is transferred and deleted @thorough', async () => {
    const { homeport, path, page, stored } = await openEditor('settings');
    await homeport.addUser('mara');
    await button(page, 'Add a co-maintainer').click();
    await fill(page, { Username: 'Mara' });
    await submitDialog(page, 'Add');

    const hers = await visit(homeport, path, { as: 'mara' });
    await see(hers, 'The owner decides this.');
    expect(await hers.getByRole('button', { name: /Save|Delete|Transfer/ }).count()).toBe(0);
    await button(hers, 'Step down').click();
    await submitDialog(hers, 'Step down');
    await see(hers, 'You have no apps yet');

    await button(page, 'Transfer').click();
    await fill(page, { Username: 'mara' });
    await submitDialog(page, 'Transfer');
    expect((await stored()).management).toMatchObject({
      owner: { username: 'mara' },
      maintainers: [],
    });

    await hers.goto(path);
    await button(hers, 'Delete the app').click();
    await submitDialog(hers, 'Delete');
    await see(hers, 'You have no apps yet');
    expect(await outcome(homeport.admin.get(APP))).toMatch(/^404/);
  });
});
