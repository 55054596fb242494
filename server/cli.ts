import { inspect } from 'node:util';
import { announcementOf } from './announcement.ts';
import { startHomeport } from './app.ts';
import { awaitStopSignal } from './cli/stop-signal.ts';
import { readCommandLine } from './command-line.js';
import type { Environment } from './platform/data-dir.shared.ts';
import { HomeportError } from './platform/errors.shared.ts';
import { version } from './platform/version.ts';

async function serve(env: Environment): Promise<void> {
  const stopAsked = awaitStopSignal();
  const announce = () => console.log(announcementOf(homeport));
  const homeport = await startHomeport({ env, onProgress: console.log, onRestart: announce });
  announce();
  const failure = await Promise.race([stopAsked, homeport.failed]);
  await homeport.stop();
  if (failure) throw failure as Error;
}

const invocation = readCommandLine(process.argv.slice(2), version);
const { subcommand, dataDir = process.env.HOMEPORT_DATA_DIR } = invocation;
const env = { ...process.env, HOMEPORT_DATA_DIR: dataDir };
try {
  if (subcommand) {
    await (await import('./cli/subcommands.ts')).subcommands[subcommand](env, invocation);
  } else await serve(env);
} catch (error) {
  const reason = error instanceof HomeportError ? error.message : inspect(error);
  console.error(subcommand ? reason : `Homeport cannot run. ${reason}`);
  process.exitCode = 1;
}
process.exit();
