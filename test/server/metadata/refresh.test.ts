import { expect, test } from 'vitest';
import { landFlights } from '../../../server/metadata/catalogue/flights.ts';
import { DAY_MS } from '../../../server/platform/units.shared.ts';
import { ok, outcome } from '../../support/client.ts';
import { failWith, makeShow, startWithSources } from '../../support/sources.ts';

const SHOW = '/v1/tvdb/shows/en/7';

async function startHolding(fields) {
  const homeport = await startWithSources();
  homeport.putShow(makeShow(7, fields));
  const path = await homeport.workPath('series', 7);
  const served = () => ok(homeport.anonymous.get(SHOW));
  const refresh = () => ok(homeport.admin.post(`${path}/refresh`));
  return { ...homeport, path, served, refresh };
}

test.each([
  ['an error', failWith(500), /status 500/],
  ['a 429', failWith(429, '', { 'retry-after': '600' }), /429/],
  ['a block page', failWith(200, '<html>Blocked</html>'), /a page in place of data/],
  ["a filter's 404", failWith(404, 'This site is blocked.'), /status 404/],
  ['half an answer', failWith(200, JSON.stringify(makeShow(7)).slice(0, 200)), /cut short/],
  ['no episode list', { ...makeShow(7), episodes: undefined }, /wrong shape at episodes/],
  [
    'an episode with no place',
    makeShow(7, { episodes: [{ title: 'Adrift' }] }),
    /wrong shape|another work/,
  ],
  ['another series', makeShow(99), /another work/],
  [
    'a broken connection',
    (req, res) => void res.writeHead(200).write('{', () => req.socket.destroy()),
    /broke off/,
  ],
  [
    'a redirect off the web',
    failWith(302, '', { location: 'ftp://example.invalid/' }),
    /not a web address/,
  ],
])(
  'a source that gives %s changes nothing, shows in its health, and is no 404',
  async (_, answer, problem) => {
    const { remote, served, refresh, admin, anonymous, audit } = await startHolding();
    const before = await served();
    remote.answers.set('*', answer);
    expect((await refresh()).failure).toMatch(problem);
    await refresh();
    expect(await served()).toEqual(before);
    expect(await audit('refresh.failed')).toHaveLength(1);
    const { items } = await ok(admin.get('/api/v1/admin/sources'));
    expect(items.find(({ name }) => name === 'seriesApi').problem).toMatch(problem);
    expect(await outcome(anonymous.get('/v1/tvdb/shows/en/8'))).toBe('502 sources_down');
  },
);

test('a series that its source no longer knows is still served', async () => {
  const { remote, served, refresh } = await startHolding();
  remote.answers.clear();
  expect((await refresh()).failure).toMatch(/no longer knows/);
  expect((await served()).episodes).toHaveLength(5);
});

test('a lost season is held for review, and served until it is accepted', async () => {
  const { putShow, served, refresh, admin, path, audit } = await startHolding({ seasons: [9, 1] });
  putShow(makeShow(7, { seasons: [9] }));
  await refresh();
  expect((await refresh()).hasHeldRefresh).toBe(true);
  expect((await served()).episodes).toHaveLength(10);
  expect(await audit('refresh.held')).toHaveLength(1);

  const held = await ok(admin.get(`${path}/held-refresh`));
  expect(held).toMatchObject({ lostSeasons: [2], lostEpisodes: 1 });
  expect(held.places.at(-1)).toMatchObject({
    season: 2,
    before: { title: 'Part 2.1' },
    after: null,
  });
  await ok(admin.post(`${path}/held-refresh`, { accept: true }));
  expect((await served()).episodes).toHaveLength(9);
});

test('a fifth of the episodes may go, more is held, and a mended source lifts the hold', async () => {
  const { putShow, served, refresh } = await startHolding({ seasons: [10] });
  const countAfter = async (count) => {
    putShow(makeShow(7, { seasons: [count] }));
    return [(await refresh()).hasHeldRefresh, (await served()).episodes.length];
  };
  expect(await countAfter(7)).toEqual([true, 10]);
  expect(await countAfter(0)).toEqual([true, 10]);
  expect(await countAfter(8)).toEqual([false, 8]);
});

test('edition 1 standing in loses no order and no translation', async () => {
  const { remote, putShow, refresh, anonymous } = await startHolding();
  const rich = makeShow(7, {
    seasonTypes: [{ type: 'dvd' }],
    translations: [{ language: 'fra', title: 'Marées' }],
  });
  putShow(rich);
  putShow(rich, 'dvd');
  await refresh();
  remote.answers.clear();
  remote.answers.set(SHOW, makeShow(7, { overview: 'New.' }));
  await refresh();
  const show = await ok(anonymous.get('/v2/tvdb/shows/fra/7/dvd'));
  expect(show).toMatchObject({
    title: 'Marées',
    overview: 'New.',
    seasonTypes: [{}, { type: 'dvd' }],
  });
});

