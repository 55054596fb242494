import type { ApkInspection, ApkManifest, ApkSignature } from '../../../workers/apk/types.ts';
import { type Actor, isAdmin } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, unprocessable } from '../../platform/errors.shared.ts';
import { emit } from '../../platform/events.ts';
import { type StagedFile, stageFile, withTemporaryPath } from '../../platform/files/staging.ts';
import { keepFile, storeFile, withStoredFile } from '../../platform/files/store.ts';
import { findVisibleApp } from '../apps/find.ts';
import { selectApks } from '../apps/listings.shared.ts';
import type { App } from '../apps/tables.ts';
import { screenIncoming } from '../malware/quarantine.ts';
import { verdictColumns } from '../malware/verdicts.ts';
import { type ApkOfApp, apksOf } from './apks.ts';
import { apkDetail, apkTarget, apkUploaded } from './events.ts';
import { tellOfWaitingApk } from './notices.ts';
import { areSplitByAbi } from './releases.shared.ts';
import { publishApk } from './review.ts';
import { assertSignerAccepted } from './signer-pin.ts';
import type { Apk } from './tables.ts';

type VerifiedSignature = Extract<ApkSignature, { status: 'verified' }>;

interface IncomingApk {
  file: StagedFile;
  beta: boolean;
  releaseNotes: Record<string, string>;
  /** It was published elsewhere before. It keeps that date, and evicts no other version. */
  movedIn?: { publishedAt: number };
  /** Asked inside the commit, since the app can change while a large file is being checked. */
  findApp(tx: Tx, inspection: ApkInspection): Promise<App>;
  /** Throws if the APK is not the one that its source announced. */
  vet?(manifest: ApkManifest): void;
  /** Runs in the commit that adds the APK. */
  alongside?(tx: Tx, added: ApkOfApp): Promise<void>;
}

/**
 * The one way in for an APK: read, verify, scan, store, then publish or hold for review.
 * Gives the APK's id.
 */
export async function ingestApk(ctx: Context, actor: Actor, incoming: IncomingApk) {
  const { file, beta, releaseNotes, movedIn } = incoming;
  const inspection = await ctx.workers.run('inspectApk', { path: file.path });
  const { signer, lineage, schemes } = requireVerified(inspection.signature);
  const { packageName, ...manifest } = inspection.manifest;
  const build = { ...manifest, nativeCode: inspection.nativeCode };
  const signing = { signer: signer.sha256, legacySig: signer.legacySig, lineage, schemes };
  incoming.vet?.(inspection.manifest);

  // The commit checks this again. Here it spares a scan of what would be refused anyway.
  const known = await findVisibleApp(ctx.db, actor, packageName);
  if (known?.isManaged) assertSignerAccepted(known, signing);
  const verdict = await screenIncoming(ctx, actor, file, inspection.manifest);

  return withStoredIcon(ctx, inspection.icon, (iconFileId) =>
    storeFile(ctx, { ...file, area: 'apks', extension: 'apk' }, async (tx, fileId) => {
      const app = await incoming.findApp(tx, inspection);
      assertSamePackage(app, packageName);
      assertSignerAccepted(app, signing);
      const fileName = await claimFileName(tx, app, { ...build, sha256: file.sha256 });

      if (iconFileId !== null) await keepFile(tx, iconFileId);
      const { id } = await tx.db
        .insertInto('apks')
        .values({
          ...build,
          ...signing,
          ...(verdict && verdictColumns(tx, actor, verdict)),
          appId: app.id,
          fileId,
          iconFileId,
          fileName,
          beta,
          releaseNotes,
          status: 'pending',
          uploadedBy: actor.name,
          createdAt: movedIn?.publishedAt ?? tx.clock.now(),
        })
        .returning('id')
        .executeTakeFirstOrThrow();

      const apk = await selectApks(tx.db).where('apks.id', '=', id).executeTakeFirstOrThrow();
      const detail = { ...apkDetail(app, apk), signer_sha256: apk.signer };
      await emit(tx, apkUploaded(actor, apkTarget(apk), detail));
      await incoming.alongside?.(tx, { app, apk });
      const isTrusted = (isAdmin(actor) || app.autoPublish) && verdict?.status !== 'error';
      if (isTrusted) await publishApk(tx, actor, { app, apk }, movedIn);
      else await tellOfWaitingApk(tx, actor, id);
      return id;
    }),
  );
}

function requireVerified(signature: ApkSignature): VerifiedSignature {
  if (signature.status === 'unsigned') {
    throw unprocessable('apk_unsigned', 'This APK is unsigned, and no phone would install it.');
  }
  if (signature.status === 'invalid') {
    throw unprocessable(
      'apk_signature_invalid',
      `This APK's signature does not verify. ${signature.reason}`,
    );
  }
  if (signature.hasMultipleSigners) {
    throw unprocessable(
      'apk_multiple_signers',
      'This APK is signed with several keys at once, which F-Droid refuses. Sign it with one.',
    );
  }
  return signature;
}

function assertSamePackage(app: App, packageName: string): void {
  if (packageName === app.packageName) return;
  throw unprocessable(
    'package_mismatch',
    `This APK is of the package ${packageName}, but the app is ${app.packageName}.`,
  );
}

async function claimFileName(
  tx: Tx,
  app: App,
  build: Pick<Apk, 'versionCode' | 'nativeCode' | 'sha256'>,
): Promise<string> {
  const { versionCode, sha256 } = build;
  const sameCode = (await apksOf(tx.db, app.id)).filter((apk) => apk.versionCode === versionCode);
  const twin = sameCode.find((apk) => !areSplitByAbi(apk, build));
  if (twin) {
    throw conflict(
      'duplicate_version',
      `The app already has an APK with versionCode ${versionCode}, which is ${twin.status}. Raise the versionCode, or delete that one.`,
      { data: { apk_id: twin.id, version_code: versionCode } },
    );
  }
  // No package name has a hyphen, so this cannot be the plain name of another app's APK.
  const suffix = sameCode.length > 0 ? `-${sha256.slice(0, 12)}` : '';
  return `${app.packageName}_${versionCode}${suffix}.apk`;
}

function withStoredIcon<Result>(
  ctx: Context,
  icon: ApkInspection['icon'],
  use: (fileId: number | null) => Promise<Result>,
): Promise<Result> {
  if (!icon) return use(null);
  return withTemporaryPath(ctx, async (path) => {
    const staged = await stageFile(ctx, path, icon.bytes);
    return withStoredFile(ctx, { ...staged, area: 'assets', extension: icon.type }, use);
  });
}
