import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { asPicture, contentTypeOfPicture, pictureUpload } from '../../platform/files/pictures.ts';
import { pathOfStored, storeFile } from '../../platform/files/store.ts';
import { noContent, produces, type ReceiveUpload, route } from '../../platform/http/route.ts';
import { rowId } from '../../platform/http/schemas.ts';
import { locale } from '../apps/fields.ts';
import { requireManagedApp } from '../apps/find.ts';
import { appId, byMaintainer, changeApp } from '../apps/routes.ts';
import type { App } from '../apps/tables.ts';
import { DEFAULT_LOCALE } from '../paths.shared.ts';
import { inRepository, noSuchFile, sendRepositoryFile } from '../serving.ts';
import {
  addScreenshot,
  findPicture,
  orderScreenshots,
  removeScreenshot,
  replaceIcon,
} from './pictures.ts';

interface PictureRequest<Fields> {
  ctx: Context;
  actor: Actor;
  params: { id: number };
  receiveUpload: ReceiveUpload<Fields>;
}

async function receivePicture<Fields, Result>(
  { ctx, actor, params, receiveUpload }: PictureRequest<Fields>,
  attach: (tx: Tx, app: App, fileId: number, fields: Fields) => Promise<Result>,
): Promise<Result> {
  await requireManagedApp(ctx.db, actor, params.id);
  return receiveUpload(async (file, fields) =>
    storeFile(ctx, await asPicture(file), async (tx, fileId) =>
      attach(tx, await requireManagedApp(tx.db, actor, params.id), fileId, fields),
    ),
  );
}

const setIcon = route({
  ...byMaintainer,
  method: 'PUT',
  path: '/api/v1/apps/:id/icon',
  summary: "Set an icon that wins over the APK's own",
  params: appId,
  upload: { ...pictureUpload, fields: z.object({}) },
  response: noContent,
  handle: (request) =>
    receivePicture(request, (tx, app, fileId) => replaceIcon(tx, request.actor, app, fileId)),
});

const removeIcon = route({
  ...byMaintainer,
  method: 'DELETE',
  path: '/api/v1/apps/:id/icon',
  summary: "Go back to the APK's own icon",
  params: appId,
  response: noContent,
  handle: (request) => changeApp(request, (tx, app) => replaceIcon(tx, request.actor, app, null)),
});

const uploadScreenshot = route({
  ...byMaintainer,
  method: 'POST',
  path: '/api/v1/apps/:id/screenshots',
  summary: 'Add a screenshot',
  params: appId,
  upload: { ...pictureUpload, fields: z.object({ locale: locale.default(DEFAULT_LOCALE) }) },
  status: 201,
  response: z.object({ id: z.int() }),
  handle: (request) =>
    receivePicture(request, (tx, app, fileId, { locale }) =>
      addScreenshot(tx, request.actor, app, { fileId, locale }),
    ),
});

const reorderScreenshots = route({
  ...byMaintainer,
  method: 'PUT',
  path: '/api/v1/apps/:id/screenshots/order',
  summary: 'Put the screenshots in order',
  params: appId,
  body: z.object({ ids: z.array(z.int()) }),
  response: noContent,
  handle: (request) =>
    changeApp(request, (tx, app) => orderScreenshots(tx, request.actor, app, request.body.ids)),
});

const deleteScreenshot = route({
  ...byMaintainer,
  method: 'DELETE',
  path: '/api/v1/apps/:id/screenshots/:screenshotId',
  summary: 'Remove a screenshot',
  params: appId.extend({ screenshotId: rowId }),
  response: noContent,
  handle: (request) =>
    changeApp(request, (tx, app) =>
      removeScreenshot(tx, request.actor, app, request.params.screenshotId),
    ),
});

function pictureRoute<Path extends string>(path: Path, summary: string) {
  return route({
    ...inRepository(path),
    summary,
    params: z.object({ packageName: z.string(), locale: z.string(), picture: z.string() }),
    response: produces('image/*'),
    async handle({ ctx, actor, params }) {
      const picture = await findPicture(ctx.db, actor, params);
      if (!picture) throw noSuchFile();
      return sendRepositoryFile(actor, {
        path: pathOfStored(ctx, picture),
        contentType: contentTypeOfPicture(picture.extension),
        etag: picture.sha256,
      });
    },
  });
}

export const pictureRoutes = [
  setIcon,
  removeIcon,
  uploadScreenshot,
  reorderScreenshots,
  deleteScreenshot,
  pictureRoute('/:packageName/:locale/:picture', "Fetch an app's icon"),
  pictureRoute('/:packageName/:locale/phoneScreenshots/:picture', 'Fetch a screenshot'),
];
