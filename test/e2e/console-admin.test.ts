import { expect, test } from 'vitest';
import { DAY_MS } from '../../server/platform/units.shared.ts';
import { backUp } from '../support/backups.ts';
import {
  button,
  describeInBrowser,
  dialog,
  downloadFrom,
  field,
  fill,
  flawsOf,
  focused,
  gone,
  heading,
  lanEnv,
  link,
  PHONE,
  row,
  section,
  see,
  startForBrowser,
  tab,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { startNotifying } from '../support/notifications.ts';
import { REPO, upload } from '../support/repository.ts';

async function settingsOf({ admin }) {
  const { items } = await ok(admin.get('/api/v1/admin/settings'));
  return Object.fromEntries(items.map(({ key, value }) => [key, value]));
}

describeInBrowser('administration in the console', () => {
  test('saves settings, explains a bad one at its field, and shows which a variable fixes @thorough', async () => {
    const homeport = await startForBrowser();
    const page = await visit(homeport, '/admin/network', { as: 'admin', expectedErrors: /400/ });
    await see(page, 'Fixed by the variable APP_ALLOWED_HOSTS.');
    expect(await field(page, 'Port').isDisabled()).toBe(true);

    await tab(page, 'From outside').click();
    const network = section(page, 'Public address');
    await fill(network, {
      'Public address': ' HTTPS://Home.example.org/ ',
      'Trusted proxies': 'nonsense',
    });
    await button(network, 'Save').click();
    await see(network, 'Write an IP address, or a range');
    await field(network, 'Trusted proxies').press('Backspace');
    await field(network, 'Trusted proxies').fill('10.0.0.0/8');
    await button(network, 'Save').click();
    await see(page, 'Saved.');

    expect(await settingsOf(homeport)).toMatchObject({
      'network.publicUrl': 'https://home.example.org',
      'network.trustedProxies': ['10.0.0.0/8'],
    });
    await expect
      .poll(() => field(network, 'Public address').inputValue())
      .toBe('https://home.example.org');
    await backUp(homeport);
    await link(page, 'Home').click();
    await heading(page, 'Everything is all right').waitFor();
  });

  test('leads from a failed job on Home to its traceback, and runs it again @thorough', async () => {
    const homeport = await startForBrowser();
    await homeport.runJobs(DAY_MS);
    const failure = { status: 'failed', error: 'The disk was busy.', traceback: 'at somewhere' };
    await homeport.ctx.db.updateTable('jobs').set(failure).execute();

    const page = await visit(homeport, '/', { as: 'admin' });
    await heading(page, '4 things need your attention').waitFor();
    await see(page, "No backup holds the app repository's signing key");
    await see(page, 'Phones cannot reach Homeport');
    await see(page, 'phones miss the latest changes. The disk was busy.');
    await see(row(page, 'Background jobs'), 'The disk was busy.');
    await link(page, 'See why').click();
    const failed = row(page, 'The disk was busy.').first();
    await button(failed, 'Details').click();
    await see(dialog(page), 'at somewhere');
    await page.keyboard.press('Escape');

    await button(failed, 'Run again').click();
    await see(page, 'The job is queued.');
    await homeport.runJobs();
    await section(page, 'Runs').getByText('All', { exact: true }).click();
    await row(page, 'Done').waitFor();
    await tab(page, 'Schedules').click();
    await see(section(page, 'Schedules'), 'Due');
  });

  test('Home ticks off the first steps of the services that are on, and names a failed delivery @thorough', async () => {
    const homeport = await startNotifying({ env: lanEnv });
    const { admin, anonymous, receiver, addDestination, happen } = homeport;
    await ok(admin.put('/api/admin/settings', { 'tracker.enabled': false }));
    const page = await visit(homeport, '/admin', { as: 'admin', viewport: PHONE });
    await see(page, '0 of 5 done');
    expect(await flawsOf(page)).toEqual([]);

    await ok(upload(admin));
    await anonymous.get(`${REPO}/entry.jar`);
    await addDestination({ name: 'Pager' });
    receiver.answer = 500;
    await happen('Alien');
    await page.reload();
    await see(page, '3 of 5 done');
    await row(page, 'Connect a phone').getByRole('img', { name: 'Done' }).waitFor();
    await button(section(page, 'First steps'), 'Dismiss').click();
    await gone(section(page, 'First steps'));
    expect((await settingsOf(homeport))['home.firstSteps']).toBe(false);

    await see(section(page, 'Verdict'), /Messages to Pager do not arrive.*500/);
    await link(page, 'See the log').click();
    await see(page, 'Alien');
  });

  test('one search leads by keyboard to an app, a page and a setting', async () => {
    const homeport = await startForBrowser();
    await ok(upload(homeport.admin, { label: 'Garden' }));
    const page = await visit(homeport, '/admin/audit', { as: 'admin' });
    const box = page.getByRole('combobox', { name: 'Search', exact: true });
    async function searchFor(text) {
      await page.keyboard.press('Control+k');
      await focused(box);
      await page.keyboard.type(text);
    }
    await heading(page, 'Audit trail').waitFor();

    await searchFor('gard');
    await page.keyboard.press('Enter');
    await heading(page, 'Garden').waitFor();

    await searchFor('trusted prox');
    await page.getByRole('option', { name: /^Trusted proxies/ }).waitFor();
    await page.keyboard.press('Enter');
    await focused(field(page, 'Trusted proxies'));

    await searchFor('prowlarr');
    await see(dialog(page), 'Connect Prowlarr');
    expect(await flawsOf(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await focused(field(page, 'Trusted proxies'));

    await page.setViewportSize(PHONE);
    await button(page, 'Search Homeport').click();
    await box.fill('zzz');
    await see(dialog(page), 'Nothing matches “zzz”.');
    expect(await flawsOf(page)).toEqual([]);
    await box.fill('');
    expect(await flawsOf(page)).toEqual([]);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await heading(page, 'Connect').waitFor();
  });

  test('filters the audit trail through the address, pages it, and exports what is shown @thorough', async () => {
    const homeport = await startForBrowser();
    const { id } = await homeport.addUser('mara');
    await ok(homeport.admin.patch(`/api/v1/admin/users/${id}`, { is_uploader: true }));
    for (let n = 0; n < 25; n++) await homeport.addUser(`guest${n}`);
    const page = await visit(homeport, '/admin/audit', {
      as: 'admin',
      timezoneId: 'Pacific/Kiritimati',
    });
    await button(page, 'Go to the next page').click();
    await see(page, /^51–/);

    await field(page, 'What').selectOption('Accounts');
    // Noon of the 6th in UTC is already the 7th there.
    await fill(page, { Concerning: 'mara', From: '2031-05-07' });
    await page.waitForURL(/action=user\.&target=mara&from=2031-05-07$/);
    await page.reload();
    await button(page.getByRole('row', { name: 'User role changed' }), 'Details').click();
    await see(dialog(page), 'no → yes');
    await page.keyboard.press('Escape');
    expect(await page.getByRole('row').count()).toBe(3);

    const csv = await downloadFrom(link(page, 'Export CSV'));
    const lines = csv.toString().trim().split('\n');
    expect(lines.slice(1)).toEqual([
      expect.stringContaining('user.role_changed'),
      expect.stringContaining('user.created'),
    ]);
  });

  test('says when Homeport is away, and carries on when it is back @thorough', async () => {
    const homeport = await startForBrowser();
    const page = await visit(homeport, '/admin/users', {
      as: 'admin',
      expectedErrors: /ERR_CONNECTION|dynamically imported/,
    });
    const env = { ...lanEnv, APP_BIND_ADDRESS: new URL(homeport.url).host };
    const banner = page.getByText('Homeport is not answering');
    await row(page, 'admin').waitFor();

    await homeport.stop();
    await field(page, 'Search by name, e-mail or IP').fill('nobody');
    await banner.waitFor();
    const restarted = await homeport.restart({ env });
    await see(page, 'No account matches');
    await gone(banner);

    // This page's code has not been fetched yet.
    await restarted.stop();
    await link(page, 'Jobs').click();
    await banner.waitFor();
    await restarted.restart({ env });
    await heading(page, 'Runs').waitFor();
  });

  test('in development mode, /api/docs calls a route as whoever is signed in @thorough', async () => {
    const homeport = await startForBrowser({ NODE_ENV: 'development' });
    const page = await visit(homeport, '/api/docs', { as: 'admin' });
    async function send(method, path, values) {
      const form = page.locator(`form[data-method="${method}"][data-path="${path}"]`);
      await form.locator('xpath=../summary').click();
      for (const [label, value] of Object.entries(values)) await form.getByLabel(label).fill(value);
      await form.locator('button').click();
      return form.locator('output');
    }
    const Body = JSON.stringify({ package_name: 'org.example.app', title: '<b>Tides' });
    await see(await send('POST', '/api/v1/apps', { Body }), /^201 /);
    await see(await send('GET', '/api/v1/apps/{id}', { id: '1' }), '"title": "<b>Tides"');
  });
});
