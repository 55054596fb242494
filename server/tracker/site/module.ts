import { defineModule } from '../../platform/module.ts';
import { membersOnly, siteName, tracker } from '../service.ts';
import { siteRoutes } from './routes.ts';

export const trackerSiteModule = defineModule({
  name: 'Tracker',
  service: tracker,
  routes: siteRoutes,
  settings: [tracker.enabled, siteName, membersOnly],
});
