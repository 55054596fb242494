import type { Item } from '../../app/api/contract.ts';

export type RootCategory = Item<'GET /api/categories'>;

/** Each category followed by its subcategories, with the `path` that tells namesakes apart. */
export const flatten = (roots: RootCategory[]) =>
  roots.flatMap(({ children, ...root }) => [
    { ...root, path: root.name },
    ...children.map((child) => ({ ...child, path: `${root.name} / ${child.name}` })),
  ]);
