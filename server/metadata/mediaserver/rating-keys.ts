import type { Context } from '../../platform/context.ts';
import { idsFrom, obtainByIds } from '../catalogue/look-up.ts';
import { findHeld, obtainServed } from '../catalogue/obtain.ts';
import { findServed } from '../catalogue/find.ts';
import type { Found } from '../catalogue/search.ts';
import { BY_HAND, idsBehind, servedIdOf } from '../catalogue/served-ids.ts';
import { type Order, orders } from '../catalogue/terms.shared.ts';

/** Part of every GUID that Plex has stored, so it can never change. */
export const PROVIDER = 'tv.plex.agents.custom.homeport';

export type ItemType = 'movie' | 'show' | 'season' | 'episode';

/** A key names a work by a source's id, so a new database gives the same keys. */
interface RatingKey {
  type: ItemType;
  scheme: string;
  id: string;
  season?: number;
  episode?: number;
  order: Order;
}

const KEY =
  /^(movie|show|season|episode)-(seriesdb|filmdb|titledb|tvmaze|id)-((?:tt)?\d{1,10})(?:-s(\d{1,9})(?:e(\d{1,9}))?(?:-([a-z]+))?)?$/;

export const numberOf = (digits?: string) => (digits === undefined ? undefined : Number(digits));

export function parseKey(text: string): RatingKey | undefined {
  const [, type, scheme = '', id = '', season, episode, name = 'official'] = KEY.exec(text) ?? [];
  const order = orders.find((each) => each === name);
  const numbered = episode ? 'episode' : season && 'season';
  if (!order || !type || (numbered ? type !== numbered : type !== 'movie' && type !== 'show')) {
    return undefined;
  }
  return {
    type: type as ItemType,
    scheme,
    id,
    season: numberOf(season),
    episode: numberOf(episode),
    order,
  };
}

export function keyOf(
  { kind, servedId }: Found,
  order: Order = 'official',
  season?: number,
  episode?: number,
) {
  const [[scheme, id] = ['id', servedId - BY_HAND]] = Object.entries(idsBehind(kind, servedId));
  const work = `${scheme}-${String(id)}`;
  if (season === undefined) return `${kind === 'film' ? 'movie' : 'show'}-${work}`;
  const suffix = order === 'official' ? '' : `-${order}`;
  return episode === undefined
    ? `season-${work}-s${season}${suffix}`
    : `episode-${work}-s${season}e${episode}${suffix}`;
}

export const kindOf = (type: ItemType) => (type === 'movie' ? 'film' : 'series');

export async function workBehind(
  ctx: Context,
  { type, scheme, id }: Pick<RatingKey, 'type' | 'scheme' | 'id'>,
  mayFetch = true,
) {
  const kind = kindOf(type);
  if (scheme === 'id') return findServed(ctx, kind, BY_HAND + (Number(id) || 0));
  const ids = idsFrom(scheme, id) ?? {};
  if (!mayFetch) return findHeld(ctx, kind, ids);
  const servedId = servedIdOf(kind, ids);
  const own = servedId && (await findServed(ctx, kind, servedId));
  return own ? obtainServed(ctx, kind, servedId) : obtainByIds(ctx, kind, ids);
}
