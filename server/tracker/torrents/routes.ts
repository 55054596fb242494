import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { signedIn, staffOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { listOf, pageQuery } from '../../platform/http/schemas.ts';
import { torrentChanges, visitors } from '../service.ts';
import { tagNames } from '../tags/tags.ts';
import { sendTorrent, storedInfoOf, torrentFile } from './download.ts';
import { deleteTorrent, editTorrent, restoreTorrent } from './edit.ts';
import { fieldSynonyms, torrentFields } from './fields.ts';
import { hashParams, requireVisible } from './find.ts';
import { presentDetail, torrentDetail } from './views.ts';

const read = route({
  method: 'GET',
  path: '/api/torrents/:hash',
  summary: 'Read a torrent; until it is accepted, only its uploader and the staff can',
  access: visitors,
  params: hashParams,
  response: torrentDetail,
  handle: async ({ ctx, actor, params }) =>
    presentDetail(ctx, actor, await requireVisible(ctx, actor, params.hash)),
});

const listFiles = route({
  method: 'GET',
  path: '/api/torrents/:hash/files',
  summary: "List a torrent's files",
  access: visitors,
  params: hashParams,
  query: pageQuery,
  response: listOf(z.object({ path: z.string(), size: z.int() })),
  async handle({ ctx, actor, params, query }) {
    const torrent = await requireVisible(ctx, actor, params.hash);
    const { path } = await storedInfoOf(ctx, torrent);
    return ctx.workers.run('listTorrentFiles', { ...query, path, encoding: torrent.encoding });
  },
});

const download = route({
  method: 'GET',
  path: '/api/torrents/:hash/download',
  summary: 'Download the torrent file, with your passkey in it',
  access: signedIn,
  params: hashParams,
  response: torrentFile,
  handle: async ({ ctx, actor, params }) =>
    sendTorrent(ctx, await requireVisible(ctx, actor, params.hash), actor.userId),
});

const edit = route({
  method: 'PATCH',
  path: '/api/torrents/:hash',
  summary: 'Change your torrent, or as a moderator any; null clears an id or the NFO',
  access: signedIn,
  rateLimit: torrentChanges,
  params: hashParams,
  synonyms: fieldSynonyms,
  body: torrentFields,
  response: torrentDetail,
  async handle({ ctx, actor, params: { hash }, body }) {
    await editTorrent(ctx, actor, hash, body);
    return presentDetail(ctx, actor, await requireVisible(ctx, actor, hash));
  },
});

const putTags = route({
  method: 'PUT',
  path: '/api/torrents/:hash/tags',
  summary: "Replace a torrent's tags",
  access: signedIn,
  rateLimit: torrentChanges,
  params: hashParams,
  body: z.object({ tags: tagNames }),
  response: torrentDetail,
  async handle({ ctx, actor, params: { hash }, body: { tags } }) {
    await editTorrent(ctx, actor, hash, { tags });
    return presentDetail(ctx, actor, await requireVisible(ctx, actor, hash));
  },
});

const remove = route({
  method: 'DELETE',
  path: '/api/torrents/:hash',
  summary: 'Take a torrent off the site and close its swarm; the staff can restore it',
  access: signedIn,
  params: hashParams,
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => deleteTorrent(tx, actor, params.hash)),
});

const restore = route({
  method: 'POST',
  path: '/api/mod/torrents/:hash/restore',
  summary: 'Bring back a deleted torrent, in the state that it had',
  access: staffOnly,
  params: hashParams,
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => restoreTorrent(tx, actor, params.hash)),
});

export const torrentRoutes = [read, listFiles, download, edit, putTags, remove, restore];
