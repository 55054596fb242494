import { expect, test } from 'vitest';
import { ok } from '../../../support/client.ts';
import { failWith, makeShow, startWithSources } from '../../../support/sources.ts';

const FRENCH = '/v2/tvdb/shows/fra/7/official';

test("episodes come in the owner's language too, and keep it when that answer fails", async () => {
  const { admin, anonymous, remote, putShow, workPath, configure } = await startWithSources();
  await configure({ 'filmdb.language': 'fr' });
  const show = makeShow(7, {
    seasons: [2],
    translations: [{ language: 'fra', title: 'Les Marées' }],
  });
  putShow(show);
  remote.answers.set(FRENCH, { ...show, episodes: [{ ...show.episodes[0], title: 'Reflux' }] });
  const titlesAt = async (path) =>
    (await ok(anonymous.get(path))).episodes.map(({ title }) => title);
  expect(await titlesAt(FRENCH)).toEqual(['Reflux', 'Part 1.2']);
  expect(await titlesAt('/v2/tvdb/shows/eng/7/official')).toEqual(['Part 1.1', 'Part 1.2']);

  remote.answers.set(FRENCH, failWith(500));
  await ok(admin.post(`${await workPath('series', 7)}/refresh`));
  expect(await titlesAt(FRENCH)).toEqual(['Reflux', 'Part 1.2']);
});

test("tells Brazil's Portuguese from Portugal's, and names a series as it was made", async () => {
  const { anonymous, putShow, configure } = await startWithSources();
  await configure({ 'filmdb.language': 'pt-BR' });
  const translations = [
    { language: 'pt', title: 'Tábua de Marés' },
    { language: 'por', title: 'Tabela de Marés' },
  ];
  putShow(makeShow(7, { originalLanguage: 'pt', translations }));
  expect((await ok(anonymous.get('/v1/tvdb/shows/en/7'))).title).toBe('Tábua de Marés');
  expect(await ok(anonymous.get('/v2/tvdb/shows/por/7/official'))).toMatchObject({
    title: 'Tabela de Marés',
    originalLanguage: 'por',
    translations: [{ language: 'eng' }, { language: 'por', title: 'Tábua de Marés' }],
  });
});
