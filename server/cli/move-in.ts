import { resolve } from 'node:path';
import { allLeftBehind, factsOf } from '../apprepo/move-in/summary.shared.ts';
import type { MoveReport } from '../apprepo/move-in/views.ts';
import type { Invocation } from '../command-line.js';
import type { CommandInput } from '../commands.ts';
import type { Environment } from '../platform/data-dir.shared.ts';
import { HomeportError } from '../platform/errors.shared.ts';
import { assertHasData, runCommand } from './reach.ts';
import { readSecret, requireConsent, showProgress } from './terminal.ts';

/** The folder's texts are other people's, and must not steer the terminal. */
const print = (text: string) => console.log(text.replace(/\p{Cc}/gu, ' '));

function show(heading: string, report: MoveReport): void {
  print(heading);
  for (const [label, value] of Object.entries(factsOf(report))) print(`  ${label}: ${value}`);
  const leftBehind = allLeftBehind(report);
  if (leftBehind.length > 0) print('Left behind:');
  for (const text of leftBehind) print(`  ${text}`);
}

export async function moveIn(env: Environment, { argument = '', options }: Invocation) {
  assertHasData(env);
  const request: CommandInput<'moveIn'> = {
    folder: resolve(argument),
    keep_key: options['keep-key'],
  };
  const look = () => runCommand(env, 'previewMove', request);
  const preview = await look().catch(async (error: unknown) => {
    if (!(error instanceof HomeportError) || error.code !== 'password_needed') throw error;
    request.store_password = await readSecret("keystore's password", {});
    return look();
  });
  show(`Found in ${preview.folder}:`, preview);
  for (const warning of preview.warnings) print(`Warning: ${warning}`);

  if (!options.yes) await requireConsent('This copies it into Homeport.', 'Nothing was moved.');
  show('Moved in:', await runCommand(env, 'moveIn', request, showProgress()));
}
