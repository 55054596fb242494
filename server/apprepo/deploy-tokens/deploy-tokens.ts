import type { Generated } from 'kysely';
import { isActive } from '../../accounts/users/users.ts';
import type { Actors, BaseActor, UserActor } from '../../platform/actor.ts';
import { noteCall } from '../../platform/clients/calls.ts';
import type { Context } from '../../platform/context.ts';
import { countRows } from '../../platform/database/queries.shared.ts';
import type { Db } from '../../platform/database/tables.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { type Access, signedIn } from '../../platform/http/access.ts';
import type { Authenticator } from '../../platform/http/authenticate.ts';
import { hashToken, mintCredential } from '../../platform/secrets.ts';
import { isManagedBy } from '../apps/policy.shared.ts';
import type { App } from '../apps/tables.ts';
import { buildServer } from './client.ts';

const TOKEN_KIND = 'fdci';
const MAX_TOKENS_PER_APP = 50;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    deployTokens: {
      id: Generated<number>;
      appId: number;
      createdBy: number;
      name: string;
      prefix: string;
      tokenHash: string;
      revoked: Generated<boolean>;
      createdAt: number;
      lastUsedAt: number | null;
    };
  }
}

declare module '../../platform/actor.ts' {
  interface Actors {
    /** A build server: it uploads to one app in its maker's name, and never as an admin. */
    deployToken: BaseActor & { kind: 'deploy_token'; tokenId: number; appId: number };
  }
}

interface TokenDetail {
  app_id: number;
  prefix: string;
}

const tokenCreated = defineEvent<TokenDetail>('deploy_token.created');
const tokenRevoked = defineEvent<TokenDetail>('deploy_token.revoked');
const tokenUsed = defineEvent<TokenDetail>('deploy_token.used');

const describeToken = (token: { id: number; name: string; appId: number; prefix: string }) =>
  [
    { type: 'deploy_token', id: token.id, name: token.name },
    { app_id: token.appId, prefix: token.prefix },
  ] as const;

/** A token is active until revoked, and only while its maker could upload to the app too. */
export function selectTokens(db: Db) {
  return db
    .selectFrom('deployTokens')
    .innerJoin('apps', 'apps.id', 'deployTokens.appId')
    .innerJoin('users', 'users.id', 'deployTokens.createdBy')
    .selectAll('deployTokens')
    .select('users.username')
    .select((eb) =>
      eb
        .and([eb('revoked', '=', false), isActive, isManagedBy(eb.ref('createdBy'))])
        .as('isActive'),
    );
}

export async function createDeployToken(tx: Tx, actor: UserActor, app: App, name: string) {
  const unrevoked = tx.db
    .selectFrom('deployTokens')
    .where((eb) => eb.and({ appId: app.id, revoked: false }));
  if ((await countRows(unrevoked)) >= MAX_TOKENS_PER_APP) {
    throw conflict('too_many_tokens', `An app can have ${MAX_TOKENS_PER_APP} tokens. Revoke one.`);
  }
  const { credential, prefix, hash: tokenHash } = mintCredential(TOKEN_KIND);
  const createdAt = tx.clock.now();
  const row = await tx.db
    .insertInto('deployTokens')
    .values({ appId: app.id, createdBy: actor.userId, name, prefix, tokenHash, createdAt })
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, tokenCreated(actor, ...describeToken(row)));
  return { id: row.id, name, prefix, token: credential };
}

export async function revokeDeployToken(tx: Tx, actor: UserActor, app: App, id: number) {
  const row = await tx.db
    .updateTable('deployTokens')
    .set({ revoked: true })
    .where((eb) => eb.and({ id, appId: app.id, revoked: false }))
    .returningAll()
    .executeTakeFirst();
  if (!row) throw notFound('deploy_token_not_found', 'The app has no such token.');
  await emit(tx, tokenRevoked(actor, ...describeToken(row)));
}

export const authenticateDeployToken: Authenticator = async (ctx, { token, ip }) => {
  if (!token?.startsWith(`${TOKEN_KIND}_`)) return undefined;
  const row = await selectTokens(ctx.db)
    .where('tokenHash', '=', hashToken(token))
    .executeTakeFirst();
  if (!row?.isActive) return undefined;
  const name = `${row.name} (deploy token ${row.prefix})`;
  return {
    kind: 'deploy_token',
    name,
    userId: row.createdBy,
    ip,
    tokenId: row.id,
    appId: row.appId,
  };
};

export const accountOrDeployToken: Access<Actors['user' | 'deployToken']> = {
  description: "the app's maintainers, admins, and the app's deploy tokens",
  credential: 'required',
  admit: (actor) => (actor.kind === 'deploy_token' ? actor : signedIn.admit(actor)),
};

/** Holds a token to its one app, and notes the use whether or not the upload then succeeds. */
export async function useDeployToken(ctx: Context, actor: Actors['deployToken'], appId: number) {
  if (actor.appId !== appId) {
    throw forbidden('out_of_scope', 'This deploy token is for another app.');
  }
  noteCall(ctx, buildServer, actor.userId);
  await transact(ctx, async (tx) => {
    const row = await tx.db
      .updateTable('deployTokens')
      .set({ lastUsedAt: tx.clock.now() })
      .where('id', '=', actor.tokenId)
      .returningAll()
      .executeTakeFirst();
    if (row) await emit(tx, tokenUsed(actor, ...describeToken(row)));
  });
}
