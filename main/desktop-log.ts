import { mkdirSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { createStream } from 'rotating-file-stream';

/** Holds what the server cannot log itself: why it crashed, or would not start. */
export class DesktopLog {
  readonly folder: string;
  #stream: Writable | undefined;

  constructor(folder: string) {
    this.folder = folder;
  }

  write(text: string): void {
    console.error(text.trimEnd());
    try {
      this.#open().write(`${new Date().toISOString()} ${text.trimEnd()}\n`);
    } catch {
      // A data folder that cannot be written may be the very thing that is being reported.
    }
  }

  #open(): Writable {
    if (this.#stream?.writable) return this.#stream;
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const options = { path: this.folder, size: '1M', rotate: 1, mode: 0o600 } as const;
    this.#stream = createStream('desktop.log', options);
    return this.#stream.on('error', () => undefined);
  }
}
