import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import { noteCall } from '../../platform/clients/calls.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { redirect } from '../../platform/http/replies.ts';
import { produces, route } from '../../platform/http/route.ts';
import { rowId, timeBound } from '../../platform/http/schemas.ts';
import { runNow } from '../../platform/jobs/queue.ts';
import { inRepository, sendRepositoryFile } from '../serving.ts';
import { fdroid, obtainium } from './clients.ts';
import { type Edition, type EditionFile, editionPath } from './editions.shared.ts';
import { currentEditionFor, namedEditionFor } from './readers.ts';
import { rebuildIndex } from './rebuild.ts';
import { indexStatus, readIndexStatus } from './status.ts';
import { advanceTimestamp } from './timestamp.ts';

/** Anything else in its place is a file that does not exist, not a bad request. */
const timestamp = rowId.catch(0);

function contentTypeOf(file: EditionFile): string {
  if (file.endsWith('.xml')) return 'application/xml; charset=utf-8';
  return file.endsWith('.jar') ? 'application/java-archive' : 'application/json';
}

function sendEdition(ctx: Context, actor: Actor, edition: Edition, file: EditionFile) {
  return sendRepositoryFile(actor, {
    path: editionPath(ctx.config.dataDir, edition, file),
    contentType: contentTypeOf(file),
    etag: `${edition.folder}-${edition.timestamp}`,
    lastModifiedMs: edition.lastModified,
  });
}

function currentFileRoute<File extends EditionFile>(file: File, summary: string) {
  return route({
    ...inRepository(`/${file}`),
    summary,
    response: produces(contentTypeOf(file)),
    async handle({ ctx, actor, http }) {
      const edition = await currentEditionFor(ctx, actor);
      const client = file === 'index.xml' ? obtainium : fdroid;
      noteCall(ctx, client, actor.userId, http.req.get('user-agent'));
      return sendEdition(ctx, actor, edition, file);
    },
  });
}

const getAddressItself = route({
  ...inRepository(''),
  summary: 'Fetch index v2; a browser is sent on to the catalogue',
  response: produces('application/json'),
  async handle({ ctx, actor, http: { req, res } }) {
    res.vary('Accept');
    // A phone's camera opens the QR code in its browser, and no client asks for HTML.
    if (req.accepts('json', 'html') === 'html') return redirect('/apps');
    return sendEdition(ctx, actor, await currentEditionFor(ctx, actor), 'index-v2.json');
  },
});

const getFrozenIndex = route({
  ...inRepository('/index-v2-:timestamp.json'),
  summary: 'Fetch the index that an entry.jar names',
  params: z.object({ timestamp }),
  response: produces('application/json'),
  handle: async ({ ctx, actor, params }) =>
    sendEdition(ctx, actor, await namedEditionFor(ctx, actor, params.timestamp), 'index-v2.json'),
});

const getDiff = route({
  ...inRepository('/diff/:from-:to.json'),
  summary: 'Fetch a diff that an entry.jar names',
  params: z.object({ from: timestamp, to: timestamp }),
  response: produces('application/json'),
  handle: async ({ ctx, actor, params }) =>
    sendEdition(
      ctx,
      actor,
      await namedEditionFor(ctx, actor, params.to),
      `diff-${params.from}.json`,
    ),
});

const reindex = route({
  method: 'POST',
  path: '/api/v1/admin/repo/reindex',
  summary: 'Rebuild the public and private indexes, and answer once they are being served',
  access: adminOnly,
  response: indexStatus,
  async handle({ ctx }) {
    await runNow(ctx, rebuildIndex, {});
    return readIndexStatus(ctx);
  },
});

const advanceIndex = route({
  method: 'PUT',
  path: '/api/v1/admin/repo/timestamp',
  summary: 'Publish an index dated no earlier than this, for phones that hold a later one',
  access: adminOnly,
  body: z.object({ not_before: timeBound('start') }),
  response: indexStatus,
  async handle({ ctx, actor, body }) {
    await transact(ctx, (tx) => advanceTimestamp(tx, actor, body.not_before));
    await runNow(ctx, rebuildIndex, {});
    return readIndexStatus(ctx);
  },
});

export const indexRoutes = [
  getAddressItself,
  currentFileRoute('entry.jar', 'Fetch the signed entry to index v2'),
  currentFileRoute('index-v1.jar', 'Fetch the signed index v1'),
  currentFileRoute('index-v2.json', 'Fetch index v2'),
  currentFileRoute('index.xml', 'Fetch the unsigned index that Obtainium reads'),
  getFrozenIndex,
  getDiff,
  reindex,
  advanceIndex,
];
