import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';

/** For `expect.poll`, where processes start and end on a busy machine. */
export const patiently = { timeout: 45_000, interval: 100 };

function liveProcesses() {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

/** A process and all that descend from it. */
export function familyOf(pid, processes = liveProcesses()) {
  const children = processes.filter(({ parent }) => parent === pid);
  return [pid, ...children.flatMap((child) => familyOf(child.pid, processes))];
}

export function expectEnded(pids) {
  const survivors = () => liveProcesses().filter(({ pid }) => pids.includes(pid));
  return expect.poll(survivors, patiently).toEqual([]);
}

/** Holds a port as another program would, until it is released or the test ends. */
export async function occupyPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const release = () => new Promise((resolve) => server.close(resolve));
  onTestFinished(release);
  const { port } = server.address();
  return { port, address: `127.0.0.1:${port}`, release };
}

/** A port that was free a moment ago, for a program that cannot pick its own. */
export async function freePort() {
  const { release, ...place } = await occupyPort();
  await release();
  return place;
}

/** Opens an HTTP server on a free port of loopback, until it is stopped or the test ends. */
export async function serveLocally(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}`, stop };
}
