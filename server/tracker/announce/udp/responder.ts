import type { Context } from '../../../platform/context.ts';
import { Refusal, refusals } from '../core/messages.ts';
import { contactsFor } from '../core/peer-list.ts';
import { liveOf, nextInterval, receiveAnnounce } from '../live.ts';
import { ConnectionIds } from './connection-ids.ts';
import {
  actions,
  ANNOUNCE_BYTES,
  announceAnswer,
  connectAnswer,
  errorAnswer,
  HEADER_BYTES,
  PROTOCOL_ID,
  readAnnounce,
} from './packets.ts';

export type Responder = (packet: Buffer, ip: string, send: (answer: Buffer) => void) => void;

/** What is short or lacks a valid id gets silence, since its sender's address may be forged. */
export function createResponder(ctx: Context): Responder {
  const ids = new ConnectionIds(ctx.secrets.keyFor('udp connection ids'));
  const live = liveOf(ctx);

  return (packet, ip, send) => {
    if (packet.length < HEADER_BYTES) return;
    const id = packet.readBigUInt64BE(0);
    const action = packet.readInt32BE(8);
    if (action === actions.connect) {
      if (id === PROTOCOL_ID) send(connectAnswer(packet, ids.issue(ip, ctx.clock.now())));
      return;
    }
    if (!ids.accepts(id, ip, ctx.clock.now())) return;
    if (action === actions.scrape) return send(errorAnswer(packet, refusals.noScrape));
    const address = live.addresses.get(ip);
    if (action !== actions.announce || packet.length < ANNOUNCE_BYTES || !address) return;

    const request = readAnnounce(packet, address);
    if (request instanceof Refusal) return send(errorAnswer(packet, request));
    receiveAnnounce(ctx, 'udp', request, (outcome) => {
      if (outcome instanceof Refusal) return send(errorAnswer(packet, outcome));
      const { swarm } = outcome.peer.participant;
      const contacts = contactsFor(outcome.peer, request, live.standIns);
      send(announceAnswer(packet, address, swarm, contacts, nextInterval(ctx)));
    });
  };
}
