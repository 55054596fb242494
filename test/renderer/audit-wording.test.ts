import { expect, test } from 'vitest';
import { describeDetail } from '../../renderer/features/audit/details.ts';
import { describeAction } from '../../server/platform/audit/actions.shared.ts';

test.each([
  [
    'override.set',
    { locks: ['title', 'season:2 overview pt-BR', 'episode:seriesdb-7 airDate'] },
    'Correction locked',
    { Fields: 'Title\nOverview of season 2, in Portuguese (Brazil)\nAir date of an episode' },
  ],
  [
    'item.imported',
    { sources: ['seriesApi', 'tvmaze'] },
    'Work imported',
    { Sources: "Sonarr's series API\nTVmaze" },
  ],
  [
    'item.renumbered',
    { moved: 1, first: ['S01E03 to S02E01'] },
    'Episodes renumbered',
    { 'Episodes moved': '1', 'Among them': 'S01E03 to S02E01' },
  ],
  ['item.switched', { enabled: false }, 'Work switched off', {}],
  ['refresh.reviewed', { accepted: false }, 'Held refresh turned down', {}],
])('the audit trail puts %s into words', (action, detail, title, facts) => {
  expect(describeAction({ action, detail })).toBe(title);
  expect(describeDetail({ action, detail })).toEqual(facts);
});

test.each([
  [
    'torrent.moderated',
    { from: 'changes_requested', to: 'accepted' },
    ['Torrent approved', { Change: 'Changes requested → Accepted' }],
  ],
  [
    'torrent.edited',
    { fields: ['title', 'categoryId', 'filmdbid', 'nfo'] },
    ['Torrent edited', { Fields: 'Title, Category, TMDB id, NFO' }],
  ],
  [
    'torrent_category.merged',
    { intoId: 4, into: 'TV' },
    ['Torrent category merged', { Into: 'TV' }],
  ],
  [
    'upload_rules.replaced',
    {
      from: { nfoRequired: true, maxTorrentBytes: null, patternFor: {} },
      to: { nfoRequired: true, maxTorrentBytes: 2048, patternFor: { movies: '^a_b$' } },
    },
    [
      'Upload rules changed',
      { 'Largest content': 'none → 2 KB', 'Pattern for movies': 'none → ^a_b$' },
    ],
  ],
])('the audit trail puts %s into words', (action, detail, words) => {
  expect([describeAction({ action, detail }), describeDetail({ action, detail })]).toEqual(words);
});

test.for([
  ['violation', 'Hit-and-run given'],
  ['completed', 'Hit-and-run lifted by seeding'],
])('the audit trail says which way a hit-and-run went: %s', ([to, words]) => {
  expect(describeAction({ action: 'hnr.changed', detail: { to } })).toBe(words);
});
