import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { adminOnly } from '../../../platform/http/access.ts';
import { sendText } from '../../../platform/http/replies.ts';
import { noContent, produces, route } from '../../../platform/http/route.ts';
import { listOf, pageQuery } from '../../../platform/http/schemas.ts';
import { SECOND_MS } from '../../../platform/units.shared.ts';
import { language } from '../../catalogue/values.ts';
import { exportLocks } from './export.ts';
import { MAX_IMPORT_BYTES, nfoParts, usualNfoParts } from './formats.shared.ts';
import { countChanges, type Outcome, outcomeView } from './outcome.ts';
import {
  discardRun,
  requireRun,
  type Run,
  runStates,
  startApplying,
  startPreview,
} from './runs.ts';

const PATIENCE_MS = 3 * SECOND_MS;

const runView = listOf(outcomeView).extend({
  id: z.string(),
  state: z.enum(runStates),
  progress: z.number().describe('From 0 to 1.'),
  totals: z.object({ works: z.int(), changes: z.int(), unchanged: z.int(), faults: z.int() }),
});

/** Works with faults come first. One with nothing to say is only counted. */
function presentRun(
  { id, state, progress, entries, outcomes }: Run,
  { offset, limit } = pageQuery.parse({}),
) {
  const sum = (count: (outcome: Outcome) => number) =>
    outcomes.reduce((total, outcome) => total + count(outcome), 0);
  const listed = outcomes
    .filter((outcome) => countChanges(outcome) + outcome.faults.length > 0)
    .sort((a, b) => Math.sign(b.faults.length) - Math.sign(a.faults.length) || a.id - b.id);
  const totals = {
    works: entries.length,
    changes: sum(countChanges),
    unchanged: sum(({ unchanged }) => unchanged),
    faults: sum(({ faults }) => faults.length),
  };
  return {
    id,
    state,
    progress,
    totals,
    items: listed.slice(offset, offset + limit),
    total: listed.length,
  };
}

/** A small import is over by the time of the answer. A large one is followed by reading it. */
async function presentSoon(run: Run) {
  await Promise.race([run.ended, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
  return presentRun(run);
}

const upload = { fileField: 'file', maxBytes: () => MAX_IMPORT_BYTES };
const onRun = { access: adminOnly, params: z.object({ id: z.string() }) } as const;

const exportDocument = route({
  method: 'GET',
  path: '/api/v1/admin/locks/export',
  summary: 'Download every lock, and all that was made by hand, as a locks document',
  access: adminOnly,
  response: produces('application/json'),
  async handle({ ctx, http }) {
    const document = await exportLocks(ctx);
    http.res.attachment(`homeport-locks-${document.exportedAt.slice(0, 10)}.json`);
    return sendText('application/json', `${JSON.stringify(document, null, 2)}\n`);
  },
});

const previewDocument = route({
  method: 'POST',
  path: '/api/v1/admin/locks/imports',
  summary: 'Preview the import of a locks document',
  access: adminOnly,
  upload: { ...upload, fields: z.object({}) },
  response: runView,
  async handle({ ctx, actor, receiveUpload }) {
    const entries = await receiveUpload(({ path }) =>
      ctx.workers.run('readLocksDocument', { path }),
    );
    return presentSoon(startPreview(ctx, actor, entries, false));
  },
});

const previewNfos = route({
  method: 'POST',
  path: '/api/v1/admin/locks/imports/nfo',
  summary: 'Preview the import of a Kodi NFO file, or of a ZIP file of them',
  access: adminOnly,
  upload: {
    ...upload,
    fields: z.object({
      take: z
        .preprocess(
          (given: string | string[]) => [
            ...new Set(
              String(given)
                .toLowerCase()
                .match(/[^\s,]+/g),
            ),
          ],
          z.array(z.enum(nfoParts)).min(1, `Use some of ${nfoParts.join(', ')}.`),
        )
        .default(usualNfoParts),
      language: language.optional().describe('Locks titles and overviews for this one alone.'),
    }),
  },
  response: runView,
  async handle({ ctx, actor, receiveUpload }) {
    const entries = await receiveUpload(({ path }, choices) =>
      ctx.workers.run('readNfos', { path, ...choices }),
    );
    return presentSoon(startPreview(ctx, actor, entries, true));
  },
});

const readRun = route({
  ...onRun,
  method: 'GET',
  path: '/api/v1/admin/locks/imports/:id',
  summary: 'Read what an import would change, or has changed',
  query: pageQuery,
  response: runView,
  handle: ({ ctx, params, query }) => presentRun(requireRun(ctx, params.id), query),
});

const applyRun = route({
  ...onRun,
  method: 'POST',
  path: '/api/v1/admin/locks/imports/:id/apply',
  summary: 'Apply an import that was previewed',
  body: z.object({ skip: z.array(z.int()).default([]).describe('Ids of items to leave out.') }),
  response: runView,
  handle({ ctx, actor, params, body }) {
    const run = requireRun(ctx, params.id);
    startApplying(ctx, actor, run, body.skip);
    return presentSoon(run);
  },
});

const discard = route({
  ...onRun,
  method: 'DELETE',
  path: '/api/v1/admin/locks/imports/:id',
  summary: 'Stop a preview, and forget the import',
  response: noContent,
  handle: ({ ctx, params }) => discardRun(ctx, params.id),
});

export const transferRoutes = [
  exportDocument,
  previewDocument,
  previewNfos,
  readRun,
  applyRun,
  discard,
];
