import type { Generated, Selectable } from 'kysely';
import type { BaseActor, UserActor } from '../../platform/actor.ts';
import { countRows } from '../../platform/database/queries.shared.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import type { Authenticator } from '../../platform/http/authenticate.ts';
import { hashToken, mintCredential } from '../../platform/secrets.ts';
import { MINUTE_MS } from '../../platform/units.shared.ts';
import { actorOf } from '../users/users.ts';

const KEY_KIND = 'fdr';
const MAX_KEYS_PER_ACCOUNT = 200;

export const keyScopes = ['account', 'repository'] as const;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    apiKeys: {
      id: Generated<number>;
      userId: number;
      name: string;
      scope: (typeof keyScopes)[number];
      prefix: string;
      keyHash: string;
      createdAt: number;
      lastUsedAt: number | null;
    };
  }
}

declare module '../../platform/actor.ts' {
  interface Actors {
    /** A phone: it reads the app repository as its account would, and nothing else. */
    repositoryKey: BaseActor & { kind: 'repository_key'; userId: number };
  }
}

export type ApiKey = Selectable<Tables['apiKeys']>;

type KeyDetail = Pick<ApiKey, 'prefix' | 'scope'>;
const keyCreated = defineEvent<KeyDetail>('api_key.created');
const keyRevoked = defineEvent<KeyDetail>('api_key.revoked');

const describeKey = ({ id, name, prefix, scope }: ApiKey) =>
  [
    { type: 'api_key', id, name },
    { prefix, scope },
  ] as const;

export const selectKeysOf = (db: Db, userId: number) =>
  db.selectFrom('apiKeys').selectAll().where('userId', '=', userId).orderBy('id', 'desc');

export async function createApiKey(
  tx: Tx,
  actor: UserActor,
  { name, scope }: Pick<ApiKey, 'name' | 'scope'>,
) {
  if ((await countRows(selectKeysOf(tx.db, actor.userId))) >= MAX_KEYS_PER_ACCOUNT) {
    throw conflict(
      'too_many_keys',
      `An account can have ${MAX_KEYS_PER_ACCOUNT} keys. Revoke one.`,
    );
  }
  const { credential, prefix, hash } = mintCredential(KEY_KIND);
  const row = await tx.db
    .insertInto('apiKeys')
    .values({ userId: actor.userId, name, scope, prefix, keyHash: hash, createdAt: tx.clock.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, keyCreated(actor, ...describeKey(row)));
  return { row, key: credential };
}

export async function revokeApiKey(tx: Tx, actor: UserActor, id: number): Promise<void> {
  const row = await tx.db
    .deleteFrom('apiKeys')
    .where((eb) => eb.and({ id, userId: actor.userId }))
    .returningAll()
    .executeTakeFirst();
  if (!row) throw notFound('api_key_not_found', 'You have no such key.');
  await emit(tx, keyRevoked(actor, ...describeKey(row)));
}

export const authenticateApiKey: Authenticator = async (ctx, { token, ip }) => {
  if (!token?.startsWith(`${KEY_KIND}_`)) return undefined;
  const found = await ctx.db
    .selectFrom('apiKeys')
    .innerJoin('users', 'users.id', 'apiKeys.userId')
    .selectAll('users')
    .select(['apiKeys.id as keyId', 'scope', 'lastUsedAt'])
    .where('keyHash', '=', hashToken(token))
    .where('disabled', '=', false)
    .executeTakeFirst();
  if (!found) return undefined;

  // Noted at most once a minute, and never at the cost of the request: the disk may be full.
  const now = ctx.clock.now();
  if (Math.abs(now - (found.lastUsedAt ?? 0)) >= MINUTE_MS) {
    await ctx.db
      .updateTable('apiKeys')
      .set({ lastUsedAt: now })
      .where('id', '=', found.keyId)
      .execute()
      .catch((err: unknown) => ctx.log.warn({ err }, "noting a key's last use"));
  }

  if (found.scope === 'account') return actorOf(found, null, ip);
  return { kind: 'repository_key', name: found.username, userId: found.id, ip };
};
