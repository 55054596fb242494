import { z } from 'zod';
import { type Environment, readVariable } from '../data-dir.shared.ts';
import type { EventType } from '../events.ts';

export const settingForm = z.object({
  input: z.enum(['switch', 'number', 'text', 'paragraph', 'list', 'select']),
  label: z.string(),
  help: z.string().optional(),
  unit: z.string().optional(),
  placeholder: z.string().optional(),
  zero: z.string().optional().describe('What a number stands for when it is 0.'),
  choices: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
});

/** How a form asks for a port to listen on. At 0 the system chooses one. */
export const portInput = { input: 'number', zero: 'Any free one' } as const;

export interface SettingChange {
  key: string;
  from: unknown;
  to: unknown;
}

export interface Setting<Value = unknown> {
  key: string;
  schema: z.ZodType<Value>;
  fallback: Value;
  /** How the console asks for it. A setting without a form is Homeport's own, and not in the API. */
  form?: z.infer<typeof settingForm>;
  /** The variable that, when set, wins over the console. */
  variable?: string;
  /** Reads the variable, where its text is not simply the value. */
  fromEnvironment?: (env: Environment) => Value | undefined;
  /** Says where this machine listens, or how it behaves, so a restore leaves it as it is. */
  ofThisMachine?: true;
  /** Emitted in place of `setting.changed`. */
  changeEvent?: EventType<SettingChange>;
  /** For a value that is an address or a list of names: the names that Homeport answers to. */
  hostNames?(value: Value): string[];
}

export function defineSetting<Value>(
  setting: Setting<NoInfer<Value>> & { schema: z.ZodType<Value> },
): Setting<Value> {
  return setting;
}

/** The value that a setting's variable spells, not yet checked. */
export function readSettingVariable(setting: Setting, env: Environment): unknown {
  if (setting.fromEnvironment) return setting.fromEnvironment(env);
  const text = setting.variable && readVariable(env, setting.variable);
  if (text === undefined) return undefined;
  switch (setting.form?.input) {
    case 'switch':
      return z.stringbool().safeParse(text).data ?? text;
    case 'number':
      return Number(text);
    case 'list':
      return text.split(/[\s,]+/).filter(Boolean);
    default:
      return text;
  }
}
