import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ok, outcome } from '../../support/client.ts';
import { startImporting, zipOf } from '../../support/imports.ts';
import { recordingNeeds } from '../../support/keyed-sources.ts';
import { describeNeeding, sharedDir } from '../../support/needs.ts';
import { conforming, makeFilm, makeShow } from '../../support/sources.ts';

const ROUTE = '/api/v1/admin/locks/imports/nfo';

const sample = (name) => readFileSync(join(sharedDir, `corpus/metadata/nfo/${name}.nfo`));
const film = (inside) => `<movie><uniqueid type="tmdb">5</uniqueid>${inside}</movie>`;
const episode = (season, number, inside) =>
  `<episodedetails><season>${season}</season><episode>${number}</episode>${inside}</episodedetails>`;

/** As `{ 'S01E01 title': 'Pilot' }`. */
const changesOf = ({ changes }) =>
  Object.fromEntries(changes.map(({ part, field, to }) => [[part, field].join(' ').trim(), to]));

async function start() {
  const homeport = await startImporting(ROUTE);
  homeport.putFilm(makeFilm(5, { Genres: ['Drama', 'Noir'], Overview: 'By the sea.' }));
  homeport.putShow(makeShow(7));
  return homeport;
}

describeNeeding(recordingNeeds, 'NFO files that Kodi, Jellyfin, Sonarr and Radarr wrote', () => {
  test('a library gives its films, series, seasons and episodes', async () => {
    const { preview, apply, faultsOf, putFilm, putShow, anonymous, admin } = await start();
    putFilm(makeFilm(141052));
    putFilm(makeFilm(583689));
    putShow(makeShow(253573, { seasons: [8, 1] }));
    const seen = await preview(
      zipOf({
        'Gods/Season 1/e1.nfo': sample('episode-the-bone-orchard'),
        'Gods/Season 1/e8.NFO': sample('episode-written-by-sonarr'),
        'Gods/Season 1/season.nfo': sample('season-01'),
        'Gods/tvshow.nfo': sample('tvshow-american-gods'),
        'Tides/tvshow.nfo': 'https://thetvdb.com/?tab=series&id=7',
        'Tides/e1-e2.nfo': sample('multi-episode-rising'),
        'League/movie.nfo': sample('movie-justice-league'),
        'League/._movie.nfo': 'Not an NFO file.',
        'League/movie.mkv': 'Nor this.',
        'Lilo/movie.nfo': sample('movie-lilo-and-stitch'),
        'Linked/movie.nfo': sample('urls-only-written-by-radarr'),
      }),
      { take: 'texts, facts, pictures, people' },
    );
    expect(faultsOf(seen)).toEqual([expect.stringMatching(/^Lilo\/movie.nfo: It has no TMDB/)]);
    const [, gods, tides, league] = seen.items.map(changesOf);
    expect(gods).toMatchObject({
      title: 'American Gods',
      network: 'Starz',
      firstAired: '2017-04-30',
      genres: ['Drama', 'Mystery', 'Sci-Fi & Fantasy'],
      'Season 1 year': 2019,
      'Season 1 poster': expect.stringContaining('seasonposter'),
      'S01E01 title': 'The Bone Orchard',
      'S01E08 airDate': '2019-05-26',
    });
    for (const absent of ['runtime', 'contentRating', 'status', 'Season 1 title']) {
      expect(gods[absent]).toBeUndefined();
    }
    expect(tides).toMatchObject({ 'S01E01 title': 'Rising (1)', 'S01E02 title': 'Rising (2)' });
    expect(league).toMatchObject({ tagline: 'Justice for all.', runtime: 120, year: 2017 });
    expect(league.poster).not.toContain('collection');
    expect(league.cast[0]).toMatchObject({ name: 'Ben Affleck', character: 'Batman' });
    expect((await ok(admin.get('/api/v1/admin/works?filmdbId=583689'))).total).toBe(1);

    const served = () => conforming('sonarr-show', anonymous.get('/v1/tvdb/shows/en/253573'));
    expect((await served()).title).toBe('Tide Tables');
    await apply(seen);
    expect((await served()).episodes[0].title).toBe('The Bone Orchard');
    expect((await conforming('radarr-movie', anonymous.get('/v1/movie/141052'))).Year).toBe(2017);
  });
});

