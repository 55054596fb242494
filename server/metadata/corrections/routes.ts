import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { badRequest } from '../../platform/errors.shared.ts';
import { storeFile } from '../../platform/files/store.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { listOf, wholeList } from '../../platform/http/schemas.ts';
import { readLocks, requireWork } from '../catalogue/find.ts';
import { MAX_MEDIA_BYTES } from '../media/limits.shared.ts';
import { extensionOf } from '../media/types.ts';
import { recordUpload } from '../media/uploads.ts';
import { addEpisodes, newEpisode, removeEpisode } from './edits.ts';
import { changeLocks, lockAddress, newLock } from './locks.ts';
import { lockView, presentLock, workParams } from './views.ts';
import type { Context } from '../../platform/context.ts';

const MAX_AT_ONCE = 2000;

const common = { access: adminOnly, params: workParams } as const;
const synonyms = { seasonNumber: 'season', episodeNumber: 'episode' };
const lockList = listOf(lockView);

async function locksOf(ctx: Context, id: number) {
  return wholeList((await readLocks(ctx, (await requireWork(ctx, id)).id)).map(presentLock));
}

const listLocks = route({
  ...common,
  method: 'GET',
  path: '/api/v1/admin/works/:id/locks',
  summary: 'List the locks on a work, its seasons and its episodes',
  response: lockList,
  handle: ({ ctx, params }) => locksOf(ctx, params.id),
});

const setLock = route({
  ...common,
  method: 'PUT',
  path: '/api/v1/admin/works/:id/locks',
  summary: 'Lock a field to a value, which then outlives every refresh',
  synonyms,
  body: newLock,
  response: lockList,
  async handle({ ctx, actor, params: { id }, body }) {
    await transact(ctx, (tx) => changeLocks(tx, actor, id, { set: [body] }));
    return locksOf(ctx, id);
  },
});

const liftLock = route({
  ...common,
  method: 'DELETE',
  path: '/api/v1/admin/works/:id/locks',
  summary: 'Lift a lock',
  synonyms,
  query: lockAddress,
  response: lockList,
  async handle({ ctx, actor, params: { id }, query }) {
    await transact(ctx, (tx) => changeLocks(tx, actor, id, { lift: [query] }));
    return locksOf(ctx, id);
  },
});

const changeMany = route({
  ...common,
  method: 'PATCH',
  path: '/api/v1/admin/works/:id/locks',
  summary: 'Set and lift many locks, all or none',
  body: z
    .object({ set: z.array(newLock).max(MAX_AT_ONCE), lift: z.array(lockAddress).max(MAX_AT_ONCE) })
    .partial(),
  response: lockList,
  async handle({ ctx, actor, params: { id }, body }) {
    await transact(ctx, (tx) => changeLocks(tx, actor, id, body));
    return locksOf(ctx, id);
  },
});

const uploadMedia = route({
  ...common,
  method: 'POST',
  path: '/api/v1/admin/works/:id/media',
  summary: 'Lock a picture or the theme to a file of your own',
  upload: {
    fileField: 'file',
    maxBytes: () => MAX_MEDIA_BYTES,
    fields: lockAddress.extend({
      field: z.enum(['poster', 'background', 'banner', 'logo', 'image', 'theme']),
    }),
  },
  response: lockList,
  async handle({ ctx, actor, params: { id }, receiveUpload }) {
    await requireWork(ctx, id);
    await receiveUpload(async (file, address) => {
      const extension = await extensionOf(file.path);
      if (!extension || (extension === 'mp3') !== (address.field === 'theme')) {
        const wanted = address.field === 'theme' ? 'an MP3 file' : 'a JPEG, PNG or WebP picture';
        throw badRequest('wrong_media_type', `This is not ${wanted}.`);
      }
      await storeFile(ctx, { ...file, area: 'assets', extension }, async (tx, fileId) => {
        const value = await recordUpload(tx, id, fileId, extension);
        await changeLocks(tx, actor, id, { set: [{ ...address, value }] });
      });
    });
    return locksOf(ctx, id);
  },
});

const add = route({
  ...common,
  method: 'POST',
  path: '/api/v1/admin/works/:id/episodes',
  summary: 'Add episodes by hand; a new season comes with its first',
  body: z.object({ episodes: z.array(newEpisode).min(1).max(MAX_AT_ONCE) }),
  response: noContent,
  handle: ({ ctx, actor, params, body }) =>
    transact(ctx, (tx) => addEpisodes(tx, actor, params.id, body.episodes)),
});

const remove = route({
  ...common,
  method: 'DELETE',
  path: '/api/v1/admin/works/:id/episodes/:key',
  summary: 'Remove an episode that was added by hand',
  params: workParams.extend({ key: z.string() }),
  response: noContent,
  handle: ({ ctx, actor, params }) =>
    transact(ctx, (tx) => removeEpisode(tx, actor, params.id, params.key)),
});

export const correctionRoutes = [
  listLocks,
  setLock,
  liftLock,
  changeMany,
  uploadMedia,
  add,
  remove,
];
