import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { ok } from './client.ts';
import { sharedDir, sharedFile } from './needs.ts';
import { contractNeeds, failWith, startRemote, startWithSources } from './sources.ts';

export const TMDB_KEY = '0123456789abcdef0123456789abcdef';
export const TVDB_KEY = 'tvdb-key-of-the-tests';

export const recordingNeeds = [...contractNeeds, sharedFile('corpus/metadata')];

export const recording = (name) =>
  JSON.parse(readFileSync(join(sharedDir, 'corpus/metadata', `${name}.json`)));

export const queryOf = (req) => Object.fromEntries(new URL(req.url, 'http://local').searchParams);

/** Points a source at a local server of its own, and switches it on. */
export async function addSource({ admin, configure }, name, credentials = undefined) {
  const remote = await startRemote();
  const settings = { [`sources.${name}.url`]: remote.url, [`sources.${name}.enabled`]: true };
  await configure(settings);
  if (credentials) await ok(admin.put(`/api/v1/admin/sources/${name}/key`, credentials));
  return remote;
}

/** A Homeport with the series and film APIs, which know nothing, and one more source. */
export async function startWithSource(name, credentials = undefined) {
  const homeport = await startWithSources();
  homeport.remote.answers.set('/v2/tvdb/search/', []);
  return {
    ...homeport,
    source: await addSource(homeport, name, credentials),
    async health() {
      const { items } = await ok(homeport.admin.get('/api/v1/admin/sources'));
      return items.find((source) => source.name === name);
    },
  };
}

/** Makes a local server act as TVDB does, by its API description. There is no recording of it. */
export function actAsTvdb({ answers }) {
  const logins = [];
  let token;
  answers.set('/login', async (req, res) => {
    const given = await json(req);
    logins.push(given);
    if (given.apikey !== TVDB_KEY) return failWith(401, '{"status":"failure"}')(req, res);
    token = `token-${logins.length}`;
    return { status: 'success', data: { token } };
  });
  const put = (path, answer) =>
    answers.set(path, (req, res) =>
      req.headers.authorization === `Bearer ${token}`
        ? { status: 'success', ...answer(queryOf(req)) }
        : failWith(401, '{"message":"Unauthorized"}')(req, res),
    );
  return {
    logins,
    put,
    expireToken: () => (token = undefined),
    putSeries: (data) => put(`/series/${data.id}/extended`, () => ({ data })),
    putEpisodes: (id, list, episodes) =>
      put(`/series/${id}/episodes/${list}`, ({ page }) => {
        const end = (Number(page) + 1) * 500;
        const next = end < episodes.length ? `?page=${Number(page) + 1}` : null;
        return {
          data: { episodes: episodes.slice(end - 500, end) },
          links: { next, total_items: episodes.length, page_size: 500 },
        };
      }),
  };
}
