import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { parseReleaseName } from '../../../server/tracker/releases/release-name.shared.ts';
import { describeNeeding, sharedDir, sharedFile } from '../../support/needs.ts';
import { forAll } from '../../support/properties.ts';

test('a full name gives every field', () => {
  expect(parseReleaseName('Salt.Road.2019.S02E03.PROPER.1080p.WEB-DL.DDP5.1.H.264-TERN')).toEqual({
    title: 'Salt Road',
    year: 2019,
    season: 2,
    episodes: [3],
    seasons: [2],
    complete: false,
    airDate: null,
    resolution: '1080p',
    source: 'WEB-DL',
    codec: 'H.264',
    group: 'TERN',
    revision: 1,
  });
});

test.each([
  ['1912.2020.720p.BluRay.x264-TERN', { title: '1912', year: 2020 }],
  ['Outpost.2077.1080p.WEB.h264-TERN', { title: 'Outpost 2077', year: null }],
  ['Dr. Salt (2011) [1080p]', { title: 'Dr. Salt', year: 2011, group: null }],
  ['Salt.Road.UNRATED.2011.DVDRip.XviD-TERN.avi', { title: 'Salt Road', group: 'TERN' }],
  ['The.Real.Web.2011.720p.HDTV', { title: 'The Real Web', source: 'HDTV', revision: 0 }],
  ['Salt.Road.2011.1080p.WEB-DL', { source: 'WEB-DL', group: null }],
  ['Salt.Road.2011.1080p.UHD.BluRay.x265-TERN[site]', { resolution: '1080p', group: 'TERN' }],
  ['Salt.Road.2011.COMPLETE.BLURAY-TERN', { complete: false, source: 'BluRay' }],
  ['www.example.org - Salt Road 2011 4K', { title: 'Salt Road', resolution: '2160p' }],
  ['Salt-Road', { title: 'Salt-Road', group: null }],
  ['holiday photos', { title: 'holiday photos', year: null, group: null }],
  ['1080p', { title: '1080p' }],
  ['  salt_road_s1e2_hdtv \r\n', { title: 'salt road', season: 1, episodes: [2] }],
  ['Salt.Road.S00E01.720p', { season: 0, episodes: [1] }],
  ['Salt.Road.S01E01E03', { episodes: [1, 3] }],
  ['Salt.Road.S01E01-E04', { episodes: [1, 2, 3, 4], group: null }],
  ['Salt.Road.S01E01-720p', { episodes: [1], resolution: '720p', group: null }],
  ['Salt.Road.S01E01-E9999', { episodes: [1, 9999] }],
  ['Salt Road 3x07-08', { season: 3, episodes: [7, 8] }],
  ['Salt Road Season 2 Episode 5', { title: 'Salt Road', season: 2, episodes: [5] }],
  ['Salt.Road.S02.COMPLETE.720p', { season: 2, episodes: [], complete: false }],
  ['Salt Road Seasons 1-3 Complete', { season: null, seasons: [1, 2, 3], complete: true }],
  ['Salt Road The Complete Series DVDRip', { title: 'Salt Road', complete: true }],
  ['A.Complete.Stranger.2011.720p', { title: 'A Complete Stranger', complete: false }],
  ['Salt.Tonight.2024.02.29.720p', { title: 'Salt Tonight', year: null, airDate: '2024-02-29' }],
  ['Salt.Tonight.2023.02.29.720p', { airDate: null }],
  ['[Tern] Salt Road - 07v2 (1080p) [0A1B2C3D].mkv', { episodes: [7], group: 'Tern', revision: 1 }],
  ['[Tern] Salt Road S2 - 11 [720p]', { title: 'Salt Road', season: 2, episodes: [11] }],
  ['[Tern] Salt Road (01-03) [BD 1080p]', { title: 'Salt Road', episodes: [1, 2, 3] }],
  ['Salt Road - 1999 - 1080p', { title: 'Salt Road', year: 1999, episodes: [] }],
  ['Salt.Road.S01E01.REPACK2.720p', { revision: 2 }],
  ['Salt.Road.S01E01.REAL.PROPER.720p', { revision: 2 }],
  ['Salt.Road.S01E01.A.Proper.Burial.720p', { revision: 0 }],
  ['salt.road.s01e01.proper.720p.hdtv.x264-tern', { revision: 1 }],
])('%s', (name, fields) => {
  expect(parseReleaseName(name)).toMatchObject(fields);
});

test('any jumble of marks gives a title and a bounded list of episodes', () => {
  const marks = 'S01|E01|-E200|1x01|-|.| |[|]|(|2020|REAL|1080p|é|\uD800|Season |9'.split('|');
  const names = fc.array(fc.constantFrom(...marks), { maxLength: 150, size: 'max' });
  const check = (parts) => {
    const { title, episodes } = parseReleaseName(`A${parts.join('')}`);
    expect(title).toMatch(/^A.{0,299}$/);
    expect(episodes.length).toBeLessThan(5000);
  };
  return forAll(names, 2000, check);
});

const labelled = 'corpus/tracker/release-names.json';

describeNeeding([sharedFile(labelled)], 'model-labelled names', () => {
  test('all read as labelled, but for the years of an album and of an old book', () => {
    const rows = JSON.parse(readFileSync(join(sharedDir, labelled), 'utf8'));
    const differences = rows.flatMap(({ name, ...labels }) => {
      const parsed = parseReleaseName(name);
      return Object.keys(labels)
        .filter((field) => !isDeepStrictEqual(parsed[field], labels[field]))
        .map((field) => `${field} of ${parsed.group}`);
    });
    expect(rows).toHaveLength(80);
    expect(differences).toEqual(['year of SHANTY', 'title of FOLiO', 'year of FOLiO']);
  });
});