test('an order that failed to come is a 502 until it has come once, never the aired one', async () => {
  const { putShow, remote, anonymous, clock, runJobs, admin, workPath } = await startWithSources();
  const show = makeShow(7, { status: 'Ended', seasonTypes: [{ type: 'dvd' }] });
  const failOrder = () => remote.answers.set('/v2/tvdb/shows/eng/7/dvd', failWith(500));
  const outcomes = async () => [
    await outcome(anonymous.get('/v2/tvdb/shows/eng/7/dvd')),
    await outcome(anonymous.get('/mediaserver/library/metadata/season-seriesdb-7-s1-dvd')),
    await outcome(anonymous.get(SHOW)),
  ];
  putShow(show);
  failOrder();
  expect(await outcomes()).toEqual(['502 sources_down', '502 sources_down', '200']);

  putShow(show, 'dvd');
  clock.advance(DAY_MS);
  await runJobs();
  expect(await outcomes()).toEqual(['200', '200', '200']);
  failOrder();
  await ok(admin.post(`${await workPath('series', 7)}/refresh`));
  expect(await outcomes()).toEqual(['200', '200', '200']);
});

test('a renumbering is audited, and an added episode is not one', async () => {
  const { putShow, refresh, audit } = await startHolding();
  await refresh();
  expect(await audit('item.refreshed')).toEqual([]);
  const show = makeShow(7, { seasons: [4, 2] });
  [show.episodes[0].episodeNumber, show.episodes[1].episodeNumber] = [2, 1];
  putShow(show);
  await refresh();
  expect(await audit('item.renumbered')).toMatchObject([
    { detail: { moved: 2, first: ['S01E02 to S01E01', 'S01E01 to S01E02'] } },
  ]);
});

test('a stale copy is served at once and renewed meanwhile, and the schedule renews too', async () => {
  const { ctx, clock, putShow, served, runJobs } = await startHolding();
  await runJobs();
  await served();
  putShow(makeShow(7, { title: 'Second' }));
  clock.advance(DAY_MS);
  expect((await served()).title).toBe('Tide Tables');
  await landFlights(ctx);
  expect((await served()).title).toBe('Second');

  putShow(makeShow(7, { title: 'Third' }));
  await runJobs(DAY_MS);
  expect((await served()).title).toBe('Third');
});

test('locks outlive a refresh, follow their episode, and can be lifted', async () => {
  const { admin, anonymous, path, putShow, served, refresh } = await startHolding({
    translations: [
      { language: 'fra', title: 'Marées' },
      { language: 'deu', title: 'Gezeiten' },
    ],
  });
  const lock = (body) => admin.put(`${path}/locks`, body);
  await ok(lock({ field: 'title', value: ' High  Water ' }));
  await ok(lock({ field: 'title', value: 'Hochwasser', language: 'ger' }));
  await ok(lock({ field: 'title', value: 'Pilot', season: 1, episode: 1 }));
  await ok(lock({ field: 'title', value: 'Neap', season: 2 }));
  const show = makeShow(7, { title: 'Renamed' });
  show.episodes[0].episodeNumber = 4;
  putShow(show);
  await refresh();

  const { title, episodes, seasons } = await served();
  expect([title, episodes[2].title, episodes[2].episodeNumber, seasons[1].name]).toEqual([
    'High Water',
    'Pilot',
    4,
    'Neap',
  ]);
  const { translations } = await ok(anonymous.get('/v2/tvdb/shows/eng/7/official'));
  expect(translations.map((each) => `${each.language} ${each.title}`).sort()).toEqual([
    'deu Hochwasser',
    'eng High Water',
    'fra High Water',
  ]);
  expect((await ok(admin.get(path))).fields[0]).toMatchObject({
    value: 'High Water',
    sourceValue: 'Renamed',
    source: 'seriesApi',
    isLocked: true,
  });

  await ok(admin.delete(`${path}/locks?field=title`));
  expect((await served()).title).toBe('Renamed');
});

test('a faulty lock is refused with its cause, and two episodes trade places only together', async () => {
  const { admin, path, served } = await startHolding();
  const faults = [
    [{ field: 'colour', value: 'x' }, /Use one of title/],
    [{ field: 'title', value: null }, /value/],
    [{ field: 'firstAired', value: '2020-02-30' }, /Write a date/],
    [{ field: 'runtime', value: 3, language: 'fr' }, /Only a title/],
    [{ field: 'title', value: 'x', language: 'xx' }, /language code/],
    [{ field: 'title', value: 'x', season: 9 }, /no season 9/],
    [{ field: 'number', value: 2, season: 1, episode: 1 }, /Two episodes would be S01E02/],
  ];
  for (const [lock, message] of faults) {
    expect((await admin.put(`${path}/locks`, lock)).body.message).toMatch(message);
  }
  expect((await ok(admin.get(`${path}/locks`))).total).toBe(0);

  const move = (episode, value) => ({ field: 'number', value, season: 1, episode });
  await ok(
    admin.patch(`${path}/locks`, {
      set: [move(1, 2), move(2, 1), { field: 'isHidden', value: true, season: 1, episode: 3 }],
    }),
  );
  expect((await served()).episodes.map(({ title }) => title).slice(0, 3)).toEqual([
    'Part 1.2',
    'Part 1.1',
    'Part 2.1',
  ]);
});

test('a work or the service that is switched off answers 503', async () => {
  const { admin, anonymous, path, served, configure } = await startHolding();
  await served();
  await ok(admin.patch(path, { isEnabled: false }));
  expect(await outcome(anonymous.get(SHOW))).toBe('503 work_disabled');
  await ok(admin.patch(path, { isEnabled: true }));
  await served();
  await configure({ 'metadata.enabled': false });
  expect(await outcome(anonymous.get(SHOW))).toBe('503 surface_disabled');
});
