import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { ratesOver } from './measure.ts';

const CONNECTIONS = 16;
// Many short turns, so that a busy spell of the machine costs each contender alike.
const TURNS = 51;
const SECONDS_PER_TURN = 0.2;

/** Counts bytes and parses nothing, so that the load costs far less than the server. */
async function rateOf({ baseUrl, headers }, path) {
  const { hostname: host, port } = new URL(baseUrl);
  const lines = Object.entries({ host: `${host}:${port}`, ...headers }).map((pair) =>
    pair.join(': '),
  );
  const request = [`GET ${path} HTTP/1.1`, ...lines, '\r\n'].join('\r\n');
  const end = performance.now() + SECONDS_PER_TURN * 1000;
  let answers = 0;
  function converse() {
    let awaited = 0;
    const callback = (length, buffer) => {
      if (awaited === 0) {
        const head = buffer.toString('latin1', 0, buffer.indexOf('\r\n\r\n') + 4);
        if (!head.startsWith('HTTP/1.1 200')) throw new Error(head);
        awaited = head.length + Number(/content-length: (\d+)/i.exec(head)[1]);
      }
      if ((awaited -= length) > 0) return;
      answers += 1;
      if (performance.now() < end) socket.write(request);
      else socket.end();
    };
    const socket = connect({
      host,
      port,
      noDelay: true,
      onread: { buffer: Buffer.alloc(2 ** 17), callback },
    });
    socket.write(request);
    return once(socket, 'close');
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, converse));
  return answers / SECONDS_PER_TURN;
}

export async function compareRates(clients, path) {
  const turns = [];
  for (let turn = 0; turn <= TURNS; turn += 1) {
    const rates = [];
    for (const client of clients) rates.push(await rateOf(client, path));
    // The first turn only warms the servers up.
    if (turn > 0) turns.push(rates);
  }
  return ratesOver(turns);
}

/** For a load that Node could not make. Any answer but a success fails it. */
export async function runWrk(url, { connections, seconds, script, args = [] }) {
  const options = ['-t1', `-c${connections}`, `-d${seconds}s`, ...(script ? ['-s', script] : [])];
  const { stdout } = await promisify(execFile)('wrk', [...options, url, '--', ...args]);
  if (stdout.includes('Non-2xx')) throw new Error(stdout);
  return { rate: Number(/Requests\/sec: *(\S+)/.exec(stdout)[1]), output: stdout };
}
