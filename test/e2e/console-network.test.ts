import { X509Certificate } from 'node:crypto';
import { expect, test } from 'vitest';
import { setupPath } from '../../server/platform/setup/setup-link.ts';
import {
  button,
  choose,
  continueWizard,
  describeInBrowser,
  dialog,
  downloadFrom,
  field,
  file,
  fill,
  flawsOf,
  gone,
  heading,
  lanEnv,
  link,
  PHONE,
  row,
  saveForm,
  section,
  see,
  shownValue,
  submitDialog,
  tab,
  visit,
} from '../support/browser.ts';
import { PASSWORD, startOn } from '../support/homeport.ts';
import { scratchFolder } from '../support/scratch.ts';
import { clockAtToday, ownersCertificate } from '../support/tls.ts';

async function filesOf(name, days = {}) {
  const { certificate, key } = await ownersCertificate([name], days);
  return [file('privkey.pem', Buffer.from(key)), file('fullchain.pem', Buffer.from(certificate))];
}

describeInBrowser('the network in the console', () => {
  test('from HTTPS in the wizard to a renewed certificate, a trusting device and a new name @thorough', async () => {
    const env = { ...lanEnv, APP_HTTPS_BIND: '127.0.0.1:0' };
    const homeport = await startOn(scratchFolder(), { env, clock: clockAtToday() });
    const options = { viewport: PHONE, expectedErrors: /422/ };
    const page = await visit(homeport, setupPath(homeport.ctx), options);
    await fill(page, { Username: 'erik', Password: PASSWORD, 'Repeat the password': PASSWORD });
    await button(page, 'Continue').click();
    await field(page, 'I have a certificate of my own').check();
    const ending = await filesOf('home.example.org', { fromDays: -85, untilDays: 5 });
    await choose(field(page, 'Certificate and key'), ending[1]);
    await button(page, 'Continue').click();
    await see(page, 'There is no private key');
    await choose(field(page, 'Certificate and key'), ...ending);
    await button(page, 'Continue').click();
    await heading(page, 'Choose the repository’s key').waitFor();
    await continueWizard(page);
    await see(page, 'with HTTPS for home.example.org');
    await button(page, 'Finish setup').click();

    await see(page, 'Your certificate for home.example.org expires on');
    await link(page, 'HTTPS settings').click();
    await see(page, 'Expires soon');
    expect(await flawsOf(page)).toEqual([]);
    await button(page, 'Upload').click();
    await choose(field(dialog(page), 'Certificate and key'), ...(await filesOf('new.example.org')));
    await submitDialog(page, 'Upload');
    await see(row(page, 'new.example.org'), 'issued by Example CA');

    const fingerprint = await shownValue(page, 'SHA-256 fingerprint');
    const phone = await visit(homeport, '/trust', { viewport: PHONE, userAgent: 'Android 16' });
    await see(phone, 'search for “CA certificate”');
    const authority = await downloadFrom(link(phone, 'Download the certificate'));
    expect(new X509Certificate(authority).fingerprint256).toBe(fingerprint);
    expect(await flawsOf(phone)).toEqual([]);

    await tab(page, 'From outside').click();
    const address = section(page, 'Public address');
    for (const name of ['old.example.org', 'new.example.org']) {
      await field(address, 'Public address').fill(`https://${name}`);
      await saveForm(address);
      await see(page, `${name} {`);
    }
    await button(row(section(page, 'Former names'), 'old.example.org'), 'Remove').click();
    await submitDialog(page, 'Remove');
    await gone(section(page, 'Former names'));
  });
});
