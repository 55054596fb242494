import type { Generated, Selectable } from 'kysely';
import type { Context } from '../../platform/context.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { notFound } from '../../platform/errors.shared.ts';
import { newznabRoots } from './newznab.shared.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    torrentCategories: {
      id: Generated<number>;
      parentId: number | null;
      name: string;
      slug: string;
      newznabId: number | null;
      isAdult: boolean;
      titlePattern: string | null;
      /** These three are kept by triggers, so that no page has to count. */
      listedCount: Generated<number>;
      listedBytes: Generated<number>;
      listedSnatches: Generated<number>;
    };
  }
}

export type Category = Selectable<Tables['torrentCategories']>;

/** Two levels deep. A subcategory takes from its parent whatever it does not set itself. */
export class CategoryTree {
  readonly all: Category[];
  readonly #byId: Map<number, Category>;

  constructor(all: Category[]) {
    this.all = all;
    this.#byId = new Map(all.map((category) => [category.id, category]));
  }

  /** By its id or its slug. A slug is never a number. */
  find(key: number | string): Category | undefined {
    const slug = String(key).toLowerCase();
    return this.#byId.get(Number(key)) ?? this.all.find((category) => category.slug === slug);
  }

  require(key: number | string): Category {
    const category = this.find(key);
    if (!category) throw notFound('category_not_found', `There is no category "${key}".`);
    return category;
  }

  parentOf({ parentId }: Category): Category | undefined {
    return parentId === null ? undefined : this.#byId.get(parentId);
  }

  childrenOf(id: number | null): Category[] {
    return this.all.filter(({ parentId }) => parentId === id);
  }

  withChildren(category: Category): Category[] {
    return [category, ...this.childrenOf(category.id)];
  }

  isAdult(category: Category): boolean {
    return category.isAdult || (this.parentOf(category)?.isAdult ?? false);
  }

  titlePatternOf(category: Category): string | null {
    return category.titlePattern ?? this.parentOf(category)?.titlePattern ?? null;
  }

  newznabIdOf(category: Category): number {
    const fallback = this.isAdult(category) ? newznabRoots.adult : newznabRoots.other;
    return category.newznabId ?? this.parentOf(category)?.newznabId ?? fallback;
  }

  /** What choosing a category, or none, lists. Adult ones show only where they were chosen. */
  shownUnder(chosen?: Category): Category[] {
    const candidates = chosen ? this.withChildren(chosen) : this.all;
    if (chosen && this.isAdult(chosen)) return candidates;
    return candidates.filter((category) => !this.isAdult(category));
  }

  listedCount(categories = this.all): number {
    return categories.reduce((sum, { listedCount }) => sum + listedCount, 0);
  }
}

export async function readCategories({ db }: Context): Promise<CategoryTree> {
  return new CategoryTree(
    await db.selectFrom('torrentCategories').selectAll().orderBy('id').execute(),
  );
}
