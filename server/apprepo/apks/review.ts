import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { emit } from '../../platform/events.ts';
import { writeApp } from '../apps/apps.ts';
import { assertNotInfected } from '../malware/verdicts.ts';
import type { ApkOfApp } from './apks.ts';
import { apkDetail, apkPublished, apkRejected, apkTarget } from './events.ts';
import { evictBeyondRetention } from './retention.ts';
import { assertSignerAccepted } from './signer-pin.ts';
import type { Apk } from './tables.ts';

async function decide(tx: Tx, apk: Apk, decision: Partial<Apk>): Promise<void> {
  if (apk.status !== 'pending') {
    throw conflict('apk_not_pending', `This APK is ${apk.status} already.`);
  }
  await tx.db.updateTable('apks').set(decision).where('id', '=', apk.id).execute();
}

export async function publishApk(
  tx: Tx,
  actor: Actor,
  { app, apk }: ApkOfApp,
  movedIn?: { publishedAt: number },
): Promise<void> {
  assertNotInfected(apk);
  await decide(tx, apk, {
    status: 'published',
    publishedAt: movedIn?.publishedAt ?? tx.clock.now(),
  });
  // The pin may have been set or moved since the upload.
  assertSignerAccepted(app, apk);
  // After a rotation the pin moves on, as it does on phones: the old key may be in other hands.
  await writeApp(tx, app, { pinnedSigner: apk.signer });
  await emit(tx, apkPublished(actor, apkTarget(apk), apkDetail(app, apk)));
  if (!movedIn) await evictBeyondRetention(tx, actor, { app, apk });
}

/** The file is kept, as a record of what was turned down. */
export async function rejectApk(tx: Tx, actor: Actor, { app, apk }: ApkOfApp, reason: string) {
  await decide(tx, apk, { status: 'rejected', rejectReason: reason || null });
  await emit(tx, apkRejected(actor, apkTarget(apk), { ...apkDetail(app, apk), reason }));
}
