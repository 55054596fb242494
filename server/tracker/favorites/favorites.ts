import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    favorites: { userId: number; torrentId: number; createdAt: number };
  }
}

export const isFavorite = ({ db }: Context, { userId }: Actor, torrentId: number) =>
  hasRows(db.selectFrom('favorites').where((eb) => eb.and({ userId: userId ?? 0, torrentId })));
