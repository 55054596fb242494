import { z } from 'zod';
import type { Actor, UserActor } from '../../platform/actor.ts';
import { countRows, hasRows } from '../../platform/database/queries.shared.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { badRequest, conflict, forbidden } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { readCategories } from '../categories/tree.ts';
import { changePoints } from '../points/ledger.ts';
import type { TorrentRow } from '../torrents/tables.ts';
import {
  assertStatus,
  cancelRequest,
  describeRequest,
  linkTo,
  tellOfRequest,
  writeRequest,
} from './requests.ts';
import type { UploadRequest } from './tables.ts';

export const maxFills = defineSetting({
  key: 'requests.maxFills',
  schema: z.int().min(1).max(100),
  fallback: 3,
  form: { input: 'number', label: 'Tries at filling a request', help: 'Per member and request.' },
});

const requestFilled = defineEvent<{ reward: number }>('request.filled');
const requestValidated = defineEvent<{ reward: number }>('request.validated');
const fillRejected = defineEvent<{ reward: number }>('request.fill_rejected');

async function assertFits(
  tx: Tx,
  { categoryId }: UploadRequest,
  torrent: TorrentRow,
): Promise<void> {
  if (torrent.status !== 'accepted') {
    throw conflict(
      'torrent_not_accepted',
      'A torrent can fill a request once a moderator has accepted it.',
    );
  }
  const tree = await readCategories(tx);
  const wanted = categoryId === null ? undefined : tree.require(categoryId);
  if (wanted && !tree.withChildren(wanted).some(({ id }) => id === torrent.categoryId)) {
    throw badRequest('wrong_category', `The request is for a torrent in ${wanted.name}.`);
  }
}

export async function fillRequest(
  tx: Tx,
  actor: UserActor,
  request: UploadRequest,
  torrent: TorrentRow,
) {
  const { userId } = actor;
  if (userId === request.requesterId) {
    throw forbidden('own_request', 'You cannot fill your own request.');
  }
  if (userId !== torrent.uploaderId) {
    throw forbidden('not_your_torrent', 'Only its uploader can offer a torrent.');
  }
  assertStatus(request, 'requested');
  await assertFits(tx, request, torrent);
  const attempt = { requestId: request.id, userId };
  const tries = await countRows(tx.db.selectFrom('requestFills').where((eb) => eb.and(attempt)));
  if (tries >= tx.settings.get(maxFills)) {
    throw forbidden(
      'too_many_fills',
      `You have tried to fill this request ${tries} times, which is the limit.`,
    );
  }

  await tx.db
    .insertInto('requestFills')
    .values({ ...attempt, torrentId: torrent.id, status: 'proposed', createdAt: tx.clock.now() })
    .execute();
  await writeRequest(tx, request, { status: 'filled' });
  await emit(tx, requestFilled(actor, ...describeRequest(request)));
  const title = `${actor.name} has filled your request for ${request.title}`;
  await tellOfRequest(tx, {
    to: [request.requesterId],
    title,
    text: 'Accept it to pay the reward.',
    link: linkTo(request),
  });
}

/** A page that has been open for long may show a fill that another has since replaced. */
export async function assertStillProposed({ db }: Tx, request: UploadRequest, id: number) {
  const fill = db
    .selectFrom('requestFills')
    .where((eb) => eb.and({ id, requestId: request.id, status: 'proposed' }));
  if (!(await hasRows(fill))) {
    throw conflict('fill_changed', 'That fill no longer waits. Look at the request again.');
  }
}

/** Ends the proposal that the request waits on, and gives its filler. */
async function judge(tx: Tx, request: UploadRequest, status: 'validated' | 'rejected', note = '') {
  assertStatus(request, 'filled');
  const { userId } = await tx.db
    .updateTable('requestFills')
    .set({ status, note })
    .where((eb) => eb.and({ requestId: request.id, status: 'proposed' }))
    .returning('userId')
    .executeTakeFirstOrThrow();
  const judged = await writeRequest(tx, request, {
    status: status === 'validated' ? status : 'requested',
  });
  return { fillerId: userId, judged };
}

export async function validateFill(tx: Tx, actor: Actor, request: UploadRequest): Promise<void> {
  const { fillerId } = await judge(tx, request, 'validated');
  if (fillerId === null) throw new Error('Deleting an account withdraws its proposals.');
  if (fillerId === actor.userId) throw forbidden('own_fill', 'Someone else must accept your fill.');
  const { title, reward } = request;
  await changePoints(tx, fillerId, { kind: 'request_reward', amount: reward, note: title });
  await emit(tx, requestValidated(actor, ...describeRequest(request)));
  const notice = { by: actor, link: linkTo(request) };
  await tellOfRequest(tx, {
    ...notice,
    to: [fillerId],
    title: `Your fill of ${title} was accepted`,
    text: `You earned ${reward} points.`,
  });
  await tellOfRequest(tx, {
    ...notice,
    to: [request.requesterId],
    title: `Staff accepted the fill of your request for ${title}`,
  });
}

export async function rejectFill(tx: Tx, actor: Actor, request: UploadRequest, reason: string) {
  const { fillerId, judged } = await judge(tx, request, 'rejected', reason);
  await emit(tx, fillRejected(actor, ...describeRequest(request)));
  const title = `The fill of ${request.title} was turned down`;
  await tellOfRequest(tx, {
    to: [fillerId, request.requesterId],
    by: actor,
    title,
    text: reason,
    link: linkTo(request),
  });
  return judged;
}

/** Opens again the requests that wait on a torrent or a member which is going away. */
export async function withdrawFills(
  tx: Tx,
  actor: Actor,
  gone: { torrentId: number } | { userId: number },
  reason: string,
) {
  const proposed = tx.db
    .selectFrom('requestFills')
    .select('requestId')
    .where((eb) => eb.and({ ...gone, status: 'proposed' }));
  const waiting = tx.db.selectFrom('uploadRequests').selectAll().where('id', 'in', proposed);
  for (const request of await waiting.execute()) {
    await rejectFill(tx, actor, request, reason);
  }
}

/** For an account that is being deleted. A fill that waits for it gets the benefit of the doubt. */
export async function closeRequestsOf(tx: Tx, actor: Actor, userId: number): Promise<void> {
  await withdrawFills(tx, actor, { userId }, 'The filler’s account was deleted.');
  const own = tx.db.selectFrom('uploadRequests').selectAll().where('requesterId', '=', userId);
  for (const request of await own.execute()) {
    if (request.status === 'requested') await cancelRequest(tx, actor, request);
    if (request.status === 'filled') await validateFill(tx, actor, request);
  }
}
