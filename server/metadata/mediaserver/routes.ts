import type { Request } from 'express';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { notFound } from '../../platform/errors.shared.ts';
import { sendJson } from '../../platform/http/replies.ts';
import { produces, route } from '../../platform/http/route.ts';
import { version } from '../../platform/version.ts';
import { admit, assertShownTo, forClients } from '../callers/admit.ts';
import { countryCodeOf, languageTagOf } from '../catalogue/locales.ts';
import { ordinal } from '../catalogue/values.ts';
import { mediaLinker } from '../media/addresses.ts';
import { containerOf, pageOf, seasonItem, workItem } from './containers.ts';
import { Items, type Viewer } from './items.ts';
import { match, matchRequest, orderNamed } from './match.ts';
import { parseKey, PROVIDER, workBehind } from './rating-keys.ts';

const manifest = {
  MediaProvider: {
    identifier: PROVIDER,
    title: 'Homeport',
    version,
    Types: [1, 2, 3, 4].map((type) => ({ type, Scheme: [{ scheme: PROVIDER }] })),
    Feature: [
      { type: 'metadata', key: '/library/metadata' },
      { type: 'match', key: '/library/metadata/matches' },
    ],
  },
};

function inQuery({ query }: Request, name: string): string | undefined {
  const [, value] =
    Object.entries(query).find(([key]) => key.toLowerCase() === name.toLowerCase()) ?? [];
  return typeof value === 'string' ? value : undefined;
}

/** `X-Plex-…` or `X-Media-…`, as a header or else in the query. */
function optionOf(req: Request, option: string): string | undefined {
  const names = [`X-Plex-${option}`, `X-Media-${option}`];
  return [...names.map((name) => req.get(name)), ...names.map((name) => inQuery(req, name))].find(
    Boolean,
  );
}

async function viewerOf(ctx: Context, req: Request): Promise<Viewer> {
  const { key } = req.params;
  const audience = await admit(ctx, req, 'mediaserver', typeof key === 'string' ? key : undefined);
  return {
    ...audience,
    askedLanguage: languageTagOf(optionOf(req, 'Language') ?? ''),
    region: countryCodeOf(optionOf(req, 'Country') ?? '') ?? audience.region,
    link: mediaLinker(ctx, audience.origin),
  };
}

/** What a rating key names: a work, with its season or its episode if the key has one. */
async function open(ctx: Context, req: Request) {
  const viewer = await viewerOf(ctx, req);
  const unknown = notFound('item_not_found', 'There is no such item.');
  const key = parseKey(String(req.params.ratingKey));
  const held = key && (await workBehind(ctx, key));
  if (!held) throw unknown;
  assertShownTo(viewer, held);

  const items = new Items(
    held,
    key.season === undefined ? orderNamed(inQuery(req, 'episodeOrder')) : key.order,
    viewer,
  );
  const season = items.seasons.find(({ number }) => number === key.season);
  const episode = season && items.episodesOf(season).find(({ number }) => number === key.episode);
  if ((key.season !== undefined && !season) || (key.episode !== undefined && !episode)) {
    throw unknown;
  }
  return { items, season, episode };
}

const pagingOf = (req: Request) =>
  [
    ordinal.safeParse(optionOf(req, 'Container-Start')).data,
    ordinal.safeParse(optionOf(req, 'Container-Size')).data,
  ] as const;

const answers = {
  '': {
    summary: 'A film, series, season or episode; `includeChildren=1` adds its seasons or episodes',
    async answer(ctx: Context, req: Request) {
      const { items, season, episode } = await open(ctx, req);
      const withChildren = inQuery(req, 'includeChildren') === '1';
      if (episode) return containerOf([items.episode(episode)]);
      return containerOf([
        season ? seasonItem(items, season, withChildren) : workItem(items, withChildren),
      ]);
    },
  },
  '/children': {
    summary: "A page of a series' seasons, or of a season's episodes",
    async answer(ctx: Context, req: Request) {
      const { items, season, episode } = await open(ctx, req);
      if (!season) return pageOf(items.seasons, (each) => items.season(each), ...pagingOf(req));
      return pageOf(
        episode ? [] : items.episodesOf(season),
        (each) => items.episode(each),
        ...pagingOf(req),
      );
    },
  },
  '/grandchildren': {
    summary: "A page of all of a series' episodes",
    async answer(ctx: Context, req: Request) {
      const { items, season } = await open(ctx, req);
      return pageOf(season ? [] : items.episodes, (each) => items.episode(each), ...pagingOf(req));
    },
  },
  '/images': {
    summary: "An item's pictures",
    async answer(ctx: Context, req: Request) {
      const { items, season, episode } = await open(ctx, req);
      if (episode) return containerOf(items.episodeImages(episode), 'Image');
      return containerOf(season ? items.seasonImages(season) : items.images(), 'Image');
    },
  },
};

/** The same routes stand with and without a key in the path. */
function routesUnder<Base extends string>(
  base: Base,
  baseParams: z.ZodObject<Record<string, z.ZodString>>,
) {
  const common = {
    ...forClients,
    params: baseParams,
    response: produces('application/json'),
  } as const;
  return [
    route({
      ...common,
      method: 'GET',
      path: base,
      summary: "The provider's manifest",
      handle: ({ ctx, http }) => viewerOf(ctx, http.req).then(() => sendJson(manifest)),
    }),
    route({
      ...common,
      method: 'POST',
      path: `${base}/library/metadata/matches`,
      summary: 'The best match, or with `manual` every likely one',
      body: matchRequest,
      handle: async ({ ctx, body, http }) =>
        sendJson(containerOf(await match(ctx, await viewerOf(ctx, http.req), body))),
    }),
    ...(Object.keys(answers) as (keyof typeof answers)[]).map((ending) =>
      route({
        ...common,
        method: 'GET',
        path: `${base}/library/metadata/:ratingKey${ending}`,
        summary: answers[ending].summary,
        params: baseParams.extend({ ratingKey: z.string() }),
        handle: async ({ ctx, http }) => sendJson(await answers[ending].answer(ctx, http.req)),
      }),
    ),
  ];
}

export const providerRoutes = [
  ...routesUnder('/mediaserver', z.object({})),
  ...routesUnder('/mediaserver/:key', z.object({ key: z.string() })),
];
