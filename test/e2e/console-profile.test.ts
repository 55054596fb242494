import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  field,
  fill,
  flawsOf,
  PHONE,
  row,
  section,
  see,
  startForBrowser,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { patiently } from '../support/processes.ts';

const showsColours = (page, scheme) =>
  page.locator(`html[data-mantine-color-scheme=${scheme}]`).waitFor();

describeInBrowser('the profile in the console', () => {
  test('takes effect at once, and in another browser @thorough', async () => {
    const homeport = await startForBrowser();
    await homeport.addUser('mara');
    const page = await visit(homeport, '/account', { as: 'mara', viewport: PHONE });
    const profile = section(page, 'Profile');
    const name = '<b>Mara</b> of the very long name that fits in no header';
    await fill(profile, { 'Display name': name, 'About you': 'From next door.' });
    await field(profile, 'Colours').selectOption('Dark');
    await field(profile, 'Language and formats').selectOption('German');
    await see(profile, /31.12.2030 and 1,5\sGB/);
    await button(profile, 'Save').click();
    await see(page, 'Saved.');

    for (const each of [page, await visit(homeport, '/account', { as: 'mara' })]) {
      await button(each, name).waitFor();
      await showsColours(each, 'dark');
      const keyMade = section(each, 'API keys').locator('time').first();
      expect(await keyMade.getAttribute('title')).toMatch(/^\d\d\.\d\d\.\d{4}, /);
      expect(await flawsOf(each)).toEqual([]);
    }

    const users = await visit(homeport, '/admin/users', { as: 'admin' });
    await see(row(users, name), 'From next door.');
  });

  test("the header's switch is kept in the account, and survives saving the form @thorough", async () => {
    const homeport = await startForBrowser();
    const page = await visit(homeport, '/account', { as: 'admin' });
    const profile = section(page, 'Profile');
    await fill(profile, { 'Display name': 'Captain' });
    await button(page, 'Switch to dark colours').click();
    await expect.poll(() => field(profile, 'Colours').inputValue(), patiently).toBe('dark');
    await button(profile, 'Save').click();
    await button(page, 'Captain').waitFor();
    expect((await ok(homeport.admin.get('/api/me'))).theme).toBe('dark');

    await button(page, 'Switch to light colours').click();
    await showsColours(page, 'light');
  });
});
