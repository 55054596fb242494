import { defineModule } from '../../platform/module.ts';
import { apprepo } from '../service.ts';
import { authenticateDeployToken } from './deploy-tokens.ts';
import { deployTokenRoutes } from './routes.ts';

export const deployTokensModule = defineModule({
  name: 'Deploy tokens',
  service: apprepo,
  routes: deployTokenRoutes,
  authenticators: [authenticateDeployToken],
});
