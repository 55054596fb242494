import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { forbidden } from '../../platform/errors.shared.ts';
import { signedIn } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { line, listOf, rowId, wholeList } from '../../platform/http/schemas.ts';
import { isUnfinished } from '../../platform/jobs/job.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import { mayUploadApks, requireManagedApp } from '../apps/find.ts';
import { appId, byMaintainer, changeApp } from '../apps/routes.ts';
import { assertNotPaused, presentStanding, standingView } from '../sources/standing.ts';
import { presentSlimProxy, slimProxyView } from './admin-routes.ts';
import { fetchProxySource } from './check.ts';
import { requireProxy } from './proxies.ts';
import {
  addProxySource,
  changeProxySource,
  deleteProxySource,
  type ProxySource,
  requireProvider,
  requireProxySource,
  setRefusal,
} from './sources.ts';

const PATH = '/api/v1/apps/:id/proxy-sources';
const sourceParams = appId.extend({ sourceId: rowId });

const sourceFields = z.object({
  url: line(2000).min(1).describe('What the provider is to follow. It need not be a web address.'),
  secrets: z
    .record(z.string().max(64), z.string().trim().max(4000))
    .optional()
    .describe('By the keys of the provider’s `secret_fields`; for OAuth, `credential_id`.'),
  enabled: z.boolean().optional(),
});

const sourceView = standingView.extend({
  id: z.int(),
  proxy_id: z.int(),
  proxy_name: z.string(),
  proxy_enabled: z.boolean(),
  provider: z.string(),
  provider_name: z.string(),
  url: z.string(),
  has_secrets: z.boolean(),
  last_release_id: z.string().nullable(),
});

async function presentSource(ctx: Context, source: ProxySource) {
  const proxy = await requireProxy(ctx.db, source.proxyId);
  return {
    ...presentStanding(source, await isUnfinished(ctx, fetchProxySource, { sourceId: source.id })),
    id: source.id,
    proxy_id: proxy.id,
    proxy_name: proxy.name,
    proxy_enabled: proxy.enabled,
    provider: source.provider,
    provider_name:
      proxy.providers.find(({ id }) => id === source.provider)?.name ?? source.provider,
    url: source.url,
    has_secrets: source.sealedSecrets !== null,
    last_release_id: source.lastReleaseId,
  };
}

async function checkAndPresent(tx: Tx, source: ProxySource, isWanted = source.enabled) {
  await setRefusal(tx, source, null, null);
  if (isWanted) await enqueue(tx, fetchProxySource, { sourceId: source.id }, { urgent: true });
  return presentSource(tx, source);
}

const listProxies = route({
  method: 'GET',
  path: '/api/v1/proxies',
  summary: 'List the proxies that an app can use, as an uploader or maintainer',
  access: signedIn,
  response: listOf(slimProxyView),
  async handle({ ctx: { db }, actor }) {
    if (!(await mayUploadApks(db, actor))) {
      throw forbidden('not_uploader', 'Only those who maintain apps can see the proxies.');
    }
    const proxies = db
      .selectFrom('proxies')
      .selectAll()
      .where('enabled', '=', true)
      .orderBy('name');
    return wholeList((await proxies.execute()).map(presentSlimProxy));
  },
});

const list = route({
  method: 'GET',
  path: PATH,
  summary: 'List an app’s proxy sources',
  access: signedIn,
  params: appId,
  response: listOf(sourceView),
  async handle({ ctx, actor, params }) {
    const { id } = await requireManagedApp(ctx.db, actor, params.id);
    const sources = await ctx.db
      .selectFrom('proxySources')
      .selectAll()
      .where('appId', '=', id)
      .orderBy('id')
      .execute();
    return wholeList(await Promise.all(sources.map((source) => presentSource(ctx, source))));
  },
});

const add = route({
  ...byMaintainer,
  method: 'POST',
  path: PATH,
  summary: 'Add a proxy source to an app, and check it',
  params: appId,
  body: sourceFields.extend({ proxy_id: z.int(), provider: z.string().trim() }),
  status: 201,
  response: sourceView,
  handle: (request) =>
    changeApp(request, async (tx, app) => {
      const { proxy_id: proxyId, provider, url, secrets = {}, enabled = true } = request.body;
      return checkAndPresent(
        tx,
        await addProxySource(tx, request.actor, app, { proxyId, provider, url, secrets, enabled }),
      );
    }),
});

const change = route({
  ...byMaintainer,
  method: 'PATCH',
  path: `${PATH}/:sourceId`,
  summary: 'Change a proxy source, and check it. A new `url` needs its secrets again',
  params: sourceParams,
  body: sourceFields.partial().strict(),
  response: sourceView,
  handle: (request) =>
    changeApp(request, async (tx, app) => {
      const source = await requireProxySource(tx.db, app, request.params.sourceId);
      return checkAndPresent(
        tx,
        await changeProxySource(tx, request.actor, app, source, request.body),
      );
    }),
});

const scanNow = route({
  ...byMaintainer,
  method: 'POST',
  path: `${PATH}/:sourceId/scan`,
  summary: 'Check a proxy source now, and fetch again what was refused',
  params: sourceParams,
  status: 202,
  response: sourceView,
  handle: (request) =>
    changeApp(request, async (tx, app) => {
      const source = await requireProxySource(tx.db, app, request.params.sourceId);
      requireProvider(await requireProxy(tx.db, source.proxyId), source.provider);
      assertNotPaused(tx, source);
      return checkAndPresent(tx, source, true);
    }),
});

const remove = route({
  ...byMaintainer,
  method: 'DELETE',
  path: `${PATH}/:sourceId`,
  summary: 'Remove a proxy source. Its APKs stay',
  params: sourceParams,
  response: noContent,
  handle: (request) =>
    changeApp(request, async (tx, app) =>
      deleteProxySource(
        tx,
        request.actor,
        app,
        await requireProxySource(tx.db, app, request.params.sourceId),
      ),
    ),
});

export const proxySourceRoutes = [listProxies, list, add, change, scanNow, remove];
