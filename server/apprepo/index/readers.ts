import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { unavailable } from '../../platform/errors.shared.ts';
import { awaitCurrentRuns } from '../../platform/jobs/runner.ts';
import { isVisibleTo } from '../apps/policy.shared.ts';
import { requireActiveFingerprint } from '../keystore/keys.ts';
import { noSuchFile } from '../serving.ts';
import { type Edition, PUBLIC_AUDIENCE } from './editions.shared.ts';
import { currentEditions, isOutdated, rebuildIndex, rebuildSoon } from './rebuild.ts';

/**
 * A caller may read an edition while they may see every app in it. Asking that on each request
 * makes hiding or deleting an app take effect at once, in old files too, even if the rebuild fails.
 */
async function firstReadable(ctx: Context, { userId }: Actor, editions: Edition[]) {
  const apps = await ctx.db.selectFrom('apps').select('id').where(isVisibleTo(userId)).execute();
  const visible = new Set(apps.map(({ id }) => id));
  return editions.find(
    ({ audience, appIds }) =>
      (userId !== null || audience === PUBLIC_AUDIENCE) && appIds.every((id) => visible.has(id)),
  );
}

/** The fullest current edition that the caller may read. */
export async function currentEditionFor(ctx: Context, actor: Actor): Promise<Edition> {
  requireActiveFingerprint(ctx);
  if (isOutdated(ctx, (await currentEditions(ctx))[0])) {
    if (!(await awaitCurrentRuns(ctx, rebuildIndex))) await transact(ctx, rebuildSoon);
  }
  // A build under way is moments from being the better answer. It may have begun before the last
  // change, so the one queued behind it is waited for as well.
  if (await awaitCurrentRuns(ctx, rebuildIndex)) await awaitCurrentRuns(ctx, rebuildIndex);

  const edition = await firstReadable(ctx, actor, await currentEditions(ctx));
  if (!edition) {
    throw unavailable('index_not_ready', 'The index is being rebuilt. Try again shortly.', {
      headers: { 'Retry-After': '30' },
    });
  }
  return edition;
}

/** The edition that an `entry.jar`, perhaps an earlier one, has named. */
export async function namedEditionFor(ctx: Context, actor: Actor, timestamp: number) {
  const named = await ctx.db
    .selectFrom('indexEditions')
    .selectAll()
    .where('timestamp', '=', timestamp)
    .execute();
  const edition = await firstReadable(ctx, actor, named);
  if (!edition) throw noSuchFile();
  return edition;
}
