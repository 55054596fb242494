import type { Request } from 'express';
import { z } from 'zod';
import { noteCall } from '../../platform/clients/calls.ts';
import type { Context } from '../../platform/context.ts';
import { unavailable } from '../../platform/errors.shared.ts';
import { open } from '../../platform/http/access.ts';
import { produces, route } from '../../platform/http/route.ts';
import { originOf } from '../../platform/network/addresses.ts';
import { readCategories } from '../categories/tree.ts';
import { searchTorrents } from '../search/search.ts';
import { siteName } from '../service.ts';
import { sendTorrent, torrentFile } from '../torrents/download.ts';
import { requireVisible } from '../torrents/find.ts';
import { assertWelcome, requireKeyHolder } from './access.ts';
import { torznabClient } from './client.ts';
import { sendCaps, sendError, sendResults, sendSearchError, XML_TYPE } from './documents.ts';
import { type Entry, logged } from './log.ts';
import { anyText, pageRequestOf, searches, torznabFields, torznabSynonyms } from './query.ts';
import { torznabEnabled } from './settings.ts';

const keyHolders = { ...open, description: 'the holder of a Torznab key' };

function assertEnabled(ctx: Context): void {
  if (!ctx.settings.get(torznabEnabled)) {
    throw unavailable('surface_disabled', 'Torznab is switched off.');
  }
}

async function admit(ctx: Context, req: Request, entry: Entry, key?: string): Promise<number> {
  const holder = await requireKeyHolder(ctx, req, key);
  entry.userId = holder.userId;
  assertWelcome(holder);
  noteCall(ctx, torznabClient, holder.userId, req.get('user-agent'));
  return holder.userId;
}

const api = route({
  method: 'GET',
  path: '/api/torznab/api',
  summary: 'Torznab: `t` is caps, search, tvsearch, movie, music or book',
  access: keyHolders,
  rateLimit: 'none',
  synonyms: torznabSynonyms,
  query: torznabFields,
  response: produces(XML_TYPE),
  failure: sendSearchError,
  handle({ ctx, actor, query, http: { req } }) {
    assertEnabled(ctx);
    const { apikey: key = '', t = '', ...parameters } = query;
    const name = t.toLowerCase();
    const isKnown = name === 'caps' || searches.has(name);
    return logged(ctx, req, { function: isKnown ? name : 'unknown', parameters }, async (entry) => {
      await admit(ctx, req, entry, key);
      const title = ctx.settings.get(siteName);
      if (name === 'caps') return sendCaps(title, await readCategories(ctx));

      const page = await pageRequestOf(ctx, query);
      const found = await searchTorrents(ctx, actor, page);
      entry.results = found.items.length;
      return sendResults({ ...found, title, key, origin: originOf(req), offset: page.offset });
    });
  },
});

const download = route({
  method: 'GET',
  path: '/api/torznab/download',
  summary: "Download the torrent with the hash `id`, holding the passkey of the key's holder",
  access: keyHolders,
  rateLimit: 'none',
  synonyms: { apikey: 'r', hash: 'id', infoHash: 'id' },
  query: z.object({ id: anyText, r: anyText }),
  response: torrentFile,
  failure: sendError,
  handle({ ctx, actor, query: { id = '', r: key }, http: { req } }) {
    assertEnabled(ctx);
    return logged(ctx, req, { function: 'download', parameters: { id } }, async (entry) => {
      const userId = await admit(ctx, req, entry, key);
      return sendTorrent(ctx, await requireVisible(ctx, actor, id.toLowerCase()), userId);
    });
  },
});

export const torznabRoutes = [api, download];
