import { z } from 'zod';
import { conflict } from '../errors.shared.ts';
import { changeUnlessFixed } from '../settings/settings.ts';
import { defineSetupStep } from '../setup/step.ts';
import { httpsEnabled } from './https/settings.ts';
import { keepCertificate, offeredInSetup } from './https/upload.ts';
import { lanAccess, localNameEnabled, mainPort } from './settings.ts';

const input = z.object({
  lan_access: z.boolean(),
  local_name: z.boolean().default(false).describe('Answer to homeport.local.'),
  https: z.boolean().default(false),
  own_certificate: z.boolean().default(false).describe('Use the one that setup has checked.'),
});

export const networkStep = defineSetupStep({
  input,
  unattended: (ctx) => input.parse({ lan_access: ctx.settings.get(lanAccess) }),
  async apply(tx, actor, answer) {
    // The first run may have had to take a spare port. It ends up in phones, so from now on it stays.
    await changeUnlessFixed(tx, actor, mainPort, tx.door.port);
    await changeUnlessFixed(tx, actor, lanAccess, answer.lan_access);
    await changeUnlessFixed(tx, actor, localNameEnabled, answer.local_name);
    await changeUnlessFixed(tx, actor, httpsEnabled, answer.https);
    if (!answer.own_certificate) return;

    const { certificate } = offeredInSetup(tx);
    if (!certificate) {
      throw conflict('certificate_missing', 'Go back to the network, and give your certificate.');
    }
    await keepCertificate(tx, actor, certificate);
  },
});
