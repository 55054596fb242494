import { HomeportError } from '../../platform/errors.shared.ts';
import { nameKeyOf } from './names.ts';
import type { Episode, EpisodeRecord, Place, Season, Work } from './record.ts';
import { type Order, orders } from './terms.shared.ts';

export const placeName = ({ season, number }: Place) =>
  `S${String(season).padStart(2, '0')}E${String(number).padStart(2, '0')}`;

export const byPlace = (a: Place, b: Place) => a.season - b.season || a.number - b.number;

export function episodeKeyOf(episode: EpisodeRecord): string {
  const schemes = ['manual', 'seriesdb', 'filmdb', 'tvmaze'] as const;
  const scheme = schemes.find((each) => episode.ids[each] !== undefined);
  return scheme ? `${scheme}-${episode.ids[scheme]}` : placeName(episode);
}

export const placeIn = (order: Order, episode: EpisodeRecord): Place | undefined =>
  order === 'official' ? episode : episode.places?.[order];

/** The episodes that an order places, numbered by it. Of two in one place, the first stays. */
export function episodesIn({ episodes }: Pick<Work, 'episodes'>, order: Order): Episode[] {
  const placed = new Map<string, Episode>();
  for (const episode of episodes) {
    const place = placeIn(order, episode);
    if (!place || episode.isHidden || placed.has(placeName(place))) continue;
    placed.set(placeName(place), { ...episode, season: place.season, number: place.number });
  }
  return [...placed.values()].sort(byPlace);
}

/** Seasons that an order leaves out, and episodes added by hand, keep their aired places in it. */
export function completedIn(work: Work, order: Order): Work {
  const placed = episodesIn(work, order);
  const seasons = new Set(placed.map(({ season }) => season));
  const taken = new Set(placed.map(placeName));
  const episodes = work.episodes.map((episode) => {
    const { season, number, ids, places } = episode;
    const hasRoom = !seasons.has(season) || (ids.manual && !taken.has(placeName(episode)));
    if (placeIn(order, episode) || !hasRoom) return episode;
    return { ...episode, places: { ...places, [order]: { season, number } } };
  });
  return { ...work, episodes };
}

export const ordersOf = ({ episodes }: Pick<Work, 'episodes'>) =>
  orders.filter(
    (order) =>
      order === 'official' || episodes.some((each) => !each.isHidden && placeIn(order, each)),
  );

/** An order that exists and is not held has no stand-in: any other would renumber a library. */
export function assertOrderRead({ unreadOrders }: Work, wanted: string | undefined): void {
  if (!unreadOrders?.some((order) => order === wanted)) return;
  throw new HomeportError(502, 'sources_down', 'The source has not yet given this order.');
}

/** Every season that an episode uses, whether or not a source lists it. */
export function seasonsIn(work: Work, order: Order, episodes = episodesIn(work, order)): Season[] {
  const listed = order === 'official' ? work.seasons : [];
  const bySeason = Map.groupBy(episodes, ({ season }) => season);
  const numbers = new Set([...listed.map(({ number }) => number), ...bySeason.keys()]);
  return [...numbers]
    .sort((a, b) => a - b)
    .map((number) => {
      const known = listed.find((season) => season.number === number);
      const firstDay = bySeason.get(number)?.find(({ airDate }) => airDate)?.airDate;
      return { ...known, number, year: known?.year ?? yearOf(firstDay) };
    });
}

export const yearOf = (day: string | undefined) => (day ? Number(day.slice(0, 4)) : undefined);

/** Other sources number their own way, so the same place alone does not make the same episode. */
export function counterpartsIn(others: EpisodeRecord[] = []) {
  const byItsPlace = new Map(others.map((other) => [placeName(other), other]));
  return (episode: EpisodeRecord) => {
    const other = byItsPlace.get(placeName(episode));
    if (!other) return undefined;
    const isSameId = episode.ids.seriesdb && episode.ids.seriesdb === other.ids.seriesdb;
    const isSameDay = episode.airDate && episode.airDate === other.airDate;
    const isSameTitle = episode.title && nameKeyOf(episode.title) === nameKeyOf(other.title ?? '');
    return [isSameId, isSameDay, isSameTitle].some(Boolean) ? other : undefined;
  };
}
