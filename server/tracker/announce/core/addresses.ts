import ipaddr from 'ipaddr.js';
import { isWithinAny } from '../../../platform/network/addresses.ts';

const MAX_REMEMBERED = 20_000;

/** Where an address lies, which decides who can dial it. */
export type Zone = 'loopback' | 'container' | 'lan' | 'outside';

export interface Address {
  text: string;
  zone: Zone;
  /** An IPv4 address as a signed 32-bit number, or the 16 bytes of an IPv6 one. */
  bits: number | Uint8Array;
}

/** What stands in for a peer's own address, where the caller could not dial that. */
export interface StandIns {
  lan?: Address;
  public?: Address;
}

type Endpoints = Record<'ipv4' | 'ipv6', Address | undefined>;

const zonesByRange: Record<string, Zone | undefined> = {
  loopback: 'loopback',
  private: 'lan',
  uniqueLocal: 'lan',
  linkLocal: 'lan',
  // No caller from the internet has such an address, but those on an overlay network do.
  carrierGradeNat: 'lan',
};

/** Parses each address once. A member's many peers then share one object. */
export class AddressBook {
  readonly #known = new Map<string, Address>();
  #containerNetworks: readonly string[] = [];

  /** Containers can start after Homeport, so the peers that it knows already are placed anew. */
  setContainerNetworks(ranges: readonly string[], peers: Iterable<Endpoints>): void {
    if (ranges.join() === this.#containerNetworks.join()) return;
    this.#containerNetworks = ranges;
    this.#known.clear();
    for (const peer of peers) {
      peer.ipv4 &&= this.get(peer.ipv4.text);
      peer.ipv6 &&= this.get(peer.ipv6.text);
    }
  }

  get(text: string): Address | undefined {
    return this.#known.get(text) ?? this.#learn(text);
  }

  #learn(given: string): Address | undefined {
    const bare = given.replace(/%.*/, '');
    if (!ipaddr.isValid(bare)) return undefined;
    const parsed = ipaddr.process(bare);
    const text = parsed.toString();
    const bytes = parsed.toByteArray();
    const inContainer = isWithinAny(text, this.#containerNetworks);
    const address: Address = {
      text,
      zone: inContainer ? 'container' : (zonesByRange[parsed.range()] ?? 'outside'),
      bits:
        bytes.length === 4 ? bytes.reduce((all, byte) => (all << 8) | byte) : new Uint8Array(bytes),
    };
    if (this.#known.size >= MAX_REMEMBERED) this.#known.clear();
    this.#known.set(given, address);
    return address;
  }
}

export const isIpv4 = (address: Address) => typeof address.bits === 'number';

/** The address by which a caller in `from` reaches a peer that announced from `own`, if any. */
export function dialAddress(own: Address, from: Zone, standIns: StandIns): Address | undefined {
  if (own.zone === 'outside' || own.zone === from) return own;
  if (from === 'outside') return standIns.public;
  return own.zone === 'lan' ? own : standIns.lan;
}
