import type { Generated, Selectable } from 'kysely';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { bareHostOf, objectionToHost } from '../../platform/outbound/connections.ts';
import { ownersChoice } from '../../platform/outbound/policies.ts';
import { type CatalogueProvider, type Health, probe, type ProxyAddress } from './protocol.ts';

const SEAL_PURPOSE = 'proxy secret';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    proxies: {
      id: Generated<number>;
      name: string;
      baseUrl: string;
      sealedSecret: string | null;
      enabled: boolean;
      health: Health;
      problem: string | null;
      /** From the last time that it was well. */
      providers: CatalogueProvider[];
      checkedAt: number;
      createdAt: number;
      updatedAt: number;
    };
  }
}

export type SourceProxy = Selectable<Tables['proxies']>;

interface ProxySpec extends ProxyAddress {
  name: string;
  enabled: boolean;
}

interface ProxyDetail {
  base_url: string;
  enabled: boolean;
  health: Health;
}

const proxyCreated = defineEvent<ProxyDetail>('proxy.created');
const proxyUpdated = defineEvent<ProxyDetail>('proxy.updated');
const proxyDeleted = defineEvent<ProxyDetail>('proxy.deleted');

const describe = ({ id, name, baseUrl, enabled, health }: SourceProxy) =>
  [
    { type: 'proxy', id, name },
    { base_url: baseUrl, enabled, health },
  ] as const;

export async function requireProxy(db: Db, id: number): Promise<SourceProxy> {
  const proxy = await db.selectFrom('proxies').selectAll().where('id', '=', id).executeTakeFirst();
  if (!proxy) throw notFound('proxy_not_found', 'There is no such source proxy.');
  return proxy;
}

export const addressOf = (
  { secrets }: Context,
  { baseUrl, sealedSecret }: SourceProxy,
): ProxyAddress => ({
  baseUrl,
  secret: sealedSecret ? secrets.unseal(SEAL_PURPOSE, sealedSecret) : undefined,
});

/** Adds a proxy, or changes the one with `id`. One that is down is saved too, and shown as such. */
export async function saveProxy(
  ctx: Context,
  actor: Actor,
  { secret, ...spec }: ProxySpec,
  id?: number,
) {
  const objection = await objectionToHost(ctx, ownersChoice, bareHostOf(new URL(spec.baseUrl)));
  if (objection) throw invalidField('base_url', objection);
  const probed = await probe(ctx, { baseUrl: spec.baseUrl, secret });

  return transact(ctx, async (tx) => {
    const namesake = await tx.db
      .selectFrom('proxies')
      .select('id')
      .where('name', '=', spec.name)
      .executeTakeFirst();
    if (namesake && namesake.id !== id) {
      throw conflict('name_taken', `There is a proxy named "${spec.name}" already.`);
    }
    const now = tx.clock.now();
    const before = id === undefined ? undefined : await requireProxy(tx.db, id);
    const sealedSecret = secret ? tx.secrets.seal(SEAL_PURPOSE, secret) : null;
    const row = { ...spec, ...probed, sealedSecret, checkedAt: now, updatedAt: now };
    const saved = await tx.db
      .insertInto('proxies')
      .values({ providers: [], ...row, id, createdAt: now })
      .onConflict((clash) => clash.column('id').doUpdateSet(row))
      .returningAll()
      .executeTakeFirstOrThrow();
    await emit(tx, (before ? proxyUpdated : proxyCreated)(actor, ...describe(saved)));
    return saved;
  });
}

export async function checkProxy(ctx: Context, proxy: SourceProxy): Promise<SourceProxy> {
  const change = { ...(await probe(ctx, addressOf(ctx, proxy))), checkedAt: ctx.clock.now() };
  await ctx.db.updateTable('proxies').set(change).where('id', '=', proxy.id).execute();
  return { ...proxy, ...change };
}

/** Its sources go with it. The APKs that they brought stay. */
export async function deleteProxy(tx: Tx, actor: Actor, proxy: SourceProxy): Promise<void> {
  await tx.db.deleteFrom('proxies').where('id', '=', proxy.id).execute();
  await emit(tx, proxyDeleted(actor, ...describe(proxy)));
}
