import { expressionBuilder } from 'kysely';
import type { Actor, UserActor } from '../../platform/actor.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import { forbidden, notFound } from '../../platform/errors.shared.ts';
import { isMaintainedBy, isManagedBy, isVisibleTo } from './policy.shared.ts';
import type { App } from './tables.ts';

/** An app, and whether the caller may change it. */
export type SeenApp = App & { isManaged: boolean | 0 | 1 };

export const findApp = (db: Db, id: number) =>
  db.selectFrom('apps').selectAll().where('id', '=', id).executeTakeFirst();

export function selectAppsSeenBy(db: Db, { userId }: Actor) {
  const isManaged = expressionBuilder<Tables, 'apps'>().parens(isManagedBy(userId));
  return db
    .selectFrom('apps')
    .selectAll('apps')
    .select(isManaged.as('isManaged'))
    .where(isVisibleTo(userId));
}

export const noSuchApp = () => notFound('app_not_found', 'There is no such app.');

/** By id or package name. One that the caller may not see does not exist. */
export function findVisibleApp(db: Db, actor: Actor, key: number | string) {
  return selectAppsSeenBy(db, actor)
    .where(typeof key === 'number' ? 'id' : 'packageName', '=', key)
    .executeTakeFirst();
}

export async function requireVisibleApp(db: Db, actor: Actor, key: number | string) {
  const app = await findVisibleApp(db, actor, key);
  if (!app) throw noSuchApp();
  return app;
}

export const notMaintainer = () =>
  forbidden('not_maintainer', "Only the app's owner, a co-maintainer or an admin can do this.");

export async function requireManagedApp(db: Db, actor: Actor, id: number): Promise<SeenApp> {
  const app = await requireVisibleApp(db, actor, id);
  if (!app.isManaged) throw notMaintainer();
  return app;
}

/** Whether the account has an app to upload to, or may make one. */
export async function mayUploadApks(db: Db, { userId, isUploader }: UserActor): Promise<boolean> {
  if (isUploader) return true;
  const maintained = db.selectFrom('apps').select('id').where(isMaintainedBy(userId));
  return hasRows(maintained);
}
