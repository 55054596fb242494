import bencode from 'bencode';
import type { Refusal } from '../core/messages.ts';
import { type Contact, MAX_PACKED_BYTES, packContacts } from '../core/peer-list.ts';
import type { Swarm } from '../core/swarm.ts';
import type { RawQuery } from './query.ts';

const packed = Buffer.alloc(MAX_PACKED_BYTES);

/** Without an interval, libtorrent waits half an hour whatever went wrong. */
export function encodeRefusal({ reason, retrySeconds }: Refusal): Uint8Array {
  return bencode.encode({
    'failure reason': reason,
    interval: retrySeconds,
    'min interval': retrySeconds,
  });
}

export function encodeAnswer(
  { seeders, leechers, torrent }: Swarm,
  contacts: Contact[],
  intervals: { next: number; shortest: number },
  query: RawQuery,
): Uint8Array {
  return bencode.encode({
    complete: seeders.length,
    // With this beside the other two counts, Transmission does not try to scrape.
    downloaded: torrent.snatches,
    incomplete: leechers.length,
    interval: intervals.next,
    'min interval': intervals.shortest,
    ...(query.get('compact') === '0' ? listed(contacts, query) : compact(contacts)),
  });
}

function compact(contacts: Contact[]) {
  const end4 = packContacts(contacts, true, packed, 0);
  const end6 = packContacts(contacts, false, packed, end4);
  return {
    peers: packed.subarray(0, end4),
    peers6: end6 > end4 ? packed.subarray(end4, end6) : undefined,
  };
}

function listed(contacts: Contact[], query: RawQuery) {
  const withIds = query.get('no_peer_id') !== '1';
  return {
    peers: contacts.map(({ peerId, address, port }) => ({
      ip: address.text,
      port,
      'peer id': withIds ? Buffer.from(peerId, 'hex') : undefined,
    })),
  };
}
