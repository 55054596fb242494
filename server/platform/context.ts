import type { Logger } from 'pino';
import type { Clock } from './clock.ts';
import type { Config } from './config.ts';
import type { Db } from './database/tables.ts';
import type { MainDoor } from './network/main-door.ts';
import type { Resolver } from './outbound/resolver.ts';
import type { Secrets } from './secrets.ts';
import type { Workers } from './workers.ts';

/**
 * One running Homeport, as its features see it. It also has `modules` and `settings`. Those take a
 * context themselves, so `module.ts` and `settings/settings.ts` add them.
 */
export interface Context {
  readonly config: Config;
  readonly clock: Clock;
  readonly log: Logger;
  readonly db: Db;
  /** For what the database holds. They move with it, so a restore changes nothing they protect. */
  readonly secrets: Secrets;
  /** For what stays on this machine when another database is restored: see `KeyHolder`. */
  readonly masterSecrets: Secrets;
  readonly workers: Workers;
  /** For outbound requests. Tests give their own, so that no real name is ever looked up. */
  readonly resolveHost: Resolver;
  /** For the demo: no outbound request looks up a name or leaves this machine. */
  readonly loopbackOnly: boolean;
  readonly door: MainDoor;
  /** Of the setup link. It outlasts `restart`, so the wizard survives a restore that is undone. */
  readonly setupToken: string;
  /** Reached through `inMemory`. */
  readonly memory: Map<object, unknown>;
  /**
   * Makes new requests wait, and once `answered` settles, stops every feature and starts again
   * with a new context. That is when a confirmed restore takes place.
   */
  readonly restart: (answered?: Promise<unknown>) => Promise<void>;
}

/** What there is even where the database does not open. */
export type Premises = Pick<Context, 'config' | 'clock' | 'workers' | 'modules'>;

/**
 * Declares state that a feature keeps in memory. Each running Homeport gets its own on first use,
 * so no file holds a global.
 */
export function inMemory<State>(create: () => State): (ctx: Context) => State {
  return ({ memory }) => {
    if (!memory.has(create)) memory.set(create, create());
    return memory.get(create) as State;
  };
}
