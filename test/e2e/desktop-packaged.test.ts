import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatBytes } from '../../server/platform/units.shared.ts';
import { makeApk, makeSigner } from '../support/apks/make-apk.ts';
import { fingerprintsIn, run } from '../support/apks/tools.ts';
import {
  beginWizard,
  button,
  choose,
  continueWizard,
  drop,
  field,
  file,
  fill,
  heading,
  navigate,
  radio,
  row,
  see,
} from '../support/browser.ts';
import { Client } from '../support/client.ts';
import {
  consoleAt,
  desktopNeeds,
  launchPackaged,
  machineOn,
  signedInAs,
  submit,
} from '../support/desktop.ts';
import { fdroidserverNeeds, readWithFdroidserver } from '../support/fdroidserver.ts';
import { describeNeeding, program } from '../support/needs.ts';
import { packageNeeds } from '../support/packages.ts';
import { signIn } from '../support/passwords.ts';
import { scratchFolder } from '../support/scratch.ts';
import { suiteDisplay } from '../support/virtual-display.ts';

const STORE_PASSWORD = 'old secret';

/** A keystore with two keys, and the fingerprint that keytool prints for the one named `repo`. */
async function makeKeystore() {
  const folder = scratchFolder();
  const keytool = (line) =>
    run(folder, `keytool -keystore old.p12 ${line} -storepass`, STORE_PASSWORD);
  for (const alias of ['debug', 'repo']) {
    await keytool(`-genkeypair -alias ${alias} -dname CN=${alias} -keyalg RSA -validity 9999`);
  }
  const [fingerprint] = fingerprintsIn(await keytool('-list -alias repo'));
  return { keystore: file('old.p12', readFileSync(join(folder, 'old.p12'))), fingerprint };
}

/** Slips twice in the passphrase and once in the place. */
async function exportBackup(desktop) {
  const archive = join(scratchFolder(), 'homeport.tar.enc');
  const sheet = await desktop.sheetFrom(() => desktop.choose('Export backup…'));
  await fill(sheet, { Passphrase: 'året runt & 100%', 'Passphrase again': 'a slip of the hand' });
  await submit(sheet, 'Choose a place…');
  await see(sheet, 'The two passphrases are not the same.');
  await fill(sheet, {
    Passphrase: 'pasted with a space ',
    'Passphrase again': 'pasted with a space ',
  });
  await submit(sheet, 'Choose a place…');
  await see(sheet, 'Take out the space');
  await fill(sheet, { Passphrase: 'året runt & 100%', 'Passphrase again': 'året runt & 100%' });
  await desktop.willPick(join(archive, 'unplugged/disk'));
  await submit(sheet, 'Choose a place…');
  await see(sheet, 'There is no folder');
  await desktop.willPick(archive);
  await submit(sheet, 'Choose a place again…');
  await heading(sheet, 'The backup is saved').waitFor();
  await see(sheet, formatBytes(statSync(archive).size));
}

const NEW_PASSWORD = 'a whole new start';

/** Slips once in the name, and then leaves it out, which means the owner. */
async function resetPassword(desktop) {
  const sheet = await desktop.sheetFrom(() => desktop.choose('Reset a password…'));
  const passwords = {
    'New password': NEW_PASSWORD,
    'New password again': NEW_PASSWORD,
  };
  await fill(sheet, { Username: 'eric', ...passwords });
  await submit(sheet, 'Reset');
  await sheet.getByRole('alert').waitFor();
  await fill(sheet, { Username: '', ...passwords });
  await submit(sheet, 'Reset');
  await heading(sheet, 'The password of erik is reset').waitFor();
}

const needs = [...desktopNeeds, ...packageNeeds, ...fdroidserverNeeds, program('keytool')];

describeNeeding(needs, 'an owner who brings a key', () => {
  const display = suiteDisplay();

  test('imports a keystore in the wizard, drops APKs, loses nothing to a killed server, and exports a backup @thorough', async () => {
    const { keystore, fingerprint } = await makeKeystore();
    const desktop = await launchPackaged(machineOn(display));
    const { page, killServer } = desktop;
    await beginWizard(page);

    await radio(page, 'Import a keystore').click();
    await choose(field(page, 'Keystore'), keystore);
    await fill(page, { 'Keystore password': 'a guess' });
    await button(page, 'Open the keystore').click();
    await see(page, 'The keystore password is wrong.');
    await fill(page, { 'Keystore password': STORE_PASSWORD });
    await button(page, 'Open the keystore').click();
    await field(page, 'Alias').selectOption('repo');
    await continueWizard(page);
    await button(page, 'Finish setup').click();
    await heading(page, 'First, add an app').waitFor();

    // Electron's own cryptography has no DSA.
    for (const keyType of ['rsa', 'ec', 'dsa']) {
      const signer = makeSigner('developer', keyType);
      const apk = await makeApk({ packageName: `org.example.${keyType}`, signer });
      await drop(page, file(`${keyType}.apk`, apk));
      await see(row(page, `${keyType}.apk`), 'Version 1.0 is published.');
    }

    await Promise.all([killServer(), heading(page, 'Homeport is restarting').waitFor()]);
    const url = await consoleAt(page, '/admin');
    await see(page, '3 published APKs');
    expect(await signedInAs(page)).toBe('erik');
    await navigate(page, 'App repository', 'Repository');
    await button(page, 'Trigger reindex').click();
    await see(page, 'The index is rebuilt.');
    const apks = ['dsa', 'ec', 'rsa'].map((keyType) => `org.example.${keyType}_1.apk`);
    expect(await readWithFdroidserver(url, fingerprint)).toEqual({ v1: apks, v2: apks });

    await exportBackup(desktop);
    await resetPassword(desktop);
    await signIn(new Client(url), 'erik', NEW_PASSWORD);
  });
});
