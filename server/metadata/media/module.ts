import { z } from 'zod';
import { notFound } from '../../platform/errors.shared.ts';
import { on } from '../../platform/events.ts';
import { open } from '../../platform/http/access.ts';
import { sendFile } from '../../platform/http/send-file.ts';
import { produces, route } from '../../platform/http/route.ts';
import { defineModule } from '../../platform/module.ts';
import { settingChanged } from '../../platform/settings/settings.ts';
import { metadata } from '../service.ts';
import { sourceBehind } from './addresses.ts';
import { cachedMedia, mediaBudgetMb, trimMedia } from './cache.ts';
import { contentTypes } from './types.ts';
import { findUpload, isUpload } from './uploads.ts';

const serveMedia = route({
  method: 'GET',
  path: '/media/:signature/:name',
  summary: 'Get a picture or a theme, at the address that an answer gave for it',
  access: open,
  params: z.object({ signature: z.string(), name: z.string() }),
  response: produces('image/*'),
  async handle({ ctx, params, http }) {
    const source = sourceBehind(ctx, params.signature, params.name);
    const file = source && (await (isUpload(source) ? findUpload : cachedMedia)(ctx, source));
    if (!file) throw notFound('media_not_found', 'There is no such picture.');
    // The managers' own pages show them too.
    http.res.set('Cross-Origin-Resource-Policy', 'cross-origin');
    return sendFile({
      path: file.path,
      contentType: contentTypes[file.extension] ?? 'application/octet-stream',
      etag: file.key,
      cacheControl: 'public, max-age=2592000',
    });
  },
});

export const mediaModule = defineModule({
  name: 'Pictures of works',
  service: metadata,
  routes: [serveMedia],
  settings: [mediaBudgetMb],
  subscribers: [
    on(settingChanged, (tx, { detail }) => {
      if (detail.key === mediaBudgetMb.key) tx.afterCommit(trimMedia);
    }),
  ],
});
