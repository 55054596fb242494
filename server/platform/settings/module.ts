import { z } from 'zod';
import type { Context } from '../context.ts';
import { transact } from '../database/transaction.ts';
import { adminOnly } from '../http/access.ts';
import { route } from '../http/route.ts';
import { parseInput } from '../http/validate.ts';
import { defineModule } from '../module.ts';
import { settingForm } from './setting.ts';
import { changeSetting } from './settings.ts';

const settingsView = z.object({
  items: z.array(
    settingForm.extend({
      key: z.string(),
      value: z.unknown(),
      default: z.unknown(),
      variable: z.string().nullable(),
      fixed: z.boolean().describe('The variable is set, so the value cannot be changed here.'),
    }),
  ),
});

const openSettings = (ctx: Context) =>
  ctx.modules
    .flatMap((module) => module.settings ?? [])
    .flatMap((setting) => (setting.form ? [{ setting, form: setting.form }] : []));

const presentSettings = (ctx: Context) => ({
  items: openSettings(ctx).map(({ setting, form }) => ({
    ...form,
    key: setting.key,
    value: ctx.settings.get(setting),
    default: setting.fallback,
    variable: setting.variable ?? null,
    fixed: ctx.settings.isFixed(setting),
  })),
});

const listSettings = route({
  method: 'GET',
  path: '/api/v1/admin/settings',
  summary: 'List the settings',
  access: adminOnly,
  response: settingsView,
  handle: ({ ctx }) => presentSettings(ctx),
});

const changeSettings = route({
  method: 'PATCH',
  path: '/api/v1/admin/settings',
  summary: 'Change any number of settings, all or none',
  access: adminOnly,
  body: z.record(z.string(), z.unknown()).describe('New values by key.'),
  response: settingsView,
  async handle({ ctx, actor, body }) {
    const settings = openSettings(ctx).map(({ setting }) => setting);
    const shape = Object.fromEntries(settings.map(({ key, schema }) => [key, schema.optional()]));
    const values = parseInput(z.strictObject(shape), body);
    await transact(ctx, async (tx) => {
      for (const setting of settings) {
        if (setting.key in body) await changeSetting(tx, actor, setting, values[setting.key]);
      }
    });
    return presentSettings(ctx);
  },
});

export const settingsModule = defineModule({
  name: 'Settings',
  routes: [listSettings, changeSettings],
});
