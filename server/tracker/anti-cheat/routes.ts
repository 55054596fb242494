import { z } from 'zod';
import { readPage } from '../../platform/database/queries.shared.ts';
import { transact } from '../../platform/database/transaction.ts';
import { staffOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import {
  instant,
  isoTime,
  listOf,
  pageQuery,
  paragraph,
  rowId,
} from '../../platform/http/schemas.ts';
import { catchUp } from '../announce/live.ts';
import { flagKinds, reviewFlag, selectFlags, verdicts } from './flags.ts';

const PATH = '/api/mod/anti-cheat/flags';

const flagView = z.object({
  id: z.int(),
  kind: z.enum(flagKinds),
  status: z.enum(['unreviewed', 'reviewed']),
  userId: z.int(),
  username: z.string(),
  infoHash: z.string(),
  title: z.string(),
  size: z.int(),
  evidence: z
    .object({
      peerId: z.string().describe('In hex.'),
      client: z.string(),
      uploadedBytes: z.int(),
      seconds: z.int().describe('Since that client’s announce before.'),
    })
    .describe('Of the latest time.'),
  occurrences: z.int().describe('At most one is counted per member, kind and hour.'),
  verdict: z.enum(verdicts).nullable(),
  note: z.string(),
  reviewedBy: z.string().nullable(),
  createdAt: instant,
  lastSeenAt: instant,
  reviewedAt: instant.nullable(),
});

const presentFlag = (
  flag: Awaited<ReturnType<ReturnType<typeof selectFlags>['executeTakeFirstOrThrow']>>,
) => ({
  ...flag,
  status: flag.verdict ? ('reviewed' as const) : ('unreviewed' as const),
  createdAt: isoTime(flag.createdAt),
  lastSeenAt: isoTime(flag.lastSeenAt),
  reviewedAt: isoTime(flag.reviewedAt),
});

const list = route({
  method: 'GET',
  path: PATH,
  summary: 'List the announces that looked like cheating, the newest first',
  access: staffOnly,
  query: pageQuery.extend({
    status: flagView.shape.status.optional(),
    kind: z.enum(flagKinds).optional(),
    userId: rowId.optional(),
  }),
  response: listOf(flagView),
  async handle({ ctx, query }) {
    await catchUp(ctx);
    let flags = selectFlags(ctx).orderBy('cheatFlags.id', 'desc');
    if (query.status) {
      flags = flags.where('verdict', query.status === 'reviewed' ? 'is not' : 'is', null);
    }
    if (query.kind) flags = flags.where('kind', '=', query.kind);
    if (query.userId) flags = flags.where('userId', '=', query.userId);
    const { items, total } = await readPage(flags, query);
    return { items: items.map(presentFlag), total };
  },
});

const review = route({
  method: 'PUT',
  path: `${PATH}/:id`,
  summary: 'Record what you make of a flag. That bans nobody',
  access: staffOnly,
  params: z.object({ id: rowId }),
  body: z.object({ verdict: z.enum(verdicts), note: paragraph(2000).default('') }),
  response: flagView,
  handle: ({ ctx, actor, params, body }) =>
    transact(ctx, (tx) => reviewFlag(tx, actor, params.id, body.verdict, body.note)).then(
      presentFlag,
    ),
});

export const flagRoutes = [list, review];
