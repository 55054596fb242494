import { z } from 'zod';
import type { ApkManifest } from '../../../workers/apk/types.ts';
import type { UserActor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { signedIn } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { flag } from '../../platform/http/schemas.ts';
import { createApp } from '../apps/apps.ts';
import {
  releaseNote,
  titleFor,
  type Visibility,
  visibility,
  visibilitySynonyms,
} from '../apps/fields.ts';
import { findVisibleApp, notMaintainer, requireManagedApp } from '../apps/find.ts';
import { appId, byMaintainer } from '../apps/routes.ts';
import { accountOrDeployToken, useDeployToken } from '../deploy-tokens/deploy-tokens.ts';
import { DEFAULT_LOCALE } from '../paths.shared.ts';
import { maxApkBytes } from '../repository/settings.ts';
import { appChanges } from '../service.ts';
import { ingestApk } from './ingest.ts';
import { apkView, inspectionView, presentInspection, viewApk } from './views.ts';

const apkUpload = { fileField: 'file', maxBytes: maxApkBytes };

const releaseFields = z.object({
  beta: flag.default(false).describe('Offers it only to those who allow betas.'),
  release_notes: releaseNote.optional(),
});

const releaseOf = ({ beta, release_notes }: z.output<typeof releaseFields>) => ({
  beta,
  releaseNotes: Object.fromEntries(release_notes ? [[DEFAULT_LOCALE, release_notes]] : []),
});

const inspect = route({
  method: 'POST',
  path: '/api/v1/apks/inspect',
  summary: 'Read and verify an APK, and store nothing',
  access: signedIn,
  rateLimit: appChanges,
  upload: { ...apkUpload, fields: z.object({}) },
  response: inspectionView,
  handle: ({ ctx, receiveUpload }) =>
    receiveUpload(async (file) =>
      presentInspection(file, await ctx.workers.run('inspectApk', { path: file.path })),
    ),
});

const uploadToApp = route({
  method: 'POST',
  path: '/api/v1/apks/upload/:id',
  summary: 'Upload an APK to the app with this id',
  access: accountOrDeployToken,
  rateLimit: appChanges,
  params: appId,
  upload: { ...apkUpload, fields: releaseFields },
  status: 201,
  response: apkView,
  async handle({ ctx, actor, params, receiveUpload }) {
    if (actor.kind === 'deploy_token') await useDeployToken(ctx, actor, params.id);
    await requireManagedApp(ctx.db, actor, params.id);
    const findApp = (tx: Tx) => requireManagedApp(tx.db, actor, params.id);
    const id = await receiveUpload((file, fields) =>
      ingestApk(ctx, actor, { file, ...releaseOf(fields), findApp }),
    );
    return viewApk(ctx, actor, id);
  },
});

async function findOrCreateApp(
  tx: Tx,
  actor: UserActor,
  manifest: ApkManifest,
  visibility: Visibility,
) {
  const { packageName } = manifest;
  const app = await findVisibleApp(tx.db, actor, packageName);
  if (!app) return createApp(tx, actor, { packageName, visibility }, { title: titleFor(manifest) });
  if (!app.isManaged) throw notMaintainer();
  return app;
}

const uploadByPackage = route({
  ...byMaintainer,
  method: 'POST',
  path: '/api/v1/apks/upload',
  summary: "Upload an APK to its package's app, which is created if there is none",
  synonyms: visibilitySynonyms,
  upload: {
    ...apkUpload,
    fields: releaseFields.extend({
      visibility: visibility.default('public').describe('Of the app, if this creates it.'),
    }),
  },
  status: 201,
  response: apkView,
  async handle({ ctx, actor, receiveUpload }) {
    const id = await receiveUpload((file, fields) =>
      ingestApk(ctx, actor, {
        file,
        ...releaseOf(fields),
        findApp: (tx, { manifest }) => findOrCreateApp(tx, actor, manifest, fields.visibility),
      }),
    );
    return viewApk(ctx, actor, id);
  },
});

export const uploadRoutes = [inspect, uploadToApp, uploadByPackage];
