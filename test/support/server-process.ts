import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export const cliFile = join(import.meta.dirname, '../../dist/server/cli.js');
const READY_LINE = /^Homeport is ready at (\S+)\n/m;

/** Keeps a Homeport on free ports of loopback, off multicast, and from this machine's own clamd. */
export const isolatedEnv = {
  APP_BIND_ADDRESS: '127.0.0.1:0',
  TRACKER_UDP_BIND: '127.0.0.1:0',
  APP_MDNS: 'off',
  CLAMD_SEARCH: '/nonexistent/clamd',
};

/**
 * Starts the built server as a process of its own, and waits for its ready line or its end.
 * `node` is the command line that stands before the file.
 */
export function spawnServer(env, options = {}) {
  const { file = cliFile, args = [], node = [process.execPath], readyLine } = options;
  return spawnCommand([...node, file, ...args], env, readyLine);
}

/** The same for any command line that starts a server. */
export async function spawnCommand([program, ...args], env, readyLine = READY_LINE) {
  const child = spawn(program, args, {
    env: { PATH: process.env.PATH, ...isolatedEnv, ...env },
  });
  const closed = once(child, 'close').then(([code]) => code);
  let output = '';
  const url = await new Promise((resolve) => {
    const read = (text) => {
      output += text;
      const ready = readyLine.exec(output);
      if (ready) resolve(ready[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    void closed.then(() => resolve(undefined));
  });
  return {
    url,
    pid: child.pid,
    output: () => output,
    /** Resolves with the exit code. */
    closed,
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return closed;
    },
  };
}
