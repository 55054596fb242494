import { z } from 'zod';
import { defineRateLimit } from '../../platform/http/rate-limits.ts';
import { defineSetting } from '../../platform/settings/setting.ts';

const mode = <const Modes extends readonly [string, ...string[]]>(modes: Modes) =>
  z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(modes, `Write one of ${modes.join(', ')}.`));

const byAddress = { value: 'allowlist', label: 'The allowed addresses' };
const toAll = { value: 'open', label: 'Anyone who can reach Homeport' };

export const managerAuth = defineSetting({
  key: 'api.managerAuth',
  variable: 'APP_MANAGER_AUTH',
  schema: mode(['allowlist', 'open']),
  fallback: 'allowlist',
  form: { input: 'select', label: 'Who may call as Sonarr or Radarr', choices: [byAddress, toAll] },
});

export const providerEnabled = defineSetting({
  key: 'api.mediaserver',
  schema: z.boolean(),
  fallback: true,
  form: {
    input: 'switch',
    label: 'Plex provider',
    help: 'While it is off, Plex is told to try later.',
  },
});

export const providerAuth = defineSetting({
  key: 'api.mediaserverAuth',
  variable: 'APP_MEDIASERVER_AUTH',
  schema: mode(['allowlist', 'open', 'apikey']),
  fallback: 'allowlist',
  form: {
    input: 'select',
    label: 'Who may call as Plex',
    choices: [byAddress, { value: 'apikey', label: 'Whoever has a key' }, toAll],
  },
});

export const authDisabled = defineSetting({
  key: 'api.authDisabled',
  variable: 'APP_AUTH_DISABLED',
  schema: z.boolean(),
  fallback: false,
  form: {
    input: 'switch',
    label: 'Answer every metadata client',
    help: 'Skips the allowed addresses and keys. Accounts and administration stay guarded.',
  },
});

/** A library refresh is one request for each work, back to back. */
export const clientCalls = defineRateLimit({
  key: 'limits.metadataCalls',
  variable: 'APP_RATE_LIMIT_PER_MINUTE',
  label: 'Requests from Sonarr, Radarr and Plex',
  help: 'Per address. Pictures are not counted.',
  fallback: 10_000,
  windowMinutes: 1,
});

export const callerSettings = [
  managerAuth,
  providerEnabled,
  providerAuth,
  authDisabled,
  clientCalls.setting,
];
