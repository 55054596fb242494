import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { forbidden, unprocessable } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { route } from '../../platform/http/route.ts';
import { paragraph, webLink } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { requireManagedApk } from '../apks/apks.ts';
import { apkTarget } from '../apks/events.ts';
import { apkId, changeApk } from '../apks/routes.ts';
import type { Apk } from '../apks/tables.ts';
import { apkView, reproducibilityView } from '../apks/views.ts';
import { byMaintainer } from '../apps/routes.ts';
import { apprepo } from '../service.ts';
import { fetchReport, judgeReport, reportAddress } from './reports.ts';
import { reproducibleBuilds } from './setting.ts';

type Reproducibility = z.infer<typeof reproducibilityView>;

const reproducibilityUpdated = defineEvent<Omit<Reproducibility, 'notes'>>(
  'apk.reproducibility_updated',
);

function assertEnabled(ctx: Context): void {
  if (ctx.settings.get(reproducibleBuilds)) return;
  throw forbidden('feature_disabled', 'Reproducible builds: feature disabled by an admin.');
}

async function record(tx: Tx, actor: Actor, apk: Apk, { notes, ...outcome }: Reproducibility) {
  await tx.db
    .updateTable('apks')
    .set({
      reproducibilityStatus: outcome.status,
      reproducibilityReferenceHash: outcome.reference_hash,
      reproducibilityReferenceUrl: outcome.reference_url,
      reproducibilityNotes: notes,
    })
    .where('id', '=', apk.id)
    .execute();
  await emit(tx, reproducibilityUpdated(actor, apkTarget(apk), outcome));
}

const setByHand = route({
  ...byMaintainer,
  method: 'POST',
  path: '/api/v1/apks/:id/reproducibility',
  summary: 'Record whether an APK was reproduced from its source',
  params: apkId,
  body: z
    .object({
      status: reproducibilityView.shape.status.describe('By default, whether the hash matches.'),
      reference_hash: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^([\da-f]{64})?$/, 'Write a SHA-256: 64 hexadecimal digits.')
        .nullable(),
      notes: paragraph(2000),
    })
    .partial(),
  response: apkView,
  handle: (request) =>
    changeApk(request, (tx, { apk }) => {
      assertEnabled(tx);
      const { reference_hash: given = apk.reproducibilityReferenceHash } = request.body;
      const hash = given || null;
      const isNewHash = hash !== apk.reproducibilityReferenceHash;
      const byHash = hash === null ? 'unknown' : hash === apk.sha256 ? 'verified' : 'failed';
      const status = request.body.status ?? (isNewHash ? byHash : apk.reproducibilityStatus);
      if (status === 'verified' && byHash === 'failed') {
        throw unprocessable(
          'hash_differs',
          'The reference hash is not this APK’s, so it is not verified.',
        );
      }
      const isUnchanged = !isNewHash && status === apk.reproducibilityStatus;
      return record(tx, request.actor, apk, {
        status,
        reference_hash: hash,
        // A report that was fetched does not vouch for what is then typed.
        reference_url: isUnchanged ? apk.reproducibilityReferenceUrl : null,
        notes: request.body.notes ?? apk.reproducibilityNotes,
      });
    }),
});

const verifyFromUrl = route({
  ...byMaintainer,
  method: 'POST',
  path: '/api/v1/apks/:id/reproducibility/verify-from-url',
  summary: 'Compare an APK with a published report or list of hashes',
  params: apkId,
  synonyms: { reference_url: 'url', verification_url: 'url' },
  body: z.object({
    url: webLink
      .refine((text) => URL.parse(text)?.username === '', 'Write its address, with no password.')
      .describe('If it ends in a slash, `<package>_<versionCode>.apk.json` is added.'),
  }),
  response: apkView,
  async handle(request) {
    const { ctx, actor, params, body } = request;
    const found = await requireManagedApk(ctx.db, actor, params.id);
    assertEnabled(ctx);
    const url = reportAddress(body.url, found);
    const judgement = judgeReport(await fetchReport(ctx, actor.isAdmin, url), found.apk.sha256);
    if (!judgement) throw unprocessable('report_without_hash', 'That document holds no SHA-256.');

    const { status, referenceHash: reference_hash, notes } = judgement;
    // The address is shown to everyone, and a query may hold a token.
    const reference_url = url.origin + url.pathname;
    return changeApk(request, (tx, { apk }) =>
      record(tx, actor, apk, { status, reference_hash, reference_url, notes }),
    );
  },
});

export const reproducibilityModule = defineModule({
  name: 'Reproducible builds',
  service: apprepo,
  routes: [setByHand, verifyFromUrl],
  settings: [reproducibleBuilds],
});
