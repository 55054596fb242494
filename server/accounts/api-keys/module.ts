import { defineModule } from '../../platform/module.ts';
import { authenticateApiKey } from './api-keys.ts';
import { apiKeyRoutes } from './routes.ts';

export const apiKeysModule = defineModule({
  name: 'API keys',
  routes: apiKeyRoutes,
  authenticators: [authenticateApiKey],
});
