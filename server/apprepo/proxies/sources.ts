import type { Generated, Selectable } from 'kysely';
import type { Actor, UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { countRows } from '../../platform/database/queries.shared.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { appTarget } from '../apps/events.ts';
import type { App } from '../apps/tables.ts';
import { type StandingColumns, untried } from '../sources/standing.ts';
import type { CatalogueProvider } from './protocol.ts';
import { requireProxy, type SourceProxy } from './proxies.ts';

const SEAL_PURPOSE = 'proxy source secrets';
const MAX_SOURCES_PER_APP = 20;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    proxySources: StandingColumns & {
      id: Generated<number>;
      appId: number;
      proxyId: number;
      provider: string;
      url: string;
      sealedSecrets: string | null;
      lastReleaseId: string | null;
      /** A release that arrived whole and was turned down, and why. */
      refusedReleaseId: string | null;
      refusal: string | null;
    };
  }
}

export type ProxySource = Selectable<Tables['proxySources']>;
type Secrets = Record<string, string>;

interface SourceDetail {
  source_id: number;
  provider: string;
  secret_keys: string[];
}

const sourceCreated = defineEvent<SourceDetail>('proxy_source.created');
const sourceUpdated = defineEvent<SourceDetail & { enabled: boolean }>('proxy_source.updated');
const sourceDeleted = defineEvent<SourceDetail>('proxy_source.deleted');

export const secretsOf = ({ secrets }: Context, { sealedSecrets }: ProxySource): Secrets =>
  sealedSecrets ? (JSON.parse(secrets.unseal(SEAL_PURPOSE, sealedSecrets)) as Secrets) : {};

const detailOf = (ctx: Context, source: ProxySource): SourceDetail => ({
  source_id: source.id,
  provider: source.provider,
  secret_keys: Object.keys(secretsOf(ctx, source)),
});

export const findProxySource = (db: Db, id: number) =>
  db.selectFrom('proxySources').selectAll().where('id', '=', id).executeTakeFirst();

export async function requireProxySource(db: Db, app: App, id: number): Promise<ProxySource> {
  const source = await findProxySource(db, id);
  if (source?.appId !== app.id) throw notFound('source_not_found', 'The app has no such source.');
  return source;
}

export function requireProvider(proxy: SourceProxy, id: string): CatalogueProvider {
  if (!proxy.enabled) throw conflict('proxy_disabled', `The proxy ${proxy.name} is switched off.`);
  const provider = proxy.providers.find((each) => each.id === id);
  if (!provider) throw invalidField('provider', `The proxy ${proxy.name} offers no such provider.`);
  return provider;
}

function sealSecrets(ctx: Context, provider: CatalogueProvider, secrets: Secrets): string | null {
  const keys =
    provider.auth_kind === 'oauth2'
      ? ['credential_id']
      : provider.secret_fields.map(({ key }) => key);
  const given = Object.entries(secrets).filter(([, value]) => value !== '');
  const stray = given.find(([key]) => !keys.includes(key));
  if (stray) throw invalidField('secrets', `${provider.name} takes no secret named ${stray[0]}.`);
  if (given.length > 0) {
    return ctx.secrets.seal(SEAL_PURPOSE, JSON.stringify(Object.fromEntries(given)));
  }
  if (provider.auth_kind === 'none') return null;
  const what = provider.auth_kind === 'oauth2' ? 'Connect an account' : 'Give the credentials';
  throw invalidField('secrets', `${what} for ${provider.name}.`);
}

export async function addProxySource(
  tx: Tx,
  actor: UserActor,
  app: App,
  {
    secrets,
    ...spec
  }: Pick<ProxySource, 'proxyId' | 'provider' | 'url' | 'enabled'> & { secrets: Secrets },
): Promise<ProxySource> {
  const provider = requireProvider(await requireProxy(tx.db, spec.proxyId), spec.provider);
  if (
    (await countRows(tx.db.selectFrom('proxySources').where('appId', '=', app.id))) >=
    MAX_SOURCES_PER_APP
  ) {
    throw conflict(
      'too_many_sources',
      `An app can have ${MAX_SOURCES_PER_APP} proxy sources. Remove one.`,
    );
  }
  const source = await tx.db
    .insertInto('proxySources')
    .values({
      ...spec,
      appId: app.id,
      setByAdmin: actor.isAdmin,
      sealedSecrets: sealSecrets(tx, provider, secrets),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, sourceCreated(actor, appTarget(app), detailOf(tx, source)));
  return source;
}

export async function changeProxySource(
  tx: Tx,
  actor: UserActor,
  app: App,
  source: ProxySource,
  {
    url = source.url,
    enabled = source.enabled,
    secrets,
  }: { url?: string; enabled?: boolean; secrets?: Secrets },
): Promise<ProxySource> {
  const isMoved = url !== source.url;
  // The proxy shows the secrets to wherever the address leads, so a new address needs them anew.
  const given = secrets ?? (isMoved ? {} : undefined);
  const renewed = given && {
    ...untried,
    sealedSecrets: sealSecrets(
      tx,
      requireProvider(await requireProxy(tx.db, source.proxyId), source.provider),
      given,
    ),
  };
  const changed = await tx.db
    .updateTable('proxySources')
    .set({
      url,
      enabled,
      ...renewed,
      ...(isMoved && { lastReleaseId: null, setByAdmin: actor.isAdmin }),
    })
    .where('id', '=', source.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, sourceUpdated(actor, appTarget(app), { ...detailOf(tx, changed), enabled }));
  return changed;
}

/** A refused release is not downloaded again until someone asks for a check, which forgets it. */
export async function setRefusal(
  { db }: Context,
  { id }: ProxySource,
  refusedReleaseId: string | null,
  refusal: string | null,
) {
  await db
    .updateTable('proxySources')
    .set({ refusedReleaseId, refusal })
    .where('id', '=', id)
    .execute();
}

export async function deleteProxySource(tx: Tx, actor: Actor, app: App, source: ProxySource) {
  await tx.db.deleteFrom('proxySources').where('id', '=', source.id).execute();
  await emit(tx, sourceDeleted(actor, appTarget(app), detailOf(tx, source)));
}
