import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.ts';
import { spawnServer } from './server-process.ts';

export const checkout = join(import.meta.dirname, '../..');

async function spawnForTest(file, args, env) {
  const started = await spawnServer(env, { file, args });
  onTestFinished(() => started.stop());
  return started;
}

/** Runs what an npm script would, such as `['start', '--headless']`, until the test ends. */
export const launch = (args, env, root = checkout) =>
  spawnForTest(join(root, 'scripts/launch.js'), args, env);

/** Runs the `homeport` command until the test ends. */
export const homeport = (args, env, root = checkout) =>
  spawnForTest(join(root, 'scripts/homeport.js'), args, env);

/** The launcher as a fresh clone has it: with nothing installed or built. */
export function bareCopy() {
  const root = scratchFolder();
  for (const path of ['package.json', 'scripts', 'server/command-line.js']) {
    cpSync(join(checkout, path), join(root, path), { recursive: true });
  }
  return root;
}
