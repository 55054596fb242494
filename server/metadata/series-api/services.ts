import type { Request } from 'express';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { badRequest } from '../../platform/errors.shared.ts';
import { sendJson } from '../../platform/http/replies.ts';
import { produces, route } from '../../platform/http/route.ts';
import { baseAddress, isoTime } from '../../platform/http/schemas.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { admit, forClients } from '../callers/admit.ts';
import { SERVICES_HOST } from '../service.ts';
import { keptList, relayPart } from '../sources/relay.ts';
import { seriesApi } from '../sources/series-api.ts';
import { anyObject } from '../sources/wire.ts';
import { realMappings, withOwnMappings } from './scene-mappings.ts';
import { titlesAtXem, XEM_URL } from './xem.ts';

// Sonarr's second host. Whoever redirects it for the scene mappings sends all of this here too.

export const servicesUrl = defineSetting({
  key: 'sources.seriesApi.servicesUrl',
  variable: 'APP_SERVICES_SOURCE_URL',
  schema: baseAddress,
  fallback: '',
  form: {
    input: 'text',
    label: "Address of Sonarr's scene mappings",
    placeholder: `https://${SERVICES_HOST}`,
    help: "Left empty, it is Sonarr's own, or the series API's address if you have changed that.",
  },
});

/** Where the owner has put another server in the place of Sonarr's. It then stands for XEM too. */
function standInOf({ settings }: Context): string | undefined {
  const series = settings.get(seriesApi.baseUrl);
  return settings.get(servicesUrl) || (series === seriesApi.baseUrl.fallback ? undefined : series);
}

const callTo = (ctx: Context, path: string) => ({
  base: standInOf(ctx) ?? `https://${SERVICES_HOST}`,
  path,
});

async function sceneMappings(ctx: Context) {
  const real = await keptList(ctx, seriesApi, callTo(ctx, '/v1/scenemapping'), realMappings);
  return withOwnMappings(ctx, real, await titlesAtXem(ctx, standInOf(ctx) ?? XEM_URL));
}

const serviceRoute = <Path extends string, Params extends z.ZodObject | undefined>(
  path: Path,
  summary: string,
  params: Params,
  answer: (ctx: Context, req: Request) => unknown,
) =>
  route({
    ...forClients,
    method: 'GET',
    path,
    summary,
    params,
    response: produces('application/json'),
    async handle({ ctx, http: { req } }) {
      await admit(ctx, req, 'series');
      return sendJson(await answer(ctx, req));
    },
  });

/** The query can hold a sign-in token, so nothing of it is kept or logged. */
async function passOn(ctx: Context, req: Request): Promise<unknown> {
  if (/(?:^|\/)(?:\.|%2e){2}(?:\/|$)|\\/i.test(req.path)) {
    throw badRequest('bad_path', 'The address climbs out of its folder.');
  }
  return relayPart(ctx, seriesApi, callTo(ctx, req.originalUrl), z.unknown());
}

const rest = z.object({ rest: z.array(z.string()) });

export const serviceRoutes = [
  serviceRoute(
    '/v1/scenemapping',
    "Sonarr's own scene mappings, and the catalogue's alternate titles",
    undefined,
    sceneMappings,
  ),
  serviceRoute('/v1/dailyseries', "Sonarr's list of daily series", undefined, (ctx) =>
    keptList(ctx, seriesApi, callTo(ctx, '/v1/dailyseries'), z.array(anyObject)),
  ),
  serviceRoute('/v1/time', "This machine's time", undefined, (ctx) => ({
    dateTimeUtc: isoTime(ctx.clock.now()),
  })),
  serviceRoute('/v1/ping', "Sonarr's check of its connection", undefined, () => ({})),
  serviceRoute(
    '/v1/notification',
    "Sonarr's health messages, or none while it cannot be asked",
    undefined,
    (ctx, req) => passOn(ctx, req).catch(() => []),
  ),
  serviceRoute('/v1/update/*rest', "Sonarr's updates, relayed", rest, passOn),
  serviceRoute('/v1/oauth/*rest', "Sonarr's sign-in to list services, relayed", rest, passOn),
];
