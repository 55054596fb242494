import { setTimeout } from 'node:timers/promises';
import type { Context } from '../../../platform/context.ts';
import { transact } from '../../../platform/database/transaction.ts';
import type { Changes } from '../core/changes.ts';
import type { Participant } from '../core/swarm.ts';
import type { Swarms } from '../core/swarms.ts';
import { saveChanges } from './save-changes.ts';

/** Each commit stalls the event loop for a sync of the disk, so a slower disk is given fewer. */
const REST_TIMES_COMMIT = 10;
const MAX_REST_MS = 20;

/** Brings the database up to the swarms, in group commits. */
export class Ledger {
  readonly #swarms: Swarms;
  #running: Promise<void> | undefined;
  #waiting: Promise<void> | undefined;
  /** Whose changes the next commit holds: everyone's, if undefined. */
  #wanted: Set<Participant> | undefined = new Set();
  #restUntil = 0;
  lastSavedAt: number | null = null;
  isFailing = false;

  constructor(swarms: Swarms) {
    this.#swarms = swarms;
  }

  /** Resolves once all that was announced before this call, by `of` or by anyone, is on disk. */
  save(ctx: Context, of?: Participant): Promise<void> {
    // A commit under way that fails gives its changes back, and its callers the failure.
    if (this.#swarms.changes.isEmpty) return this.#running ?? Promise.resolve();
    this.#wanted = of && this.#wanted?.add(of);
    return (this.#waiting ??= this.#commitInTurn(ctx));
  }

  async #commitInTurn(ctx: Context): Promise<void> {
    await this.#running?.catch(() => undefined);
    await setTimeout(Math.max(this.#restUntil - performance.now(), 0));
    this.#running = this.#waiting;
    this.#waiting = undefined;
    const began = performance.now();
    try {
      await this.#commit(ctx);
    } finally {
      this.#running = undefined;
      const ended = performance.now();
      this.#restUntil = ended + Math.min((ended - began) * REST_TIMES_COMMIT, MAX_REST_MS);
    }
  }

  async #commit(ctx: Context): Promise<void> {
    const wanted = this.#wanted;
    this.#wanted = new Set();
    let taken: Changes | undefined;
    try {
      await transact(ctx, (tx) => saveChanges(tx, (taken = this.#swarms.takeChanges(wanted))));
    } catch (err) {
      if (taken) this.#swarms.changes.absorb(taken);
      if (!this.isFailing) ctx.log.error({ err }, 'saving announces; they are kept in memory');
      this.isFailing = true;
      throw err;
    }
    this.isFailing = false;
    this.lastSavedAt = ctx.clock.now();
  }
}
