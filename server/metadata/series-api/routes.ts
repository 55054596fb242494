import type { Request } from 'express';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { notFound } from '../../platform/errors.shared.ts';
import { sendJson } from '../../platform/http/replies.ts';
import { produces, route } from '../../platform/http/route.ts';
import { line } from '../../platform/http/schemas.ts';
import { admit, assertShownTo, forClients, isShownTo } from '../callers/admit.ts';
import { lookUp } from '../catalogue/look-up.ts';
import { languageTagOf } from '../catalogue/locales.ts';
import { obtainServed } from '../catalogue/obtain.ts';
import { positive } from '../catalogue/values.ts';
import { mediaLinker } from '../media/addresses.ts';
import { distinctTitle } from './namesakes.ts';
import { repeatsOf, sendAndKeep } from './repeats.ts';
import { presentShow, presentWholeShow, type ShowRequest } from './show.ts';

const common = { ...forClients, method: 'GET', response: produces('application/json') } as const;
const language = z.string();
const term = line(300).default('');

async function requestOf(
  ctx: Context,
  req: Request,
  edition: 1 | 2,
  code: string,
): Promise<ShowRequest> {
  const audience = await admit(ctx, req, 'series');
  // Sonarr 4 always says `en`, so that is no wish, and the caller's own language comes first.
  const asked = edition === 1 && code === 'en' ? undefined : (languageTagOf(code) ?? 'en');
  return {
    edition,
    audience,
    languages: [asked, audience.language],
    link: mediaLinker(ctx, audience.origin),
  };
}

interface ShowParams {
  language: string;
  id: number;
  seasonType?: string;
}

async function sendShow(ctx: Context, req: Request, edition: 1 | 2, params: ShowParams) {
  const { generation } = repeatsOf(ctx);
  const request = await requestOf(ctx, req, edition, params.language);
  const held = await obtainServed(ctx, 'series', params.id);
  if (!held) throw notFound('series_not_found', 'There is no such series.');
  assertShownTo(request.audience, held);
  const show = presentWholeShow(
    held,
    params.seasonType?.toLowerCase() ?? held.document.servedOrder,
    request,
  );
  return sendAndKeep(ctx, generation, held, {
    ...show,
    title: await distinctTitle(ctx, held, show.title),
  });
}

async function sendSearch(ctx: Context, request: ShowRequest, text: string) {
  const shows = [];
  for (const found of await lookUp(ctx, 'series', { text })) {
    if (!isShownTo(request.audience, found)) continue;
    const show = presentShow(found, request);
    shows.push({ ...show, title: await distinctTitle(ctx, found, show.title) });
  }
  return sendJson(shows);
}

const show1 = route({
  ...common,
  path: '/v1/seriesdb/shows/:language/:id',
  aliases: ['/v1/tvdb/shows/:language/:id'],
  summary: 'A series, as Sonarr 4 reads it',
  params: z.object({ language, id: positive }),
  handle: ({ ctx, params, http }) => sendShow(ctx, http.req, 1, params),
});

const search1 = route({
  ...common,
  path: '/v1/seriesdb/search/:language',
  aliases: ['/v1/tvdb/search/:language'],
  summary: 'Search for series by words, or by an id such as imdb:tt0903747',
  params: z.object({ language }),
  query: z.object({ term }),
  handle: async ({ ctx, params, query, http }) =>
    sendSearch(ctx, await requestOf(ctx, http.req, 1, params.language), query.term),
});

const show2 = route({
  ...common,
  path: '/v2/seriesdb/shows/:language/:id/:seasonType',
  aliases: ['/v2/tvdb/shows/:language/:id/:seasonType'],
  summary: 'A series in one of its orders, as Sonarr 5 reads it',
  params: z.object({ language, id: positive, seasonType: z.string() }),
  handle: ({ ctx, params, http }) => sendShow(ctx, http.req, 2, params),
});

const search2 = route({
  ...common,
  path: '/v2/seriesdb/search',
  aliases: ['/v2/tvdb/search'],
  summary: 'The same search, as Sonarr 5 reads it',
  query: z.object({ term, language: language.default('eng') }),
  handle: async ({ ctx, query, http }) =>
    sendSearch(ctx, await requestOf(ctx, http.req, 2, query.language), query.term),
});

export const seriesRoutes = [show1, search1, show2, search2];
