// @ts-check
// Plain JavaScript, so that the launcher can answer for it before anything is installed or built.
import { parseArgs } from 'node:util';

const USAGE = `Usage: homeport [options]

Options:
  --data-dir DIR   Keep everything in DIR
  --headless       Run without a window, as the homeport command always does
  --version        Print the version
  --help           Print this text

Variables:
  HOMEPORT_DATA_DIR          The same as --data-dir
  APP_BIND_ADDRESS           host:port to listen on, such as 0.0.0.0:8420
  HOMEPORT_ADMIN_USERNAME    With the next one: set up without the wizard
  HOMEPORT_ADMIN_PASSWORD

docs/configuration.md lists the rest.`;

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({
      args,
      options: {
        'data-dir': { type: 'string' },
        headless: { type: 'boolean' },
        version: { type: 'boolean', short: 'v' },
        help: { type: 'boolean', short: 'h' },
      },
    }).values;
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\nSee homeport --help.`);
    process.exit(2);
  }
}

/**
 * The options to serve with. Ends the process after `--help`, `--version` or a mistake.
 * @param {string[]} args
 * @param {string} version
 */
export function readCommandLine(args, version) {
  const options = parse(args);
  if (options.help || options.version) {
    const title = `Homeport ${version}: an F-Droid-compatible app repository for your home machine.`;
    console.log(options.help ? `${title}\n\n${USAGE}` : version);
    process.exit(0);
  }
  return { dataDir: options['data-dir'], headless: options.headless ?? false };
}
