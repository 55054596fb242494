import { type Actor, isAdmin } from '../../platform/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { forbidden, notFound } from '../../platform/errors.shared.ts';
import { emit } from '../../platform/events.ts';
import { discardFiles } from '../../platform/files/store.ts';
import { writeApp } from '../apps/apps.ts';
import { findApp, findVisibleApp, notMaintainer } from '../apps/find.ts';
import { selectApks } from '../apps/listings.shared.ts';
import type { App } from '../apps/tables.ts';
import { apkDeleted, apkDetail, apkTarget, apkUpdated, apkWithdrawn } from './events.ts';
import type { Apk } from './tables.ts';

export interface ApkOfApp {
  app: App;
  apk: Apk;
}

export const apksOf = (db: Db, appId: number) =>
  selectApks(db).where('appId', '=', appId).execute();

/** Whoever may see it: for jobs, which act for nobody. */
export async function findApk(db: Db, id: number): Promise<ApkOfApp | undefined> {
  const apk = await selectApks(db).where('apks.id', '=', id).executeTakeFirst();
  const app = apk && (await findApp(db, apk.appId));
  return app && { app, apk };
}

export async function requireManagedApk(db: Db, actor: Actor, id: number) {
  const apk = await selectApks(db).where('apks.id', '=', id).executeTakeFirst();
  const app = apk && (await findVisibleApp(db, actor, apk.appId));
  if (!app) throw notFound('apk_not_found', 'There is no such APK.');
  if (!app.isManaged) throw notMaintainer();
  return { app, apk };
}

export async function editApk(
  tx: Tx,
  actor: Actor,
  { app, apk }: ApkOfApp,
  change: { beta?: boolean; release_notes?: Record<string, string> },
): Promise<void> {
  const fields = Object.keys(change);
  if (fields.length === 0) return;
  await tx.db
    .updateTable('apks')
    .set({ beta: change.beta, releaseNotes: change.release_notes })
    .where('id', '=', apk.id)
    .execute();
  await emit(tx, apkUpdated(actor, apkTarget(apk), { ...apkDetail(app, apk), fields }));
}

export async function deleteApk(tx: Tx, actor: Actor, { app, apk }: ApkOfApp): Promise<void> {
  const isChosen = apk.status === 'published' && apk.versionCode === app.chosenVersionCode;
  if (!isAdmin(actor) && (isChosen || apk.status === 'rejected')) {
    const decision = isChosen ? 'made this the suggested version' : 'rejected this APK';
    throw forbidden('admin_only', `An admin ${decision}, so only an admin can delete it.`);
  }
  await removeApk(tx, apk);
  await emit(tx, apkDeleted(actor, apkTarget(apk), apkDetail(app, apk)));
  await dropStaleChoice(tx, app);
}

/** Takes a published APK out of the index, and back to review. */
export async function withdrawApk(tx: Tx, actor: Actor, { app, apk }: ApkOfApp): Promise<void> {
  if (apk.status !== 'published') return;
  await tx.db
    .updateTable('apks')
    .set({ status: 'pending', publishedAt: null })
    .where('id', '=', apk.id)
    .execute();
  await emit(tx, apkWithdrawn(actor, apkTarget(apk), apkDetail(app, apk)));
  await dropStaleChoice(tx, app);
}

async function dropStaleChoice(tx: Tx, app: App): Promise<void> {
  if (app.chosenVersionCode === null) return;
  const stillThere = (await apksOf(tx.db, app.id)).some(
    ({ status, versionCode }) => status === 'published' && versionCode === app.chosenVersionCode,
  );
  if (!stillThere) await writeApp(tx, app, { chosenVersionCode: null });
}

export async function removeApk(tx: Tx, { id, fileId, iconFileId }: Apk): Promise<void> {
  await tx.db.deleteFrom('apks').where('id', '=', id).execute();
  await discardFiles(tx, [fileId, iconFileId]);
}
