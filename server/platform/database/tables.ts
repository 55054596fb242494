import type { Kysely } from 'kysely';

/** Every table. Each feature adds its own from its folder, by augmenting this interface. */
export interface Tables {
  settings: { key: string; value: string };
}

export type Db = Kysely<Tables>;
