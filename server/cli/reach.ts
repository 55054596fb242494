import { existsSync } from 'node:fs';
import { journalFile } from '../backup/restore/journal.ts';
import { startRestoring } from '../backup/restore/swap.ts';
import { type CommandInput, type CommandName, type CommandOutput, commands } from '../commands.ts';
import { openContext, takeDataFolder } from '../open.ts';
import type { Command } from '../platform/commands/command.ts';
import { type Config, loadConfig } from '../platform/config.ts';
import type { Environment } from '../platform/data-dir.shared.ts';
import { lockDataDir } from '../platform/database/lock.ts';
import { HomeportError, notFound } from '../platform/errors.shared.ts';
import { makeStaging } from '../platform/files/staging.ts';
import { parseInput } from '../platform/http/validate.ts';
import { wantedBind } from '../platform/network/settings.ts';
import { explainStartFailure } from '../platform/start-failure.ts';
import { type Report, runThere } from './run-there.ts';

const isDataInUse = (error: unknown) =>
  error instanceof HomeportError && error.code === 'data_in_use';

/** Runs a command in the Homeport that is serving the data folder, or else in this process. */
export async function runCommand<Name extends CommandName>(
  env: Environment,
  name: Name,
  input: CommandInput<Name>,
  report: Report = () => undefined,
): Promise<CommandOutput<Name>> {
  const output = await runHere(env, commands[name], input, report).catch((error: unknown) => {
    if (!isDataInUse(error)) throw error;
    return runThere(loadConfig(env), name, input, report);
  });
  return output as CommandOutput<Name>;
}

/** Asks whoever is using the data folder, if anyone is. It opens no data, which may be damaged. */
export async function assertMayRestore(config: Config): Promise<void> {
  try {
    const unlock = lockDataDir(config.dataDir);
    unlock();
  } catch (error) {
    if (!isDataInUse(error)) throw explainStartFailure(error, config.dataDir);
    await runThere(config, 'allowRestore', {}, () => undefined);
  }
}

/** So that a mistyped folder is not quietly made into a new, empty Homeport. */
export function assertHasData(env: Environment): void {
  const config = loadConfig(env);
  const { dataDir, databaseFile } = config;
  if (existsSync(databaseFile) || existsSync(journalFile(config))) return;
  throw notFound(
    'no_data',
    `There is no Homeport data in ${dataDir}. Name its folder with --data-dir.`,
  );
}

async function runHere(env: Environment, command: Command, input: unknown, report: Report) {
  await using held = new AsyncDisposableStack();
  const onProgress = (step: string) => report({ step, fraction: null });
  const grounds = await takeDataFolder({ env, onProgress }, held, () => Promise.resolve());
  const { ctx } = await startRestoring(grounds, async (beforeStart) => {
    await using parts = new AsyncDisposableStack();
    const opened = await openContext(grounds, parts);
    await beforeStart?.(opened);
    held.use(parts.move());
    return { ctx: opened };
  }).catch((error: unknown) => {
    throw explainStartFailure(error, grounds.config.dataDir);
  });
  ctx.door.standAt(wantedBind(ctx.config, ctx.settings));
  await makeStaging(ctx);
  return await command.run(ctx, parseInput(command.input, input), report);
}
