import { defineModule } from '../../platform/module.ts';
import { metadata } from '../service.ts';
import { heldRefreshRoutes } from './held-routes.ts';
import { correctionRoutes } from './routes.ts';
import { transferRoutes } from './transfer/routes.ts';

export const correctionsModule = defineModule({
  name: 'Corrections',
  service: metadata,
  routes: [...correctionRoutes, ...heldRefreshRoutes, ...transferRoutes],
});
