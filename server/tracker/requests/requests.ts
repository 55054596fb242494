import { defineNotice } from '../../notifications/notices.ts';
import { type Actor, isStaff, type UserActor } from '../../platform/actor.ts';
import { foldText } from '../../platform/database/queries.shared.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { changePoints } from '../points/ledger.ts';
import { tracker } from '../service.ts';
import type { ExternalIds } from '../torrents/tables.ts';
import type { UploadRequest } from './tables.ts';

type Wish = Pick<UploadRequest, 'title' | 'description' | 'categoryId' | 'reward'> & ExternalIds;

export const requestCreated = defineEvent<{ reward: number }>('request.created');
export const requestUpdated = defineEvent<{ reward: number }>('request.updated');
const requestCancelled = defineEvent<{ reward: number }>('request.cancelled');

export const tellOfRequest = defineNotice({
  type: 'request_activity',
  label: 'a request that I made or filled moves on',
  service: tracker,
});

export const describeRequest = ({ id, title, reward }: UploadRequest) =>
  [{ type: 'request', id, name: title }, { reward }] as const;

export const linkTo = ({ id }: UploadRequest) => `/requests/${id}`;

export async function requireRequest(db: Db, id: number): Promise<UploadRequest> {
  const request = await db
    .selectFrom('uploadRequests')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!request) throw notFound('request_not_found', 'There is no such request.');
  return request;
}

const whyNot = {
  requested: 'Nobody has filled this request.',
  filled: 'This request is filled, and waits for that to be accepted or turned down.',
  validated: 'This request has been filled and paid.',
  cancelled: 'This request was cancelled.',
};

export function assertStatus(
  { status }: UploadRequest,
  ...wanted: UploadRequest['status'][]
): void {
  if (!wanted.includes(status)) {
    throw conflict('wrong_status', whyNot[status], { data: { status } });
  }
}

const notYours = () =>
  forbidden('not_your_request', 'Only the member who made this request can do that.');

/** Staff step in for a requester who has gone quiet. */
export function assertMayDecide(actor: Actor, { requesterId }: UploadRequest): void {
  if (actor.userId !== requesterId && !isStaff(actor)) throw notYours();
}

export function writeRequest(
  { db, clock }: Tx,
  { id }: UploadRequest,
  change: Partial<UploadRequest>,
) {
  const update = db.updateTable('uploadRequests').set({ ...change, updatedAt: clock.now() });
  return update.where('id', '=', id).returningAll().executeTakeFirstOrThrow();
}

const searchTextOf = ({ title, description }: Wish) => foldText(`${title} ${description}`);

export async function createRequest(tx: Tx, actor: UserActor, wish: Wish): Promise<UploadRequest> {
  const { userId: requesterId } = actor;
  await changePoints(tx, requesterId, {
    kind: 'request_escrow',
    amount: -wish.reward,
    note: wish.title,
  });
  const now = tx.clock.now();
  const request = await tx.db
    .insertInto('uploadRequests')
    .values({
      ...wish,
      requesterId,
      searchText: searchTextOf(wish),
      status: 'requested',
      createdAt: now,
      updatedAt: now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, requestCreated(actor, ...describeRequest(request)));
  return request;
}

export async function editRequest(tx: Tx, actor: UserActor, request: UploadRequest, wish: Wish) {
  if (actor.userId !== request.requesterId) throw notYours();
  assertStatus(request, 'requested');
  const raise = wish.reward - request.reward;
  if (raise < 0) throw invalidField('reward', `It can only rise from ${request.reward}.`);
  await changePoints(tx, actor.userId, {
    kind: 'request_escrow',
    amount: -raise,
    note: wish.title,
  });
  const edited = await writeRequest(tx, request, { ...wish, searchText: searchTextOf(wish) });
  await emit(tx, requestUpdated(actor, ...describeRequest(edited)));
}

export async function cancelRequest(tx: Tx, actor: Actor, request: UploadRequest): Promise<void> {
  assertStatus(request, 'requested');
  const { requesterId, reward, title } = request;
  await writeRequest(tx, request, { status: 'cancelled' });
  if (requesterId !== null) {
    await changePoints(tx, requesterId, { kind: 'request_refund', amount: reward, note: title });
  }
  await emit(tx, requestCancelled(actor, ...describeRequest(request)));
  const notice = {
    title: `Staff cancelled your request for ${title}`,
    text: 'Its reward is back with you.',
  };
  await tellOfRequest(tx, { ...notice, to: [requesterId], by: actor, link: linkTo(request) });
}
