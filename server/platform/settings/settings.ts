import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '../actor.ts';
import { badVariable } from '../config.ts';
import type { Environment } from '../data-dir.shared.ts';
import type { Db } from '../database/tables.ts';
import type { Tx } from '../database/transaction.ts';
import { conflict } from '../errors.shared.ts';
import { defineEvent, emit } from '../events.ts';
import { readSettingVariable, type Setting, type SettingChange } from './setting.ts';

declare module '../context.ts' {
  interface Context {
    readonly settings: Settings;
  }
}

export const settingChanged = defineEvent<SettingChange>('setting.changed');

/** The settings in force, from memory: a variable, else what was stored, else the fallback. */
export class Settings {
  readonly #fixed: Map<string, unknown>;
  readonly #stored: Map<string, unknown>;

  private constructor(fixed: Map<string, unknown>, stored: Map<string, unknown>) {
    this.#fixed = fixed;
    this.#stored = stored;
  }

  static async load(db: Db, settings: readonly Setting[], env: Environment): Promise<Settings> {
    const rows = await db.selectFrom('settings').selectAll().execute();
    const stored = new Map(rows.map(({ key, value }) => [key, JSON.parse(value) as unknown]));
    return new Settings(readFixedValues(settings, env), stored);
  }

  get<Value>({ key, fallback }: Setting<Value>): Value {
    const source = this.#fixed.has(key) ? this.#fixed : this.#stored;
    return source.has(key) ? (source.get(key) as Value) : fallback;
  }

  isFixed({ key }: Setting): boolean {
    return this.#fixed.has(key);
  }

  /** Stores a value without an event. It takes force when `tx` commits. */
  async store<Value>(tx: Tx, { key }: Setting<Value>, value: Value): Promise<void> {
    await storeValue(tx.db, key, value);
    tx.afterCommit(() => void this.#stored.set(key, value));
  }
}

export async function changeSetting<Value>(
  tx: Tx,
  actor: Actor,
  setting: Setting<Value>,
  to: Value,
): Promise<void> {
  const { key, form, changeEvent = settingChanged } = setting;
  const name = form?.label ?? key;
  const from = tx.settings.get(setting);
  if (isDeepStrictEqual(from, to)) return;
  if (tx.settings.isFixed(setting)) {
    throw conflict(
      'setting_fixed',
      `"${name}" is fixed by the variable ${setting.variable ?? ''}. Change or remove that instead.`,
    );
  }
  await tx.settings.store(tx, setting, to);
  await emit(tx, changeEvent(actor, { type: 'setting', id: key, name }, { key, from, to }));
}

/** For the wizard, whose answer yields to a variable. */
export async function changeUnlessFixed<Value>(
  tx: Tx,
  actor: Actor,
  setting: Setting<Value>,
  to: Value,
): Promise<void> {
  if (!tx.settings.isFixed(setting)) await changeSetting(tx, actor, setting, to);
}

export async function readStoredValue(db: Db, key: string): Promise<unknown> {
  const row = await db
    .selectFrom('settings')
    .select('value')
    .where('key', '=', key)
    .executeTakeFirst();
  return row && (JSON.parse(row.value) as unknown);
}

export async function storeValue(db: Db, key: string, value: unknown): Promise<void> {
  await db
    .replaceInto('settings')
    .values({ key, value: JSON.stringify(value) })
    .execute();
}

function readFixedValues(settings: readonly Setting[], env: Environment): Map<string, unknown> {
  const fixed = new Map<string, unknown>();
  for (const setting of settings) {
    const value = readSettingVariable(setting, env);
    if (value === undefined) continue;
    const { success, data, error } = setting.schema.safeParse(value);
    if (!success) throw badVariable(setting.variable ?? '', error.issues[0]?.message ?? '');
    fixed.set(setting.key, data);
  }
  return fixed;
}
