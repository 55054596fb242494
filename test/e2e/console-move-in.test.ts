import { expect, test } from 'vitest';
import { setupPath } from '../../server/platform/setup/setup-link.ts';
import {
  beginWizard,
  button,
  choose,
  continueWizard,
  describeInBrowser,
  dialog,
  downloadFrom,
  file,
  fill,
  flawsOf,
  heading,
  lanEnv,
  link,
  navigate,
  PHONE,
  radio,
  row,
  section,
  see,
  tab,
  visit,
} from '../support/browser.ts';
import { oldFolder } from '../support/fdroid-folder.ts';
import { startOn } from '../support/homeport.ts';
import { REPO } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';

describeInBrowser('an owner who comes from fdroidserver', () => {
  test('moves in from the wizard, sees statistics, and copies an app by its YAML @thorough', async () => {
    const folder = await oldFolder({ 'repo/notes.obb': '' });
    const homeport = await startOn(scratchFolder(), { env: lanEnv });
    const page = await visit(homeport, setupPath(homeport.ctx), { expectedErrors: /422/ });
    await beginWizard(page);
    await radio(page, 'Move in from fdroidserver').click();
    await fill(page, { Folder: folder });
    await button(page, 'Preview').click();
    await see(row(page, 'org.example.notes'), 'no field for Liberapay');
    expect(await flawsOf(page)).toEqual([]);
    await continueWizard(page);
    await button(page, 'Finish setup').click();

    await see(section(page, 'Moved in'), '3 new APKs');
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Move in again').click();
    await fill(page, { Folder: folder });
    await button(page, 'Preview').click();
    await see(row(page, 'org.example.notes'), 'Here already');
    await button(page, 'Move in').click();
    await heading(page, 'Moved in').waitFor();

    await homeport.anonymous.get(`${REPO}/org.example.notes_2.apk`);
    await navigate(page, 'App repository', 'More', 'Statistics');
    await page.getByRole('img', { name: /1 download, 4 APKs published/ }).waitFor();
    await link(section(page, 'Most downloaded'), 'Notes').waitFor();
    expect(await flawsOf(page)).toEqual([]);

    await page.setViewportSize(PHONE);
    const notes = await homeport.anonymous.get('/api/v1/apps/org.example.notes');
    await page.goto(`/my-apps/${notes.body.id}`);
    await tab(page, 'Listing').click();
    const yaml = await downloadFrom(link(page, 'Download YAML'));
    await page.goto('/my-apps');
    await button(page, 'New app').click();
    await button(dialog(page), 'Fill in from F-Droid metadata').click();
    await choose(button(page, 'Choose a file'), file('app.yml', Buffer.from('Name: [')));
    await dialog(page).getByRole('alert').waitFor();
    // A browser ignores the choice of a file that the field still holds.
    expect(await dialog(page).locator('input[type=file]').inputValue()).toBe('');
    await fill(page, { 'Metadata YAML': String(yaml), 'Package name': 'org.example.copy' });
    await button(page, 'Read the text').click();
    await see(dialog(page), 'Takes notes');
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Create the app').click();
    await heading(page, 'Notes').waitFor();
    // It has no APK yet, so strangers do not see it.
    const copy = await page.evaluate(async () =>
      (await fetch('/api/v1/apps/org.example.copy')).json(),
    );
    expect(copy).toMatchObject({ license: 'MIT', categories: ['Homemade', 'Writing'] });
  });
});
