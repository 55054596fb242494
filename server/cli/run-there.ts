import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { type CommandLine, COMMANDS_PATH, readChannel } from '../platform/commands/channel.ts';
import type { Progress } from '../platform/commands/command.ts';
import type { Config } from '../platform/config.ts';
import { conflict, HomeportError, systemCodeOf, unavailable } from '../platform/errors.shared.ts';

const PATIENCE_STEPS = 40;
const PATIENCE_STEP_MS = 250;

export type Report = (progress: Progress) => void;

/** Runs a command in the Homeport that is serving the data folder. */
export async function runThere(config: Config, name: string, input: unknown, report: Report) {
  const response = await callPatiently(config, name, input);
  if (response.statusCode !== 200) {
    const { code, message } = (await json(response)) as HomeportError;
    throw new HomeportError(response.statusCode ?? 500, code, message);
  }
  try {
    for await (const text of createInterface(response)) {
      const line = JSON.parse(text) as CommandLine;
      if ('output' in line) return line.output;
      if ('progress' in line) report(line.progress);
      else throw new HomeportError(line.failure.status, line.failure.code, line.failure.message);
    }
  } catch (error) {
    if (systemCodeOf(error) !== 'ECONNRESET') throw error;
  }
  throw unavailable('stopping', 'Homeport stopped before it had finished.');
}

/** The other Homeport may be starting, and not have written how to reach it yet. */
async function callPatiently(config: Config, name: string, input: unknown) {
  for (let step = 0; step < PATIENCE_STEPS; step += 1) {
    const channel = await readChannel(config);
    const response = channel && (await call(channel, name, input).catch(() => undefined));
    if (response && response.statusCode !== 401) return response;
    response?.resume();
    await setTimeout(PATIENCE_STEP_MS);
  }
  throw conflict(
    'data_in_use',
    `Another Homeport, or another homeport command, is using ${config.dataDir} and does not answer. Try again when it is done.`,
  );
}

/** Not by `fetch`, which refuses some ports, and gives up on a check that is silent for five minutes. */
async function call({ url, token }: { url: string; token: string }, name: string, input: unknown) {
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
  // An agent of its own takes no proxy from the variables, which would be sent the passphrase.
  const sent = request(`${url}${COMMANDS_PATH}/${name}`, { method: 'POST', headers, agent: false });
  const answered = once(sent.end(JSON.stringify({ input })), 'response');
  // A connection that breaks later is heard of through the response.
  sent.on('error', () => undefined);
  return ((await answered) as [IncomingMessage])[0];
}
