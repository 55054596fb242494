import { z } from 'zod';
import { defineCommand } from '../platform/commands/command.ts';
import type { Context } from '../platform/context.ts';
import { messageOf } from '../platform/errors.shared.ts';
import { diskSpace } from '../platform/files/free-space.ts';
import { MainDoor } from '../platform/network/main-door.ts';
import { wantedBind } from '../platform/network/settings.ts';
import { setupComplete } from '../platform/setup/setup-link.ts';
import { formatBytes } from '../platform/units.shared.ts';
import { examineDatabase, listMissingFiles } from './data-folder.ts';
import { identitiesInForce, keyHoldersOf } from './keys.ts';
import { readBackupState } from './warnings.ts';

export interface Finding {
  verdict: 'ok' | 'warning' | 'problem';
  message: string;
}

const ok = (message: string): Finding => ({ verdict: 'ok', message });
const warning = (message: string): Finding => ({ verdict: 'warning', message });
const problem = (message: string): Finding => ({ verdict: 'problem', message });

type Check = (ctx: Context) => Promise<Finding | Finding[]>;

const checkDoor: Check = async ({ door, config, settings }) => {
  if (door.isOpen) return ok(`Homeport is serving at ${door.lanUrl ?? door.localUrl}.`);
  const trial = new MainDoor();
  await trial.open(wantedBind(config, settings));
  await trial.close();
  return ok(`Homeport is not running, and port ${trial.port} is free for it.`);
};

const checkDatabase: Check = async (ctx) => {
  const { fault } = await examineDatabase(ctx, ctx.config.databaseFile);
  return fault
    ? problem(`The database is damaged (${fault}). Restore a backup.`)
    : ok('The database is sound, and the master secret is its own.');
};

const checkFiles: Check = async (ctx) => {
  const missing = await listMissingFiles(ctx);
  return missing.length > 0
    ? problem(
        `Stored files are missing: ${missing.length}. Restore "assets" and "apks" from a backup.`,
      )
    : ok('Every stored file is there.');
};

const checkKeys: Check = async (ctx) => {
  const inForce = identitiesInForce(ctx);
  const holders = keyHoldersOf(ctx).filter(({ name }) => inForce[name]);
  for (const holder of holders) await holder.reveal(ctx);
  return holders.map(({ title }) => ok(`Homeport can read ${title}.`));
};

const checkDisk: Check = async (ctx) => {
  const { freeBytes, reserveBytes } = await diskSpace(ctx);
  const free = `${formatBytes(freeBytes)} of disk space is free`;
  return freeBytes < reserveBytes
    ? problem(`Only ${free}, so uploads are refused.`)
    : ok(`${free}.`);
};

const checkBackups: Check = async (ctx) => {
  if (!ctx.settings.get(setupComplete)) return warning('Homeport is not set up yet.');
  const { warnings } = await readBackupState(ctx);
  return warnings.length > 0
    ? warnings.map(({ message }) => warning(message))
    : ok('Backups are in order.');
};

const checks = [checkDoor, checkDatabase, checkFiles, checkKeys, checkDisk, checkBackups];

export const doctorCommand = defineCommand({
  input: z.object({}),
  async run(ctx): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const check of checks) {
      const found = await check(ctx).catch((error: unknown) => problem(messageOf(error)));
      findings.push(...[found].flat());
    }
    return findings;
  },
});
