import { defineModule } from '../../platform/module.ts';
import { authAttempts } from './check.ts';
import { passwordRoutes } from './routes.ts';

export const passwordsModule = defineModule({
  name: 'Passwords',
  routes: passwordRoutes,
  settings: [authAttempts.setting],
});
