import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, line, listOf, rowId, wholeList } from '../../platform/http/schemas.ts';
import { country, language } from '../catalogue/values.ts';
import { type AllowedAddress, allowedListOf, readAllowed, reloadAllowed } from './allowed.ts';
import { surfaces, visitsOf } from './visits.ts';

export const preferenceFields = z.object({
  language: language.nullable().describe('Null takes `filmdb.language`.'),
  region: country.nullable().describe('Null takes `filmdb.watchRegion`.'),
  allowsAdult: z.boolean(),
});
export const preferenceSynonyms = { 'filmdb.language': 'language', 'filmdb.watchRegion': 'region' };
export const noPreferences = { language: null, region: null, allowsAdult: false };

/** ipaddr.js would also read `10.1` and `012.0.0.1`, as something that nobody meant. */
const range = z
  .string()
  .trim()
  .pipe(
    z.union(
      [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
      'Write an address, or a range such as 192.168.1.0/24.',
    ),
  )
  .transform((text) => (text.includes('/') ? text.toLowerCase() : ipaddr.process(text).toString()));

const changeable = preferenceFields.extend({ label: line(80), onMainDoor: z.boolean() }).partial();
const addressView = changeable.required().extend({ id: z.int(), range: z.string() });
const params = z.object({ id: rowId });

const listUpdated = defineEvent<{ change: 'added' | 'changed' | 'removed' }>('list.updated');
const targetOf = ({ id, range: name }: AllowedAddress) => ({ type: 'allowed_address', id, name });
const noSuchAddress = () => notFound('address_not_found', 'The list has no such entry.');

const listAllowed = route({
  method: 'GET',
  path: '/api/v1/admin/clients/addresses',
  summary: 'List the addresses that may call as Sonarr, Radarr or Plex',
  access: adminOnly,
  response: listOf(addressView),
  handle: async ({ ctx }) => wholeList(await readAllowed(ctx)),
});

const allow = route({
  method: 'POST',
  path: '/api/v1/admin/clients/addresses',
  summary: 'Allow an address or a range',
  access: adminOnly,
  synonyms: preferenceSynonyms,
  body: changeable.extend({ range }),
  status: 201,
  response: addressView,
  handle: ({ ctx, actor, body }) =>
    transact(ctx, async (tx) => {
      const added = await tx.db
        .insertInto('allowedAddresses')
        .values({ ...noPreferences, label: '', onMainDoor: true, ...body })
        .onConflict((taken) => taken.doNothing())
        .returningAll()
        .executeTakeFirst();
      if (!added) throw conflict('address_listed', `${body.range} is on the list already.`);
      await reloadAllowed(tx);
      await emit(tx, listUpdated(actor, targetOf(added), { change: 'added' }));
      return added;
    }),
});

const change = route({
  method: 'PATCH',
  path: '/api/v1/admin/clients/addresses/:id',
  summary: 'Change what an allowed address gets',
  access: adminOnly,
  params,
  synonyms: preferenceSynonyms,
  body: changeable,
  response: addressView,
  handle: ({ ctx, actor, params: { id }, body }) =>
    transact(ctx, async (tx) => {
      const changed = await tx.db
        .updateTable('allowedAddresses')
        .set({ ...body, id })
        .where('id', '=', id)
        .returningAll()
        .executeTakeFirstOrThrow(noSuchAddress);
      await reloadAllowed(tx);
      await emit(tx, listUpdated(actor, targetOf(changed), { change: 'changed' }));
      return changed;
    }),
});

const disallow = route({
  method: 'DELETE',
  path: '/api/v1/admin/clients/addresses/:id',
  summary: 'Take an address off the list',
  access: adminOnly,
  params,
  response: noContent,
  handle: ({ ctx, actor, params: { id } }) =>
    transact(ctx, async (tx) => {
      const removed = await tx.db
        .deleteFrom('allowedAddresses')
        .where('id', '=', id)
        .returningAll()
        .executeTakeFirstOrThrow(noSuchAddress);
      await reloadAllowed(tx);
      await emit(tx, listUpdated(actor, targetOf(removed), { change: 'removed' }));
    }),
});

const counts = z.object({ answered: z.int(), refused: z.int() });

const listCallers = route({
  method: 'GET',
  path: '/api/v1/admin/clients/callers',
  summary: 'See who has been calling since the start, most recent first',
  access: adminOnly,
  response: listOf(
    counts.extend({
      ip: z.string(),
      surface: z.enum(surfaces),
      client: z.string(),
      lastAt: instant,
      refusal: z.string().nullable().describe("The code of its last call's refusal."),
      isListed: z.boolean(),
    }),
  ).extend({ surfaces: z.record(z.enum(surfaces), counts) }),
  handle({ ctx }) {
    const visits = visitsOf(ctx);
    const callers = [...visits.visitors.values()].reverse().map((visitor) => ({
      ...visitor,
      lastAt: isoTime(visitor.lastAt),
      isListed: allowedListOf(ctx).rulesFor(visitor.ip).length > 0,
    }));
    return { ...wholeList(callers), surfaces: visits.counts };
  },
});

export const addressRoutes = [listAllowed, allow, change, disallow, listCallers];
