import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { signedIn, staffOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { instant, isoTime, listOf, pageQuery, paragraph } from '../../platform/http/schemas.ts';
import { hashParams, mayManage, noSuchTorrent, requireVisible } from '../torrents/find.ts';
import { torrentStatuses } from '../torrents/tables.ts';
import { readTorrentPage, torrentView } from '../torrents/views.ts';
import { decide, messageKinds, postMessage } from './moderation.ts';
import type { Decision } from './moves.shared.ts';

const MAX_SHOWN_MESSAGES = 500;

const message = paragraph(5000);
const messageSynonyms = { body: 'message', reason: 'message' };

const threadView = z.object({
  status: z.enum(torrentStatuses),
  messages: z.array(
    z.object({
      id: z.int(),
      kind: z.enum(messageKinds),
      author: z.string().nullable(),
      status: z.enum(torrentStatuses).nullable().describe('The state that it led to.'),
      message: z.string(),
      createdAt: instant,
    }),
  ),
});

/** To everyone else there is no thread, not even a closed one. */
async function requireThread(ctx: Context, actor: Actor, hash: string) {
  const torrent = await requireVisible(ctx, actor, hash);
  if (!mayManage(actor, torrent)) throw noSuchTorrent();
  return torrent;
}

async function readThread(ctx: Context, actor: Actor, hash: string) {
  const { id, status } = await requireThread(ctx, actor, hash);
  const rows = await ctx.db
    .selectFrom('moderationMessages as said')
    .leftJoin('users', 'users.id', 'authorId')
    .select([
      'said.id',
      'kind',
      'username as author',
      'status',
      'body as message',
      'said.createdAt',
    ])
    .where('torrentId', '=', id)
    .orderBy('said.id', 'desc')
    .limit(MAX_SHOWN_MESSAGES)
    .execute();
  const messages = rows.reverse().map((row) => ({ ...row, createdAt: isoTime(row.createdAt) }));
  return { status, messages };
}

const thread = route({
  method: 'GET',
  path: '/api/torrents/:hash/moderation/messages',
  summary: 'Read what the uploader and the staff have said about a torrent',
  access: signedIn,
  params: hashParams,
  response: threadView,
  handle: ({ ctx, actor, params }) => readThread(ctx, actor, params.hash),
});

const reply = route({
  method: 'POST',
  path: '/api/torrents/:hash/moderation/messages',
  summary: "Reply in a torrent's thread, leaving its state as it is",
  access: signedIn,
  params: hashParams,
  synonyms: messageSynonyms,
  body: z.object({ message: message.min(1) }),
  status: 201,
  response: threadView,
  async handle({ ctx, actor, params: { hash }, body }) {
    await transact(ctx, async (tx) =>
      postMessage(tx, actor, await requireThread(tx, actor, hash), body.message),
    );
    return readThread(ctx, actor, hash);
  },
});

const queue = route({
  method: 'GET',
  path: '/api/mod/torrents/pending',
  summary: 'List the torrents that wait, oldest first, or the rejected or deleted, newest first',
  access: staffOnly,
  query: pageQuery.extend({
    status: z.enum(['pending', 'changes_requested', 'rejected', 'deleted']).default('pending'),
  }),
  response: listOf(torrentView),
  async handle({ ctx, actor, query: { status, ...page } }) {
    const unlisted = ctx.db.selectFrom('torrents').select('id').where('position', 'is', null);
    const chosen =
      status === 'deleted'
        ? unlisted.where('deletedAt', 'is not', null).orderBy('deletedAt', 'desc')
        : unlisted
            .where((eb) => eb('status', '=', status).and('deletedAt', 'is', null))
            .orderBy('createdAt', status === 'rejected' ? 'desc' : 'asc');
    return readTorrentPage(ctx, actor, chosen.orderBy('id'), page);
  },
});

const withReason = z.object({ message: message.min(1) });
const withAnyRemark = z.object({ message: message.default('') });

const decisionRoute = <Name extends Decision>(
  decision: Name,
  summary: string,
  body: typeof withReason | typeof withAnyRemark,
) =>
  route({
    method: 'POST',
    path: `/api/mod/torrents/:hash/${decision}`,
    summary,
    access: staffOnly,
    params: hashParams,
    synonyms: messageSynonyms,
    body,
    response: z.object({ infoHash: z.string(), status: z.enum(torrentStatuses) }),
    handle: ({ ctx, actor, params, body: given }) =>
      transact(ctx, (tx) => decide(tx, actor, params.hash, decision, given.message)),
  });

export const moderationRoutes = [
  queue,
  thread,
  reply,
  decisionRoute('approve', 'Accept a torrent', withAnyRemark),
  decisionRoute('request-changes', 'Ask the uploader for changes', withReason),
  decisionRoute('reject', 'Reject a torrent', withReason),
  decisionRoute('reset', 'Put a rejected torrent back in the queue', withReason),
];
