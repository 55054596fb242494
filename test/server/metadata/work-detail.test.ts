import { expect, test } from 'vitest';
import { ok } from '../../support/client.ts';
import { makeShow, startWithSources } from '../../support/sources.ts';

test('a locked season or translation says what it would be without its lock', async () => {
  const { admin, putShow, workPath } = await startWithSources();
  putShow({
    ...makeShow(7, { translations: [{ language: 'fra', title: 'Les Marées' }] }),
    seasons: [{ seasonNumber: 1, title: 'Low Water' }],
  });
  const path = await workPath('series', 7);
  const set = [
    { field: 'title', language: 'fr', value: 'La Marée' },
    { field: 'title', season: 1, value: 'High Water' },
  ];
  await ok(admin.patch(`${path}/locks`, { set }));

  expect((await ok(admin.get(path))).translations[1]).toEqual({
    language: 'fr',
    title: 'La Marée',
    unlocked: { title: 'Les Marées' },
  });
  expect((await ok(admin.get(`${path}/episodes`))).seasons[0]).toMatchObject({
    title: 'High Water',
    unlocked: { title: 'Low Water' },
  });
});
