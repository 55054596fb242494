import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  gone,
  heading,
  lanEnv,
  link,
  navigate,
  row,
  see,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { startCommunity } from '../support/community.ts';

const PANIC_PASSWORD = 'gull anchor rope lantern';

describeInBrowser('keeping order on the tracker', () => {
  test('takes a report from its filing to the answer', async () => {
    const homeport = await startCommunity({ env: lanEnv });
    const maya = await visit(homeport, `/torrents/${homeport.hash}`, { as: 'maya' });
    await button(maya, 'Report this torrent').click();
    await fill(dialog(maya), { 'What is wrong?': 'The sound is missing' });
    await submitDialog(maya, 'Send the report');

    const admin = await visit(homeport, '/mod', { as: 'admin' });
    await link(admin, '1 Open reports').click();
    await button(row(admin, 'The sound is missing'), 'Decide').click();
    await fill(dialog(admin), { Answer: 'It is a silent film.' });
    await dialog(admin).getByText('Dismiss', { exact: true }).click();
    expect(await flawsOf(admin)).toEqual([]);
    await submitDialog(admin, 'Dismiss the report');
    await maya.goto('/reports');
    await see(row(maya, 'Dismissed'), 'It is a silent film.');
  });

  test('makes a role, then seals the tracker and brings it back @thorough', async () => {
    const homeport = await startCommunity({ env: lanEnv });
    await homeport.snatch(homeport.noor);
    // Sealing and restoring each restart Homeport under the open page.
    const expectedErrors = /status of 503|ERR_CONNECTION|ERR_EMPTY_RESPONSE/;
    const admin = await visit(homeport, '/admin/tracker/roles', { as: 'admin', expectedErrors });
    await button(admin, 'New role').click();
    await dialog(admin).getByText('Earned by rules').click();
    await button(admin, 'Add a condition').click();
    await field(admin, 'Figure').selectOption('Downloaded');
    await fill(dialog(admin), { Name: 'Regular', Value: '0.5' });
    await see(dialog(admin), '1 member matches now');
    expect(await flawsOf(admin)).toEqual([]);
    await submitDialog(admin, 'Create the role');
    await button(admin, 'Recompute').click();
    await see(row(admin, 'Regular'), '1 member · To earn it: downloaded at least 512 MB');

    await navigate(admin, 'Administration', 'Advanced', 'Panic mode');
    await button(admin, 'Set a password').click();
    await fill(dialog(admin), {
      'New panic password': PANIC_PASSWORD,
      'Repeat it': PANIC_PASSWORD,
    });
    await submitDialog(admin, 'Save the password');
    await button(admin, 'Seal the data').click();
    expect(await button(admin, 'Seal now').isDisabled()).toBe(true);
    await fill(dialog(admin), { 'Type ENCRYPT_ALL_DATA': 'ENCRYPT_ALL_DATA' });
    await submitDialog(admin, 'Seal now');
    await heading(admin, 'The data is sealed').waitFor();
    await gone(button(admin, 'Moderation'));
    expect(await flawsOf(admin)).toEqual([]);

    await button(admin, 'Restore').click();
    await fill(dialog(admin), { 'Panic password': PANIC_PASSWORD });
    await submitDialog(admin, 'Restore the data');
    await navigate(admin, 'Tracker', 'Torrents');
    await link(admin, 'Tide').waitFor();
  });
});
