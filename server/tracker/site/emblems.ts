import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { notFound, unprocessable } from '../../platform/errors.shared.ts';
import { pictureTypeOf } from '../../platform/files/picture-type.shared.ts';
import { discardFiles, pathOfStored, storeFile } from '../../platform/files/store.ts';
import { adminOnly, open } from '../../platform/http/access.ts';
import { sendFile } from '../../platform/http/send-file.ts';
import { noContent, produces, route } from '../../platform/http/route.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { changeSetting } from '../../platform/settings/settings.ts';
import { MB_BYTES } from '../../platform/units.shared.ts';

const MAX_BYTES = 2 * MB_BYTES;

const contentTypes: Record<string, string | undefined> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  webp: 'image/webp',
  ico: 'image/x-icon',
  svg: 'image/svg+xml',
};

/** As a picture, an SVG runs no script. This holds when someone opens its address, too. */
const INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

const fileIdOf = (name: string) =>
  defineSetting({ key: `tracker.${name}FileId`, schema: z.int().nullable(), fallback: null });

export const emblems = { logo: fileIdOf('logo'), favicon: fileIdOf('favicon') };
type Emblem = keyof typeof emblems;

export function emblemUrl({ settings }: Context, name: Emblem): string | null {
  const fileId = settings.get(emblems[name]);
  return fileId === null ? null : `/api/branding/${name}?v=${fileId}`;
}

async function extensionOf(path: string): Promise<string> {
  const bytes = await readFile(path);
  const start = bytes.toString('utf8', 0, 2048).trimStart();
  const isSvg = start.startsWith('<') && /<svg[\s>]/.test(start) && !/<html/i.test(start);
  const isIco = bytes.toString('hex', 0, 4) === '00000100';
  const extension = pictureTypeOf(bytes) ?? (isIco ? 'ico' : isSvg ? 'svg' : undefined);
  if (!extension) {
    throw unprocessable('not_a_picture', 'The file is not a PNG, JPEG, WebP, SVG or ICO picture.');
  }
  return extension;
}

async function replace(tx: Tx, actor: Actor, name: Emblem, fileId: number | null): Promise<void> {
  const previous = tx.settings.get(emblems[name]);
  await changeSetting(tx, actor, emblems[name], fileId);
  await discardFiles(tx, [previous]);
}

function routesFor<Name extends Emblem>(name: Name) {
  const serve = route({
    method: 'GET',
    path: `/api/branding/${name}`,
    summary: `Fetch the site’s ${name}`,
    access: open,
    rateLimit: 'none',
    response: produces('image/*'),
    async handle({ ctx, http }) {
      const file = await ctx.db
        .selectFrom('files')
        .selectAll()
        .where('id', '=', ctx.settings.get(emblems[name]))
        .executeTakeFirst();
      if (!file) throw notFound('picture_not_found', `The site has no ${name} of its own.`);
      http.res.set('Content-Security-Policy', INERT);
      const contentType = contentTypes[file.extension] ?? 'application/octet-stream';
      return sendFile({
        path: pathOfStored(ctx, file),
        contentType,
        etag: file.sha256,
        cacheControl: 'no-cache',
      });
    },
  });
  const upload = route({
    method: 'POST',
    path: `/api/admin/${name}`,
    summary: `Replace the site’s ${name}`,
    access: adminOnly,
    upload: { fileField: name, maxBytes: () => MAX_BYTES, fields: z.object({}) },
    response: z.object({ url: z.string().nullable() }),
    handle: ({ ctx, actor, receiveUpload }) =>
      receiveUpload(async (file) => {
        const picture = {
          ...file,
          area: 'assets' as const,
          extension: await extensionOf(file.path),
        };
        await storeFile(ctx, picture, (tx, fileId) => replace(tx, actor, name, fileId));
        return { url: emblemUrl(ctx, name) };
      }),
  });
  const remove = route({
    method: 'DELETE',
    path: `/api/admin/${name}`,
    summary: `Go back to Homeport’s own ${name}`,
    access: adminOnly,
    response: noContent,
    handle: ({ ctx, actor }) => transact(ctx, (tx) => replace(tx, actor, name, null)),
  });
  return [serve, upload, remove];
}

export const emblemRoutes = [...routesFor('logo'), ...routesFor('favicon')];
