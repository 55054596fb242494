import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  focused,
  gone,
  heading,
  link,
  navigate,
  recordCalls,
  row,
  section,
  see,
  shownValue,
  startForBrowser,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { ok, outcome } from '../support/client.ts';
import { PASSWORD } from '../support/homeport.ts';

const scriptSignIn = ({ anonymous }, username, password) =>
  anonymous.post('/api/v1/auth/login', { username, password });

describeInBrowser('accounts in the console', () => {
  test('signs in over plain HTTP by keyboard, never sends the password, and comes back', async () => {
    const homeport = await startForBrowser();
    const page = await visit(homeport, '/admin/audit?action=user.', { expectedErrors: /401/ });
    const sent = await recordCalls(page);
    await see(page, 'others on this network can read your session');
    expect(await page.evaluate(() => [isSecureContext, typeof crypto.subtle])).toEqual([
      false,
      'undefined',
    ]);
    expect(await flawsOf(page)).toEqual([]);

    await page.keyboard.type(' Admin ');
    await page.keyboard.press('Tab');
    await page.keyboard.type('not the password\n');
    await see(page, 'Checking your password…');
    await see(page, 'The name or the password is wrong.');

    await field(page, 'Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await heading(page, 'Audit trail').waitFor();
    expect(page.url()).toMatch(/\/admin\/audit\?action=user\.$/);
    expect(sent.join()).toMatch(/\/api\/auth\/login .*"proof"/);
    expect(sent.join()).not.toContain('horse');

    await button(page, 'admin').click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await link(page, 'Sign in').waitFor();
  });

  test('gives no warning on this machine, and says what to do without a password', async () => {
    const page = await visit(await startForBrowser(), '/sign-in', { host: '127.0.0.1' });
    await heading(page, 'Sign in').waitFor();
    expect(await page.getByRole('note').count()).toBe(0);
    await button(page, 'Forgot your password?').click();
    await see(page.getByRole('note'), 'homeport reset-password');
  });

  test('turns a member away from admin pages, and asks for the password when the session ends @thorough', async () => {
    const homeport = await startForBrowser();
    const { id } = await homeport.addUser('mara');
    const page = await visit(homeport, '/admin/users', { as: 'mara', expectedErrors: /401/ });
    // Or the bell might be the first to find that the session has ended.
    await page.route(/\/api\/me\/notifications/, () => {});
    await heading(page, 'This page is for admins').waitFor();
    await link(page, 'You have 0 points').waitFor();

    await ok(homeport.admin.patch(`/api/v1/admin/users/${id}`, { disabled: true }));
    await button(page, 'mara').click();
    await page.getByRole('menuitem', { name: 'Your account' }).click();
    await page.waitForURL('**/sign-in?next=%2Faccount');
  });

  test('changes the password, and makes, copies and revokes an API key @thorough', async () => {
    const homeport = await startForBrowser();
    const page = await visit(homeport, '/account', { as: 'admin' });

    // A ligature, which both sides must fold to the same letters.
    await button(page, 'Change password').click();
    await fill(page, {
      'Current password': PASSWORD,
      'New password': 'ﬁve ﬁne ﬁsh',
      'Repeat the new password': 'other',
    });
    await button(dialog(page), 'Change password').click();
    await see(page, 'The two passwords differ.');
    await focused(field(page, 'Repeat the new password'));
    await fill(page, { 'Repeat the new password': 'ﬁve ﬁne ﬁsh' });
    await submitDialog(page, 'Change password');
    expect(await outcome(scriptSignIn(homeport, 'admin', 'five fine fish'))).toBe('200');

    await button(page, 'New API key').click();
    await fill(page, { Name: '<b>nightly</b>' });
    await button(page, 'Make the key').click();
    const key = await shownValue(page, 'API key');
    expect(await flawsOf(page)).toEqual([]);
    await button(dialog(page), 'Copy').click();
    await button(dialog(page), 'Copied').waitFor();
    await submitDialog(page, 'Done');
    const script = homeport.anonymous.bearer(key);
    expect(await outcome(script.get('/api/v1/admin/users'))).toBe('200');
    expect(await page.content()).not.toContain(key);

    await button(row(section(page, 'API keys'), '<b>nightly</b>'), 'Revoke').click();
    await submitDialog(page, 'Revoke');
    expect(await outcome(script.get('/api/v1/admin/users'))).toBe('401 bad_credential');

    await navigate(page, 'Administration', 'People', 'Users');
    await field(page, 'Search by name, e-mail or IP').press('ControlOrMeta+V');
    expect(await field(page, 'Search by name, e-mail or IP').inputValue()).toBe(key);
  });

  test('creates an account, changes its rights and disables it @thorough', async () => {
    const homeport = await startForBrowser();
    const page = await visit(homeport, '/admin/users', { as: 'admin', expectedErrors: /40[09]/ });

    await button(page, 'New account').click();
    await fill(page, { Username: 'two words', 'First password': 'short' });
    await button(page, 'Create the account').click();
    await see(page, 'Use at least 8 characters.');
    expect(await field(page, 'Username').getAttribute('aria-invalid')).toBe('true');
    expect(await dialog(page).getByText('username:').count()).toBe(0);
    await fill(page, { Username: 'ADMIN', 'First password': PASSWORD });
    await button(page, 'Create the account').click();
    await see(page, 'is already taken');
    await fill(page, { Username: 'mara' });
    await submitDialog(page, 'Create the account');

    await button(row(page, 'mara'), 'Rights').click();
    await field(page, 'Uploader').check();
    // What another admin takes away meanwhile must not come back with this form.
    const [{ id }] = (await ok(homeport.admin.get('/api/v1/admin/users?q=mara'))).items;
    await ok(homeport.admin.patch(`/api/v1/admin/users/${id}`, { sees_private_apps: false }));
    await submitDialog(page, 'Save');
    await button(row(page, 'mara'), 'Disable').click();
    await submitDialog(page, 'Disable');
    const { items } = await ok(homeport.admin.get('/api/v1/admin/users?q=mara'));
    expect(items).toMatchObject([
      { is_uploader: true, is_admin: false, sees_private_apps: false, disabled: true },
    ]);

    await button(row(page, 'mara'), 'Enable').click();
    await gone(row(page, 'mara').getByText('Disabled', { exact: true }));
    expect(await outcome(scriptSignIn(homeport, 'mara', PASSWORD))).toBe('200');
  });
});
