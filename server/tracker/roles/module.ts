import { userCreated } from '../../accounts/users/users.ts';
import { hasRows } from '../../platform/database/queries.shared.ts';
import { onAny } from '../../platform/events.ts';
import { defineModule } from '../../platform/module.ts';
import { HOUR_MS, MINUTE_MS } from '../../platform/units.shared.ts';
import { tracker } from '../service.ts';
import {
  torrentDeleted,
  torrentModerated,
  torrentRestored,
  torrentUploaded,
} from '../torrents/events.ts';
import { requireAnyTorrent } from '../torrents/find.ts';
import { applyRoles, recomputeRoles, selectAutoRoles } from './engine.ts';
import { roleRoutes } from './routes.ts';

export const rolesModule = defineModule({
  name: 'Roles',
  service: tracker,
  routes: roleRoutes,
  jobs: [recomputeRoles],
  schedules: [
    {
      job: recomputeRoles,
      everyMs: HOUR_MS,
      offsetMs: 20 * MINUTE_MS,
      when: (ctx) => ctx.settings.get(tracker.enabled) && hasRows(selectAutoRoles(ctx)),
    },
  ],
  subscribers: [
    onAny([userCreated], (tx, { target }) => applyRoles(tx, [Number(target.id)])),
    onAny(
      [torrentUploaded, torrentModerated, torrentDeleted, torrentRestored],
      async (tx, { target }) => {
        const { uploaderId } = await requireAnyTorrent(tx, String(target.id));
        if (uploaderId !== null) await applyRoles(tx, [uploaderId]);
      },
    ),
  ],
});
