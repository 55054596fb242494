import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import type { StagedFile } from '../../platform/files/staging.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { DAY_MS, HOUR_MS } from '../../platform/units.shared.ts';
import type { ApkOfApp } from '../apks/apks.ts';
import { ingestApk } from '../apks/ingest.ts';
import { appTarget } from '../apps/events.ts';
import { findApp } from '../apps/find.ts';
import { withDownloadedApk } from '../sources/download.ts';
import {
  afterFailure,
  afterSuccess,
  isPaused,
  isSourceTrouble,
  RateLimited,
  type Standing,
  tellIfNewlyFailing,
} from '../sources/standing.ts';
import { appOfSource, isAlreadyHeld, isRefusal, sourceActor, whatsNew } from '../sources/take.ts';
import { hasStableOffer, offersIn, releasesToTake } from './choose.ts';
import { ForgeClient } from './client.ts';
import type { Asset, Release } from './forge.ts';
import type { Location } from './location.ts';
import { promoteBeta } from './promote.ts';
import {
  connectionOf,
  findForgeSource,
  type ForgeSource,
  forgetUnlisted,
  isSamePlace,
  rememberAsset,
} from './sources.ts';

const scanned = defineEvent<{ status: string; release: string | null }>('forge_source.scanned');
const imported = defineEvent<{
  release: string;
  asset: string;
  version_code: number;
  sha256: string;
}>('forge_source.imported');
const failed = defineEvent<{ status: string; reason: string }>('forge_source.failed');

const actorOf = ({ repository }: ForgeSource) => sourceActor(`release source ${repository}`);

/** Runs in the commit that adds an asset's APK. */
export async function noteImport(
  tx: Tx,
  actor: Actor,
  source: Location,
  { app, apk }: ApkOfApp,
  { tag, asset: { key, names } }: { tag: string; asset: Asset },
): Promise<void> {
  const { versionCode, sha256, beta } = apk;
  const outcome = beta ? { betaSha256: sha256 } : {};
  if (!(await rememberAsset(tx, { ...source, appId: app.id }, key, outcome))) {
    throw conflict('source_changed', 'The release source was changed meanwhile.');
  }
  const detail = { release: tag, asset: names[0] ?? '', version_code: versionCode, sha256 };
  await emit(tx, imported(actor, appTarget(app), detail));
}

/** Throws unless the app holds the asset's version afterwards. */
async function takeAsset(
  ctx: Context,
  source: ForgeSource,
  client: ForgeClient,
  { tag, notes, isPrerelease }: Release,
  asset: Asset,
) {
  const actor = actorOf(source);
  const take = (file: StagedFile) =>
    ingestApk(ctx, actor, {
      file,
      beta: isPrerelease,
      releaseNotes: whatsNew(notes),
      findApp: appOfSource(source.appId),
      alongside: (tx, added) => noteImport(tx, actor, source, added, { tag, asset }),
    }).catch((error: unknown) => {
      if (!isAlreadyHeld(error)) throw error;
      return transact(ctx, async (tx) => {
        await rememberAsset(tx, source, asset.key);
        if (!isPrerelease) await promoteBeta(tx, actor, source.appId, file.sha256);
      });
    });
  try {
    await withDownloadedApk(ctx, client.downloadOf(asset), take);
  } catch (error) {
    if (!isSourceTrouble(error) || error instanceof RateLimited) throw error;
    const refusal = `${asset.names[0] ?? ''} of ${tag}: ${error.message}`;
    if (isRefusal(error)) {
      await transact(ctx, (tx) => rememberAsset(tx, source, asset.key, { refusal }));
    }
    throw new OutboundError(refusal);
  }
}

/** Takes all that it can, and then throws the last thing that went wrong. */
async function takeAll(ctx: Context, source: ForgeSource, client: ForgeClient, offers: Release[]) {
  const rows = await ctx.db
    .selectFrom('forgeAssets')
    .selectAll()
    .where('appId', '=', source.appId)
    .execute();
  const seen = new Map(rows.map((row) => [row.key, row]));
  let trouble: Error | undefined;
  for (const release of releasesToTake(offers, new Set(seen.keys()))) {
    for (const asset of release.assets) {
      const { refusal, betaSha256 } = seen.get(asset.key) ?? {};
      if (refusal && release === offers[0]) trouble = new OutboundError(refusal);
      if (betaSha256 && !release.isPrerelease) {
        await transact(ctx, (tx) => promoteBeta(tx, actorOf(source), source.appId, betaSha256));
      }
      if (seen.has(asset.key)) continue;
      await takeAsset(ctx, source, client, release, asset).catch((error: unknown) => {
        if (!(error instanceof OutboundError) || error instanceof RateLimited) throw error;
        trouble = error;
      });
    }
  }
  if (trouble) throw trouble;
}

export function explainNoOffer(releases: Release[], pattern: string): string {
  if (releases.length === 0) return 'The project has no releases.';
  return pattern
    ? `No release has a file that matches ${pattern}.`
    : 'No release has an APK attached.';
}

async function check(ctx: Context, source: ForgeSource): Promise<Standing & { lastTag?: string }> {
  const client = new ForgeClient(ctx, connectionOf(ctx, source));
  const releases = await client.listReleases(hasStableOffer(source));
  await transact(ctx, (tx) => forgetUnlisted(tx, source.appId, releases));
  const offers = offersIn(releases, source);
  await takeAll(ctx, source, client, offers);

  const standing = { ...afterSuccess(ctx), lastTag: offers[0]?.tag };
  const newest = releases.find(({ isPrerelease }) => source.prereleases || !isPrerelease);
  // A build server attaches its files one by one, some time after the release appears.
  const now = ctx.clock.now();
  const isFresh = newest !== undefined && Math.abs(now - newest.publishedAt) < DAY_MS;
  const retryAt = isFresh ? now + HOUR_MS : null;
  if (newest && newest.tag === standing.lastTag) return { ...standing, retryAt };
  const problem =
    newest && offers.length > 0
      ? `${newest.tag} has no APK yet.`
      : explainNoOffer(releases, source.assetPattern);
  return { ...standing, status: 'waiting', problem, retryAt };
}

/** Imports what is new at an app's forge, and records on the source how that went. */
export async function checkForge(ctx: Context, appId: number): Promise<void> {
  const source = await findForgeSource(ctx.db, appId);
  if (!source || isPaused(ctx, source)) return;
  const after = await check(ctx, source).catch((error: unknown) => {
    if (!isSourceTrouble(error)) throw error;
    return { ...afterFailure(ctx, source, error), lastTag: undefined };
  });

  await transact(ctx, async (tx) => {
    const [app, now] = [await findApp(tx.db, appId), await findForgeSource(tx.db, appId)];
    if (!app || !now || !isSamePlace(now, source)) return;
    await tx.db.updateTable('forgeSources').set(after).where('appId', '=', appId).execute();

    const { status, problem, lastTag: release = null } = after;
    const [actor, target] = [actorOf(source), appTarget(app)];
    const isFailure = status === 'error' || status === 'auth_required';
    if (isFailure) await emit(tx, failed(actor, target, { status, reason: problem ?? '' }));
    else await emit(tx, scanned(actor, target, { status, release }));
    await tellIfNewlyFailing(tx, app, source, after);
  });
}
