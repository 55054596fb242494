import { migrations } from '../migrations/index.ts';
import { modules } from './modules.ts';
import { type Clock, systemClock } from './platform/clock.ts';
import { loadConfig } from './platform/config.ts';
import type { Context, Premises } from './platform/context.ts';
import type { Environment } from './platform/data-dir.shared.ts';
import { lockDataDir } from './platform/database/lock.ts';
import { openDatabase } from './platform/database/open.ts';
import { makeFolder } from './platform/files/durable.shared.ts';
import { openLog } from './platform/logging.ts';
import { openSecrets } from './platform/master-secret.ts';
import type { Module } from './platform/module.ts';
import { MainDoor } from './platform/network/main-door.ts';
import { type Resolver, systemResolver } from './platform/outbound/resolver.ts';
import { randomToken } from './platform/secrets.ts';
import { Settings } from './platform/settings/settings.ts';
import { explainStartFailure } from './platform/start-failure.ts';
import { Workers } from './platform/workers.ts';

export interface OpenOptions {
  env: Environment;
  /** Hears of steps that can take long, such as upgrading the database. */
  onProgress?: (message: string) => void;
  clock?: Clock;
  resolveHost?: Resolver;
  loopbackOnly?: boolean;
  /** A pool to borrow, which the caller closes. */
  workers?: Workers;
  modules?: readonly Module[];
}

/** All of a context that does not come from the database. */
export type Grounds = Omit<Context, 'db' | 'settings' | 'secrets' | 'masterSecrets' | 'memory'> &
  Pick<OpenOptions, 'onProgress'>;

/** Opens nothing and locks nothing. The caller closes `workers`. */
export function openPremises(env: Environment, options: Partial<OpenOptions> = {}): Premises {
  const config = loadConfig(env);
  return {
    config,
    clock: options.clock ?? systemClock,
    workers: options.workers ?? new Workers(config.workerFile),
    modules: options.modules ?? modules,
  };
}

/** Keeps other processes out of the data folder until `held` is disposed of. */
export async function takeDataFolder(
  options: OpenOptions,
  held: AsyncDisposableStack,
  restart: Context['restart'],
): Promise<Grounds> {
  const premises = openPremises(options.env, options);
  const { dataDir } = premises.config;
  try {
    await makeFolder(dataDir);
    held.defer(lockDataDir(dataDir));
  } catch (error) {
    throw explainStartFailure(error, dataDir);
  }
  const { log } = held.adopt(openLog(dataDir), (file) => file.close());
  if (!options.workers) held.defer(() => premises.workers.close());
  const door = held.adopt(new MainDoor(), (opened) => opened.close());
  const { onProgress, resolveHost = systemResolver, loopbackOnly = false } = options;
  const outbound = { resolveHost, loopbackOnly };
  return { ...premises, ...outbound, log, door, restart, onProgress, setupToken: randomToken() };
}

/** Opens the database, upgrading it if need be. No feature is started, and no port is taken. */
export async function openContext(
  { onProgress = () => undefined, ...grounds }: Grounds,
  parts: AsyncDisposableStack,
): Promise<Context> {
  const { config } = grounds;
  const db = await openDatabase(config.databaseFile, migrations, onProgress);
  parts.defer(() => db.destroy());
  const secrets = await openSecrets(config, db);
  const declared = grounds.modules.flatMap((module) => module.settings ?? []);
  const settings = await Settings.load(db, declared, config.env);
  return { ...grounds, ...secrets, db, settings, memory: new Map() };
}
