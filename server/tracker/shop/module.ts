import { defineModule } from '../../platform/module.ts';
import { tracker } from '../service.ts';
import { shopRoutes } from './routes.ts';

export const shopModule = defineModule({
  name: 'Shop',
  service: tracker,
  routes: shopRoutes,
});
