import type { Season } from '../catalogue/record.ts';
import type { Items } from './items.ts';
import { PROVIDER } from './rating-keys.ts';

const DEFAULT_PAGE_SIZE = 20;
const MAX_PAGE_SIZE = 5000;

export function containerOf(
  items: object[],
  list: 'Metadata' | 'Image' = 'Metadata',
  offset = 0,
  totalSize = items.length,
) {
  return {
    MediaContainer: { offset, totalSize, identifier: PROVIDER, size: items.length, [list]: items },
  };
}

/**
 * One of Plex's documents counts the start from 1, and the other from 0. A start that is a multiple
 * of the size can only be an offset, so both ways of paging come out whole.
 */
export function pageOf<Item>(
  all: Item[],
  present: (item: Item) => object,
  start = 0,
  wanted = DEFAULT_PAGE_SIZE,
) {
  const size = Math.min(wanted, MAX_PAGE_SIZE);
  const offset = size > 1 && start % size === 0 ? start : Math.max(start - 1, 0);
  return containerOf(all.slice(offset, offset + size).map(present), 'Metadata', offset, all.length);
}

const childrenOf = (Metadata: object[]) => ({ Children: { size: Metadata.length, Metadata } });

export function workItem(items: Items, withChildren: boolean) {
  const work = items.work();
  const hasChildren = withChildren && work.type === 'show';
  return {
    ...work,
    ...(hasChildren && childrenOf(items.seasons.map((season) => items.season(season)))),
  };
}

export function seasonItem(items: Items, season: Season, withChildren: boolean) {
  const episodes = () => items.episodesOf(season).map((episode) => items.episode(episode));
  return { ...items.season(season), ...(withChildren && childrenOf(episodes())) };
}
