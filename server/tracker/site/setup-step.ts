import { z } from 'zod';
import { changeSetting } from '../../platform/settings/settings.ts';
import { defineSetupStep } from '../../platform/setup/step.ts';
import { membersOnly, tracker } from '../service.ts';

export const trackerStep = defineSetupStep({
  input: z.object({ enabled: z.boolean(), members_only: z.boolean() }),
  unattended: () => ({ enabled: true, members_only: false }),
  async apply(tx, actor, { enabled, members_only }) {
    const answers = [
      [tracker.enabled, enabled],
      [membersOnly, members_only],
    ] as const;
    for (const [setting, answer] of answers) {
      if (!tx.settings.isFixed(setting)) await changeSetting(tx, actor, setting, answer);
    }
  },
});
