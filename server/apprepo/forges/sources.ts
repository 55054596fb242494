import type { Generated, Selectable } from 'kysely';
import type { Actor, UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { appTarget } from '../apps/events.ts';
import type { App } from '../apps/tables.ts';
import { type StandingColumns, untried } from '../sources/standing.ts';
import type { Wishes } from './choose.ts';
import type { Connection } from './client.ts';
import type { Release } from './forge.ts';
import type { Location } from './location.ts';

const SEAL_PURPOSE = 'forge token';

/** Counted in checks, so that neither the clock nor a forge that is down brings a file back. */
const MAX_UNLISTED_CHECKS = 1000;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    forgeSources: Location &
      Wishes &
      StandingColumns & { appId: number; sealedToken: string | null; lastTag: string | null };
    /** What was fetched once and need not be again, even if its APK has since been deleted. */
    forgeAssets: {
      appId: number;
      key: string;
      refusal: string | null;
      /** Of its APK, while that is a beta because its release is a prerelease. */
      betaSha256: string | null;
      /** How many checks in a row have not found it among the releases. */
      unlistedChecks: Generated<number>;
    };
  }
}

export type ForgeSource = Selectable<Tables['forgeSources']>;

export interface SourceSpec extends Location, Wishes {
  enabled: boolean;
  /** Left out, the stored one stays. Null forgets it. */
  token?: string | null;
}

interface SourceDetail {
  provider: string;
  repository: string;
  base_url: string;
}

const sourceUpserted = defineEvent<
  SourceDetail & { asset_pattern: string; has_access_token: boolean; enabled: boolean }
>('forge_source.upserted');
const sourceDeleted = defineEvent<SourceDetail>('forge_source.deleted');

const detailOf = ({ provider, repository, baseUrl }: Location) => ({
  provider,
  repository,
  base_url: baseUrl,
});

export const isSamePlace = (a: Location, b: Location) =>
  a.provider === b.provider &&
  a.baseUrl === b.baseUrl &&
  a.repository.toLowerCase() === b.repository.toLowerCase();

export const findForgeSource = (db: Db, appId: number) =>
  db.selectFrom('forgeSources').selectAll().where('appId', '=', appId).executeTakeFirst();

export async function requireForgeSource(db: Db, appId: number): Promise<ForgeSource> {
  const source = await findForgeSource(db, appId);
  if (!source) throw notFound('source_not_found', 'The app has no release source.');
  return source;
}

export const connectionOf = ({ secrets }: Context, source: ForgeSource): Connection => ({
  ...source,
  token: source.sealedToken ? secrets.unseal(SEAL_PURPOSE, source.sealedToken) : undefined,
});

export async function saveForgeSource(
  tx: Tx,
  actor: UserActor,
  app: App,
  { token, ...spec }: SourceSpec,
) {
  const stored = await findForgeSource(tx.db, app.id);
  // A token is for the project that it was given for, or a co-maintainer could send it elsewhere.
  const kept = stored && isSamePlace(stored, spec) ? stored : undefined;
  if (!kept) await tx.db.deleteFrom('forgeSources').where('appId', '=', app.id).execute();

  const sealedToken =
    token === undefined
      ? (kept?.sealedToken ?? null)
      : token && tx.secrets.seal(SEAL_PURPOSE, token);
  const row = {
    ...spec,
    ...untried,
    sealedToken,
    setByAdmin: actor.isAdmin || kept?.setByAdmin === true,
  };
  await tx.db
    .insertInto('forgeSources')
    .values({ ...row, appId: app.id })
    .onConflict((clash) => clash.doUpdateSet(row))
    .execute();
  await forgetRefusals(tx, app.id);

  const wishes = {
    asset_pattern: spec.assetPattern,
    has_access_token: sealedToken !== null,
    enabled: spec.enabled,
  };
  await emit(tx, sourceUpserted(actor, appTarget(app), { ...detailOf(spec), ...wishes }));
}

export async function deleteForgeSource(tx: Tx, actor: Actor, app: App): Promise<void> {
  const source = await requireForgeSource(tx.db, app.id);
  await tx.db.deleteFrom('forgeSources').where('appId', '=', app.id).execute();
  await emit(tx, sourceDeleted(actor, appTarget(app), detailOf(source)));
}

/** So that the next check fetches them again. */
export async function forgetRefusals({ db }: Tx, appId: number): Promise<void> {
  await db
    .deleteFrom('forgeAssets')
    .where('appId', '=', appId)
    .where('refusal', 'is not', null)
    .execute();
}

/** Forgets the assets that the forge has not listed for long, since no check chooses those. */
export async function forgetUnlisted({ db }: Tx, appId: number, releases: Release[]) {
  const keys = releases.flatMap(({ assets }) => assets.map(({ key }) => key));
  if (keys.length === 0) return;
  await db
    .updateTable('forgeAssets')
    .set((eb) => ({
      unlistedChecks: eb
        .case()
        .when(isOneOf(eb.ref('key'), keys))
        .then(0)
        .else(eb('unlistedChecks', '+', 1))
        .end(),
    }))
    .where('appId', '=', appId)
    .execute();
  await db
    .deleteFrom('forgeAssets')
    .where('appId', '=', appId)
    .where('unlistedChecks', '>', MAX_UNLISTED_CHECKS)
    .execute();
}

/** Says whether the source is still the one that fetched the asset. */
export async function rememberAsset(
  tx: Tx,
  source: Location & { appId: number },
  key: string,
  outcome: { refusal?: string; betaSha256?: string } = {},
) {
  const { appId } = source;
  const now = await findForgeSource(tx.db, appId);
  if (!now || !isSamePlace(now, source)) return false;
  await tx.db
    .replaceInto('forgeAssets')
    .values({ appId, key, ...outcome })
    .execute();
  return true;
}
