import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeApk } from '../../support/apks/make-apk.ts';
import {
  button,
  choose,
  describeInBrowser,
  drop,
  field,
  file,
  fill,
  flawsOf,
  link,
  navigate,
  row,
  section,
  see,
  shownValue,
} from '../../support/browser.ts';
import { PASSWORD } from '../../support/homeport.ts';
import { setUpWithBackups, startEmpty } from '../../support/journeys.ts';
import { fetchEntry, packagesSeenBy, REPO } from '../../support/repository.ts';
import { scratchFolder } from '../../support/scratch.ts';

async function fingerprintShownIn(page) {
  await link(page, 'Connect').click();
  return shownValue(page, 'Fingerprint');
}

function newestBackupIn(folder) {
  const name = readdirSync(folder)
    .sort()
    .findLast((each) => each.endsWith('.tar.enc'));
  return file(name, readFileSync(join(folder, name)));
}

describeInBrowser('an owner', () => {
  test('moves to a new machine by the recovery sheet, and phones carry on', async () => {
    const old = await startEmpty();
    const drive = scratchFolder();
    const passphrase = await setUpWithBackups(old.page, drive);
    const apk = await makeApk();
    await drop(old.page, file('garden.apk', apk));
    await see(row(old.page, 'garden.apk'), 'Version 1.0 is published.');
    const fingerprint = await fingerprintShownIn(old.page);
    await old.runJobs(60_000);
    const lastSeenByPhones = (await fetchEntry(old.anonymous)).timestamp;
    await navigate(old.page, 'Administration', 'Backup');
    await button(old.page, 'Run now').click();
    await row(section(old.page, 'History'), 'Verified').nth(1).waitFor();

    const { page, anonymous: phone, runJobs } = await startEmpty({ expectedErrors: /401/ });
    await button(page, 'Restore a backup').click();
    await choose(field(page, 'Backup file'), newestBackupIn(drive));
    await fill(page, { Passphrase: passphrase });
    await button(page, 'Check the backup').click();
    await see(page, 'What to restore');
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Restore').click();
    await fill(page, { Username: 'erik', Password: PASSWORD });
    await button(page, 'Sign in').click();
    await see(section(page, 'Restored'), 'The address has changed');
    expect(await flawsOf(page)).toEqual([]);

    expect(await fingerprintShownIn(page)).toBe(fingerprint);
    await runJobs();
    expect(await packagesSeenBy(phone)).toEqual(['org.example.app']);
    expect((await fetchEntry(phone)).timestamp).toBeGreaterThan(lastSeenByPhones);
    expect((await phone.get(`${REPO}/org.example.app_1.apk`)).bytes).toEqual(apk);
  });
});
