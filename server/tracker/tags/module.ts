import { z } from 'zod';
import { isStaff } from '../../platform/actor.ts';
import { transact } from '../../platform/database/transaction.ts';
import { onAny } from '../../platform/events.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { listOf, rowId, wholeList } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { tracker, visitors } from '../service.ts';
import { torrentEvents } from '../torrents/events.ts';
import { createTag, deleteTag, publishTagsIfAccepted, tagName, tagView } from './tags.ts';

const listTags = route({
  method: 'GET',
  path: '/api/tags',
  summary: 'List the tags; one that came with an upload is for the staff until that is accepted',
  access: visitors,
  response: listOf(tagView),
  async handle({ ctx, actor }) {
    const all = ctx.db.selectFrom('tags').selectAll().orderBy('slug');
    return wholeList(await (isStaff(actor) ? all : all.where('isPublic', '=', true)).execute());
  },
});

const create = route({
  method: 'POST',
  path: '/api/admin/tags',
  summary: 'Add a tag',
  access: adminOnly,
  body: z.object({ name: tagName }),
  status: 201,
  response: tagView,
  handle: ({ ctx, actor, body }) => transact(ctx, (tx) => createTag(tx, actor, body.name)),
});

const remove = route({
  method: 'DELETE',
  path: '/api/admin/tags/:id',
  summary: 'Delete a tag, and take it off every torrent',
  access: adminOnly,
  params: z.object({ id: rowId }),
  response: noContent,
  handle: ({ ctx, actor, params }) => transact(ctx, (tx) => deleteTag(tx, actor, params.id)),
});

export const tagsModule = defineModule({
  name: 'Tags',
  service: tracker,
  routes: [listTags, create, remove],
  subscribers: [
    onAny(torrentEvents, (tx, { target }) => publishTagsIfAccepted(tx, String(target.id))),
  ],
});
