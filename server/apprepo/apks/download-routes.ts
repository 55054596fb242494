import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { pathOfStored, type StoredFile } from '../../platform/files/store.ts';
import { open } from '../../platform/http/access.ts';
import { sendFile } from '../../platform/http/send-file.ts';
import { produces, route } from '../../platform/http/route.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { baseUrl } from '../../platform/network/settings.ts';
import { isVisibleTo } from '../apps/policy.shared.ts';
import { byMaintainer } from '../apps/routes.ts';
import { inRepository, noSuchFile, sendRepositoryFile } from '../serving.ts';
import { countDownload } from '../stats/downloads.ts';
import { mintDownloadToken, redeemDownloadToken } from './download-links.ts';
import { apkId } from './routes.ts';

const APK_TYPE = 'application/vnd.android.package-archive';

const apkFile = (ctx: Context, apk: Pick<StoredFile, 'path' | 'sha256'>) => ({
  path: pathOfStored(ctx, apk),
  contentType: APK_TYPE,
  etag: apk.sha256,
});

const getPublished = route({
  ...inRepository('/:name.apk'),
  summary: 'Fetch a published APK',
  params: z.object({ name: z.string() }),
  response: produces(APK_TYPE),
  async handle({ ctx, actor, params, http }) {
    const apk = await ctx.db
      .selectFrom('apks')
      .innerJoin('apps', 'apps.id', 'apks.appId')
      .innerJoin('files', 'files.id', 'apks.fileId')
      .select(['appId', 'path', 'sha256'])
      .where((eb) => eb.and({ fileName: `${params.name}.apk`, status: 'published' }))
      .where(isVisibleTo(actor.userId))
      .executeTakeFirst();
    if (!apk) throw noSuchFile();
    countDownload(ctx, http, apk.appId);
    return sendRepositoryFile(actor, apkFile(ctx, apk));
  },
});

const mintLink = route({
  ...byMaintainer,
  method: 'POST',
  path: '/api/v1/apks/:id/download-url',
  summary: 'Make a link that downloads a private or unpublished APK for fifteen minutes',
  params: apkId,
  response: z.object({
    url: z.string().describe('Under the address that Homeport hands out.'),
    path: z.string().describe('The same, for any address of Homeport.'),
    expires_at: instant,
  }),
  async handle({ ctx, actor, params }) {
    const { token, expiresAt } = await mintDownloadToken(ctx, actor, params.id);
    const path = `/api/v1/apks/${params.id}/download?token=${token}`;
    return { url: baseUrl(ctx) + path, path, expires_at: isoTime(expiresAt) };
  },
});

const followLink = route({
  method: 'GET',
  path: '/api/v1/apks/:id/download',
  summary: 'Follow a download link',
  access: open,
  params: apkId,
  query: z.object({ token: z.string().max(200).default('') }),
  response: produces(APK_TYPE),
  async handle({ ctx, params, query }) {
    const apk = await redeemDownloadToken(ctx, params.id, query.token);
    const cacheControl = 'private, no-store';
    return sendFile({ ...apkFile(ctx, apk), cacheControl, downloadName: apk.fileName });
  },
});

export const downloadRoutes = [getPublished, mintLink, followLink];
