import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Request, RequestHandler } from 'express';
import type { Client } from './clients/client.ts';
import type { Context } from './context.ts';
import type { Db } from './database/tables.ts';
import type { Tx } from './database/transaction.ts';
import type { Subscriber } from './events.ts';
import type { Authenticator } from './http/authenticate.ts';
import type { Route } from './http/route.ts';
import type { Job } from './jobs/job.ts';
import type { Schedule } from './jobs/schedules.ts';
import type { KeyHolder } from './key-holder.ts';
import type { BareRequest, BareShortcut } from './network/first-packet.ts';
import type { Finder } from './search/finder.ts';
import type { Setting } from './settings/setting.ts';

declare module './context.ts' {
  interface Context {
    readonly modules: readonly Module[];
  }
}

/** One of the things that Homeport offers, which its owner can switch off. */
export interface Service {
  id: string;
  title: string;
  enabled: Setting<boolean>;
  /** While this is on, the service is as good as switched off. */
  suspended?: Setting<boolean>;
  /** While this is on, the console shows none of the service's pages to visitors. */
  membersOnly?: Setting<boolean>;
}

/** Answers a request before Express and its guards see it, and says whether it did. */
export type Shortcut = (req: IncomingMessage, res: ServerResponse) => boolean;

/** An account or a key that would let its holder in. */
interface Credential {
  /** As the owner knows it, such as "API key". */
  kind: string;
  name: string;
  /** The same in every copy of the database, and never shown. */
  identity: string;
}

/** A time for which the machine was suspended. */
export interface Sleep {
  since: number;
  ms: number;
}

/** Stands before the API routes that rate limits count. */
export interface Warden {
  /** Throws for a caller who is to be turned away. */
  admit(ctx: Context, req: Request): Promise<void>;
  /** Hears of each request that is answered 429. */
  noteRefusal(ctx: Context, req: Request): Promise<void>;
}

export const holdingFates = ['handed_over', 'kept', 'deleted'] as const;

/** Things of one kind that an account has, and what deleting the account does to them. */
export interface Holding {
  /** In the plural, such as "Apps". */
  label: string;
  count: number;
  names?: string[];
  fate: (typeof holdingFates)[number];
}

/** Everything that one feature adds to Homeport. */
export interface Module<Routes extends Route = Route> {
  /** Groups the feature's routes in the API description. */
  name: string;
  /** While this service is off or paused, the feature's routes answer 503. */
  service?: Service;
  routes?: readonly Routes[];
  /** For a protocol that is too busy for a route. Called once, at the start. */
  shortcut?: (ctx: Context) => Shortcut;
  /** The same for an announce that not even Node's parser has seen. */
  bareShortcut?: (ctx: Context) => BareShortcut;
  /** Sees each request before anything answers it, also at a door that serves other modules. */
  observer?: (ctx: Context) => (req: BareRequest) => void;
  /** Sees the requests that no route has taken. */
  unrouted?: (ctx: Context) => RequestHandler;
  /** Feed readers run no script, so these go into the HTML of the console's page at `path`. */
  feedsOfPage?: (path: string) => { type: string; title: string; href: string }[];
  /** What the console calls itself while the feature's service is on. */
  brand?: (ctx: Context) => { name: string; logo_url: string | null; favicon_url: string | null };
  /** The programs that call the feature, as Connect offers them. */
  clients?: readonly Client[];
  /** What the feature adds to the search across Homeport. */
  finder?: Finder;
  warden?: Warden;
  authenticators?: readonly Authenticator[];
  settings?: readonly Setting[];
  subscribers?: readonly Subscriber[];
  jobs?: readonly Job<never>[];
  schedules?: readonly Schedule[];
  keys?: readonly KeyHolder[];
  /** Lists those that work in `db`, so that a restore can say which it brought back to life. */
  credentials?: (db: Db) => Promise<Credential[]>;
  /** What an admin is told before deleting an account. */
  holdings?: (ctx: Context, userId: number) => Promise<Holding[]>;
  /** Mends a restored database before it starts. `former` is the replaced one, if it can be read. */
  restored?: (tx: Tx, former: Db | undefined) => Promise<void>;
  /** What keeps the feature's service from working as it should, in words for the owner. */
  trouble?: (ctx: Context) => Promise<string | null> | string | null;
  /** Catches up as soon as the desktop app has seen the machine wake. */
  wake?: (ctx: Context, sleep: Sleep) => Promise<void>;
  /** Runs every two seconds, for what falls due sooner than is worth a job. It must be quick. */
  tick?: (ctx: Context) => Promise<void>;
  /** Saves what has so far been counted only in memory, so that a backup holds it. */
  flush?: (ctx: Context) => Promise<void>;
  /** Deletes what has outlived its use. Runs daily. */
  sweep?: (ctx: Context) => Promise<void>;
  /** Runs in the order of the module list, before any request is answered. */
  start?: (ctx: Context) => Promise<void>;
  /** Ends answers that would go on for ever, so that the doors can close. */
  hangUp?: (ctx: Context) => void;
  /** Runs in reverse order, after the last request. */
  stop?: (ctx: Context) => Promise<void>;
}

export function defineModule<Routes extends Route = never>(module: Module<Routes>): Module<Routes> {
  return module;
}
