import { expect, test } from 'vitest';
import { DAY_MS } from '../../server/platform/units.shared.ts';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  gone,
  heading,
  link,
  PHONE,
  recordCalls,
  row,
  see,
  shownValue,
  startForBrowser,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { ok, outcome } from '../support/client.ts';
import { PASSWORD } from '../support/homeport.ts';
import { register, sendRegistration } from '../support/joining.ts';
import { makeInvite, signUp } from '../support/registration.ts';

async function start(settings = {}) {
  const homeport = await startForBrowser();
  const values = { 'registration.difficulty': 8, ...settings };
  await ok(homeport.admin.put('/api/admin/settings', values));
  return homeport;
}

describeInBrowser('joining in the console', () => {
  test('a friend joins from a phone by the link of an invite, and is made a moderator @thorough', async () => {
    const homeport = await start();
    const admin = await visit(homeport, '/admin/invites', { as: 'admin' });
    await see(admin, 'No invites yet');
    await button(admin, 'New invite').click();
    await fill(admin, { 'E-mail address': 'Mara@example.org' });
    expect(await flawsOf(admin)).toEqual([]);
    await button(admin, 'Make the invite').click();
    const { pathname, search } = new URL(await shownValue(admin, 'Invite link'));
    await see(admin, 'Other devices cannot reach this address');
    await submitDialog(admin, 'Done');

    const guest = await visit(homeport, pathname + search, {
      viewport: PHONE,
      expectedErrors: /40[39]/,
    });
    const sent = await recordCalls(guest);
    await see(guest, 'This connection is not encrypted');
    expect(await guest.evaluate(() => typeof crypto.subtle)).toBe('undefined');
    await sendRegistration(guest, 'ADMIN');
    await see(guest, 'Enter the address that this invite was made for.');
    await sendRegistration(guest, 'ADMIN', { 'E-mail address': 'mara@example.org' });
    await see(guest, 'is already taken');
    expect(await flawsOf(guest)).toEqual([]);
    await sendRegistration(guest, 'mara');
    await button(guest, 'mara').waitFor();
    expect(sent.join()).toContain('verifier');
    expect(sent.join()).not.toContain(PASSWORD);
    const credentials = { username: 'mara', password: PASSWORD };
    expect(await outcome(homeport.anonymous.post('/api/v1/auth/login', credentials))).toBe('200');

    await admin.reload();
    await see(row(admin, 'For mara@example.org'), 'mara joined');
    await link(admin, 'Users').click();
    await button(row(admin, 'mara'), 'Rights').click();
    await field(admin, 'Moderator').check();
    await submitDialog(admin, 'Save');
    await guest.goto('/account');
    await see(guest, 'You are signed in as mara, a moderator.');
  });

  test('the mode decides what the sign-in page offers @thorough', async () => {
    const homeport = await start();
    const admin = await visit(homeport, '/admin/invites', { as: 'admin' });
    async function chooseMode(mode) {
      await field(admin, 'Who can create an account').selectOption(mode);
      await button(admin, 'Save').click();
    }

    const guest = await visit(homeport, '/account');
    await link(guest, 'Create an account').click();
    await button(guest, 'Create the account').click();
    await see(guest, 'You need an invite.');

    await chooseMode('closed');
    await see(admin, 'No invite works while registration is closed.');
    await guest.reload();
    await see(guest, 'Registration is closed.');
    await link(guest, 'Sign in').click();
    await heading(guest, 'Sign in').waitFor();
    expect(await link(guest, 'Create an account').count()).toBe(0);

    await chooseMode('open');
    await gone(admin.getByRole('note'));
    await guest.reload();
    await link(guest, 'Create an account').click();
    await sendRegistration(guest, 'mara');
    await heading(guest, 'Your account').waitFor();
  });

  test('invites are made in batches, copied, revoked and cleared away @thorough', async () => {
    const homeport = await start();
    const expired = await makeInvite(homeport.admin, { expiresInDays: 1 });
    homeport.clock.advance(DAY_MS);
    const page = await visit(homeport, '/admin/invites', { as: 'admin', viewport: PHONE });
    await button(page, 'New invite').click();
    await fill(page, { 'How many': '2' });
    await field(dialog(page), 'Expires').selectOption('Never');
    await button(page, 'Make the invites').click();
    const links = (await shownValue(page, 'Invite links')).split('\n');
    const [kept, revoked] = links.map((each) => new URL(each).searchParams.get('invite'));
    await submitDialog(page, 'Done');
    expect(await flawsOf(page)).toEqual([]);

    await button(row(page, revoked), 'Revoke').click();
    await submitDialog(page, 'Revoke');
    const refused = signUp(homeport.anonymous, 'ada', { invite: revoked });
    expect(await outcome(refused)).toBe('403 invite_unknown');

    await see(row(page, kept), 'Never expires');
    await button(row(page, kept), 'Copy link').click();
    await button(page, 'Copied').waitFor();
    await page.getByRole('radiogroup').getByText('Expired').click();
    await button(row(page, expired.code), 'Remove').click();
    await see(page, 'No invite is expired');

    const guest = await visit(homeport, '/register');
    await field(guest, 'Invite').press('ControlOrMeta+V');
    expect(await field(guest, 'Invite').inputValue()).toBe(links[0]);
    await register(guest, 'ada', { invite: kept });
  });

  test('the page answers while it works, and leaving it ends the work @thorough', async () => {
    const homeport = await start({ 'registration.mode': 'open' });
    const page = await visit(homeport, '/register');
    const endless = { challenge: 'endless', difficulty: 33 };
    await page.route('**/api/auth/pow', (route) => route.fulfill({ json: endless }));
    const [worker] = await Promise.all([
      page.waitForEvent('worker'),
      sendRegistration(page, 'mara'),
    ]);
    await see(page, 'One moment…');
    await Promise.all([worker.waitForEvent('close'), link(page, 'Sign in').click()]);
    expect(page.workers()).toEqual([]);
  });
});
