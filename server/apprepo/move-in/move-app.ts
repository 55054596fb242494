import { join } from 'node:path';
import type { ApkInspection } from '../../../workers/apk/types.ts';
import type { UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { unprocessable } from '../../platform/errors.shared.ts';
import { asPicture, pictureUpload } from '../../platform/files/pictures.ts';
import { storeFile } from '../../platform/files/store.ts';
import { findApk } from '../apks/apks.ts';
import { ingestApk } from '../apks/ingest.ts';
import { createApp, writeApp } from '../apps/apps.ts';
import { titleFor } from '../apps/fields.ts';
import { findVisibleApp } from '../apps/find.ts';
import { readListing } from '../apps/listings.shared.ts';
import type { App } from '../apps/tables.ts';
import { createMissingCategories } from '../categories/categories.ts';
import { addScreenshot, replaceIcon } from '../pictures/pictures.ts';
import { maxApkBytes } from '../repository/settings.ts';
import { noteIn, withCopy } from './copy.ts';
import type { PlannedApk, PlannedApp } from './plan-app.ts';
import type { AppReport } from './views.ts';

export interface Move {
  ctx: Context;
  actor: UserActor;
  root: string;
  /** Called before each APK. It throws once Homeport is stopping. */
  begin(title: string): void;
  /** Called for each APK that has arrived. */
  arrived(apk: PlannedApk): void;
}

/** An app that is here already keeps what its maintainers have written. */
async function findOrCreate(
  tx: Tx,
  actor: UserActor,
  planned: PlannedApp,
  { manifest, signature }: ApkInspection,
): Promise<App> {
  const { packageName, details, addedAt, allowedSigners } = planned;
  const signer = signature.status === 'verified' ? signature.signer.sha256 : '';
  if (allowedSigners.length > 0 && !allowedSigners.includes(signer)) {
    throw unprocessable('signer_mismatch', 'Its signer is not among the AllowedAPKSigningKeys.');
  }
  const known = await findVisibleApp(tx.db, actor, packageName);
  if (known) return known;
  await createMissingCategories(tx, actor, details.categories);
  const title = details.title || titleFor(manifest);
  const app = await createApp(
    tx,
    actor,
    { packageName, visibility: 'public' },
    { ...details, title },
  );
  return addedAt === null ? app : writeApp(tx, app, { createdAt: addedAt });
}

function moveApk({ ctx, actor, root }: Move, planned: PlannedApp, apk: PlannedApk) {
  return withCopy(ctx, join(root, apk.path), maxApkBytes(ctx), (file) =>
    ingestApk(ctx, actor, {
      file,
      beta: apk.beta,
      releaseNotes: apk.releaseNotes,
      movedIn: { publishedAt: apk.addedAt ?? ctx.clock.now() },
      findApp: (tx, inspection) => findOrCreate(tx, actor, planned, inspection),
    }),
  );
}

async function movePictures(
  { ctx, actor, root }: Move,
  planned: PlannedApp,
  app: App,
  leftBehind: string[],
) {
  const { screenshots } = await readListing(ctx.db, app);
  const held = new Set(screenshots.map(({ locale, sha256 }) => `${locale} ${sha256}`));
  const store = (
    path: string,
    locale: string,
    keep: (tx: Tx, fileId: number) => Promise<unknown>,
  ) =>
    withCopy(ctx, join(root, path), pictureUpload.maxBytes(), async (file) => {
      if (!held.has(`${locale} ${file.sha256}`)) await storeFile(ctx, await asPicture(file), keep);
    }).catch(noteIn(leftBehind, path));

  if (planned.icon && app.iconFileId === null) {
    await store(planned.icon, '', (tx, fileId) => replaceIcon(tx, actor, app, fileId));
  }
  for (const { locale, path } of planned.screenshots) {
    await store(path, locale, (tx, fileId) => addScreenshot(tx, actor, app, { fileId, locale }));
  }
}

/** The newest APK goes first, since it pins the signer, and its key is the one that phones need. */
export async function moveApp(
  move: Move,
  planned: PlannedApp,
  expected: AppReport,
): Promise<AppReport> {
  const { ctx, actor } = move;
  const leftBehind = [...planned.leftBehind];
  let added = 0;
  for (const apk of planned.apks) {
    move.begin(expected.title);
    const id = await moveApk(move, planned, apk).catch(noteIn(leftBehind, apk.path));
    if (typeof id !== 'number') continue;
    added += 1;
    move.arrived(apk);
    if ((await findApk(ctx.db, id))?.apk.status === 'pending') {
      leftBehind.push(`${apk.path}: It could not be scanned for malware, so it waits for review.`);
    }
  }
  const app = await findVisibleApp(ctx.db, actor, planned.packageName);
  if (app && added + expected.apks_present > 0) await movePictures(move, planned, app, leftBehind);
  return {
    ...expected,
    title: app?.title ?? expected.title,
    apks_added: added,
    left_behind: leftBehind,
  };
}
