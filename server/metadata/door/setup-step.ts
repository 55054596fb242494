import { z } from 'zod';
import { changeUnlessFixed } from '../../platform/settings/settings.ts';
import { defineSetupStep } from '../../platform/setup/step.ts';
import { metadata } from '../service.ts';
import { doorEnabled } from './settings.ts';

const UNASKED = { enabled: true, clients_door: false };

export const metadataStep = defineSetupStep({
  input: z.object({ enabled: z.boolean(), clients_door: z.boolean() }).default(UNASKED),
  unattended: () => UNASKED,
  async apply(tx, actor, { enabled, clients_door }) {
    await changeUnlessFixed(tx, actor, metadata.enabled, enabled);
    await changeUnlessFixed(tx, actor, doorEnabled, clients_door);
  },
});
