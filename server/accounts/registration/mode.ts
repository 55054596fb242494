import { z } from 'zod';
import { badVariable } from '../../platform/config.ts';
import type { Context } from '../../platform/context.ts';
import { readVariable } from '../../platform/data-dir.shared.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { setupComplete } from '../../platform/setup/setup-link.ts';

const VARIABLE = 'ALLOW_SIGNUP';

export const registrationModes = z.enum(['open', 'invite_only', 'closed']);

export const registrationMode = defineSetting({
  key: 'registration.mode',
  variable: VARIABLE,
  fromEnvironment(env) {
    const text = readVariable(env, VARIABLE);
    if (text === undefined) return undefined;
    const isOpen = z.stringbool().safeParse(text).data;
    if (isOpen === undefined) throw badVariable(VARIABLE, 'Write true or false.');
    return isOpen ? 'open' : 'invite_only';
  },
  schema: registrationModes,
  fallback: 'invite_only',
  form: {
    input: 'select',
    label: 'Who can create an account',
    help: 'Those who join see no private apps until you allow it under Users.',
    choices: [
      { value: 'invite_only', label: 'People with an invite' },
      { value: 'open', label: 'Anyone who can reach Homeport' },
      { value: 'closed', label: 'Nobody, not even with an invite' },
    ],
  },
});

/** Nobody joins ahead of the owner, whose name they could take. */
export const modeInForce = (ctx: Context) =>
  ctx.settings.get(setupComplete) ? ctx.settings.get(registrationMode) : 'closed';
