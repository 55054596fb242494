// @ts-check
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { say } from './report.js';
import { stopping } from './stopping.js';

const RETRY_MS = 200;
const HEARTBEAT_MS = 1000;
const ABANDONED_AFTER_MS = 15_000;

/** @param {string} lock */
function tryToTake(lock) {
  const touchedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (touchedAt !== undefined && Math.abs(Date.now() - touchedAt) > ABANDONED_AFTER_MS) {
    rmSync(lock, { recursive: true, force: true });
  }
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false;
    throw error;
  }
}

/**
 * Does `work` if `isNeeded`, in one launcher at a time. The lock is a folder that its holder
 * keeps touching, so the lock of a launcher that was killed is soon known to be abandoned.
 * @type {(lock: string, isNeeded: () => boolean, work: () => Promise<void>) => Promise<void>}
 */
export async function doOnce(lock, isNeeded, work) {
  if (!isNeeded()) return;
  mkdirSync(dirname(lock), { recursive: true });
  for (let tries = 0; !tryToTake(lock); tries++) {
    if (tries === 0) say('Waiting for another start of Homeport to finish preparing…');
    await sleep(RETRY_MS, undefined, { signal: stopping });
  }
  const touch = () => utimes(lock, new Date(), new Date()).catch(() => undefined);
  const heartbeat = setInterval(touch, HEARTBEAT_MS);
  try {
    if (isNeeded()) await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(lock, { recursive: true, force: true });
  }
}
