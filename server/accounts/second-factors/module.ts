import { deleteInBatches } from '../../platform/database/retention.ts';
import { on } from '../../platform/events.ts';
import { defineModule } from '../../platform/module.ts';
import { passwordChanged } from '../passwords/change.ts';
import { userRecovered } from '../users/recovery.ts';
import { wrongCodes } from './codes.ts';
import { deviceRoutes } from './device-routes.ts';
import { policySettings, policySubscribers, signOutThoseOverdue } from './policy.ts';
import { clearSecondFactors } from './removal.ts';
import { secondFactorRoutes } from './routes.ts';
import { forgetDevices } from './trusted-devices.ts';

export const secondFactorsModule = defineModule({
  name: 'Second factors',
  routes: [...secondFactorRoutes, ...deviceRoutes],
  settings: [...policySettings, wrongCodes.setting],
  subscribers: [
    ...policySubscribers,
    on(passwordChanged, (tx, { target }) => forgetDevices(tx, Number(target.id))),
    on(userRecovered, async (tx, { target }) => {
      await clearSecondFactors(tx, Number(target.id));
      tx.afterCommit((ctx) => wrongCodes.forget(ctx, String(target.id)));
    }),
  ],
  async credentials(db) {
    const apps = await db
      .selectFrom('totpSecrets')
      .innerJoin('users', 'users.id', 'totpSecrets.userId')
      .select(['username as name', 'sealedSecret as identity'])
      .execute();
    return apps.map((app) => ({ ...app, kind: 'Authenticator app' }));
  },
  async restored({ db }) {
    await db.deleteFrom('trustedDevices').execute();
  },
  tick: signOutThoseOverdue,
  sweep: ({ db, clock }) =>
    deleteInBatches(db, 'trustedDevices', (eb) => eb('expiresAt', '<', clock.now())),
});
