import type { Actor } from '../../platform/actor.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { isoTime } from '../../platform/http/schemas.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { type BonusEvent, readWindows, setWindows } from './windows.ts';

export type EventSpec = Omit<BonusEvent, 'id' | 'announced'>;

interface WindowDetail {
  download_multiplier: number;
  upload_multiplier: number;
  starts_at: string;
  ends_at: string;
  enabled: boolean;
}

const eventCreated = defineEvent<WindowDetail>('bonus_event.created');
const eventUpdated = defineEvent<WindowDetail>('bonus_event.updated');
const eventDeleted = defineEvent<WindowDetail>('bonus_event.deleted');
export const windowEvents = [eventCreated, eventUpdated, eventDeleted];

const describe = (event: BonusEvent) =>
  [
    { type: 'bonus_event', id: event.id, name: event.title },
    {
      download_multiplier: event.downloadMultiplier,
      upload_multiplier: event.uploadMultiplier,
      starts_at: isoTime(event.startsAt),
      ends_at: isoTime(event.endsAt),
      enabled: event.enabled,
    },
  ] as const;

/** Lets announces see the events as this transaction leaves them, from the moment it commits. */
export async function syncWindows(tx: Tx): Promise<void> {
  const windows = await readWindows(tx);
  tx.afterCommit((ctx) => setWindows(ctx, windows));
}

/** One that an admin may change. */
export async function requireOwnEvent({ db }: Tx, id: number): Promise<BonusEvent> {
  const event = await db
    .selectFrom('bonusEvents')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!event) throw notFound('event_not_found', 'There is no such event.');
  if (event.type === 'pool') {
    throw conflict('paid_by_members', 'Members paid for this freeleech, so it cannot be changed.');
  }
  return event;
}

export async function saveEvent(
  tx: Tx,
  actor: Actor,
  spec: EventSpec,
  id?: number,
): Promise<BonusEvent> {
  if (spec.endsAt <= spec.startsAt) throw invalidField('endsAt', 'It must end after it starts.');
  const row = { ...spec, ...(spec.startsAt > tx.clock.now() && { announced: false }) };
  const event = await tx.db
    .insertInto('bonusEvents')
    .values({ ...row, id })
    .onConflict((clash) => clash.doUpdateSet(row))
    .returningAll()
    .executeTakeFirstOrThrow();
  await emit(tx, (id ? eventUpdated : eventCreated)(actor, ...describe(event)));
  return event;
}

export async function deleteEvent(tx: Tx, actor: Actor, id: number): Promise<void> {
  const event = await requireOwnEvent(tx, id);
  await tx.db.deleteFrom('bonusEvents').where('id', '=', id).execute();
  await emit(tx, eventDeleted(actor, ...describe(event)));
}
