import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { KB_BYTES, MB_BYTES } from '../../server/platform/units.shared.ts';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timeMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median time of each contender. They take turns, so that a busy spell of the machine costs
 * all of them alike. In each turn, `work` is timed `repeats` times, between an untimed `prepare`
 * and `finish`.
 */
export async function race(turns, contenders) {
  const times = contenders.map(() => []);
  for (let turn = 0; turn < turns; turn += 1) {
    for (const [position, { work, prepare, finish, repeats = 1 }] of contenders.entries()) {
      for (let repeat = 0; repeat < repeats; repeat += 1) {
        await prepare?.();
        times[position].push(await timeMs(work));
        await finish?.();
      }
    }
  }
  return times.map(median);
}

/** The median of what each contender measures for itself, in turns as in `race`. */
export async function inTurns(contenders, turns = 5) {
  const results = contenders.map(() => []);
  for (let turn = 0; turn < turns; turn += 1) {
    for (const [position, measure] of contenders.entries()) results[position].push(await measure());
  }
  return results.map(median);
}

/** Each contender's median rate, and the median of its share of the first one's rate in the same turn. */
export const ratesOver = (turns) =>
  turns[0].map((_, at) => ({
    rate: Math.round(median(turns.map((rates) => rates[at]))),
    share: median(turns.map((rates) => rates[at] / rates[0])),
  }));

/** Runs a peer as it is installed, with its own defaults. It must succeed. */
export function runPeer(folder, line) {
  const [command, ...args] = line.split(' ');
  return promisify(execFile)(command, args, { cwd: folder });
}

/** A field of Linux's /proc/PID/status, such as `VmRSS`. */
export function memoryBytes(pid, field) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`^${field}:\\s*(\\d+) kB`, 'm').exec(status)[1]) * KB_BYTES;
}

export const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
export const mb = (bytes) => `${Math.round(bytes / MB_BYTES)} MB`;

export const timesFaster = (ownMs, peerMs, wanted) => ({
  result: `${(peerMs / ownMs).toFixed(1)} times faster`,
  target: `${wanted} times faster`,
  isMet: peerMs / ownMs >= wanted,
});

export const shareOfRate = (share, wanted) => ({
  result: `${share.toFixed(2)} of its rate`,
  target: String(wanted),
  isMet: share >= wanted,
});

export const timesAsLong = (ownMs, peerMs, allowed) => ({
  result: `${(ownMs / peerMs).toFixed(1)} times as long`,
  target: `at most ${allowed} times`,
  isMet: ownMs / peerMs <= allowed,
});
