import { createHmac } from 'node:crypto';
import { MINUTE_MS } from '../../../platform/units.shared.ts';

const MAX_REMEMBERED = 20_000;
/** Clients use an id for a minute. One from this many minutes back has lasted at least two. */
const ACCEPTED_MINUTES_BACK = 2;

/**
 * Proof that a caller receives packets at the address it claims, with nothing stored for it.
 * The port is left out, because libtorrent uses one id from several.
 */
export class ConnectionIds {
  readonly #key: Buffer;
  /** Only to save computing the same MAC for each of a client's many torrents. */
  readonly #thisMinute = new Map<string, bigint>();
  #minute = 0;

  constructor(key: Buffer) {
    this.#key = key;
  }

  issue(ip: string, now: number): bigint {
    const minute = Math.floor(now / MINUTE_MS);
    if (minute !== this.#minute || this.#thisMinute.size >= MAX_REMEMBERED) {
      this.#thisMinute.clear();
      this.#minute = minute;
    }
    let id = this.#thisMinute.get(ip);
    if (id === undefined) this.#thisMinute.set(ip, (id = this.#derive(ip, minute)));
    return id;
  }

  accepts(id: bigint, ip: string, now: number): boolean {
    if (id === this.issue(ip, now)) return true;
    for (let back = 1; back <= ACCEPTED_MINUTES_BACK; back += 1) {
      if (id === this.#derive(ip, this.#minute - back)) return true;
    }
    return false;
  }

  #derive(ip: string, minute: number): bigint {
    return createHmac('sha256', this.#key).update(`${minute} ${ip}`).digest().readBigUInt64BE();
  }
}
