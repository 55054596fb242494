import { z } from 'zod';
import { defineEvent } from '../platform/events.ts';
import { defineRateLimit } from '../platform/http/rate-limits.ts';
import type { Service } from '../platform/module.ts';
import { defineSetting, type SettingChange } from '../platform/settings/setting.ts';

export const repoConfigUpdated = defineEvent<SettingChange>('repo.config_updated');

export const apprepo: Service = {
  id: 'apprepo',
  title: 'app repository',
  enabled: defineSetting({
    key: 'repo.enabled',
    schema: z.boolean(),
    fallback: true,
    changeEvent: repoConfigUpdated,
    form: {
      input: 'switch',
      label: 'App repository',
      help: 'While it is off, phones are told to try again later. Nothing is deleted.',
    },
  }),
};

/** Filling in an app, or a release with one APK for each ABI, takes many changes in a row. */
export const appChanges = defineRateLimit({
  key: 'limits.appChanges',
  label: 'Uploads and app edits',
  help: 'Per maintainer or deploy token. Admins are not counted.',
  fallback: 120,
  windowMinutes: 1,
});
