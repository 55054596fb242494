import { inspect, parseArgs } from 'node:util';
import { announcementOf } from './announcement.ts';
import { startHomeport } from './app.ts';
import { HomeportError, messageOf } from './platform/errors.shared.ts';
import { version } from './platform/version.ts';

const HELP = `Homeport ${version}: an F-Droid-compatible app repository for your home machine.

Usage: homeport [options]

Options:
  --data-dir DIR   Keep everything in DIR
  --headless       Run without a window, as this command always does
  --version        Print the version
  --help           Print this text

Variables:
  HOMEPORT_DATA_DIR          The same as --data-dir
  APP_BIND_ADDRESS           host:port to listen on, such as 0.0.0.0:8420
  HOMEPORT_ADMIN_USERNAME    With the next one: set up without the wizard
  HOMEPORT_ADMIN_PASSWORD

docs/configuration.md lists the rest.`;

function readOptions() {
  try {
    return parseArgs({
      options: {
        'data-dir': { type: 'string' },
        headless: { type: 'boolean' },
        version: { type: 'boolean', short: 'v' },
        help: { type: 'boolean', short: 'h' },
      },
    }).values;
  } catch (error) {
    console.error(`${messageOf(error)}\nSee homeport --help.`);
    process.exit(2);
  }
}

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

const options = readOptions();
if (options.help) console.log(HELP);
else if (options.version) console.log(version);
else {
  await serve(options['data-dir']).catch((error: unknown) => {
    const reason = error instanceof HomeportError ? error.message : inspect(error);
    console.error(`Homeport cannot run. ${reason}`);
    process.exit(1);
  });
  process.exit(0);
}
