import { z } from 'zod';
import { defineRateLimit } from '../../platform/http/rate-limits.ts';
import { defineSetting } from '../../platform/settings/setting.ts';

export const torznabEnabled = defineSetting({
  key: 'torznab.enabled',
  schema: z.boolean(),
  fallback: true,
  form: {
    input: 'switch',
    label: 'Torznab',
    help: 'Lets Sonarr, Radarr and Prowlarr search the tracker.',
  },
});

export const torznabLogging = defineSetting({
  key: 'torznab.logging',
  schema: z.boolean(),
  fallback: true,
  form: {
    input: 'switch',
    label: 'Keep a log of Torznab requests',
    help: 'It shows admins who searched for what. The statistics come from it too.',
  },
});

export const torznabRequests = defineRateLimit({
  key: 'limits.torznabRequests',
  label: 'Torznab and feed requests',
  help: 'Per member.',
  fallback: 2000,
  windowMinutes: 1,
});
