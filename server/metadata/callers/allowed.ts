import ipaddr from 'ipaddr.js';
import type { Generated, Selectable } from 'kysely';
import { z } from 'zod';
import { type Context, inMemory } from '../../platform/context.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { isLoopback, isWithinAny } from '../../platform/network/addresses.ts';
import { defineSetting } from '../../platform/settings/setting.ts';

/** What an address or a key may have of its own. Null takes the setting. */
export interface Preferences {
  language: string | null;
  region: string | null;
  allowsAdult: boolean;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    allowedAddresses: Preferences & {
      id: Generated<number>;
      range: string;
      label: string;
      /** If not, it is let in through the clients' door alone. */
      onMainDoor: boolean;
    };
  }
}

export type AllowedAddress = Selectable<Tables['allowedAddresses']>;

const MAX_REMEMBERED = 1000;

const bitsOf = ({ range }: AllowedAddress) =>
  range.includes('/') ? ipaddr.parseCIDR(range)[1] : 128;

class AllowedList {
  #rules: AllowedAddress[] = [];
  readonly #byAddress = new Map<string, AllowedAddress[]>();

  replace(rules: AllowedAddress[]): void {
    this.#rules = rules.toSorted((a, b) => bitsOf(b) - bitsOf(a));
    this.#byAddress.clear();
  }

  /** Narrowest first. */
  rulesFor(ip: string): AllowedAddress[] {
    const rules =
      this.#byAddress.get(ip) ?? this.#rules.filter(({ range }) => isWithinAny(ip, [range]));
    if (this.#byAddress.size >= MAX_REMEMBERED) this.#byAddress.clear();
    this.#byAddress.set(ip, rules);
    return rules;
  }
}

export const allowedListOf = inMemory(() => new AllowedList());

export const readAllowed = ({ db }: Context) =>
  db.selectFrom('allowedAddresses').selectAll().orderBy('id').execute();

/** Puts the table in force, from the moment that this transaction commits. */
export async function reloadAllowed(tx: Tx): Promise<void> {
  const rules = await readAllowed(tx);
  tx.afterCommit((ctx) => allowedListOf(ctx).replace(rules));
}

/** Whether the public address now set has had its effect, which an admin may since have undone. */
export const loopbackWithdrawn = defineSetting({
  key: 'metadata.loopbackWithdrawn',
  schema: z.boolean(),
  fallback: false,
});

/** Behind a reverse proxy on this machine, every stranger would come from loopback. */
export async function followPublicUrl(tx: Tx, isPublic: boolean): Promise<void> {
  if (isPublic === tx.settings.get(loopbackWithdrawn)) return;
  await tx.settings.store(tx, loopbackWithdrawn, isPublic);
  const ids = (await readAllowed(tx))
    .filter(({ range }) => isLoopback(range.split('/')[0]))
    .map(({ id }) => id);
  await tx.db
    .updateTable('allowedAddresses')
    .set({ onMainDoor: !isPublic })
    .where('id', 'in', ids)
    .execute();
  await reloadAllowed(tx);
}
