import { z } from 'zod';
import { on } from '../events.ts';
import { defineModule } from '../module.ts';
import { changeSetting, settingChanged } from '../settings/settings.ts';
import { defineSetupStep } from '../setup/step.ts';
import {
  allowedHosts,
  lanAccess,
  mainPort,
  publicUrl,
  trustedProxies,
  wantedBind,
} from './settings.ts';

export const networkStep = defineSetupStep({
  input: z.object({ lan_access: z.boolean() }),
  unattended: (ctx) => ({ lan_access: ctx.settings.get(lanAccess) }),
  async apply(tx, actor, { lan_access }) {
    if (tx.settings.isFixed(lanAccess)) return;
    // The first run may have had to take a spare port. It ends up in phones, so from now on it stays.
    await changeSetting(tx, actor, mainPort, tx.door.port);
    await changeSetting(tx, actor, lanAccess, lan_access);
  },
});

export const networkModule = defineModule({
  name: 'Network',
  settings: [lanAccess, mainPort, publicUrl, allowedHosts, trustedProxies],
  subscribers: [
    on(settingChanged, (tx, { detail }) => {
      if (detail.key !== lanAccess.key) return;
      tx.afterCommit(({ door, config, settings }) =>
        door.moveTo(wantedBind(config, settings).host),
      );
    }),
  ],
});
