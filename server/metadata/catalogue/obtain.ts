import { type Actor, systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { emit } from '../../platform/events.ts';
import { assertRoomFor } from '../../platform/files/free-space.ts';
import { gather, type Gathered, sourcesDown } from '../sources/gather.ts';
import { itemImported, workTarget } from './events.ts';
import { findByIds, findServed, idPairsOf, requireWork } from './find.ts';
import { shared } from './flights.ts';
import { noteWanted, trackerActor } from './for-tracker.ts';
import { type Records, sourcesIn } from './merge.ts';
import type { Ids } from './record.ts';
import { markFetched, refreshIfStale } from './refresh.ts';
import { idsBehind, servedIdOf } from './served-ids.ts';
import { insertWork } from './store.ts';
import type { Held } from './tables.ts';
import { type Kind, type SourceName, sourceNames, tvdbNumberers } from './terms.shared.ts';

// These give nothing only for a work that is known not to exist. In doubt they throw a 502.

/** The work that managers know by this id, from the catalogue or else from the sources. */
export async function obtainServed(
  ctx: Context,
  kind: Kind,
  servedId: number,
  actor: Actor = systemActor,
): Promise<Held | undefined> {
  const held = await findServed(ctx, kind, servedId);
  if (held) return noteWanted(ctx, actor, refreshIfStale(ctx, held));
  const ids = idsBehind(kind, servedId);
  if (idPairsOf(ids).length === 0) return undefined;
  return noteWanted(ctx, actor, await fetchNew(ctx, actor, kind, ids, servedId));
}

export async function obtain(ctx: Context, kind: Kind, ids: Ids, actor: Actor = systemActor) {
  const held = await findHeld(ctx, kind, ids);
  const work = held ? refreshIfStale(ctx, held) : await fetchNew(ctx, actor, kind, ids);
  return noteWanted(ctx, actor, work);
}

/** A TVDB id, or a film's TMDB id, names the work that is served under it and no other. */
export async function findHeld(ctx: Context, kind: Kind, ids: Ids): Promise<Held | undefined> {
  const own = kind === 'series' ? ids.seriesdb : ids.filmdb;
  return own === undefined ? findByIds(ctx, kind, ids) : findServed(ctx, kind, own);
}

function fetchNew(ctx: Context, actor: Actor, kind: Kind, ids: Ids, askedAs?: number) {
  return shared(ctx, JSON.stringify([kind, ids, askedAs]), async () => {
    // Another's fetch may have ended between the caller's look and this turn.
    const arrived = askedAs ? await findServed(ctx, kind, askedAs) : await findHeld(ctx, kind, ids);
    if (arrived) return arrived;

    const gathered = await gather(ctx, kind, ids);
    const servedId = askedAs ?? servedIdOf(kind, gathered.ids);
    const known = servedId && (await findServed(ctx, kind, servedId));
    if (known) return known;
    const authorities = authoritiesOn(kind, askedAs ? ids : gathered.ids, askedAs);
    const lead = leadAmong(kind, gathered, authorities);
    if (!lead || !servedId) return assertKnownMissing(gathered, authorities);

    await assertRoomFor(ctx, 0);
    return transact(ctx, async (tx) => {
      const rival = await findServed(tx, kind, servedId);
      if (rival) return rival;
      const numbering = kind === 'series' ? lead : null;
      const { records } = gathered;
      const isForTracker = actor === trackerActor;
      const held = await insertWork(tx, { kind, servedId, numbering, records, isForTracker });
      await markFetched(tx, held);
      if (!isForTracker) {
        await emit(tx, itemImported(actor, workTarget(held), { sources: sourcesIn(records) }));
      }
      return requireWork(tx, held.id);
    });
  });
}

/** The source that would number a work, were it fetched now and these its sources' answers. */
export function numberingOfNew(kind: Kind, servedId: number, records: Records) {
  if (kind !== 'series') return null;
  const ids = idsBehind(kind, servedId);
  return leadAmong(kind, { records, ids, failures: {} }, authoritiesOn(kind, ids, servedId));
}

/** A manager that asks by a synthetic id has the episodes of the source that the id came from. */
function authoritiesOn(kind: Kind, ids: Ids, askedAs?: number): readonly SourceName[] {
  if (kind !== 'series') return sourceNames;
  if (ids.seriesdb) return tvdbNumberers;
  if (!askedAs) return sourceNames;
  return [ids.filmdb ? 'tmdb' : 'tvmaze'];
}

/** The source that can carry the work, and for a series number it. */
function leadAmong(
  kind: Kind,
  { records, failures, ids }: Pick<Gathered, 'records' | 'failures' | 'ids'>,
  authorities: readonly SourceName[],
) {
  // While it is unknown whether a series has a TVDB id, no other source may number it.
  const isInDoubt = tvdbNumberers.some(
    (source) => authorities.includes(source) && failures[source],
  );
  if (kind === 'series' && !ids.seriesdb && isInDoubt) return undefined;
  const answering = authorities.filter((source) => records[source]);
  if (kind !== 'series') return answering[0];
  // An empty list deletes every episode, so it stands only when none could say otherwise.
  const listing = answering.find((source) => records[source]?.episodes?.length);
  return listing ?? (authorities.some((source) => failures[source]) ? undefined : answering[0]);
}

function assertKnownMissing(
  { missing, failures }: Gathered,
  authorities: readonly SourceName[],
): undefined {
  const isDenied = authorities.some((source) => missing.includes(source));
  if (!isDenied || authorities.some((source) => failures[source])) throw sourcesDown(failures);
  return undefined;
}
