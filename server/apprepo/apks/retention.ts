import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { emit } from '../../platform/events.ts';
import { readListing } from '../apps/listings.shared.ts';
import type { App } from '../apps/tables.ts';
import { defaultRetention } from '../repository/settings.ts';
import { type ApkOfApp, removeApk } from './apks.ts';
import { apkDetail, apkEvicted, apkTarget } from './events.ts';
import { releasesToEvict } from './releases.shared.ts';

/** The tighter of the repository's limit and the app's. 0 is no limit. */
export function effectiveRetention(ctx: Context, app: App): number {
  const limits = [ctx.settings.get(defaultRetention), app.retention ?? 0].filter(Boolean);
  return limits.length > 0 ? Math.min(...limits) : 0;
}

/** Makes room for a newly published APK, which is itself spared: its upload was acknowledged. */
export async function evictBeyondRetention(tx: Tx, actor: Actor, { app, apk }: ApkOfApp) {
  const { published, suggestedCode } = await readListing(tx.db, app);
  const spared = [suggestedCode, apk.versionCode];
  for (const evicted of releasesToEvict(published, effectiveRetention(tx, app), spared).flat()) {
    await removeApk(tx, evicted);
    await emit(tx, apkEvicted(actor, apkTarget(evicted), apkDetail(app, evicted)));
  }
}
