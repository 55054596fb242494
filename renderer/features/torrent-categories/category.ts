import { newznabNames, newznabRoots } from '../../../server/tracker/categories/newznab.shared.ts';
import type { RootCategory } from '../torrents/category-tree.ts';

export type Category = RootCategory['children'][number];

export const childrenOf = ({ id }: Category, roots: RootCategory[]) =>
  roots.find((root) => root.id === id)?.children ?? [];

/** The Torznab category of one that sets none itself. */
export function inheritedNewznabId(isAdult: boolean, parent: Category | undefined): number {
  return parent?.newznabId ?? (isAdult ? newznabRoots.adult : newznabRoots.other);
}

export const describeNewznab = (id: number) => `${newznabNames.get(id) ?? ''} (${id})`;
