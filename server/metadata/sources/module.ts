import { on } from '../../platform/events.ts';
import { enqueue } from '../../platform/jobs/queue.ts';
import { defineModule } from '../../platform/module.ts';
import { settingChanged } from '../../platform/settings/settings.ts';
import { DAY_MS, HOUR_MS } from '../../platform/units.shared.ts';
import { forgetSearches } from '../catalogue/search.ts';
import { metadata } from '../service.ts';
import { sources } from './all.ts';
import { imdb } from './imdb/imdb.ts';
import { importRatings } from './imdb/import.ts';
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
  jobs: [importRatings],
  schedules: [{ job: importRatings, everyMs: 7 * DAY_MS, offsetMs: 15 * HOUR_MS }],
  subscribers: [
    on(settingChanged, async (tx, { actor, detail }) => {
      const moved = sources.find(({ baseUrl }) => baseUrl.key === detail.key);
      if (moved) await removeKey(tx, actor, moved, detail.to);
      if (detail.key === imdb.enabled.key && detail.to) await enqueue(tx, importRatings, {});
      tx.afterCommit(forgetSearches);
    }),
  ],
});
