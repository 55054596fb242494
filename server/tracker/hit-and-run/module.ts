import { hasRows } from '../../platform/database/queries.shared.ts';
import { on } from '../../platform/events.ts';
import { defineModule } from '../../platform/module.ts';
import { settingChanged } from '../../platform/settings/settings.ts';
import { HOUR_MS, MINUTE_MS } from '../../platform/units.shared.ts';
import { tracker } from '../service.ts';
import { sweepObligations } from './judge.ts';
import { enforcedSince, hnrEnabled, hnrSettings } from './obligations.ts';
import { forgetSettled } from './retention.ts';
import { obligationRoutes } from './routes.ts';

export const hitAndRunModule = defineModule({
  name: 'Hit-and-run',
  service: tracker,
  routes: obligationRoutes,
  settings: hnrSettings,
  jobs: [sweepObligations],
  schedules: [
    {
      job: sweepObligations,
      everyMs: HOUR_MS,
      offsetMs: 10 * MINUTE_MS,
      when: ({ db }) => hasRows(db.selectFrom('transfers')),
    },
  ],
  subscribers: [
    on(settingChanged, async (tx, { detail: { key, to } }) => {
      if (key === hnrEnabled.key && to === true) {
        await tx.settings.store(tx, enforcedSince, tx.clock.now());
      }
    }),
  ],
  sweep: forgetSettled,
});
