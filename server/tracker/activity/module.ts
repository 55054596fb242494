import { defineModule } from '../../platform/module.ts';
import { HOUR_MS } from '../../platform/units.shared.ts';
import { tracker } from '../service.ts';
import { torrentClient } from './client.ts';
import { crossSeedRoutes } from './cross-seeds.ts';
import { countSwarms, historyRoute, sweepHistory } from './history.ts';
import { memberActivityRoutes } from './member-routes.ts';
import { forgetUnusedTransfers } from './unused-transfers.ts';

export const activityModule = defineModule({
  name: 'Swarm activity',
  service: tracker,
  clients: [torrentClient],
  routes: [...memberActivityRoutes, historyRoute, ...crossSeedRoutes],
  jobs: [countSwarms],
  schedules: [{ job: countSwarms, everyMs: 6 * HOUR_MS, offsetMs: 3 * HOUR_MS }],
  async sweep(ctx) {
    await sweepHistory(ctx);
    await forgetUnusedTransfers(ctx);
  },
});
