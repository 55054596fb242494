import type { RequestListener } from 'node:http';
import express, { type RequestHandler } from 'express';
import type { Context } from '../context.ts';
import { HomeportError, notFound } from '../errors.shared.ts';
import type { Module, Warden } from '../module.ts';
import { isWithinAny } from '../network/addresses.ts';
import type { Handlers } from '../network/main-door.ts';
import { trustedProxies } from '../network/settings.ts';
import { consolePages } from './console-pages.ts';
import { dispatch } from './dispatch.ts';
import { boundDraining, checkHost, refuseCrossSite, securityHeaders } from './guards.ts';
import { renderError } from './render-error.ts';
import type { Method, Route } from './route.ts';

export const pathsOf = (route: Route) => [route.path, ...(route.aliases ?? [])];

const observersOf = (ctx: Context) => ctx.modules.flatMap((module) => module.observer?.(ctx) ?? []);

export function createHandlers(ctx: Context): Handlers {
  const routePaths = ctx.modules.flatMap((module) => module.routes ?? []).flatMap(pathsOf);
  const shortcuts = ctx.modules.flatMap((module) => module.bareShortcut?.(ctx) ?? []);
  const observers = observersOf(ctx);
  return {
    bare(req, send) {
      for (const observe of observers) observe(req);
      return shortcuts.some((answers) => answers(req, send));
    },
    parsed: serveModules(ctx, ctx.modules, {
      before: [checkHost(ctx), refuseCrossSite],
      after: consolePages(ctx, routePaths),
    }),
  };
}

/** Answers for these modules alone. A door other than the main one needs nothing around them. */
export function serveModules(
  ctx: Context,
  modules: readonly Module[],
  { before = [], after = [] }: Partial<Record<'before' | 'after', RequestHandler[]>> = {},
): RequestListener {
  const app = express();
  app.disable('x-powered-by');
  app.disable('etag');
  app.set('trust proxy', (ip: string) => isWithinAny(ip, ctx.settings.get(trustedProxies)));
  app.use(boundDraining, securityHeaders, ...before);

  const wardens = modules.flatMap((module) => module.warden ?? []);
  for (const module of modules) {
    for (const route of module.routes ?? []) {
      const method = route.method.toLowerCase() as Lowercase<Method>;
      const isCounted = route.rateLimit !== 'none' && route.path.startsWith('/api/');
      let answer = dispatch(ctx, module, route);
      for (const warden of isCounted ? wardens : []) answer = watchedBy(ctx, warden, answer);
      app[method](pathsOf(route), answer, renderError(ctx, route.failure));
    }
  }
  const unrouted = modules.flatMap((module) => module.unrouted?.(ctx) ?? []);
  app.use([...unrouted, ...after, unknownPath], renderError(ctx));

  const shortcuts = modules.flatMap((module) => module.shortcut?.(ctx) ?? []);
  const observers = observersOf(ctx);
  return (req, res) => {
    for (const observe of observers) observe(req);
    if (!shortcuts.some((answers) => answers(req, res))) app(req, res);
  };
}

function watchedBy(ctx: Context, warden: Warden, answer: RequestHandler): RequestHandler {
  return async (req, res, next) => {
    await warden.admit(ctx, req);
    try {
      await answer(req, res, next);
    } catch (error) {
      if (error instanceof HomeportError && error.status === 429) {
        await warden.noteRefusal(ctx, req);
      }
      throw error;
    }
  };
}

const unknownPath: RequestHandler = (req) => {
  throw notFound('unknown_path', `Nothing here answers ${req.method} at this address.`);
};
