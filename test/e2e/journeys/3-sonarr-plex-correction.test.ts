import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  downloadFrom,
  fill,
  flawsOf,
  heading,
  link,
  navigate,
  row,
  see,
  shownValue,
  submitDialog,
} from '../../support/browser.ts';
import { Client, ok } from '../../support/client.ts';
import { followFirstStep, setUp, startEmpty, tickedOff } from '../../support/journeys.ts';
import { makeShow, startRemote } from '../../support/sources.ts';
import { overTls } from '../../support/tls.ts';

const CORRECTED = 'Tides & <Tables>';

/** Sonarr in a container, set up by the guide on the page. It gives the title that it is served. */
async function sonarrBy(page) {
  const [port] = /\d+/.exec(await page.getByText(/^Open on port/).textContent());
  const [, host] = /"(skyhook[^:]+):/.exec(await shownValue(page, 'Add to its Compose file'));
  const ca = await downloadFrom(link(page, 'homeport-ca.crt'));
  const headers = { 'user-agent': 'Sonarr/4.0', 'x-forwarded-for': '172.18.0.5' };
  return async () => {
    const { status, text } = await overTls(port, host, '/v1/tvdb/shows/en/7', { ca, headers });
    return status === 200 ? JSON.parse(text).title : status;
  };
}

/** The same for Plex, which looks for the series by its name. */
async function plexBy(page) {
  const provider = new Client(await shownValue(page, 'Address'));
  const titleIn = async (answer) => (await ok(answer)).MediaContainer.Metadata[0];
  const wanted = { type: 2, title: 'Tide Tables' };
  const { ratingKey } = await titleIn(provider.post('/library/metadata/matches', wanted));
  return async () => (await titleIn(provider.get(`/library/metadata/${ratingKey}`))).title;
}

describeInBrowser('a new owner', () => {
  test('points Sonarr and Plex at Homeport, and corrects a title for both', async () => {
    const source = await startRemote();
    source.answers.set('/v2/tvdb/shows/eng/7/official', makeShow(7));
    const { page } = await startEmpty({
      env: {
        APP_SERIES_SOURCE_URL: source.url,
        APP_CLIENTS_BIND: '127.0.0.1:0',
        // So that a caller on loopback can stand for a container.
        APP_TRUSTED_PROXIES: '127.0.0.1',
      },
    });
    await setUp(page);

    await followFirstStep(page, 'Connect Sonarr, Radarr or Plex');
    const inSonarr = await sonarrBy(page);
    expect(await inSonarr()).toBe(403);
    await button(row(page, 'Sonarr at 172.18.0.5'), 'Allow').click();
    await see(page, '172.18.0.5 is allowed.');
    expect(await inSonarr()).toBe('Tide Tables');
    await see(page, 'It has called');
    expect(await flawsOf(page)).toEqual([]);

    await page.getByRole('tab', { name: /^Plex/ }).click();
    await see(page, 'Add Homeport to Plex');
    const inPlex = await plexBy(page);
    expect(await inPlex()).toBe('Tide Tables');

    await navigate(page, 'Metadata', 'Films and series');
    await row(page, 'Tide Tables').getByRole('link').click();
    await button(page, 'Change “Title”').click();
    await fill(dialog(page), { Title: CORRECTED });
    await submitDialog(page, 'Save and lock');
    await heading(page, CORRECTED).waitFor();
    await button(page, 'Refresh now').click();
    await see(page, 'Refreshed.');
    expect([await inSonarr(), await inPlex()]).toEqual([CORRECTED, CORRECTED]);
    expect(await flawsOf(page)).toEqual([]);

    await link(page, 'Home').click();
    await tickedOff(page, 'Connect Sonarr, Radarr or Plex');
  });
});
