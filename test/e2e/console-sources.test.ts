import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  button,
  describeInBrowser,
  dialog,
  field,
  fill,
  flawsOf,
  lanEnv,
  link,
  PHONE,
  row,
  saveForm,
  section,
  see,
  submitDialog,
  visit,
} from '../support/browser.ts';
import { ok } from '../support/client.ts';
import { TMDB_KEY } from '../support/keyed-sources.ts';
import { patiently } from '../support/processes.ts';
import { failWith, makeFilm, startWithSources } from '../support/sources.ts';

const sourceRow = (page, title) => row(page, new RegExp(`^${title}`));

async function setAddress(page, title, address) {
  await button(sourceRow(page, title), 'Address').click();
  await fill(dialog(page), { [`Address of ${title}`]: address });
  await saveForm(dialog(page));
  await see(page, 'Saved.');
  await submitDialog(page, 'Close');
}

describeInBrowser("the metadata server's sources in the console", () => {
  test('shows a failing source, takes a key, imports ratings, and goes with the service @thorough', async () => {
    const homeport = await startWithSources({ env: lanEnv });
    const { admin, anonymous, remote } = homeport;
    homeport.putFilm(makeFilm(5, { ImdbId: 'tt0000005' }));
    await homeport.workPath('film', 5);
    remote.answers.set('*', failWith(500));
    await anonymous.get('/v1/tvdb/shows/en/7');
    remote.answers.delete('*');

    const page = await visit(homeport, '/admin', { as: 'admin', viewport: PHONE });
    await link(row(page, "Sonarr's series API failed"), 'Sources').click();
    const series = sourceRow(page, "Sonarr's series API");
    await see(series, /Failed .*status 500/);
    expect(await flawsOf(page)).toEqual([]);
    remote.answers.set('/v2/tvdb/search/', []);
    await button(series, 'Test').click();
    await see(series, 'Answering');

    remote.answers.set(`/configuration?language=en-US&api_key=${TMDB_KEY}`, { images: {} });
    await setAddress(page, 'TMDB', remote.url);
    await button(sourceRow(page, 'TMDB'), 'Give a key').click();
    await fill(dialog(page), { 'API key': ` ${TMDB_KEY} ` });
    await submitDialog(page, 'Save and test');
    await see(page, 'TMDB answers.');
    await button(page, 'Forget the key').click();
    await submitDialog(page, 'Forget it');
    await see(sourceRow(page, 'TMDB'), 'Needs a key');

    const ratings = 'tconst\taverageRating\tnumVotes\ntt0000005\t7.9\t120\n';
    remote.answers.set('/title.ratings.tsv.gz', gzipSync(ratings));
    await setAddress(page, 'IMDb', remote.url);
    await field(page, 'Use IMDb').locator('xpath=ancestor::label').click();
    await see(sourceRow(page, 'IMDb'), 'Done');
    remote.answers.set('/title.ratings.tsv.gz', gzipSync(ratings.replace('7.9', '8.1')));
    await button(page, 'Import now').click();
    const rating = async () => (await ok(anonymous.get('/v1/movie/5'))).MovieRatings.Imdb.Value;
    await expect.poll(rating, patiently).toBe(8.1);

    await fill(page, { 'Space for pictures': '100' });
    await button(section(page, 'Picture cache'), 'Save').click();
    await see(page, /of 100 MB, in 0 files/);

    await fill(page, { 'Forget an unused work after': '0' });
    await button(section(page, 'Unused works'), 'Save').click();
    const changes = async () => (await ok(admin.get('/api/v1/admin/audit'))).items[0].detail;
    await expect
      .poll(changes, patiently)
      .toEqual({ key: 'metadata.forgetAfterDays', from: 730, to: 0 });

    await ok(admin.patch('/api/v1/admin/settings', { 'metadata.enabled': false }));
    await page.goto('/admin');
    expect(await flawsOf(page)).toEqual([]);
    expect(await page.getByText(/Films and series|Metadata sources/).count()).toBe(0);
  });
});