test('only what differs is locked, in the language that was named', async () => {
  const { preview, apply, admin, workPath } = await start();
  const same = '<plot>By the\n sea.</plot><genre>Noir / Drama</genre><year>1968</year>';
  const bytes = Buffer.from(
    film(`${same}<title>Hafenlichter</title><thumb>https://a.test/p</thumb>`),
  );
  const seen = await preview(bytes, { language: 'deu' });
  expect(seen.totals).toMatchObject({ changes: 1, unchanged: 3 });
  await apply(seen);
  const { items } = await ok(admin.get(`${await workPath('film', 5)}/locks`));
  expect(items).toMatchObject([{ field: 'title', language: 'de', value: 'Hafenlichter' }]);
});

test('reads a file however it was saved or typed', async () => {
  const { preview } = await start();
  const text = film('<title>Été &amp; Co</title><runtime>95</runtime>');
  const files = [
    `\uFEFF<?xml version="1.0"?>\r\n<!-- saved -->\r\n${text}\r\n\x1a`,
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
    Buffer.from(text, 'latin1'),
    Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${text}`, 'latin1'),
    film('<TITLE> Été & Co </TITLE><runtime>95 min</runtime><year>0</year><plot/>'),
    film('<title>&#201;t&#xE9; &#38; Co</title><runtime>95</runtime>'),
    film('<title><![CDATA[Été & Co]]></title><runtime>95</runtime>'),
    `${text.replace(/<uniqueid.*uniqueid>/, '<id>7</id>')}\nhttps://www.themoviedb.org/movie/5-harbour`,
  ];
  const { items } = await preview(
    zipOf(Object.fromEntries(files.map((each, at) => [`${at}.nfo`, each]))),
  );
  expect(items.map(changesOf)).toEqual(files.map(() => ({ title: 'Été & Co', runtime: 95 })));
});

test('an episode is found by its id before its place, and its series by folder or by name', async () => {
  const { preview, faultsOf, workPath } = await start();
  await workPath('series', 7);
  const seen = await preview(
    zipOf({
      'a.nfo': episode(
        1,
        1,
        '<showtitle>tide tables</showtitle><tvdbid>70002</tvdbid><aired>3.2.2021</aired>',
      ),
      'b.nfo': episode(1, 2, '<title>Whose?</title>'),
      'Two/tvshow.nfo': '<tvshow><tvdbid>7</tvdbid></tvshow>',
      'Two/other.nfo': '<tvshow><tvdbid>7</tvdbid></tvshow>',
      'Two/c.nfo': episode(1, 2, '<title>Of which?</title>'),
    }),
  );
  expect(changesOf(seen.items.at(-1))).toEqual({ 'S01E03 airDate': '2021-02-03' });
  expect(faultsOf(seen)).toEqual([
    expect.stringMatching(/^b.nfo: It does not say which series/),
    expect.stringMatching(/^Two\/c.nfo: It does not say which series/),
  ]);
});

test.each([
  ['is cut short', '<episodedetails><title>Half', /cut short/],
  ['has an open tag', episode(1, 1, '\n<title>One<plot>Two</plot>'), /broken at line 2/],
  ['has a DOCTYPE', `<!DOCTYPE x>${episode(1, 1, '')}`, /DOCTYPE/],
  ['is a release note', 'Ripped by nobody', /not in Kodi's format/],
  ['is too large', ' '.repeat(2_000_000), /over the limit/],
  ['has no numbers', '<episodedetails><title>One</title></episodedetails>', /season: Use a number/],
  [
    'names no episode that exists',
    episode(4, 1, '<title>A</title><plot>B</plot>'),
    /no such episode/,
  ],
  [
    'has an ambiguous date',
    episode(1, 1, '<aired>01/02/2020</aired>'),
    /^S\/x.nfo: airDate: Write a date as/,
  ],
])('a file that %s is reported once, and the others are taken', async (_name, content, fault) => {
  const { preview, faultsOf } = await start();
  const series = '<tvshow><title>Mended</title><tvdbid>7</tvdbid></tvshow>';
  const seen = await preview(zipOf({ 'S/tvshow.nfo': series, 'S/x.nfo': content }));
  expect(faultsOf(seen)).toEqual([expect.stringMatching(fault)]);
  expect(seen.totals.changes).toBe(1);
});

test('a ZIP file that is damaged, or holds no NFO file, is refused', async () => {
  const { admin } = await start();
  const whole = zipOf({ 'movie.nfo': film('') });
  expect(await outcome(admin.upload(ROUTE, whole.subarray(0, 60)))).toBe('400 bad_archive');
  expect(await outcome(admin.upload(ROUTE, zipOf({ 'a.txt': '' })))).toBe('400 no_nfos');
  expect(await outcome(admin.upload(ROUTE, whole, { take: 'all' }))).toBe('400 invalid_input');
});
