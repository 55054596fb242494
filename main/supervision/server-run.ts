import { SECOND_MS } from '../../server/platform/units.shared.ts';
import type { MessageFromServer, MessageToServer } from '../../server/utility-messages.ts';

export const START_DEADLINE_MS = 60 * SECOND_MS;
export const STOP_DEADLINE_MS = 15 * SECOND_MS;

export interface ServerProcess {
  send(message: MessageToServer): void;
  kill(): void;
}

export interface ProcessListeners {
  onMessage: (message: MessageFromServer) => void;
  onExit: (code: number) => void;
}

export type SpawnServer = (listeners: ProcessListeners) => ServerProcess;

export type Link = Extract<MessageFromServer, { type: 'link' }>;
export type Report = Exclude<MessageFromServer, Link>;

/** One life of the server process. Every wait for it has a deadline, or ends when it does. */
export class ServerRun {
  readonly #process: ServerProcess;
  readonly #exit = Promise.withResolvers<number>();
  readonly #awaitedLinks = new Map<number, (link: Link) => void>();
  #lastLinkId = 0;

  constructor(spawn: SpawnServer, onReport: (report: Report) => void) {
    this.#process = spawn({
      onExit: this.#exit.resolve,
      onMessage: (message) => {
        // Any word ends this deadline, since an upgrade that has begun may take any time.
        clearTimeout(silenceDeadline);
        if (message.type === 'link') this.#awaitedLinks.get(message.id)?.(message);
        else onReport(message);
      },
    });
    const silenceDeadline = this.#killAfter(START_DEADLINE_MS);
  }

  /** Resolves with the exit code. */
  get ended(): Promise<number> {
    return this.#exit.promise;
  }

  /** A link to a page of the console, or nothing if the server ends before it answers. */
  async linkTo(page: string): Promise<Link | undefined> {
    const id = ++this.#lastLinkId;
    const answer = new Promise<Link>((resolve) => this.#awaitedLinks.set(id, resolve));
    this.#process.send({ type: 'link-wanted', id, page });
    const link = await Promise.race([answer, this.ended.then(() => undefined)]);
    this.#awaitedLinks.delete(id);
    return link;
  }

  /** Asks by message, since Windows has no signal that lets a process tidy up. */
  async stop(): Promise<void> {
    this.#process.send({ type: 'stop' });
    this.#killAfter(STOP_DEADLINE_MS);
    await this.ended;
  }

  #killAfter(ms: number): NodeJS.Timeout {
    const deadline = setTimeout(() => this.#process.kill(), ms);
    void this.ended.then(() => clearTimeout(deadline));
    return deadline;
  }
}
