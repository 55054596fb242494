// @ts-check
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';

const PARENT_CHECK_MS = 500;

const controller = new AbortController();

/** Aborts once the launcher is asked to stop. Its reason is the name of the signal. */
export const stopping = controller.signal;

/** Only the first signal counts: one Ctrl-C arrives from the terminal, and again from npm. */
export function listenForStop() {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => controller.abort(signal));
  }
}

/** npm runs a script in a shell. Most shells make way for it, but Debian's stays in between. */
function lineToNpm() {
  try {
    const parent = readFileSync(`/proc/${process.ppid}/status`, 'utf8');
    const isShell = /^Name:\s*sh$/m.test(parent);
    return [process.ppid, isShell && /^PPid:\s*(\d+)/m.exec(parent)?.[1]].join();
  } catch {
    return String(process.ppid);
  }
}

/** Stops once npm or its shell has ended, since neither is sure to tell us. */
export function stopWithNpm() {
  const atStart = lineToNpm();
  setInterval(() => {
    if (lineToNpm() !== atStart) controller.abort('SIGTERM');
  }, PARENT_CHECK_MS).unref();
}

/**
 * The exit code by which shells report a process that a signal ended.
 * @param {NodeJS.Signals} signal
 */
export const exitCodeFor = (signal) => 128 + constants.signals[signal];
