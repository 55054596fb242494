import type { Context } from '../../platform/context.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { type ChannelType, channelOfKind, type Kind, kindOfChannel } from '../kinds.shared.ts';
import { sharedSettingsOf } from '../shared-settings.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    notificationRoutes: { userId: number; type: string; kind: Kind };
  }
}

/** More than one only for Web Push, where each browser has its own. */
export async function channelsRoutedFor(ctx: Context, userId: number, type: string) {
  const routedKind = ctx.db
    .selectFrom('notificationRoutes')
    .select('kind')
    .where((eb) => eb.and({ userId, type }));
  const channels = await ctx.db
    .selectFrom('destinations')
    .selectAll()
    .where((eb) => eb.and({ userId, enabled: true }))
    .where('kind', '=', routedKind)
    .execute();
  return channels.filter(({ kind }) => sharedSettingsOf(ctx, kind).enabled);
}

export async function routingOf(
  { db }: Context,
  userId: number,
): Promise<Record<string, ChannelType>> {
  const routes = await db
    .selectFrom('notificationRoutes')
    .selectAll()
    .where('userId', '=', userId)
    .execute();
  return Object.fromEntries(routes.map(({ type, kind }) => [type, channelOfKind(kind)]));
}

export async function setRoute(tx: Tx, userId: number, type: string, channel: ChannelType | null) {
  await tx.db
    .deleteFrom('notificationRoutes')
    .where((eb) => eb.and({ userId, type }))
    .execute();
  if (channel) {
    await tx.db
      .insertInto('notificationRoutes')
      .values({ userId, type, kind: kindOfChannel(channel) })
      .execute();
  }
}
