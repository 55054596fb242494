import type { Piscina } from 'piscina';
import type { TaskInput, TaskName, TaskOutcome, TaskOutput } from '../../workers/tasks.ts';
import { HomeportError, internalError, unavailable } from './errors.shared.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from './units.shared.ts';

const MAX_THREADS = 3;
const MAX_WAITING_TASKS = 200;
const DEFAULT_TIMEOUT_MS = 5 * MINUTE_MS;

/** For a task that goes through all of the data, which may be of any size. */
export const UNHURRIED = { timeoutMs: DAY_MS };

/** Runs heavy work off the event loop. A worker that dies or hangs fails its own task alone. */
export class Workers {
  readonly #taskFile: string;
  #pool: Promise<Piscina> | undefined;
  // Tasks wait here, because Piscina starts no new worker for its own queue when all have died.
  readonly #waiting: PromiseWithResolvers<undefined>[] = [];
  #running = 0;

  constructor(taskFile: string) {
    this.#taskFile = taskFile;
  }

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { timeoutMs = DEFAULT_TIMEOUT_MS } = {},
  ): Promise<TaskOutput<Name>> {
    const pool = await (this.#pool ??= this.#createPool());
    await this.#takeTurn();
    const signal = AbortSignal.timeout(timeoutMs);
    const running = pool.run({ name, input }, { signal }).finally(() => this.#passTurn());
    const outcome = (await running.catch((cause: unknown) => {
      throw signal.aborted
        ? internalError('worker_timeout', 'The work took too long and was stopped.', { cause })
        : internalError('worker_failed', 'The worker failed before it had finished.', { cause });
    })) as TaskOutcome<Name>;

    if (outcome.ok) return outcome.output;
    throw new HomeportError(outcome.status, outcome.code, outcome.message, { data: outcome.data });
  }

  async close(): Promise<void> {
    for (const { reject } of this.#waiting.splice(0)) {
      reject(unavailable('workers_busy', 'Homeport is stopping. Try again shortly.'));
    }
    await (await this.#pool)?.destroy();
  }

  async #takeTurn(): Promise<void> {
    if (this.#running < MAX_THREADS) return void (this.#running += 1);
    if (this.#waiting.length >= MAX_WAITING_TASKS) {
      throw unavailable('workers_busy', 'Homeport has too much work waiting. Try again shortly.');
    }
    const turn = Promise.withResolvers<undefined>();
    this.#waiting.push(turn);
    await turn.promise;
  }

  #passTurn(): void {
    const next = this.#waiting.shift();
    if (next) next.resolve(undefined);
    else this.#running -= 1;
  }

  async #createPool(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({
      filename: this.#taskFile,
      minThreads: 0,
      maxThreads: MAX_THREADS,
      idleTimeout: 10 * SECOND_MS,
      atomics: 'disabled',
      resourceLimits: { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 },
    });
    // Only a worker with no task reports here, and the pool replaces it. Unheard, it would end us.
    pool.on('error', () => undefined);
    return pool;
  }
}
