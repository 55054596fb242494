import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  fill,
  flawsOf,
  gone,
  heading,
  link,
  PHONE,
  row,
  saveForm,
  section,
  see,
  startForBrowser,
  visit,
} from '../support/browser.ts';
import { outcome } from '../support/client.ts';
import { startRemote } from '../support/sources.ts';

describeInBrowser('the system page', () => {
  test('pauses and resumes, finds an update, and gives diagnostics @thorough', async () => {
    const [homeport, forge] = await Promise.all([startForBrowser(), startRemote()]);
    forge.answers.set('/releases/latest', { tag_name: 'v99.0.0', html_url: forge.url });
    const asPhone = () => outcome(homeport.anonymous.get('/fdroid/repo/entry.jar'));
    const page = await visit(homeport, '/admin/system', { as: 'admin', viewport: PHONE });
    await see(page, 'A server without a window');
    expect(await heading(page, 'Desktop app').count()).toBe(0);

    await button(page, 'Pause serving').click();
    await see(row(page, 'Tracker').last(), 'Paused');
    expect(await asPhone()).toBe('503 serving_paused');
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Resume serving').click();
    await gone(button(page, 'Resume serving'));
    expect(await asPhone()).toBe('200');

    const updates = section(page, 'Updates');
    await see(updates, 'Homeport comes with no address');
    await fill(updates, { 'Repository of releases': forge.url });
    await updates.getByRole('switch').check();
    await button(updates, 'Save').click();
    await see(updates, 'Homeport 99.0.0 is out');

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      link(page, 'Download diagnostics').click(),
    ]);
    expect(download.suggestedFilename()).toBe('homeport-diagnostics-2031-05-06.zip');
  });

  test('keeps what is typed while a save is on its way', async () => {
    const homeport = await startForBrowser();
    const page = await visit(homeport, '/admin/system', { as: 'admin' });
    const updates = section(page, 'Updates');
    const typed = Promise.withResolvers();
    await page.route('**/api/v1/admin/settings', async (route, request) => {
      if (request.method() === 'PATCH') await typed.promise;
      await route.continue();
    });
    await fill(updates, { 'Repository of releases': 'http://127.0.0.1:9/first' });
    await button(updates, 'Save').click();
    await fill(updates, { 'Repository of releases': 'http://127.0.0.1:9/second' });
    typed.resolve();
    await see(page, 'Saved.');

    await saveForm(updates);
    const { body } = await homeport.admin.get('/api/admin/settings');
    expect(body['updates.repositoryUrl']).toBe('http://127.0.0.1:9/second');
  });
});
