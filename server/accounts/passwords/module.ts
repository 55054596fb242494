import { defineModule } from '../../platform/module.ts';
import { failedSignIns } from './check.ts';
import { passwordRoutes } from './routes.ts';

export const passwordsModule = defineModule({
  name: 'Passwords',
  routes: passwordRoutes,
  settings: [failedSignIns.setting],
});
