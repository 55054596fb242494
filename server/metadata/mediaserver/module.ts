import { defineModule } from '../../platform/module.ts';
import { metadata } from '../service.ts';
import { readdress } from './readdress.ts';
import { providerRoutes } from './routes.ts';

export const mediaserverModule = defineModule({
  name: 'Media-server provider',
  service: metadata,
  routes: [...providerRoutes, readdress],
});
