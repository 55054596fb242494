import type { RequestListener } from 'node:http';
import express from 'express';
import type { Context } from '../context.ts';
import { notFound } from '../errors.shared.ts';
import { isWithinAny } from '../network/addresses.ts';
import { trustedProxies } from '../network/settings.ts';
import { consolePages } from './console-pages.ts';
import { dispatch } from './dispatch.ts';
import { boundDraining, checkHost, refuseCrossSite, securityHeaders } from './guards.ts';
import { renderError } from './render-error.ts';
import type { Method, Route } from './route.ts';

export const pathsOf = (route: Route) => [route.path, ...(route.aliases ?? [])];

export function createHandler(ctx: Context): RequestListener {
  const app = express();
  app.disable('x-powered-by');
  app.disable('etag');
  app.set('trust proxy', (ip: string) => isWithinAny(ip, ctx.settings.get(trustedProxies)));
  app.use(boundDraining, securityHeaders, checkHost(ctx), refuseCrossSite);

  for (const module of ctx.modules) {
    for (const route of module.routes ?? []) {
      const method = route.method.toLowerCase() as Lowercase<Method>;
      app[method](pathsOf(route), dispatch(ctx, module, route), renderError(ctx, route.failure));
    }
  }

  const routePaths = ctx.modules.flatMap((module) => module.routes ?? []).flatMap(pathsOf);
  app.use(consolePages(ctx, routePaths));
  app.use((req) => {
    throw notFound('unknown_path', `Nothing here answers ${req.method} at this address.`);
  });
  app.use(renderError(ctx));

  const shortcuts = ctx.modules.flatMap((module) => module.shortcut?.(ctx) ?? []);
  return (req, res) => {
    if (!shortcuts.some((answers) => answers(req, res))) app(req, res);
  };
}
