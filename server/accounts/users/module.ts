import { defineModule } from '../../platform/module.ts';
import { ownerId } from './owner.ts';
import { userRoutes } from './routes.ts';

export const usersModule = defineModule({
  name: 'Accounts',
  routes: userRoutes,
  settings: [ownerId],
});
