import { AsyncLocalStorage } from 'node:async_hooks';
import type { KyselyPlugin } from 'kysely';
import type { Context } from '../context.ts';
import { camelCaseNames } from './connect.shared.ts';

type AfterCommit = (ctx: Context) => Promise<void> | void;

/** The context inside a transaction. A function that takes one joins its caller's commit. */
export interface Tx extends Context {
  /** Runs once the commit is on disk, and never after a rollback. */
  afterCommit(action: AfterCommit): void;
}

// `isOpen`, because a timer started inside a transaction still sees its store afterwards.
const enclosing = new AsyncLocalStorage<{ isOpen: boolean }>();

function assertOutsideTransaction(): void {
  if (enclosing.getStore()?.isOpen) {
    throw new Error('Inside a transaction, use its `tx`: the outer context would wait forever.');
  }
}

export const refuseInsideTransaction: KyselyPlugin = {
  transformQuery({ node }) {
    assertOutsideTransaction();
    return node;
  },
  transformResult: ({ result }) => Promise.resolve(result),
};

/**
 * Runs `work` as one commit. There is one connection, and all other queries wait meanwhile,
 * so `work` must not await a worker or the network.
 */
export async function transact<Result>(
  ctx: Context,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> {
  assertOutsideTransaction();
  const actions: AfterCommit[] = [];
  const afterCommit = (action: AfterCommit) => void actions.push(action);
  const scope = { isOpen: true };

  const result = await ctx.db
    .withoutPlugins()
    .withPlugin(camelCaseNames)
    .transaction()
    .execute((db) => enclosing.run(scope, () => work({ ...ctx, db, afterCommit })))
    .finally(() => (scope.isOpen = false));

  // The change is made by now, so a failure here must not tell the caller otherwise.
  for (const outcome of await Promise.allSettled(actions.map(async (action) => action(ctx)))) {
    if (outcome.status === 'rejected') ctx.log.error({ err: outcome.reason }, 'after a commit');
  }
  return result;
}
