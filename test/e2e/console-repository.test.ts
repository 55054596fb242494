import { expect, test } from 'vitest';
import { setupPath } from '../../server/platform/setup/setup-link.ts';
import { makeSigner } from '../support/apks/make-apk.ts';
import { makeJks } from '../support/apks/make-jks.ts';
import { makePng } from '../support/apks/png.ts';
import {
  beginWizard,
  button,
  choose,
  continueWizard,
  describeInBrowser,
  dialog,
  field,
  file,
  fill,
  flawsOf,
  heading,
  lanEnv,
  PHONE,
  radio,
  row,
  section,
  see,
  shownValue,
  startForBrowser,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { ok, outcome } from '../support/client.ts';
import { startOn } from '../support/homeport.ts';
import {
  fetchIndexV2,
  isIndexSignedBy,
  packagesSeenBy,
  REPO,
  reindex,
  upload,
} from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';

const fingerprintOf = async ({ anonymous }) =>
  (await ok(anonymous.get('/api/v1/repo'))).fingerprint;

describeInBrowser('the repository in the console', () => {
  test('the wizard needs its link, keeps what was typed, and ends on Home @thorough', async () => {
    const homeport = await startOn(scratchFolder(), { env: lanEnv });
    const page = await visit(homeport, '/admin/setup', { viewport: PHONE });
    await heading(page, 'You need the setup link').waitFor();

    await page.goto(setupPath(homeport.ctx));
    await beginWizard(page);
    expect(await flawsOf(page)).toEqual([]);
    await continueWizard(page);
    await see(page, 'On, for members only');
    for (let steps = 0; steps < 6; steps++) await button(page, 'Back').click();
    expect(await field(page, 'Username').inputValue()).toBe('erik');

    await beginWizard(page);
    await fill(page, { 'Name on the certificate': 'Our apps; “ours”, too' });
    await continueWizard(page);
    await button(page, 'Finish setup').click();
    await heading(page, 'First, add an app').waitFor();
    await page.goto('/admin/repo');
    await see(row(page, /CN=Our apps.+“ours”.+ too/), 'In use');
    expect(await outcome(homeport.anonymous.get('/api/categories'))).toBe('401 not_signed_in');
  });

  test('the wizard imports a .jks whose key has a password of its own @thorough', async () => {
    const signer = makeSigner('old repository');
    const keystore = makeJks('store secret', [
      { alias: 'debug', signer: makeSigner() },
      { alias: 'repo', signer, keyPassword: 'key secret' },
    ]);
    const homeport = await startOn(scratchFolder(), { env: lanEnv });
    const page = await visit(homeport, setupPath(homeport.ctx), { expectedErrors: /422/ });
    await beginWizard(page);

    await radio(page, 'Import a keystore').click();
    await choose(field(page, 'Keystore'), file('old.jks', keystore));
    await fill(page, { 'Keystore password': 'store secret' });
    await button(page, 'Open the keystore').click();
    await field(page, 'Alias').selectOption('repo');
    await button(page, 'Continue').click();
    await see(page, 'has a password of its own');
    await fill(page, { 'Key password': 'key secret' });
    await continueWizard(page);
    await button(page, 'Finish setup').click();
    await heading(page, 'First, add an app').waitFor();
    expect(await isIndexSignedBy(homeport.anonymous, signer)).toBe(true);
  });

  test('a phone that is added sees private apps until it is revoked @thorough', async () => {
    const homeport = await startForBrowser();
    await ok(upload(homeport.admin, {}, { visibility: 'private' }));
    await reindex(homeport.admin);
    const page = await visit(homeport, '/connect', { as: 'admin' });

    await button(page, 'Add a phone').click();
    await fill(dialog(page), { Name: 'Pixel' });
    await button(page, 'Show the code').click();
    const key = await shownValue(page, 'Password');
    await dialog(page).getByRole('img', { name: 'QR code of the repository' }).waitFor();
    expect(await flawsOf(page)).toEqual([]);
    await submitDialog(page, 'Done');
    const phone = homeport.anonymous.basic(key);
    await see(page, 'Waiting for its first call');
    expect(await packagesSeenBy(phone)).toEqual(['org.example.app']);
    await see(page, 'It has called');
    expect(await outcome(homeport.anonymous.bearer(key).get('/api/v1/admin/users'))).toMatch(
      /^403/,
    );

    await button(row(section(page, 'For private apps too'), 'Pixel'), 'Revoke').click();
    await submitDialog(page, 'Revoke');
    expect((await phone.get(`${REPO}/entry.jar`)).status).toBe(401);
  });

  test('Connect gives Obtainium and a build server what they need for the chosen app @thorough', async () => {
    const homeport = await startForBrowser();
    await ok(upload(homeport.admin));
    const zebra = { packageName: 'org.example.zebra', label: 'Zebra' };
    const { app_id } = await ok(upload(homeport.admin, zebra));
    const { address } = await ok(homeport.admin.get('/api/v1/repo'));
    const page = await visit(homeport, '/connect?client=obtainium', { as: 'admin' });
    async function chooseZebra() {
      await page.getByRole('combobox', { name: 'App' }).fill('zeb');
      await page.getByRole('option', { name: 'Zebra' }).click();
    }

    await chooseZebra();
    const url = `${address}?appId=org.example.zebra`;
    expect(await shownValue(page, 'App source URL')).toBe(url);
    const href = await page.getByRole('link', { name: 'Open in Obtainium' }).getAttribute('href');
    const entry = JSON.parse(decodeURIComponent(href.replace('obtainium://app/', '')));
    expect(entry).toMatchObject({ id: zebra.packageName, url, overrideSource: 'FDroidRepo' });
    expect(await flawsOf(page)).toEqual([]);

    await page.getByRole('tab', { name: 'Obtainium' }).press('ArrowDown');
    await heading(page, 'Deploy tokens').waitFor();
    await chooseZebra();
    await see(page, `/api/v1/apks/upload/${app_id}`);
    expect(await flawsOf(page)).toEqual([]);
  });

  test('its name and icon reach the index, and its key changes after a warning, and back @thorough', async () => {
    const homeport = await startForBrowser();
    const original = await fingerprintOf(homeport);
    const page = await visit(homeport, '/admin/repo', { as: 'admin' });

    const identity = section(page, 'Name and address');
    await fill(identity, { Name: 'Our apps' });
    await button(identity, 'Save').click();
    await see(page, 'Saved.');
    const icon = makePng(512);
    await choose(button(page, 'Choose a picture'), file('icon.png', icon));
    await button(page, 'Use Homeport’s').waitFor();
    await button(page, 'Trigger reindex').click();
    await see(page, 'The index is rebuilt.');
    expect((await fetchIndexV2(homeport.anonymous)).repo).toMatchObject({
      name: { 'en-US': 'Our apps' },
      icon: { 'en-US': { size: icon.length } },
    });

    await button(page, 'Change the key').click();
    await button(page, 'Continue').click();
    await see(page, 'Phones will stop getting updates');
    expect(await fingerprintOf(homeport)).toBe(original);
    expect(await flawsOf(page)).toEqual([]);
    await submitDialog(page, 'Sign with this key');
    const changed = await fingerprintOf(homeport);
    expect(changed).not.toBe(original);
    expect(await shownValue(page, 'Fingerprint')).toBe(changed.toUpperCase());

    await button(page, 'Use again').click();
    await submitDialog(page, 'Sign with this key');
    expect(await fingerprintOf(homeport)).toBe(original);
  });

  test('a category is created, renamed, merged and deleted, and its app follows @thorough', async () => {
    const homeport = await startForBrowser();
    const { admin } = homeport;
    const app = `/api/v1/apps/${(await ok(upload(admin))).app_id}`;
    const page = await visit(homeport, '/admin/categories?q=weather', { as: 'admin' });
    const [own, official] = [section(page, 'Your own'), section(page, 'Official')];

    await button(page, 'New category').click();
    await fill(page, { Name: 'Weather at sea' });
    await submitDialog(page, 'Create the category');
    await ok(admin.patch(app, { categories: ['Weather at sea'] }));
    await button(own, 'Edit').click();
    await fill(page, { Name: 'Marine weather' });
    await submitDialog(page, 'Save');
    await see(row(own, 'Marine weather'), '1 app');

    await button(own, 'Merge').click();
    await field(page, 'Into').selectOption('Weather');
    await submitDialog(page, 'Merge');
    expect((await ok(admin.get(app))).categories).toEqual(['Weather']);
    await button(official, 'Delete').click();
    await submitDialog(page, 'Delete');
    expect((await ok(admin.get(app))).categories).toEqual([]);
  });

  test.each([
    ['a phone in light colours', { viewport: PHONE }],
    ['a desktop in dark colours', { colorScheme: 'dark' }],
  ])('the longest names make no flaw on %s @thorough', async (_screen, options) => {
    const homeport = await startForBrowser();
    const { admin } = homeport;
    const apk = {
      packageName: `org.example.${'long'.repeat(20)}`,
      label: 'W'.repeat(50),
      icon: true,
    };
    const mara = await homeport.addUser('mara', { isUploader: true });
    const { id, app_id } = await ok(upload(mara, apk));
    await ok(admin.post(`/api/v1/admin/apks/${id}/publish`));
    await ok(upload(mara, { ...apk, versionCode: 2 }, { beta: true }));
    await ok(
      admin.patch(`/api/v1/apps/${app_id}`, { categories: ['Weather'], anti_features: ['Ads'] }),
    );
    await ok(admin.upload(`/api/v1/apps/${app_id}/screenshots`, makePng(200)));

    const paths = [
      ...['/apps', `/apps/${apk.packageName}`, '/my-apps', '/account', '/admin'],
      ...['versions', 'listing', 'pictures', 'ci', 'settings'].map(
        (name) => `/my-apps/${app_id}?tab=${name}`,
      ),
      ...['apps', 'categories?q=weather', 'repo', 'users', 'jobs', 'audit'].map(
        (name) => `/admin/${name}`,
      ),
    ];
    const page = await visit(homeport, '/', { as: 'admin', ...options });
    const flaws = [];
    for (const path of paths) {
      await page.goto(path);
      flaws.push(...(await flawsOf(page)).map((flaw) => `${path}: ${flaw}`));
    }
    expect(flaws).toEqual([]);
  });
});
