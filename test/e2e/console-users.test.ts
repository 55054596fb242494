import { expect, test } from 'vitest';
import { DAY_MS } from '../../server/platform/units.shared.ts';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  heading,
  link,
  PHONE,
  row,
  see,
  shownValue,
  startForBrowser,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { PASSWORD } from '../support/homeport.ts';
import { signIn } from '../support/passwords.ts';
import { upload } from '../support/repository.ts';
import { at } from '../support/tracker.ts';

describeInBrowser('user administration', () => {
  test('helps a member back in, grants an invite, bans them and deletes them @thorough', async () => {
    const homeport = await startForBrowser({ APP_TRUSTED_PROXIES: '127.0.0.1' });
    await ok(upload(await homeport.addUser('mara', { isUploader: true })));
    const admin = await visit(homeport, '/admin/users', { as: 'admin' });
    await link(admin, 'mara').click();
    await button(admin, 'Grant invites').click();
    await submitDialog(admin, 'Grant');
    await button(admin, 'Make a reset link').click();
    await admin.getByLabel('Stop the old password now').check();
    await button(admin, 'Make the link').click();
    const { pathname, hash } = new URL(await shownValue(admin, 'Reset link'));
    await submitDialog(admin, 'Done');
    expect(await homeport.audit('user.reset_link_made')).toMatchObject([
      { detail: { forced: true } },
    ]);

    const mara = await visit(homeport, pathname + hash, { viewport: PHONE });
    await fill(mara, { 'New password': PASSWORD, 'Repeat the new password': PASSWORD });
    await button(mara, 'Set the password').click();
    await mara.waitForURL((url) => url.pathname !== pathname);
    await mara.goto('/invites');
    await button(mara, 'New invite').click();
    await button(mara, 'Make the invite').click();
    expect(await shownValue(mara, 'Invite link')).toContain('/register?invite=');
    await submitDialog(mara, 'Done');
    await see(mara, 'You have 0 invites left.');
    expect(await flawsOf(mara)).toEqual([]);
    await mara.close();

    await signIn(at(homeport.anonymous, '203.0.113.7'), 'mara', PASSWORD);
    await link(admin, 'Bans').click();
    await field(admin, 'Find a member to ban').fill('mar');
    await button(row(admin, 'mara'), 'Ban').click();
    await fill(admin, { Reason: 'Sold an invite' });
    await field(dialog(admin), 'How long').selectOption('A year');
    await button(dialog(admin), 'Ban').click();
    await see(admin, 'Their last address, 203.0.113.7, is banned too');
    await submitDialog(admin, 'Done');
    await admin.clock.setFixedTime(homeport.clock.now());
    await button(row(admin, 'mara').first(), 'Change').click();
    await fill(admin, { Reason: 'Sold two invites' });
    await button(dialog(admin), 'Ban').click();
    await submitDialog(admin, 'Done');
    const [{ ban }] = (await ok(homeport.admin.get('/api/mod/users?banned=true'))).items;
    expect(ban.reason).toBe('Sold two invites');
    expect(Date.parse(ban.until)).toBe(homeport.clock.now() + 365 * DAY_MS);
    expect(await flawsOf(admin)).toEqual([]);

    await link(admin, 'mara').click();
    await heading(admin, 'mara').waitFor();
    expect(await flawsOf(admin)).toEqual([]);
    await button(admin, 'Lift the ban').click();
    await see(admin, 'They still cannot get in from these addresses.');
    await button(row(admin, '203.0.113.7'), 'Remove').click();
    await button(admin, 'Delete').click();
    await see(admin, 'Apps (1) go to the owner that you name.');
    await submitDialog(admin, 'Delete for good');
    await heading(admin, 'Users').waitFor();
    expect((await ok(homeport.admin.get('/api/v1/admin/apps'))).items[0].owner.username).toBe(
      'admin',
    );
    expect((await ok(homeport.admin.get('/api/admin/banned-ips'))).total).toBe(0);
  });
});
