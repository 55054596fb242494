// For the programs that tests run in a network namespace of their own, outside Vitest.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';

/** Runs a command line that must succeed, and gives its bytes. `rest` may hold spaces. */
export function run(line, ...rest) {
  const [command, ...args] = line.split(' ');
  return execFileSync(command, [...args, ...rest], { timeout: 30_000 });
}

/** A second namespace, which lasts as long as this process. `inside` is `run` in there. */
export async function addNamespace() {
  const holder = spawn('unshare', ['-n', 'sh', '-c', 'echo ready; exec cat']);
  await once(holder.stdout, 'data');
  const enter = `nsenter -n -t ${holder.pid}`;
  return { pid: holder.pid, enter, inside: (line, ...rest) => run(`${enter} ${line}`, ...rest) };
}

/** Reads again and again, and gives the first value that is truthy. */
export async function until(what, read) {
  for (const end = Date.now() + 90_000; Date.now() < end; await setTimeout(100)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Gave up waiting until ${what}.`);
}
