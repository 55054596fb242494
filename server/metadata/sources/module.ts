import { on } from '../../platform/events.ts';
import { defineModule } from '../../platform/module.ts';
import { settingChanged } from '../../platform/settings/settings.ts';
import { forgetSearches } from '../catalogue/search.ts';
import { metadata } from '../service.ts';
import { sources } from './all.ts';
import { removeKey } from './keys.ts';
import { outsideResolver } from './loop-guard.ts';
import { sourceRoutes } from './routes.ts';

export const sourcesModule = defineModule({
  name: 'Sources',
  service: metadata,
  routes: sourceRoutes,
  settings: [
    ...sources.flatMap(({ enabled, baseUrl, pictureUrl = [] }) =>
      [enabled, baseUrl, pictureUrl].flat(),
    ),
    outsideResolver,
  ],
  subscribers: [
    on(settingChanged, async (tx, { actor, detail }) => {
      const moved = sources.find(({ baseUrl }) => baseUrl.key === detail.key);
      if (moved) await removeKey(tx, actor, moved, detail.to);
      tx.afterCommit(forgetSearches);
    }),
  ],
});
