import { inspect } from 'node:util';
import { announcementOf } from './announcement.ts';
import { startHomeport } from './app.ts';
import { readCommandLine } from './command-line.js';
import { HomeportError } from './platform/errors.shared.ts';
import { version } from './platform/version.ts';

async function serve(dataDir = process.env.HOMEPORT_DATA_DIR): Promise<void> {
  // Heard from the first moment, and every time: a terminal and the launcher may each send one.
  const stopAsked = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const env = { ...process.env, HOMEPORT_DATA_DIR: dataDir };
  const homeport = await startHomeport({ env, onProgress: console.log });
  console.log(announcementOf(homeport));
  await stopAsked;
  await homeport.stop();
}

const { dataDir } = readCommandLine(process.argv.slice(2), version);
await serve(dataDir).catch((error: unknown) => {
  const reason = error instanceof HomeportError ? error.message : inspect(error);
  console.error(`Homeport cannot run. ${reason}`);
  process.exit(1);
});
process.exit(0);
