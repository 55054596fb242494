import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { HomeportError, notFound } from '../../platform/errors.shared.ts';
import { sendJson } from '../../platform/http/replies.ts';
import { produces, route } from '../../platform/http/route.ts';
import { line, timeBound } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { admit, assertShownTo, type Audience, forClients, isShownTo } from '../callers/admit.ts';
import { idsFrom, lookUp, obtainByIds } from '../catalogue/look-up.ts';
import { obtainServed } from '../catalogue/obtain.ts';
import type { Found } from '../catalogue/search.ts';
import { positive, year } from '../catalogue/values.ts';
import { mediaLinker } from '../media/addresses.ts';
import { metadata } from '../service.ts';
import { presentCollection } from './collections.ts';
import { presentFilm, presentWholeFilm } from './film.ts';
import { changedSince, discoveryList, findInBulk, importList } from './lists.ts';

const common = { ...forClients, method: 'GET', response: produces('application/json') } as const;
const byId = z.object({ id: positive });

function sendFilms(ctx: Context, audience: Audience, films: Found[], present = presentFilm) {
  const link = mediaLinker(ctx, audience.origin);
  return sendJson(
    films.filter((film) => isShownTo(audience, film)).map((film) => present(film, audience, link)),
  );
}

const changed = route({
  ...common,
  path: '/v1/movie/changed',
  summary: 'The ids of the films that changed here or at the source; by default in the last day',
  query: z.object({ since: timeBound('start').optional() }),
  async handle({ ctx, query, http }) {
    await admit(ctx, http.req, 'film');
    return sendJson(await changedSince(ctx, query.since ?? ctx.clock.now() - DAY_MS));
  },
});

const bulk = route({
  ...common,
  method: 'POST',
  path: '/v1/movie/bulk',
  summary: 'Films by a list of ids',
  body: z.array(positive).max(1000),
  async handle({ ctx, body, http }) {
    const audience = await admit(ctx, http.req, 'film');
    const films = (await findInBulk(ctx, body)).filter((film) => isShownTo(audience, film));
    if (films.length === 0 && body.length > 0) {
      throw new HomeportError(
        502,
        'none_found',
        'None of these films is held, or was found at a source.',
      );
    }
    return sendFilms(ctx, audience, films, presentWholeFilm);
  },
});

const film = route({
  ...common,
  path: '/v1/movie/:id',
  summary: 'A film, as Radarr reads it',
  params: byId,
  async handle({ ctx, params, http }) {
    const audience = await admit(ctx, http.req, 'film');
    const held = await obtainServed(ctx, 'film', params.id);
    if (!held) throw notFound('film_not_found', 'There is no such film.');
    assertShownTo(audience, held);
    return sendJson(presentWholeFilm(held, audience, mediaLinker(ctx, audience.origin)));
  },
});

const byImdbId = route({
  ...common,
  path: '/v1/movie/titledb/:id',
  aliases: ['/v1/movie/imdb/:id'],
  summary: 'A list of the one film with an IMDb id, or of none',
  params: z.object({ id: z.string() }),
  async handle({ ctx, params, http }) {
    const audience = await admit(ctx, http.req, 'film');
    const held = await obtainByIds(ctx, 'film', idsFrom('imdb', params.id) ?? {});
    if (held) assertShownTo(audience, held);
    return sendFilms(ctx, audience, held ? [held] : [], presentWholeFilm);
  },
});

const collection = route({
  ...common,
  path: '/v1/movie/collection/:id',
  summary: 'A collection and its films',
  params: byId,
  handle: async ({ ctx, params, http }) =>
    sendJson(await presentCollection(ctx, await admit(ctx, http.req, 'film'), params.id)),
});

const search = route({
  ...common,
  path: '/v1/search',
  summary: 'Search for films',
  query: z.object({ q: line(300).default(''), year: year.optional().catch(undefined) }),
  async handle({ ctx, query, http }) {
    const audience = await admit(ctx, http.req, 'film');
    const text = query.q.replaceAll('+', ' ').trim();
    return sendFilms(ctx, audience, await lookUp(ctx, 'film', { text, year: query.year }));
  },
});

const lists = route({
  ...common,
  path: '/v1/list/*name',
  summary: "Radarr's lists, relayed: tmdb/trending, tmdb/popular, imdb/… and stevenlu",
  params: z.object({ name: z.array(z.string().regex(/^[\w-]*$/)).max(4) }),
  async handle({ ctx, params: { name }, http }) {
    const audience = await admit(ctx, http.req, 'film');
    const parts = name.filter(Boolean);
    const [, discovery] = /^tmdb\/(trending|popular)$/.exec(parts.join('/')) ?? [];
    if (discovery) return sendFilms(ctx, audience, await discoveryList(ctx, discovery));
    return sendJson(await importList(ctx, parts));
  },
});

export const filmApiModule = defineModule({
  name: 'Film API',
  service: metadata,
  routes: [changed, bulk, film, byImdbId, collection, search, lists],
});
