import { executionAsyncResource } from 'node:async_hooks';

const kept: { tick?: object } = {};

/**
 * In an idle process V8 forgets the shape of the objects that `process.nextTick` makes, and from
 * then on makes each six times as slowly. A request needs several. Keeping one keeps the shape.
 */
export function keepTicksQuick(): void {
  process.nextTick(() => (kept.tick = executionAsyncResource()));
}
