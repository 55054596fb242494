import { expect, test } from 'vitest';
import { languageNamed } from '../../../../server/metadata/catalogue/locales.ts';
import { plainTextOf } from '../../../../server/metadata/sources/html.ts';
import { ok, outcome } from '../../../support/client.ts';
import { recording, recordingNeeds, startWithSource } from '../../../support/keyed-sources.ts';
import { describeNeeding } from '../../../support/needs.ts';
import { conforming, failWith, makeShow } from '../../../support/sources.ts';

const FLASH = 279121;
const SYNTHETIC = 1_200_000_013;

async function start({ externals = undefined, more = [] } = {}) {
  const homeport = await startWithSource('tvmaze');
  const { answers } = homeport.source;
  const show = { ...recording('tvmaze/show-13-embed-seasons'), ...(externals && { externals }) };
  answers.set(`/lookup/shows?thetvdb=${FLASH}`, failWith(301, '', { location: '/shows/13' }));
  answers.set('/shows/13', show);
  answers.set('/search/shows?q=flash', [{ score: 0.9, show }, { show: null }]);
  answers.set('/shows/13/episodes?specials=1', [
    recording('tvmaze/show-180-s1e13'),
    recording('tvmaze/show-13-s2e2'),
    ...more,
  ]);
  const served = (id) =>
    conforming('sonarr-show', homeport.anonymous.get(`/v1/tvdb/shows/en/${id}`));
  return { ...homeport, served };
}

describeNeeding(recordingNeeds, 'TVmaze', () => {
  test('fills gaps in a series, and never adds an episode or takes one for another', async () => {
    const { putShow, served } = await start();
    const episodes = [
      { tvdbId: 1, seasonNumber: 2, episodeNumber: 2, airDate: '2015-10-13' },
      { tvdbId: 2, seasonNumber: 2, episodeNumber: 3, airDate: '2015-11-03' },
      { tvdbId: 3, seasonNumber: 1, episodeNumber: 13, title: 'Another one' },
    ];
    putShow(makeShow(FLASH, { seasons: [], episodes }));
    const show = await served(FLASH);
    expect(show).toMatchObject({ title: 'Tide Tables', network: 'The CW', tvMazeId: 13 });
    expect(show.overview).toMatch(/^After a particle accelerator[^<]+$/);
    expect(show.episodes).toMatchObject([
      { title: 'Another one' },
      { title: 'Flash of Two Worlds', airDate: '2015-10-13' },
      { airDate: '2015-11-03', airDateUtc: '2015-11-04T01:00:00Z' },
    ]);
    expect(show.episodes[0].overview).toBeUndefined();
  });

  test("takes the id from a lookup's redirect, and follows only one that names none", async () => {
    const { putShow, source, admin, workPath } = await start();
    putShow(makeShow(FLASH));
    await ok(admin.delete(await workPath('series', FLASH)));
    const paths = source.calls.map((call) => call.split('?')[0]);
    expect(paths).toEqual(['/lookup/shows', '/shows/13', '/shows/13/episodes']);

    source.answers.set(`/lookup/shows?thetvdb=${FLASH}`, failWith(301, '', { location: '/moved' }));
    source.answers.set('/moved', failWith(301, '', { location: '/shows/13' }));
    expect((await ok(admin.get(await workPath('series', FLASH)))).ids.tvmaze).toBe(13);
  });

  test('never numbers a series that has a TVDB id', async () => {
    const { remote, anonymous } = await start();
    remote.answers.set('*', failWith(503));
    expect(await outcome(anonymous.get(`/v1/tvdb/shows/en/${FLASH}`))).toBe('502 sources_down');
  });

  test("numbers a series that only it knows, with the network's days and the specials", async () => {
    const special = { season: 1, number: null, airdate: '2015-01-02', airtime: '' };
    const { served, anonymous } = await start({
      externals: { thetvdb: null, imdb: null },
      more: [
        { ...special, id: 91, name: 'Added later', airstamp: '2015-01-02T12:00:00+00:00' },
        { ...special, id: 90, name: 'Added first' },
      ],
    });
    const found = await conforming(
      'sonarr-show#search',
      anonymous.get('/v1/tvdb/search/en?term=flash'),
    );
    expect(found).toMatchObject([{ tvdbId: SYNTHETIC, title: 'The Flash' }]);
    const show = await served(SYNTHETIC);
    expect(show).toMatchObject({ originalLanguage: 'eng', timeOfDay: { hours: 20, minutes: 0 } });
    expect(
      show.episodes.map((each) => [
        `${each.seasonNumber}x${each.episodeNumber} ${each.title}`,
        each.airDate,
        each.airDateUtc,
      ]),
    ).toEqual([
      ['0x1 Added first', '2015-01-02', '2015-01-03T01:00:00Z'],
      ['0x2 Added later', '2015-01-02', '2015-01-03T01:00:00Z'],
      ['1x13 Trash', undefined, undefined],
      ['2x2 Flash of Two Worlds', '2015-10-13', '2015-10-14T00:00:00Z'],
    ]);
  });

  test('a series whose episodes do not come is not stored', async () => {
    const { source, anonymous, admin } = await start({ externals: {} });
    source.answers.delete('/shows/13/episodes?specials=1');
    expect(await outcome(anonymous.get(`/v1/tvdb/shows/en/${SYNTHETIC}`))).toBe('502 sources_down');
    expect((await ok(admin.get('/api/v1/admin/works'))).total).toBe(0);
  });
});

test.each([
  ['<p>One <b>bold</b>\nmove.</p><p>Two.<br />Three.</p>', 'One bold move.\n\nTwo.\nThree.'],
  ['Tom &amp; Jerry&#39;s &#x1F600;&nbsp;&lt;b&gt; &amp;lt;', "Tom & Jerry's 😀 <b> &lt;"],
  ['1 < 2, R&D; &#99999999; &constructor;', '1 < 2, R&D; &#99999999; &constructor;'],
  ['&valueOf;', '&valueOf;'],
])('the summary %j reads as text', (html, text) => {
  expect(plainTextOf(html).trim()).toBe(text);
});

test('a language is known by the name that TVmaze has for it', () => {
  const names = ['Norwegian', 'Greek', 'Bengali', 'Panjabi', 'Tagalog', 'Elvish', ''];
  expect(names.map(languageNamed)).toEqual(['no', 'el', 'bn', 'pa', 'tl', undefined, undefined]);
});
