import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FdroidFolder } from '../../../workers/fdroid/types.ts';
import type { UserActor } from '../../platform/actor.ts';
import type { Progress } from '../../platform/commands/command.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { conflict, HomeportError, unavailable } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { assertRoomFor } from '../../platform/files/free-space.ts';
import { asPicture, pictureUpload } from '../../platform/files/pictures.ts';
import { storeFile } from '../../platform/files/store.ts';
import { changeSetting } from '../../platform/settings/settings.ts';
import { SECOND_MS } from '../../platform/units.shared.ts';
import { cutToFit } from '../apps/fields.ts';
import { rebuildAtOnce } from '../index/rebuild.ts';
import { advanceTimestamp, earliestTimestamp } from '../index/timestamp.ts';
import { activateKey, activeFingerprint } from '../keystore/keys.ts';
import { asPlainText } from '../listing-files/plain-text.ts';
import { textOf } from '../listing-files/yaml-values.shared.ts';
import { replaceRepoIcon, repoIconFileId } from '../repository/icon.ts';
import {
  repoDescription,
  repoDescriptionText,
  repoName,
  repoNameText,
} from '../repository/settings.ts';
import { noteIn, withCopy } from './copy.ts';
import { type Move, moveApp } from './move-app.ts';
import type { Plan } from './plan.ts';
import type { AppReport, MoveReport, MoveStatus } from './views.ts';

/** Enough that one app is verified while another waits for the disk. */
const APPS_AT_ONCE = 4;

const movedIn = defineEvent<{ folder: string; apks: number }>('repo.moved_in');

/** Not a job, which would have to store the keystore's password. Moving again finishes a cut one. */
const moves = inMemory(
  (): { status: MoveStatus; ended: Promise<unknown>; isStopping: boolean } => ({
    status: { progress: null, report: null, error: null },
    ended: Promise.resolve(),
    isStopping: false,
  }),
);

export const statusOfMove = (ctx: Context) => moves(ctx).status;

export async function stopMove(ctx: Context): Promise<void> {
  moves(ctx).isStopping = true;
  await moves(ctx).ended;
}

/** Throws at once if a move is under way. Otherwise the outcome also shows in `statusOfMove`. */
export function startMove(
  ctx: Context,
  actor: UserActor,
  plan: Plan,
  onProgress?: (progress: Progress) => void,
): Promise<MoveReport> {
  const state = moves(ctx);
  if (state.status.progress) throw conflict('move_under_way', 'A repository is moving in already.');
  state.status = { progress: { step: 'Starting', fraction: null }, report: null, error: null };

  const moving = carryOut(ctx, actor, plan, (progress) => {
    if (state.isStopping) {
      throw unavailable('stopping', 'Homeport stopped. Move in again to finish.');
    }
    state.status.progress = progress;
    onProgress?.(progress);
  });
  state.ended = moving.then(
    (report) => (state.status = { progress: null, report, error: null }),
    (err: unknown) => {
      ctx.log.error({ err }, 'moving in');
      const error = err instanceof HomeportError ? err.message : 'It failed. The logs say why.';
      state.status = { progress: null, report: null, error };
    },
  );
  return moving;
}

async function carryOut(
  ctx: Context,
  actor: UserActor,
  { folder, apps, preview }: Plan,
  report: (progress: Progress) => void,
): Promise<MoveReport> {
  await assertRoomFor(ctx, preview.size_bytes);
  const total = apps.flatMap(({ apks }) => apks).length;
  const done = { begun: 0, apks: 0, bytes: 0 };
  const move: Move = {
    ctx,
    actor,
    root: folder.root,
    begin: (title) => report({ step: `Moving ${title}`, fraction: done.begun++ / total }),
    arrived({ sizeBytes }) {
      done.apks += 1;
      done.bytes += sizeBytes;
    },
  };
  const reports = await moveApps(move, apps);
  const leftBehind = [...preview.left_behind];
  await takeIdentity(move, folder, leftBehind);

  // The key comes last, so that a move that is cut short signs no half of a repository with it.
  await transact(ctx, async (tx) => {
    const { fingerprint } = preview;
    const isNewKey = fingerprint !== null && fingerprint !== tx.settings.get(activeFingerprint);
    const notBefore = folder.timestamp + SECOND_MS;
    if (!isNewKey && done.apks === 0 && notBefore <= tx.settings.get(earliestTimestamp)) return;
    await advanceTimestamp(tx, actor, notBefore);
    if (isNewKey) await activateKey(tx, actor, fingerprint);
    const target = { type: 'repo', id: 'index', name: preview.name || folder.root };
    await emit(tx, movedIn(actor, target, { folder: folder.root, apks: done.apks }));
    await rebuildAtOnce(tx);
  });
  return { ...preview, size_bytes: done.bytes, apps: reports, left_behind: leftBehind };
}

async function moveApps(move: Move, apps: Plan['apps']): Promise<AppReport[]> {
  const waiting = [...apps.entries()];
  const reports: AppReport[] = [];
  const failures: unknown[] = [];
  async function takeTurns() {
    for (let next = waiting.shift(); next && failures.length === 0; next = waiting.shift()) {
      const [position, app] = next;
      reports[position] = await moveApp(move, app, app.expected);
    }
  }
  // A failure is thrown only once nothing is being written any more.
  await Promise.all(
    Array.from({ length: APPS_AT_ONCE }, () =>
      takeTurns().catch((error: unknown) => failures.push(error)),
    ),
  );
  if (failures.length > 0) throw failures[0];
  return reports;
}

/** The name, description and icon, unless the owner has chosen others here. */
async function takeIdentity(
  { ctx, actor, root }: Move,
  { config }: FdroidFolder,
  leftBehind: string[],
) {
  const texts = [
    [repoName, cutToFit(repoNameText, textOf(config.repo_name))],
    [repoDescription, cutToFit(repoDescriptionText, asPlainText(textOf(config.repo_description)))],
  ] as const;
  await transact(ctx, async (tx) => {
    for (const [setting, text] of texts) {
      if (text && tx.settings.get(setting) === setting.fallback) {
        await changeSetting(tx, actor, setting, text);
      }
    }
  });

  const icon = textOf(config.repo_icon) || 'icon.png';
  const path = [resolve(root, icon), join(root, 'repo/icons', icon)].find((place) =>
    existsSync(place),
  );
  if (!path || ctx.settings.get(repoIconFileId) !== null) return;
  await withCopy(ctx, path, pictureUpload.maxBytes(), async (file) =>
    storeFile(ctx, await asPicture(file, ['png']), (tx, id) => replaceRepoIcon(tx, actor, id)),
  ).catch(noteIn(leftBehind, icon));
}
