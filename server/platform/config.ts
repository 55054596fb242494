import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dataDirOf, type Environment, readVariable } from './data-dir.shared.ts';
import { badRequest } from './errors.shared.ts';

export interface BindAddress {
  /** Absent for every address of this machine. */
  host: string | undefined;
  port: number;
}

export interface Credentials {
  username: string;
  password: string;
}

/** What is decided before the database opens. Whatever an owner changes later is a setting. */
export interface Config {
  env: Environment;
  dataDir: string;
  databaseFile: string;
  consoleDir: string;
  resourcesDir: string;
  workerFile: string;
}

export function loadConfig(env: Environment): Config {
  const dataDir = dataDirOf(env);
  const root = packageRoot(import.meta.dirname);
  const runsFromSource = import.meta.filename.endsWith('.ts');
  return {
    env,
    dataDir,
    databaseFile: join(dataDir, 'homeport.db'),
    consoleDir: join(root, 'dist/renderer'),
    resourcesDir: join(root, 'resources'),
    workerFile: join(root, runsFromSource ? 'workers/tasks.ts' : 'dist/workers/tasks.js'),
  };
}

function packageRoot(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : packageRoot(dirname(folder));
}

export const badVariable = (name: string, problem: string) =>
  badRequest('bad_variable', `The variable ${name} cannot be used: ${problem}`);

export function readBindAddress(env: Environment, name: string): BindAddress | undefined {
  const text = readVariable(env, name);
  if (text === undefined) return undefined;
  const { ipv6, host, port } =
    /^(?:\[(?<ipv6>[^\]]+)\]|(?<host>[^:\s]*)):(?<port>\d{1,5})$/.exec(text)?.groups ?? {};
  if (port === undefined || Number(port) > 65535) {
    throw badVariable(name, `"${text}" is not host:port, such as 127.0.0.1:8420.`);
  }
  return { host: ipv6 ?? (host || undefined), port: Number(port) };
}

export function readAdminCredentials(env: Environment): Credentials | undefined {
  const username = readVariable(env, 'HOMEPORT_ADMIN_USERNAME');
  const password = env.HOMEPORT_ADMIN_PASSWORD || undefined;
  if (username !== undefined && password !== undefined) return { username, password };
  if (username !== undefined) {
    throw badVariable('HOMEPORT_ADMIN_USERNAME', 'it needs HOMEPORT_ADMIN_PASSWORD as well.');
  }
  if (password !== undefined) {
    throw badVariable('HOMEPORT_ADMIN_PASSWORD', 'it needs HOMEPORT_ADMIN_USERNAME as well.');
  }
  return undefined;
}
