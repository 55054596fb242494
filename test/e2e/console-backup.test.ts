import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { modulesThatCanFail } from '../support/backups.ts';
import {
  beginWizard,
  button,
  choose,
  continueToBackups,
  describeInBrowser,
  dialog,
  downloadFrom,
  field,
  file,
  fill,
  flawsOf,
  gone,
  heading,
  link,
  PHONE,
  row,
  section,
  see,
  submitDialog,
} from '../support/browser.ts';
import { PASSWORD } from '../support/homeport.ts';
import { startEmpty } from '../support/journeys.ts';
import { fetchEntry } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';

const OWN_PASSPHRASE = 'typed twice over';

async function openWizard(options) {
  const { modules, failures } = modulesThatCanFail();
  const expectedErrors = /40[01]|422/;
  return { ...(await startEmpty({ modules, expectedErrors, ...options })), failures };
}

async function restoreAndSignIn(page, within) {
  await button(within, 'Restore').click();
  await fill(page, { Username: 'erik', Password: PASSWORD });
  await button(page, 'Sign in').click();
  await section(page, 'Restored').waitFor();
}

describeInBrowser('backup and restore', () => {
  test('from the wizard’s schedule to a new machine, and back in time there @thorough', async () => {
    const { page, dataDir, anonymous } = await openWizard({ viewport: PHONE });
    const folder = join(scratchFolder(), 'Backups');
    await beginWizard(page);
    await continueToBackups(page);
    await fill(page, { Folder: dataDir });
    await button(page, 'Continue').click();
    await see(page, 'Choose a folder outside');
    await fill(page, { Folder: folder });
    await see(page, 'Homeport will make this folder');
    const passphrase = await field(page, 'Passphrase').inputValue();
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Continue').click();
    await button(page, 'Finish setup').click();

    await heading(page, 'Recovery sheet').waitFor();
    const { fingerprint } = (await anonymous.get('/api/v1/repo')).body;
    const inGroups = fingerprint.toUpperCase().match(/.{8}/g).join(' ');
    for (const text of [passphrase, folder, inGroups]) await see(page, text);
    await page.emulateMedia({ media: 'print' });
    await gone(button(page, 'Print'));
    await page.emulateMedia({ media: 'screen' });
    await link(page, 'Done').click();
    await heading(page, 'Home').waitFor();
    await page.goto('/admin/backup');
    await see(page, 'on the same disk as the data');
    const bytes = await downloadFrom(link(row(page, 'Verified'), 'Download'));
    await see(page, 'Your data is backed up');
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Change').click();
    await fill(page, { 'How many to keep': '1' });
    await submitDialog(page, 'Save');
    await see(page, 'Every day, keeping 1');
    const [first] = readdirSync(folder).filter((name) => name.endsWith('.tar.enc'));
    await button(page, 'Run now').click();
    await expect.poll(() => readdirSync(folder)).not.toContain(first);

    const moved = await openWizard();
    const next = moved.page;
    await button(next, 'Restore a backup').click();
    await choose(field(next, 'Backup file'), file('homeport.tar.enc', bytes));
    await fill(next, { Passphrase: 'a guess' });
    await button(next, 'Check the backup').click();
    await see(next, 'The passphrase does not open this backup');
    await fill(next, { Passphrase: passphrase });
    await button(next, 'Check the backup').click();
    await field(next, 'Keys and certificates').uncheck();
    await see(next, "will be without the app repository's signing key");
    await field(next, 'Keys and certificates').check();
    await restoreAndSignIn(next, next);
    await see(next, 'Admin account: erik');
    await see(next, 'The address has changed');
    await button(next, 'Phones see no updates?').click();
    await fill(next, { 'Date the index no earlier than': '2060-01-01' });
    await submitDialog(next, 'Publish');
    expect((await fetchEntry(moved.anonymous)).timestamp).toBe(Date.parse('2060-01-01'));

    await button(next, 'Make a backup').click();
    await fill(next, { Passphrase: OWN_PASSPHRASE, 'Repeat the passphrase': OWN_PASSPHRASE });
    await submitDialog(next, 'Start the backup');
    async function checkOwnBackup() {
      await button(row(next, 'Made by erik'), 'Restore').click();
      await fill(next, { Passphrase: OWN_PASSPHRASE });
      await button(next, 'Check the backup').click();
      await see(next, 'The present data is set aside');
    }
    await checkOwnBackup();
    moved.failures.push(new Error('No room at the inn.'));
    await button(dialog(next), 'Restore').click();
    await see(section(next, 'The restore was undone'), 'No room at the inn.');
    await checkOwnBackup();
    await restoreAndSignIn(next, dialog(next));
    const copy = row(section(next, 'Set aside'), 'Before a restore');
    await button(copy, 'Go back to it').click();
    await button(next, 'Check the copy').click();
    await see(next, 'What to restore');
    await submitDialog(next, 'Cancel');
    await expect.poll(() => readdirSync(join(moved.dataDir, 'restore'))).toEqual([]);
    await button(copy, 'Delete').click();
    await submitDialog(next, 'Delete');
    expect(readdirSync(join(moved.dataDir, 'set-aside'))).toEqual([]);
  });
});
