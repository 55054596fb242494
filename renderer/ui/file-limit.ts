import { formatBytes } from './format.ts';

/** Refuses a file that is too large before any of it is sent. */
export function assertWithinLimit(file: File, maxBytes: number): void {
  if (file.size > maxBytes) {
    throw new Error(`The file is over the limit of ${formatBytes(maxBytes)}.`);
  }
}
