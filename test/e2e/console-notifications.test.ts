import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  lanEnv,
  link,
  PHONE,
  row,
  see,
  shownValue,
  submitDialog,
  tab,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { startNotifying } from '../support/notifications.ts';
import { patiently } from '../support/processes.ts';

const ROUTING = '/api/me/notification-routing';

const setHidden = (page, isHidden) =>
  page.evaluate((hidden) => {
    const states = { hidden, visibilityState: hidden ? 'hidden' : 'visible' };
    for (const [name, value] of Object.entries(states)) {
      Object.defineProperty(document, name, { value, configurable: true });
    }
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  }, isHidden);

/** Makes each choice before the page has read the one before it back. */
async function routeQuickly(page, choice, selects) {
  const { promise: allChosen, resolve } = Promise.withResolvers();
  await page.route(`**${ROUTING}`, async (route, request) => {
    if (request.method() === 'GET') await allChosen;
    await route.continue();
  });
  for (const select of selects) {
    const saved = page.waitForResponse((answer) => answer.request().method() === 'PUT');
    await select.selectOption(choice);
    await saved;
  }
  resolve();
}

describeInBrowser('notifications', () => {
  test('reach a destination, and a member without a reload', async () => {
    const homeport = await startNotifying({ env: lanEnv });
    const { receiver, happen, tell } = homeport;
    const postsTo = (path) => () => receiver.posts.filter((post) => post.path === path).length;

    const admin = await visit(homeport, '/admin/notifications', { as: 'admin' });
    await button(admin, 'Add a destination').click();
    await field(admin, 'Service').selectOption('Signed webhook');
    await fill(admin, { Name: 'Workshop', 'Webhook address': `${receiver.url}/hook` });
    expect(await flawsOf(admin)).toEqual([]);
    await button(dialog(admin), 'Save').click();
    expect(await shownValue(admin, 'Signing secret')).toMatch(/^whsec_/);
    await submitDialog(admin, 'Done');
    await button(row(admin, 'Workshop'), 'Test').click();
    await see(admin, 'The test was accepted');
    expect(await flawsOf(admin)).toEqual([]);
    await happen('Nightly', 'backup.job_failed', { reason: 'The drive is gone.' });
    await link(admin, 'Notifications, 1 unread').waitFor();

    await tab(admin, 'Mail and channels').click();
    await button(admin, 'Set up ntfy').click();
    await fill(admin, { 'Your ntfy server': receiver.url });
    await submitDialog(admin, 'Save');
    expect(await flawsOf(admin)).toEqual([]);
    await tab(admin, 'Destinations').click();
    await link(admin, 'Delivery log').click();
    await button(row(admin, 'Backup failed: Nightly'), 'Send again').click();
    await expect.poll(postsTo('/hook'), patiently).toBe(3);
    expect(await flawsOf(admin)).toEqual([]);
    await admin.close();

    const member = await homeport.addUser('mara');
    const { id } = member;
    const mara = await visit(homeport, '/notifications?tab=channels', {
      as: 'mara',
      viewport: PHONE,
    });
    await see(mara, 'Browsers allow Web Push only over HTTPS');
    await button(mara, 'Add a channel').click();
    await field(mara, 'Service').selectOption('ntfy');
    await fill(mara, { Topic: 'mara' });
    await submitDialog(mara, 'Save');
    await routeQuickly(mara, 'Inbox and ntfy', [
      field(mara, 'When a test has news'),
      mara.getByRole('combobox', { name: /^When (?!a test)/ }).first(),
    ]);
    const { routing } = await ok(member.get(ROUTING));
    expect(Object.values(routing).filter(Boolean)).toHaveLength(2);
    expect(await flawsOf(mara)).toEqual([]);

    await tab(mara, 'Inbox').click();
    await see(mara, 'Nothing yet');
    await tell([id], 'The tide is in', { text: 'High water at six.', link: '/account' });
    await see(mara, 'High water at six.');
    await expect.poll(postsTo('/mara'), patiently).toBe(1);
    expect(await flawsOf(mara)).toEqual([]);

    const closed = mara.waitForEvent('requestfailed', (call) => call.url().endsWith('/stream'));
    await setHidden(mara, true);
    await closed;
    await tell([id], 'The tide is out');
    await setHidden(mara, false);
    await link(mara, 'Notifications, 2 unread').waitFor();
    await link(mara, 'The tide is in').click();
    await link(mara, 'Notifications, 1 unread').waitFor();
  });
});
