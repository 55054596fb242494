import { z } from 'zod';
import { changeUnlessFixed } from '../../platform/settings/settings.ts';
import { defineSetupStep } from '../../platform/setup/step.ts';
import { membersOnly, tracker } from '../service.ts';

export const trackerStep = defineSetupStep({
  input: z.object({ enabled: z.boolean(), members_only: z.boolean() }),
  unattended: () => ({ enabled: true, members_only: false }),
  async apply(tx, actor, { enabled, members_only }) {
    await changeUnlessFixed(tx, actor, tracker.enabled, enabled);
    await changeUnlessFixed(tx, actor, membersOnly, members_only);
  },
});
