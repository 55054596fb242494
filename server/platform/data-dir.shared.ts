import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A variable's text. One that is blank counts as unset. */
export function readVariable(env: Environment, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

function perUserDataDir(env: Environment): string {
  switch (process.platform) {
    case 'win32':
      return join(env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local'), 'Homeport', 'Data');
    case 'darwin':
      return join(homedir(), 'Library', 'Application Support', 'Homeport', 'Data');
    default:
      return join(
        readVariable(env, 'XDG_DATA_HOME') ?? join(homedir(), '.local/share'),
        'homeport',
      );
  }
}

export function dataDirOf(env: Environment): string {
  return resolve(readVariable(env, 'HOMEPORT_DATA_DIR') ?? perUserDataDir(env));
}

export function logsDirOf(dataDir: string): string {
  return join(dataDir, 'logs');
}
