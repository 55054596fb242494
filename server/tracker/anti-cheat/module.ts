import { deleteInBatches } from '../../platform/database/retention.ts';
import { defineModule } from '../../platform/module.ts';
import { DAY_MS } from '../../platform/units.shared.ts';
import { tracker } from '../service.ts';
import { antiCheatEnabled, maxSpeedMb } from './flags.ts';
import { flagRoutes } from './routes.ts';

const KEEP_MS = 365 * DAY_MS;

export const antiCheatModule = defineModule({
  name: 'Anti-cheat',
  service: tracker,
  routes: flagRoutes,
  settings: [antiCheatEnabled, maxSpeedMb],
  sweep: ({ db, clock }) =>
    deleteInBatches(db, 'cheatFlags', (eb) =>
      eb('lastSeenAt', '<', clock.now() - KEEP_MS).and('verdict', 'is not', 'confirmed'),
    ),
});
