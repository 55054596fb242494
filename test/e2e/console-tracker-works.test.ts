import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  drop,
  field,
  file,
  flawsOf,
  lanEnv,
  PHONE,
  row,
  section,
  see,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { patiently } from '../support/processes.ts';
import { makeFilm, startWithSources } from '../support/sources.ts';
import { infoHashOf, makeTorrent } from '../support/torrents.ts';

const torrent = { name: 'Harbour.Lights.1968.1080p.BluRay.x264-KEEL' };

describeInBrowser("the tracker's use of the catalogue", () => {
  test('the picker fills in the ids, and the torrent leads to its work and a request @thorough', async () => {
    const homeport = await startWithSources({ env: lanEnv });
    const { remote, putFilm, admin } = homeport;
    const Images = [{ CoverType: 'Poster', Url: `${remote.url}/poster.png` }];
    const film = makeFilm(5, {
      ImdbId: 'tt0063350',
      Overview: 'A keeper minds the last lamp.',
      Genres: ['Drama'],
      Images,
    });
    putFilm(film);
    remote.answers.set('/v1/search?q=Harbour+Lights&year=', [makeFilm(6, { Year: 2021 }), film]);

    const page = await visit(homeport, '/upload', { as: 'admin' });
    await drop(page, file('film.torrent', makeTorrent(torrent)));
    await button(page, 'Find the film or series').click();
    await see(dialog(page), 'Harbour Lights (2021)');
    expect(await flawsOf(page)).toEqual([]);
    await button(row(dialog(page), '(1968)'), 'Choose').click();
    expect(await field(page, 'IMDb').inputValue()).toBe('tt0063350');
    const uploaded = page.waitForResponse((response) => response.status() === 201);
    await button(page, 'Upload').click();
    await uploaded;

    await page.setViewportSize(PHONE);
    await page.goto(`/torrents/${infoHashOf(torrent)}`);
    const work = section(page, 'Harbour Lights (1968)');
    await see(work, 'A keeper minds the last lamp.');
    await expect
      .poll(() => work.locator('img').evaluate(({ naturalWidth }) => naturalWidth))
      .toBeGreaterThan(0);
    const tint = async () => (await ok(admin.get('/api/metadata/lookup?source=tmdb&id=5'))).tint;
    await expect.poll(tint, patiently).toMatch(/^\d+ \d+ \d+$/);
    expect(await flawsOf(page)).toEqual([]);

    await work.getByRole('link', { name: 'All its torrents and requests' }).click();
    await see(section(page, 'Torrents'), 'KEEL');
    await button(page, 'Request a release').click();
    await field(dialog(page), 'Category').selectOption('Movies');
    await button(dialog(page), 'Post the request').click();
    await page.getByRole('link', { name: 'Torrents of Harbour Lights (1968)' }).click();
    await see(section(page, 'Requests'), 'No reward');
    expect(await flawsOf(page)).toEqual([]);

    await page.getByRole('link', { name: 'Correct it' }).click();
    await page.getByRole('tab', { name: 'Tracker' }).click();
    await see(section(page, 'Torrents'), 'KEEL');
  });
});
