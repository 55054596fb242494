import { onAny } from '../../platform/events.ts';
import { defineModule } from '../../platform/module.ts';
import { requestCreated, requestUpdated, requireRequest } from '../requests/requests.ts';
import { tracker } from '../service.ts';
import { torrentEvents } from '../torrents/events.ts';
import { requireAnyTorrent } from '../torrents/find.ts';
import { fetchesWorks, fetchWork, fetchWorkSoon } from './fetch.ts';
import { keepLinkedWorks } from './keep.ts';
import { linkRoutes } from './link-routes.ts';
import { lookupRoutes } from './lookup-routes.ts';
import { handCatalogue, type WorkLookup } from './lookup.ts';

export const trackerWorksModule = (catalogue: WorkLookup) =>
  defineModule({
    name: 'Films and series',
    service: tracker,
    routes: [...lookupRoutes, ...linkRoutes],
    settings: [fetchesWorks],
    jobs: [fetchWork],
    subscribers: [
      onAny(torrentEvents, async (tx, { target }) => {
        const torrent = await requireAnyTorrent(tx, String(target.id));
        if (torrent.status === 'accepted' && torrent.deletedAt === null) {
          await fetchWorkSoon(tx, 'torrents', torrent);
        }
      }),
      onAny([requestCreated, requestUpdated], async (tx, { target }) =>
        fetchWorkSoon(tx, 'uploadRequests', await requireRequest(tx.db, Number(target.id))),
      ),
    ],
    sweep: keepLinkedWorks,
    start: (ctx) => Promise.resolve(handCatalogue(ctx, catalogue)),
  });
