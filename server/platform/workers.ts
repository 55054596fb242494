import type { Piscina } from 'piscina';
import type { TaskInput, TaskName, TaskOutcome, TaskOutput } from '../../workers/tasks.ts';
import { HomeportError, internalError, unavailable } from './errors.shared.ts';
import { MINUTE_MS, SECOND_MS } from './units.shared.ts';

const MAX_THREADS = 3;
const MAX_WAITING_TASKS = 200;
const DEFAULT_TIMEOUT_MS = 5 * MINUTE_MS;

/** Runs heavy work off the event loop. A worker that dies or hangs fails its own task alone. */
export class Workers {
  readonly #taskFile: string;
  #pool: Promise<Piscina> | undefined;

  constructor(taskFile: string) {
    this.#taskFile = taskFile;
  }

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { timeoutMs = DEFAULT_TIMEOUT_MS } = {},
  ): Promise<TaskOutput<Name>> {
    const pool = await (this.#pool ??= this.#createPool());
    if (pool.queueSize >= MAX_WAITING_TASKS) {
      throw unavailable('workers_busy', 'Homeport has too much work waiting. Try again shortly.');
    }

    const signal = AbortSignal.timeout(timeoutMs);
    const outcome = (await pool.run({ name, input }, { signal }).catch((cause: unknown) => {
      throw signal.aborted
        ? internalError('worker_timeout', 'The work took too long and was stopped.', { cause })
        : internalError('worker_failed', 'The worker failed before it had finished.', { cause });
    })) as TaskOutcome<Name>;

    if (outcome.ok) return outcome.output;
    throw new HomeportError(outcome.status, outcome.code, outcome.message, { data: outcome.data });
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #createPool(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const pool = new Piscina({
      filename: this.#taskFile,
      minThreads: 0,
      maxThreads: MAX_THREADS,
      maxQueue: MAX_WAITING_TASKS,
      idleTimeout: 10 * SECOND_MS,
      atomics: 'disabled',
      resourceLimits: { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 },
    });
    // Only a worker with no task reports here, and the pool replaces it. Unheard, it would end us.
    pool.on('error', () => undefined);
    return pool;
  }
}
