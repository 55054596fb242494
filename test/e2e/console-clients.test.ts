import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  flawsOf,
  lanEnv,
  PHONE,
  row,
  section,
  see,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { ok, outcome } from '../support/client.ts';
import { makeShow, startWithSources } from '../support/sources.ts';

const SHOW = '/v1/tvdb/shows/en/7';

async function startServing() {
  const env = { ...lanEnv, APP_TRUSTED_PROXIES: '127.0.0.1', APP_CLIENTS_BIND: '127.0.0.1:0' };
  const homeport = await startWithSources({ env });
  homeport.putShow(makeShow(7, { translations: [{ language: 'deu', title: 'Gezeiten' }] }));
  const sonarr = homeport.anonymous.with({
    'x-forwarded-for': '172.18.0.5',
    'user-agent': 'Sonarr/4.0',
  });
  return { ...homeport, sonarr };
}

describeInBrowser('connecting metadata clients', () => {
  test('gives the steps, lets a refused caller in with one click, and counts its calls @thorough', async () => {
    const { sonarr, ...homeport } = await startServing();
    const page = await visit(homeport, '/connect?client=sonarr', { as: 'admin' });
    await see(page, '"skyhook.sonarr.tv:host-gateway"');
    await page.getByRole('tab', { name: /^Radarr/ }).click();
    await see(page, '"api.radarr.video:host-gateway"');
    await field(page, 'Where it runs').selectOption('Installed on this machine');
    await see(page, '127.0.0.1 api.radarr.video');
    expect(await flawsOf(page)).toEqual([]);

    expect(await outcome(sonarr.get(SHOW))).toBe('403 address_not_allowed');
    await page.setViewportSize(PHONE);
    await field(page, 'Client').selectOption('sonarr');
    await button(row(page, 'Sonarr at 172.18.0.5'), 'Allow').click();
    await see(page, '172.18.0.5 is allowed.');
    await page.goto('/admin/clients');
    await button(page, 'Edit 172.18.0.5').click();
    const language = dialog(page).getByRole('combobox', { name: 'Language' });
    await language.fill('Gibberish');
    await button(dialog(page), 'Save').click();
    await see(dialog(page), 'Pick a language from the list');
    await language.fill('German');
    await field(dialog(page), 'Name').click();
    await submitDialog(page, 'Save');
    await see(section(page, 'Allowed addresses'), 'Sonarr · German');
    expect(await flawsOf(page)).toEqual([]);
    expect((await ok(sonarr.get(SHOW))).title).toBe('Gezeiten');

    await page.goto('/admin/apis');
    await see(row(page, 'Series API'), '1 answered, 1 refused');
    expect(await flawsOf(page)).toEqual([]);
  });

  test('makes a key whose address opens the provider, until it is revoked @thorough', async () => {
    const homeport = await startServing();
    const page = await visit(homeport, '/admin/apis', { as: 'admin' });
    await field(page, 'Who may call as Plex').selectOption('Whoever has a key');
    await button(page, 'Save').click();
    await see(page, 'Saved.');

    await page.goto('/admin/clients?tab=plex');
    await button(page, 'Make a key').click();
    await field(dialog(page), 'Name').fill('Den');
    await button(dialog(page), 'Make the key').click();
    const { pathname } = new URL(await dialog(page).locator('code').textContent());
    await submitDialog(page, 'Done');
    expect(await outcome(homeport.anonymous.get(pathname))).toBe('200');
    expect(await flawsOf(page)).toEqual([]);

    await button(row(page, 'Den'), 'Revoke').click();
    await submitDialog(page, 'Revoke');
    expect(await outcome(homeport.anonymous.get(pathname))).toBe('401 key_refused');
  });
});
