import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, line, listOf, rowId, wholeList } from '../../platform/http/schemas.ts';
import { baseUrl } from '../../platform/network/settings.ts';
import { mintCredential } from '../../platform/secrets.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { noPreferences, preferenceFields, preferenceSynonyms } from './address-routes.ts';

const keyCreated = defineEvent<{ prefix: string }>('provider_key.created');
const keyRevoked = defineEvent<{ prefix: string }>('provider_key.revoked');

const keyView = preferenceFields.extend({
  id: z.int(),
  name: z.string(),
  prefix: z.string(),
  createdAt: instant,
  expiresAt: instant.nullable(),
});

const present = <Row extends { createdAt: number; expiresAt: number | null }>(row: Row) => ({
  ...row,
  createdAt: isoTime(row.createdAt),
  expiresAt: isoTime(row.expiresAt),
});

const listKeys = route({
  method: 'GET',
  path: '/api/v1/admin/clients/keys',
  summary: "List the Plex provider's keys",
  access: adminOnly,
  response: listOf(keyView),
  handle: async ({ ctx }) =>
    wholeList(
      (await ctx.db.selectFrom('providerKeys').selectAll().orderBy('id').execute()).map(present),
    ),
});

const makeKey = route({
  method: 'POST',
  path: '/api/v1/admin/clients/keys',
  summary: 'Make a key for the Plex provider; it is shown only here',
  access: adminOnly,
  synonyms: preferenceSynonyms,
  body: preferenceFields.partial().extend({
    name: line(80).min(1),
    expiresInDays: z.int().min(1).max(3650).optional(),
  }),
  status: 201,
  response: keyView.extend({ key: z.string(), address: z.string().describe('What to give Plex.') }),
  handle: ({ ctx, actor, body: { expiresInDays, ...chosen } }) =>
    transact(ctx, async (tx) => {
      const { credential: key, prefix, hash } = mintCredential('plex');
      const createdAt = tx.clock.now();
      const expiresAt = expiresInDays ? createdAt + expiresInDays * DAY_MS : null;
      const row = await tx.db
        .insertInto('providerKeys')
        .values({
          ...noPreferences,
          ...chosen,
          userId: actor.userId,
          prefix,
          hash,
          createdAt,
          expiresAt,
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      await emit(
        tx,
        keyCreated(actor, { type: 'provider_key', id: row.id, name: row.name }, { prefix }),
      );
      return { ...present(row), key, address: `${baseUrl(tx)}/mediaserver/${key}` };
    }),
});

const revokeKey = route({
  method: 'DELETE',
  path: '/api/v1/admin/clients/keys/:id',
  summary: 'Revoke such a key',
  access: adminOnly,
  params: z.object({ id: rowId }),
  response: noContent,
  handle: ({ ctx, actor, params: { id } }) =>
    transact(ctx, async (tx) => {
      const { name, prefix } = await tx.db
        .deleteFrom('providerKeys')
        .where('id', '=', id)
        .returningAll()
        .executeTakeFirstOrThrow(() => notFound('key_not_found', 'There is no such key.'));
      await emit(tx, keyRevoked(actor, { type: 'provider_key', id, name }, { prefix }));
    }),
});

export const keyRoutes = [listKeys, makeKey, revokeKey];
