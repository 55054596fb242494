import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import { makePng } from './apks/png.ts';
import { ok } from './client.ts';
import { startSetUp } from './homeport.ts';
import { sharedDir, sharedFile } from './needs.ts';
import { serveLocally } from './processes.ts';

/**
 * A remote server. `answers` holds, by path with or without its query, a JSON value, bytes, or a
 * function of the request and response. Other paths get a 404 in JSON. `calls` lists what was asked.
 */
export async function startRemote() {
  const answers = new Map();
  const calls = [];
  const server = createServer(async (req, res) => {
    const url = decodeURIComponent(req.url);
    calls.push(url);
    const given = answers.get('*') ?? answers.get(url) ?? answers.get(url.split('?')[0]);
    const answer = typeof given === 'function' ? await given(req, res) : given;
    if (res.headersSent) return;
    if (answer === undefined) return res.writeHead(404).end('{}');
    res.end(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
  });
  return { ...(await serveLocally(server)), answers, calls };
}

export const failWith =
  (status, body = '', headers = {}) =>
  (_req, res) =>
    void res.writeHead(status, headers).end(body);

/** A series as the series API gives it. `seasons` says how many episodes each has, from season 1. */
export function makeShow(tvdbId, { seasons = [3, 2], ...fields } = {}) {
  const episodes = seasons.flatMap((count, index) =>
    Array.from({ length: count }, (_, at) => ({
      tvdbId: tvdbId * 10_000 + index * 100 + at,
      seasonNumber: index + 1,
      episodeNumber: at + 1,
      title: `Part ${index + 1}.${at + 1}`,
      airDate: new Date(Date.UTC(2020 + index, 0, at + 1)).toISOString().slice(0, 10),
    })),
  );
  return {
    tvdbId,
    title: 'Tide Tables',
    slug: `tide-tables-${tvdbId}`,
    status: 'Continuing',
    firstAired: '2020-01-01',
    seasons: seasons.map((_, index) => ({ seasonNumber: index + 1 })),
    episodes,
    ...fields,
  };
}

/** A film as the film API gives it. */
export const makeFilm = (TmdbId, fields = {}) => ({
  TmdbId,
  Title: 'Harbour Lights',
  OriginalLanguage: 'en',
  Year: 1968,
  ...fields,
});

/** A Homeport whose series and film APIs are one local server, with TVmaze switched off. */
export async function startWithSources({ env = {}, ...options } = {}) {
  const remote = await startRemote();
  remote.answers.set('/poster.png', makePng());
  const variables = { APP_SERIES_SOURCE_URL: remote.url, APP_FILM_SOURCE_URL: remote.url, ...env };
  const homeport = await startSetUp({ ...options, env: variables });
  const { admin } = homeport;
  await homeport.configure({ 'sources.tvmaze.enabled': false });
  return {
    ...homeport,
    remote,
    putShow: (show, order = 'official') =>
      remote.answers.set(`/v2/tvdb/shows/eng/${show.tvdbId}/${order}`, show),
    putFilm: (film) => remote.answers.set(`/v1/movie/${film.TmdbId}`, film),
    /** The admin's path of a work, which is fetched if it is not held. */
    async workPath(kind, servedId) {
      const { id } = await ok(admin.post('/api/v1/admin/works/import', { kind, servedId }));
      return `/api/v1/admin/works/${id}`;
    },
  };
}

export const contractNeeds = [sharedFile('contracts')];
const CONTRACTS = ['sonarr-show', 'radarr-movie', 'plex-container', 'plex-provider'];
let ajv;

/** The body of an answer that must succeed and pass a contract, such as `sonarr-show#search`. */
export async function conforming(contract, answer) {
  ajv ??= new Ajv({
    allowUnionTypes: true,
    strict: false,
    schemas: CONTRACTS.map((name) =>
      JSON.parse(readFileSync(join(sharedDir, `contracts/${name}.schema.json`))),
    ),
  });
  const [name, part] = contract.split('#');
  const validate = ajv.getSchema(`${name}.schema.json${part ? `#/$defs/${part}` : ''}`);
  const body = await ok(answer);
  expect(validate(body) ? [] : validate.errors).toEqual([]);
  return body;
}
