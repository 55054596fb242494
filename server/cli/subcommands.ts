import { resolve, sep } from 'node:path';
import type { Finding } from '../backup/doctor.ts';
import type { Invocation, Subcommand } from '../command-line.js';
import { dataDirOf, type Environment } from '../platform/data-dir.shared.ts';
import { HomeportError } from '../platform/errors.shared.ts';
import { formatBytes } from '../platform/units.shared.ts';
import { version } from '../platform/version.ts';
import { moveIn } from './move-in.ts';
import { assertHasData, runCommand } from './reach.ts';
import { restore } from './restore.ts';
import { readSecret, showProgress } from './terminal.ts';

type Run = (env: Environment, invocation: Invocation) => Promise<void>;

const backup: Run = async (env, { argument = '', options }) => {
  assertHasData(env);
  const passphrase = await readSecret('passphrase', {
    file: options['passphrase-file'],
    isNew: true,
  });
  // With its separator, a folder that is not there is not taken for a file's name.
  const place = resolve(argument) + (/[/\\]$/.test(argument) ? sep : '');
  const input = { file: place, passphrase, components: options.components };
  const { file, sizeBytes, damagedFiles } = await runCommand(env, 'backup', input, showProgress());
  console.log(`Wrote and verified ${file} (${formatBytes(sizeBytes)}).`);
  if (damagedFiles > 0) {
    console.log(`Warning: files missing or changed on this disk: ${damagedFiles}.`);
  }
};

const resetPassword: Run = async (env, { argument: username }) => {
  assertHasData(env);
  const password = await readSecret('password', { isNew: true });
  const account = await runCommand(env, 'resetPassword', { username, password });
  console.log(
    `${account.username} can sign in with the new password alone. Their sessions have ended.`,
  );
  console.log(
    'Any single sign-on must be linked again. API keys still work: check them under Security.',
  );
};

const doctor: Run = async (env) => {
  assertHasData(env);
  console.log(`Homeport ${version} on Node ${process.version}, with its data in ${dataDirOf(env)}`);
  const findings = await runCommand(env, 'doctor', {}).catch((error: unknown): Finding[] => {
    if (!(error instanceof HomeportError)) throw error;
    return [{ verdict: 'problem', message: error.message }];
  });
  for (const { verdict, message } of findings) console.log(`${verdict.padEnd(8)} ${message}`);
  if (findings.some(({ verdict }) => verdict === 'problem')) process.exitCode = 1;
};

export const subcommands: Record<Subcommand, Run> = {
  backup,
  restore,
  'move-in': moveIn,
  'reset-password': resetPassword,
  doctor,
  demo: async () => (await import('../demo/demo.ts')).runDemo(),
};
