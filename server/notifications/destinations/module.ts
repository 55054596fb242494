import { defineModule } from '../../platform/module.ts';
import { oweToDestinations } from './destinations.ts';
import { logRoutes } from './log-routes.ts';
import { destinationRoutes } from './routes.ts';

export const destinationsModule = defineModule({
  name: 'Destinations',
  routes: [...destinationRoutes, ...logRoutes],
  subscribers: [oweToDestinations],
});
