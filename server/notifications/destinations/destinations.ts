import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Actor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { countRows } from '../../platform/database/queries.shared.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { conflict, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit, type Event, type Subscriber } from '../../platform/events.ts';
import { line } from '../../platform/http/schemas.ts';
import { changedEndpoint, endpointFields, openEndpoint, sealEndpoint } from '../endpoints.ts';
import { apiNameOf, destinationKinds, kinds } from '../kinds.shared.ts';
import { messageOfEvent } from '../message.ts';
import {
  destinationTarget,
  destinationUpdated,
  giveUpWaiting,
  SWITCHED_OFF,
} from '../outbox/attempts.ts';
import { owe } from '../outbox/outbox.ts';
import type { Destination } from '../outbox/tables.ts';
import { newSigningSecret } from '../senders/webhooks.ts';
import { defaultEvents, eventList } from './events.ts';

const MAX_DESTINATIONS = 100;

const destinationCreated = defineEvent<{ kind: string }>('notification.created');
const destinationDeleted = defineEvent<{ kind: string }>('notification.deleted');

export const newDestination = endpointFields.extend({
  name: line(100).min(1),
  kind: z.string().overwrite(apiNameOf).pipe(z.enum(destinationKinds)),
  events: eventList.optional(),
  enabled: z.boolean().optional(),
  grouped: z.boolean().optional().describe('Left out, it follows the kind.'),
});
export const destinationChange = newDestination.partial();

export const selectDestinations = ({ db }: Context) =>
  db.selectFrom('destinations').selectAll().where('userId', 'is', null).orderBy('id');

export const requireDestination = (ctx: Context, id: number) =>
  selectDestinations(ctx)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() =>
      notFound('destination_not_found', 'There is no such destination.'),
    );

export const oweToDestinations: Subscriber = {
  hears: () => true,
  async handle(tx, event) {
    const ticked = (await selectDestinations(tx).where('enabled', '=', true).execute()).filter(
      ({ events }) => events.includes('*') || events.includes(event.action),
    );
    if (ticked.length === 0) return;
    const message = messageOfEvent(event as Event, tx.clock.now());
    for (const destination of ticked) await owe(tx, destination, message);
  },
};

export async function createDestination(
  ctx: Context,
  actor: Actor,
  input: z.output<typeof newDestination>,
) {
  const { name, kind, events = defaultEvents, enabled = true } = input;
  const { grouped = !kinds[kind].isForPrograms } = input;
  const endpoint = await changedEndpoint(ctx, 'admin', kind, input);
  const secret = kind === 'standard' ? newSigningSecret() : undefined;
  const sealedEndpoint = sealEndpoint(ctx, { ...endpoint, secret });
  return transact(ctx, async (tx) => {
    if ((await countRows(selectDestinations(tx))) >= MAX_DESTINATIONS) {
      throw conflict(
        'too_many_destinations',
        `There can be ${MAX_DESTINATIONS} destinations. Delete one.`,
      );
    }
    const destination = await tx.db
      .insertInto('destinations')
      .values({ name, kind, sealedEndpoint, events, enabled, grouped, createdAt: tx.clock.now() })
      .returningAll()
      .executeTakeFirstOrThrow();
    await emit(tx, destinationCreated(actor, destinationTarget(destination), { kind }));
    return { destination, secret };
  });
}

/** Gives a signing secret only if it is new: another receiver must not be able to pass for the last. */
export async function changeDestination(
  ctx: Context,
  actor: Actor,
  id: number,
  change: z.output<typeof destinationChange>,
  { renewSecret = false } = {},
) {
  const before = await requireDestination(ctx, id);
  const was = openEndpoint(ctx, before);
  const { name = before.name, kind = before.kind, events = before.events } = change;
  const { enabled = before.enabled, grouped = before.grouped } = change;
  // Switching off or renaming must work even where a site-wide setting that it needs has gone.
  const isMoved =
    kind !== before.kind ||
    [change.address, change.token, change.recipient].some((part) => typeof part === 'string');
  const moved = isMoved
    ? await changedEndpoint(ctx, 'admin', kind, change, { kind: before.kind, endpoint: was })
    : was;
  const keptSecret = moved.address === was.address && !renewSecret ? was.secret : undefined;
  const secret = kind === 'standard' ? (keptSecret ?? newSigningSecret()) : undefined;
  const endpoint = { ...moved, secret };

  const after: Record<string, unknown> = { name, kind, events, enabled, grouped, ...endpoint };
  const earlier: Record<string, unknown> = { ...before, ...was };
  const fields = Object.keys(after).filter(
    (field) => !isDeepStrictEqual(after[field], earlier[field]),
  );
  const destination = await transact(ctx, async (tx) => {
    const disabledReason = enabled ? null : before.disabledReason;
    await tx.db
      .updateTable('destinations')
      .set({
        name,
        kind,
        events,
        enabled,
        grouped,
        disabledReason,
        sealedEndpoint: sealEndpoint(tx, endpoint),
      })
      .where('id', '=', id)
      .execute();
    const changed = await requireDestination(tx, id);
    if (!enabled) await giveUpWaiting(tx, SWITCHED_OFF, id);
    if (fields.length > 0) {
      await emit(tx, destinationUpdated(actor, destinationTarget(changed), { fields }));
    }
    return changed;
  });
  return { destination, secret: secret === was.secret ? undefined : secret };
}

export async function deleteDestination(
  tx: Tx,
  actor: Actor,
  destination: Destination,
): Promise<void> {
  await tx.db.deleteFrom('destinations').where('id', '=', destination.id).execute();
  await emit(
    tx,
    destinationDeleted(actor, destinationTarget(destination), { kind: destination.kind }),
  );
}
