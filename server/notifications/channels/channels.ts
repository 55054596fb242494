import { ECDH } from 'node:crypto';
import { z } from 'zod';
import { userTarget } from '../../accounts/users/users.ts';
import type { UserActor } from '../../platform/actor.ts';
import type { Context } from '../../platform/context.ts';
import { transact, type Tx } from '../../platform/database/transaction.ts';
import { forbidden } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { invalidField } from '../../platform/http/validate.ts';
import {
  assertMayPostTo,
  changedEndpoint,
  endpointFields,
  openEndpoint,
  sealEndpoint,
  typedAddress,
} from '../endpoints.ts';
import { apiNameOf, channelTypes, type Kind, kinds } from '../kinds.shared.ts';
import { giveUpWaiting } from '../outbox/attempts.ts';
import type { Endpoint } from '../senders/sender.ts';
import { sharedSettingsOf } from '../shared-settings.ts';

const MAX_BROWSERS = 10;

const channelSet = defineEvent<{ service: string }>('channel.set');
const channelRemoved = defineEvent<{ service: string }>('channel.removed');

export const channelType = z.string().overwrite(apiNameOf).pipe(z.enum(channelTypes));

function isPublicKey(text: string): boolean {
  try {
    return ECDH.convertKey(text, 'prime256v1', 'base64url').length === 65 && text.length >= 87;
  } catch {
    return false;
  }
}

export const channelFields = endpointFields.extend({
  subscription: z
    .object({
      endpoint: typedAddress.min(1),
      keys: z.object({
        p256dh: z.string().max(100).refine(isPublicKey, 'This is not a P-256 public key.'),
        auth: z.string().regex(/^[\w-]{22}(==)?$/, 'This is not 16 bytes in base64url.'),
      }),
    })
    .optional()
    .describe("For web_push: the browser's PushSubscription, as JSON."),
});

export const selectChannels = ({ db }: Context, userId: number, kind?: Kind) =>
  db
    .selectFrom('destinations')
    .selectAll()
    .where((eb) => eb.and({ userId, kind }))
    .orderBy('id');

export function assertOffered(ctx: Context, kind: Kind): void {
  if (sharedSettingsOf(ctx, kind).enabled) return;
  throw forbidden(
    'channel_off',
    `An admin has switched off notifications by ${kinds[kind].title}.`,
  );
}

/** Gives up what waits for any member's channel of a kind. */
export async function silenceChannels(tx: Tx, kind: Kind): Promise<void> {
  const channels = await tx.db
    .selectFrom('destinations')
    .select('id')
    .where('kind', '=', kind)
    .where('userId', 'is not', null)
    .execute();
  for (const { id } of channels) await giveUpWaiting(tx, 'An admin switched the channel off.', id);
}

const describe = ({ userId, name }: UserActor, kind: Kind) =>
  [userTarget({ id: userId, username: name }), { service: kinds[kind].title }] as const;

/** `device` names a browser's subscription. Saving a channel also switches it back on. */
export async function setChannel(
  ctx: Context,
  actor: UserActor,
  kind: Kind,
  given: z.output<typeof channelFields>,
  device: string,
) {
  assertOffered(ctx, kind);
  const { userId } = actor;
  const endpoint = await endpointFor(ctx, actor, kind, given);
  await transact(ctx, async (tx) => {
    const existing = await selectChannels(tx, userId, kind).execute();
    const same = existing.find(
      (each) => kind !== 'web_push' || openEndpoint(tx, each).address === endpoint.address,
    );
    const channel = {
      name: device,
      sealedEndpoint: sealEndpoint(tx, endpoint),
      enabled: true,
      disabledReason: null,
    };
    if (same) {
      await tx.db.updateTable('destinations').set(channel).where('id', '=', same.id).execute();
    } else {
      const oldest = existing.at(-MAX_BROWSERS);
      if (oldest) await tx.db.deleteFrom('destinations').where('id', '=', oldest.id).execute();
      const fixed = { userId, kind, events: [], grouped: false, createdAt: tx.clock.now() };
      await tx.db
        .insertInto('destinations')
        .values({ ...channel, ...fixed })
        .execute();
    }
    await emit(tx, channelSet(actor, ...describe(actor, kind)));
  });
}

async function endpointFor(
  ctx: Context,
  actor: UserActor,
  kind: Kind,
  given: z.output<typeof channelFields>,
): Promise<Endpoint> {
  const chooser = actor.isAdmin ? 'admin' : 'member';
  if (kind === 'web_push') {
    if (!given.subscription) throw invalidField('subscription', 'This is required.');
    const { endpoint: address, keys } = given.subscription;
    await assertMayPostTo(ctx, chooser, address, 'subscription.endpoint');
    return { address, keys, token: '', recipient: '' };
  }
  const before = await selectChannels(ctx, actor.userId, kind).executeTakeFirst();
  return changedEndpoint(
    ctx,
    chooser,
    kind,
    given,
    before && { kind, endpoint: openEndpoint(ctx, before) },
  );
}

/** With `id`, one browser alone. What was routed to a channel that is gone goes to the inbox only. */
export async function removeChannel(
  tx: Tx,
  actor: UserActor,
  kind: Kind,
  id?: number,
): Promise<void> {
  const { userId } = actor;
  const removal = tx.db.deleteFrom('destinations').where((eb) => eb.and({ userId, kind, id }));
  if ((await removal.executeTakeFirst()).numDeletedRows === 0n) return;
  if (!(await selectChannels(tx, userId, kind).executeTakeFirst())) {
    await tx.db
      .deleteFrom('notificationRoutes')
      .where((eb) => eb.and({ userId, kind }))
      .execute();
  }
  await emit(tx, channelRemoved(actor, ...describe(actor, kind)));
}
