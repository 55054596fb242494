import { type Address, isIpv4 } from '../core/addresses.ts';
import { type Announce, type AnnounceEvent, Refusal } from '../core/messages.ts';
import { type Contact, packContacts } from '../core/peer-list.ts';
import type { Swarm } from '../core/swarm.ts';
import { passkeyIn } from '../http/query.ts';

// The layouts are those of BEP 15, and the options those of BEP 41.
export const PROTOCOL_ID = 0x41727101980n;
export const HEADER_BYTES = 16;
export const ANNOUNCE_BYTES = 98;
export const actions = { connect: 0, announce: 1, scrape: 2, error: 3 };

const EVENTS: readonly AnnounceEvent[] = ['none', 'completed', 'started', 'stopped'];
const options = { end: 0, filler: 1, urlData: 2 };

function readUrlData(packet: Buffer): string {
  let url = '';
  for (let offset = ANNOUNCE_BYTES; offset < packet.length;) {
    const type = packet[offset];
    if (type === options.end) break;
    offset += 1;
    if (type === options.filler) continue;
    const end = offset + 1 + (packet[offset] ?? 0);
    if (type === options.urlData) url += packet.toString('latin1', offset + 1, end);
    offset = end;
  }
  return url;
}

const readCount = (packet: Buffer, offset: number) =>
  packet.readUInt32BE(offset) * 2 ** 32 + packet.readUInt32BE(offset + 4);

const badCounter = new Refusal('Malformed announce: a counter is out of range.');
const badPort = new Refusal('Malformed announce: the port is 0.');

export function readAnnounce(packet: Buffer, address: Address): Announce | Refusal {
  const downloaded = readCount(packet, 56);
  const uploaded = readCount(packet, 72);
  if (Math.max(uploaded, downloaded) > Number.MAX_SAFE_INTEGER) return badCounter;
  const event = EVENTS[packet.readUInt32BE(80)] ?? 'none';
  const port = packet.readUInt16BE(96);
  if (port === 0 && event !== 'stopped') return badPort;
  return {
    passkey: passkeyIn(readUrlData(packet)),
    infoHash: packet.toString('hex', 16, 36),
    peerId: packet.toString('hex', 36, 56),
    address,
    port,
    uploaded,
    downloaded,
    isSeeding: readCount(packet, 64) === 0,
    event,
    wanted: packet.readInt32BE(92),
  };
}

function answerTo(request: Buffer, action: number, bodyBytes: number): Buffer {
  const answer = Buffer.allocUnsafe(8 + bodyBytes);
  answer.writeInt32BE(action, 0);
  answer.writeInt32BE(request.readInt32BE(12), 4);
  return answer;
}

export function connectAnswer(request: Buffer, connectionId: bigint): Buffer {
  const answer = answerTo(request, actions.connect, 8);
  answer.writeBigUInt64BE(connectionId, 8);
  return answer;
}

export function errorAnswer(request: Buffer, { reason }: Refusal): Buffer {
  const answer = answerTo(request, actions.error, Buffer.byteLength(reason));
  answer.write(reason, 8);
  return answer;
}

/** It has room for one family of addresses only: the one that the caller used. */
export function announceAnswer(
  request: Buffer,
  caller: Address,
  { seeders, leechers }: Swarm,
  contacts: Contact[],
  intervalSeconds: number,
): Buffer {
  const ipv4 = isIpv4(caller);
  const answer = answerTo(request, actions.announce, 12 + contacts.length * (ipv4 ? 6 : 18));
  answer.writeInt32BE(intervalSeconds, 8);
  answer.writeInt32BE(leechers.length, 12);
  answer.writeInt32BE(seeders.length, 16);
  const end = packContacts(contacts, ipv4, answer, 20);
  return end === answer.length ? answer : answer.subarray(0, end);
}
