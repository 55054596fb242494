import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { isOneOf } from '../../platform/database/queries.shared.ts';
import { ifRefused } from '../../platform/errors.shared.ts';
import { isoTime } from '../../platform/http/schemas.ts';
import { noteAsked } from '../catalogue/asks.ts';
import { findAllServed } from '../catalogue/find.ts';
import { obtainServed } from '../catalogue/obtain.ts';
import { asFound, type Found } from '../catalogue/search.ts';
import { BY_HAND } from '../catalogue/served-ids.ts';
import { positive } from '../catalogue/values.ts';
import type { Call } from '../sources/call.ts';
import { filmApi, filmDraftOf, wireFilms } from '../sources/film-api.ts';
import { readDrafts } from '../sources/gather.ts';
import { keptList, relayPart } from '../sources/relay.ts';
import { anyObject } from '../sources/wire.ts';

/** Without the film API's own bulk call, each costs a request to another source. */
const MAX_FETCHED_SINGLY = 20;

const ask = <Shape>(ctx: Context, call: Call, shape: z.ZodType<Shape>) =>
  relayPart(ctx, filmApi, call, shape);

const filmsIn = (ctx: Context, wire: z.output<typeof wireFilms>) =>
  asFound(ctx, 'film', readDrafts(wire.map(filmDraftOf)));

/** In the order asked. What is not held is looked up, and not kept. */
export async function findInBulk(ctx: Context, ids: number[]): Promise<Found[]> {
  const held = await findAllServed(ctx, 'film', ids);
  for (const film of held) noteAsked(ctx, film);
  const found = new Map<number, Found>(held.map((film) => [film.servedId, film]));
  const lacking = ids.filter((id) => !found.has(id) && id < BY_HAND);
  const wire =
    lacking.length > 0
      ? await ask(ctx, { path: '/v1/movie/bulk', json: lacking }, wireFilms).catch(ifRefused(null))
      : [];
  for (const film of await filmsIn(ctx, wire ?? [])) found.set(film.servedId, film);
  for (const id of wire ? [] : lacking.slice(0, MAX_FETCHED_SINGLY)) {
    const film = await obtainServed(ctx, 'film', id).catch(ifRefused(undefined));
    if (film) found.set(id, film);
  }
  return [...new Set(ids)].flatMap((id) => found.get(id) ?? []);
}

/**
 * Radarr reads only the films that a list names, so the source's changes are in ours too. It never
 * fails, or Radarr's whole run would.
 */
export async function changedSince(ctx: Context, since: number): Promise<number[]> {
  const call = { path: '/v1/movie/changed', query: { since: isoTime(since).slice(0, 19) } };
  const upstream = await ask(ctx, call, z.array(positive)).catch(ifRefused([]));
  await ctx.db
    .updateTable('works')
    .set({ refreshAt: ctx.clock.now() })
    .where('kind', '=', 'film')
    .where('fetchedAt', '<', since)
    .where((eb) => isOneOf(eb.ref('servedId'), upstream))
    .execute();
  const own = await ctx.db
    .selectFrom('works')
    .select('servedId')
    .where('kind', '=', 'film')
    .where('changedAt', '>=', since)
    .execute();
  return [...new Set([...own.map(({ servedId }) => servedId), ...upstream])];
}

export async function discoveryList(ctx: Context, name: string): Promise<Found[]> {
  const entries = await keptList(
    ctx,
    filmApi,
    { path: `/v1/list/tmdb/${name}` },
    z.array(anyObject),
  );
  return filmsIn(ctx, wireFilms.parse(entries));
}

/** Never from a copy, and never empty for a failure: Radarr may clean its library by these. */
export const importList = (ctx: Context, parts: string[]) =>
  ask(ctx, { path: `/v1/list/${parts.join('/')}` }, z.array(anyObject));
