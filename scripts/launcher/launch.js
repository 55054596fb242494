// @ts-check
// The launcher gets a fresh clone running, so it is plain JavaScript for Node 20, with no dependency.
import { commands } from './commands.js';
import { LaunchError, say } from './report.js';
import { exitCodeFor, listenForStop, stopping, stopWithNpm } from './stopping.js';

/** @type {(name: string, args: string[]) => Promise<void>} */
export async function launch(name, args) {
  listenForStop();
  if ([name, 'npx'].includes(process.env.npm_lifecycle_event ?? '')) stopWithNpm();
  try {
    const command = commands[name];
    if (!command) throw new LaunchError(`There is no command "${name}".`);
    process.exitCode = await command(args);
  } catch (error) {
    if (stopping.aborted) process.exit(exitCodeFor(stopping.reason));
    // What the system refuses, such as a folder that may not be written, is no bug of ours either.
    if (!(error instanceof LaunchError || (error instanceof Error && 'syscall' in error))) {
      throw error;
    }
    say(`Homeport cannot run. ${error.message}`);
    process.exitCode = 1;
  }
}
