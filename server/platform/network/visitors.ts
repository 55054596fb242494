import { z } from 'zod';
import { type Context, inMemory } from '../context.ts';
import type { Tx } from '../database/transaction.ts';
import { defineSetting } from '../settings/setting.ts';
import type { BareRequest } from './first-packet.ts';

const visit = z.object({ address: z.string(), at: z.number() });
type Visit = z.infer<typeof visit>;

/** A request from this machine says nothing about the firewall. One from another device does. */
export const savedVisit = defineSetting({
  key: 'network.lastVisit',
  schema: visit.nullable(),
  fallback: null,
  ofThisMachine: true,
});

const latestOf = inMemory((): { visit?: Visit } => ({}));

/** Sees each request, announces too, so it only compares text. */
export function noteVisits(ctx: Context) {
  const latest = latestOf(ctx);
  return ({ socket }: BareRequest) => {
    const address = socket.remoteAddress?.replace('::ffff:', '');
    if (address === undefined || address.startsWith('127.')) return;
    if (socket.remoteAddress !== socket.localAddress) {
      latest.visit = { address, at: ctx.clock.now() };
    }
  };
}

export const lastVisit = (ctx: Context) => latestOf(ctx).visit ?? ctx.settings.get(savedVisit);

export async function saveLastVisit(tx: Tx): Promise<void> {
  const latest = lastVisit(tx);
  if (latest !== tx.settings.get(savedVisit)) await tx.settings.store(tx, savedVisit, latest);
}
