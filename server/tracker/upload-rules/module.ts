import { defineModule } from '../../platform/module.ts';
import { tracker } from '../service.ts';
import { uploadRuleRoutes } from './routes.ts';
import { uploadRules } from './rules.ts';

export const uploadRulesModule = defineModule({
  name: 'Upload rules',
  service: tracker,
  routes: uploadRuleRoutes,
  settings: [uploadRules],
});
