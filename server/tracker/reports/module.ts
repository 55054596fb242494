import { defineModule } from '../../platform/module.ts';
import { tracker } from '../service.ts';
import { reportRoutes } from './routes.ts';

export const reportsModule = defineModule({
  name: 'Reports',
  service: tracker,
  routes: reportRoutes,
});
