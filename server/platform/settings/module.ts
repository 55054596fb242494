import { z } from 'zod';
import type { Actor } from '../actor.ts';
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

const valuesByKey = z.record(z.string(), z.unknown());

const presentValues = (ctx: Context) =>
  Object.fromEntries(
    openSettings(ctx).map(({ setting }) => [setting.key, ctx.settings.get(setting)]),
  );

async function changeAll(ctx: Context, actor: Actor, given: Record<string, unknown>) {
  const settings = openSettings(ctx).map(({ setting }) => setting);
  const shape = Object.fromEntries(settings.map(({ key, schema }) => [key, schema.optional()]));
  const values = parseInput(z.strictObject(shape), given);
  await transact(ctx, async (tx) => {
    for (const setting of settings) {
      if (setting.key in given) await changeSetting(tx, actor, setting, values[setting.key]);
    }
  });
}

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
  summary: 'Change any number of settings by their keys, all or none',
  access: adminOnly,
  body: valuesByKey,
  response: settingsView,
  async handle({ ctx, actor, body }) {
    await changeAll(ctx, actor, body);
    return presentSettings(ctx);
  },
});

const getValues = route({
  method: 'GET',
  path: '/api/admin/settings',
  summary: 'Get the value of each setting, by its key',
  access: adminOnly,
  response: valuesByKey,
  handle: ({ ctx }) => presentValues(ctx),
});

const putValues = route({
  method: 'PUT',
  path: '/api/admin/settings',
  summary: 'Change the settings whose keys are given, all or none',
  access: adminOnly,
  body: valuesByKey,
  response: valuesByKey,
  async handle({ ctx, actor, body }) {
    await changeAll(ctx, actor, body);
    return presentValues(ctx);
  },
});

export const settingsModule = defineModule({
  name: 'Settings',
  routes: [listSettings, changeSettings, getValues, putValues],
});
