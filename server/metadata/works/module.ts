import { defineModule } from '../../platform/module.ts';
import { poolsOf } from '../../platform/outbound/connections.ts';
import { MINUTE_MS } from '../../platform/units.shared.ts';
import { daysServed, saveAsks, saveAsksWhenDue } from '../catalogue/asks.ts';
import { landFlights } from '../catalogue/flights.ts';
import { adoptCorrected } from '../catalogue/for-tracker.ts';
import { refreshCatalogue } from '../catalogue/refresh.ts';
import { defaultLanguage, defaultRegion, metadata } from '../service.ts';
import { workFinder } from './finder.ts';
import { forgetAfterDays, forgetUnasked } from './forget.ts';
import { workRoutes } from './routes.ts';

export const worksModule = defineModule({
  name: 'Catalogue',
  service: metadata,
  routes: workRoutes,
  finder: workFinder,
  settings: [metadata.enabled, defaultLanguage, defaultRegion, forgetAfterDays, daysServed],
  subscribers: [adoptCorrected],
  jobs: [refreshCatalogue],
  schedules: [{ job: refreshCatalogue, everyMs: 30 * MINUTE_MS, offsetMs: 7 * MINUTE_MS }],
  tick: saveAsksWhenDue,
  sweep: forgetUnasked,
  async stop(ctx) {
    // Cut short first, or a source that hangs would hold up the stop.
    await poolsOf(ctx).close();
    await landFlights(ctx);
    await saveAsks(ctx);
  },
});
