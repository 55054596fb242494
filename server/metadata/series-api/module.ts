import { defineModule } from '../../platform/module.ts';
import { metadata } from '../service.ts';
import { repeatShortcut, repeatsOf } from './repeats.ts';
import { seriesRoutes } from './routes.ts';
import { serviceRoutes, servicesUrl } from './services.ts';

const AFFECTS_ANSWERS = /^(?:item|override|refresh|dataset|list|setting)\./;

export const seriesApiModule = defineModule({
  name: 'Series API',
  service: metadata,
  routes: [...seriesRoutes, ...serviceRoutes],
  shortcut: repeatShortcut,
  settings: [servicesUrl],
  subscribers: [
    {
      hears: (action) => AFFECTS_ANSWERS.test(action),
      handle: (tx) => tx.afterCommit((ctx) => repeatsOf(ctx).clear()),
    },
  ],
});
