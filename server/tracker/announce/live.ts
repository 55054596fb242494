import { banOn } from '../../accounts/bans/address-list.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import { networkOf } from '../../platform/network/addresses.ts';
import { AddressBook, type StandIns } from './core/addresses.ts';
import { type Accepted, announce } from './core/announce.ts';
import { type Announce, Refusal, refusals } from './core/messages.ts';
import { rulesWith } from './core/rules.ts';
import { Swarms } from './core/swarms.ts';
import { announces } from './settings.ts';
import { Ledger } from './storage/ledger.ts';

export type Transport = 'http' | 'udp';

/** The tracker as it runs. */
class Live {
  readonly swarms = new Swarms();
  readonly ledger = new Ledger(this.swarms);
  readonly addresses = new AddressBook();
  /** Since the start. */
  readonly tally = { http: { accepted: 0, refused: 0 }, udp: { accepted: 0, refused: 0 } };
  rules = rulesWith({ isOn: false, intervalSeconds: 0, announcesPerMinute: 0 });
  standIns: StandIns = {};
}

export const liveOf = inMemory(() => new Live());

/** Waits until the database holds every announce so far. If the disk refuses, it stays behind. */
export async function catchUp(ctx: Context): Promise<void> {
  await liveOf(ctx)
    .ledger.save(ctx)
    .catch(() => undefined);
}

export function swarmCounts(ctx: Context, torrentId: number) {
  const swarm = liveOf(ctx).swarms.swarmOf(torrentId);
  return { seeders: swarm?.seeders.length ?? 0, leechers: swarm?.leechers.length ?? 0 };
}

export function activityOf(ctx: Context, torrentId: number, userId: number) {
  const participant = liveOf(ctx).swarms.swarmOf(torrentId)?.participants.get(userId);
  const peers = participant?.peers.filter(({ state }) => state === 'live') ?? [];
  if (peers.length === 0) return 'idle' as const;
  return peers.some(({ isSeeding }) => isSeeding) ? ('seeding' as const) : ('leeching' as const);
}

/** Books an announce, and calls `reply` at once or, where it must be, when it has been saved. */
export function receiveAnnounce(
  ctx: Context,
  transport: Transport,
  request: Announce,
  reply: (outcome: Accepted | Refusal) => void,
): void {
  const { swarms, rules, ledger, tally } = liveOf(ctx);
  const outcome = banOn(ctx, request.address.text)
    ? refusals.addressBanned
    : announce(swarms, rules, request, ctx.clock.now());
  if (outcome instanceof Refusal) {
    tally[transport].refused += 1;
    return reply(outcome === refusals.unknownPasskey ? refuseStranger(ctx, request) : outcome);
  }
  tally[transport].accepted += 1;
  if (!outcome.mustSave) return reply(outcome);
  ledger
    .save(ctx, outcome.peer.participant)
    .then(
      () => reply(outcome),
      () => reply(refusals.notSaved),
    )
    .catch((err: unknown) => ctx.log.error({ err }, 'answering an announce'));
}

/** Members at the same address are never held back by this. */
function refuseStranger(ctx: Context, { address }: Announce): Refusal {
  const hasRoom = announces.trySpend(ctx, networkOf(address.text));
  return hasRoom ? refusals.unknownPasskey : refusals.tooManyUnknown;
}

/** Up to a tenth longer, so that clients which started together drift apart. */
export function nextInterval(ctx: Context): number {
  return Math.floor(liveOf(ctx).rules.intervalSeconds * (1 + Math.random() / 10));
}
