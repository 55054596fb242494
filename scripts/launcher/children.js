// @ts-check
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LaunchError } from './report.js';
import { exitCodeFor, stopping } from './stopping.js';

/** @typedef {import('node:child_process').ChildProcess} ChildProcess */
/** @typedef {import('node:child_process').SpawnOptions} SpawnOptions */

const STOP_DEADLINE_SECONDS = 30;

// `read` returns when the launcher's end of the pipe closes, which even SIGKILL brings about.
const GUARD_SCRIPT = `
  read -r _
  kill -TERM "$1"
  waited=0
  while kill -0 "$1"; do
    [ "$waited" -lt ${STOP_DEADLINE_SECONDS} ] || kill -KILL "$1"
    sleep 1
    waited=$((waited + 1))
  done`;

/**
 * Ends the child if the launcher is killed. Windows does that by itself.
 * @param {ChildProcess} child
 */
function guard(child) {
  if (process.platform === 'win32' || child.pid === undefined) return;
  const shell = spawn('/bin/sh', ['-c', GUARD_SCRIPT, 'homeport-guard', String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  child.once('exit', () => shell.kill('SIGKILL'));
}

/** @param {ChildProcess} child */
function passStopOn(child) {
  const stop = () => {
    child.kill(stopping.reason);
    setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE_SECONDS * 1000).unref();
  };
  stopping.addEventListener('abort', stop);
  child.once('exit', () => stopping.removeEventListener('abort', stop));
}

/**
 * Starts a program that hears the launcher's signals and never outlives it.
 * @type {(file: string, args: string[], options?: SpawnOptions) => ChildProcess}
 */
export function startChild(file, args, options) {
  stopping.throwIfAborted();
  const child = spawn(file, args, { stdio: 'inherit', ...options });
  guard(child);
  passStopOn(child);
  return child;
}

/** @type {(child: ChildProcess) => Promise<number>} */
export async function exitCodeOf(child) {
  const [code, signal] = await once(child, 'exit');
  return code ?? exitCodeFor(signal);
}

/**
 * Runs a step that prepares the real program. `failure` says what it means if the step fails.
 * @type {(file: string, args: string[], options: SpawnOptions & { failure: string }) => Promise<void>}
 */
export async function runStep(file, args, { failure, ...options }) {
  const code = await exitCodeOf(startChild(file, args, { stdio: ['ignore', 2, 2], ...options }));
  stopping.throwIfAborted();
  if (code !== 0) throw new LaunchError(failure);
}
