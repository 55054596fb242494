// No row points at a work. Torrents and requests carry ids, which the catalogue reads each time.

import { type Actor, systemActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { newznabRootOf, newznabRoots } from '../categories/newznab.shared.ts';
import type { Category, CategoryTree } from '../categories/tree.ts';
import type { IdMatch } from '../search/criteria.shared.ts';
import { idColumnsOf, presentIds } from '../torrents/external-ids.ts';
import type { ExternalIds } from '../torrents/tables.ts';
import { catalogueOf, type Mention, type WorkKind, workKinds } from './lookup.ts';

/** A torrent or a request. */
export type Linkable = ExternalIds & { categoryId: number | null; workKey?: string };

export function kindIn(tree: CategoryTree, category: Category): WorkKind | undefined {
  const root = newznabRootOf(tree.newznabIdOf(category));
  if (root === newznabRoots.movies) return 'film';
  return root === newznabRoots.tv ? 'series' : undefined;
}

/** TMDB numbers films and series apart, so an id means nothing without a kind. */
export function mentionOf(tree: CategoryTree, row: Linkable): Mention {
  const category = row.categoryId === null ? undefined : tree.require(row.categoryId);
  const seemsSeries = row.seriesdbId !== null || row.workKey?.startsWith('series');
  const kind = (category && kindIn(tree, category)) ?? (seemsSeries ? 'series' : 'film');
  // A work's page leaves out the adult categories, so nothing in them leads there.
  return { kind, ...presentIds(category && tree.isAdult(category) ? idColumnsOf({}) : row) };
}

/** Adds each row's work to it, or null. */
export async function withWorks<Row extends Linkable>(
  ctx: Context,
  reader: Actor,
  tree: CategoryTree,
  rows: Row[],
) {
  const mentions = rows.map((row) => mentionOf(tree, row));
  const works = await catalogueOf(ctx).identify(ctx, reader, mentions);
  return rows.map((row, index) => ({ ...row, work: works[index] ?? null }));
}

export const matchesOf = (ids: ExternalIds): IdMatch[] =>
  (['filmdbId', 'seriesdbId', 'titledbId'] as const).flatMap((column) => {
    const id = ids[column];
    return id === null ? [] : [{ column, id }];
  });

/** What a search by these ids finds: they, and the other ids of the works that they name. */
export async function matchesFor(
  ctx: Context,
  tree: CategoryTree,
  asked: Partial<Record<keyof Omit<Mention, 'kind'>, number>>,
): Promise<IdMatch[] | undefined> {
  const ids = idColumnsOf(asked);
  const given = matchesOf(ids);
  if (given.length === 0) return undefined;

  const mentions = workKinds.map((kind) => ({ kind, ...presentIds(ids) }));
  const works = await catalogueOf(ctx).identify(ctx, systemActor, mentions);
  const others = works.flatMap((work) => {
    if (!work) return [];
    const shelves = tree.all.filter((category) => kindIn(tree, category) === work.kind);
    return matchesOf(idColumnsOf(work))
      .filter(({ column, id }) => ids[column] !== id)
      .map((match) => ({ ...match, categoryIds: shelves.map(({ id }) => id) }));
  });
  return [...given, ...others];
}
