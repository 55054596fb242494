import { expect, test } from 'vitest';
import { formatRatio } from '../../renderer/features/members/ratio.ts';
import { databaseLinks } from '../../renderer/features/torrents/detail/database-links.ts';
import { partOf } from '../../renderer/features/torrents/torrent.ts';
import { suggestCategory } from '../../renderer/features/torrents/upload/suggest-category.ts';
import { newznabNames } from '../../server/tracker/categories/newznab.shared.ts';
import { readRelease } from '../../server/tracker/torrents/release.ts';

const category = (newznabId, isAdult = false) => ({ id: newznabId, newznabId, isAdult });
const suggested = (name, categories = [...newznabNames.keys()].map((id) => category(id))) =>
  newznabNames.get(suggestCategory({ name, release: readRelease(name) }, categories)?.id);

test.each([
  ['Saltmarsh.Express.1962.1080p.BluRay.FLAC.x264-HERON', 'Movies'],
  ['Saltmarsh Express 1962 DVDRip', 'Movies'],
  ['The.Lantern.Keepers.S01E02.mkv', 'TV'],
  ['Harbour.News.2030.04.12.720p.HDTV', 'TV'],
  ['[Kumo] Paper Comet Club - 07 [1080p].mkv', 'TV/Anime'],
  ['Ingrid Vale - Winter Ferries (2021) WEB [FLAC]', 'Audio/Lossless'],
  ['Winter Ferries, audiobook, MP3', 'Audio/Audiobook'],
  ['Harbour Birds.EPUB', 'Books/EBook'],
  ['pebbleos-4.2-amd64.iso', 'PC/ISO'],
  ['Holiday pictures', undefined],
])('%s is suggested for %s', (name, expected) => {
  expect(suggested(name)).toBe(expected);
});

test('a suggestion falls back to the parent, and is never an adult category', () => {
  expect(suggested('Winter Ferries [FLAC]', [category(3000)])).toBe('Audio');
  expect(suggested('Saltmarsh.1962.1080p', [category(2000, true)])).toBeUndefined();
});

test.each([
  ['Keepers.S01E02E03.720p', 'Season 1, episodes 2–3'],
  ['Keepers.S00E01.720p', 'Season 0, episode 1'],
  ['Keepers.S01-S03.720p', 'Seasons 1–3'],
  ['Keepers.Complete.Series.720p', 'Complete series'],
  ['News.2030.04.12.720p', '2030-04-12'],
  ['Saltmarsh.1962.720p', ''],
])('%s is the part "%s"', (name, part) => {
  expect(partOf(readRelease(name))).toBe(part);
});

test('an id leads to the series or the film of that number', () => {
  const urls = (name, newznabId) =>
    databaseLinks({
      ...{ filmdbid: 1, seriesdbid: 2, titledbid: 'tt0000003' },
      category: { newznabId },
      release: readRelease(name),
    }).map(({ url }) => url);
  expect(urls('Keepers.S01E02', 8000)).toEqual([
    'https://www.themoviedb.org/tv/1',
    'https://thetvdb.com/dereferrer/series/2',
    'https://www.imdb.com/title/tt0000003',
  ]);
  expect(urls('Saltmarsh.1962', 2040).slice(0, 2)).toEqual([
    'https://www.themoviedb.org/movie/1',
    'https://thetvdb.com/dereferrer/movie/2',
  ]);
});

test('a ratio is never rounded up', () => {
  expect(formatRatio(999, 1000)).toBe((0.99).toLocaleString());
  expect([formatRatio(5, 0), formatRatio(0, 0)]).toEqual(['∞', '–']);
});
