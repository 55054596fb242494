import type { Address } from '../core/addresses.ts';
import { type Announce, type AnnounceEvent, Refusal } from '../core/messages.ts';

const ID_BYTES = 20;
const PERCENT = 0x25;
const EVENTS: readonly AnnounceEvent[] = ['started', 'completed', 'stopped'];

/** Values stay as they were sent: the two ids are raw bytes, which any text decoding would ruin. */
export type RawQuery = Map<string, string>;

/** Of a repeated parameter, the first counts. */
export function splitQuery(url: string): RawQuery {
  const query: RawQuery = new Map();
  for (let start = url.indexOf('?') + 1; start > 0;) {
    const next = url.indexOf('&', start) + 1;
    const pair = url.slice(start, next > 0 ? next - 1 : undefined);
    const equals = pair.indexOf('=');
    const name = pair.slice(0, Math.max(equals, 0));
    if (!query.has(name)) query.set(name, pair.slice(equals + 1));
    start = next;
  }
  return query;
}

/** From `/announce/KEY` or `/announce?passkey=KEY`. UDP carries the same text. */
export function passkeyIn(url: string): string {
  const [, passkey = ''] =
    /^\/announce\/([^/?]+)/.exec(url) ?? /[?&]passkey=([^&]*)/.exec(url) ?? [];
  return passkey.toLowerCase();
}

const hexDigits = Int8Array.from({ length: 128 }, (_, code) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(code).toLowerCase()),
);
const scratch = Buffer.alloc(ID_BYTES);

/** Twenty percent-encoded bytes, as hex. */
export function decodeId(text = ''): string | undefined {
  let length = 0;
  for (let index = 0; index < text.length; index += 1, length += 1) {
    let byte = text.charCodeAt(index);
    if (byte === PERCENT) {
      const high = hexDigits[text.charCodeAt((index += 1))] ?? -1;
      const low = hexDigits[text.charCodeAt((index += 1))] ?? -1;
      byte = high < 0 || low < 0 ? -1 : high * 16 + low;
    }
    if (byte < 0 || byte > 0xff || length === ID_BYTES) return undefined;
    scratch[length] = byte;
  }
  return length === ID_BYTES ? scratch.toString('hex') : undefined;
}

function readCount(text = '', max = Number.MAX_SAFE_INTEGER): number | undefined {
  const count = /^\d+$/.test(text) ? Number(text) : Infinity;
  return count <= max ? count : undefined;
}

const malformed = (name: string, expected: string) =>
  new Refusal(`Malformed announce: "${name}" must be ${expected}.`);

export function readAnnounce(url: string, query: RawQuery, address: Address): Announce | Refusal {
  const infoHash = decodeId(query.get('info_hash'));
  if (!infoHash) return malformed('info_hash', '20 bytes');
  const peerId = decodeId(query.get('peer_id'));
  if (!peerId) return malformed('peer_id', '20 bytes');

  const eventName = query.get('event');
  const event = EVENTS.find((known) => known === eventName) ?? 'none';
  const port = readCount(query.get('port'), 65_535);
  if (port === undefined || (port === 0 && event !== 'stopped')) {
    return malformed('port', 'from 1 to 65535');
  }
  const uploaded = readCount(query.get('uploaded'));
  if (uploaded === undefined) return malformed('uploaded', 'a number of bytes');
  const downloaded = readCount(query.get('downloaded'));
  if (downloaded === undefined) return malformed('downloaded', 'a number of bytes');
  // Clients that do not know the size yet send huge or negative values.
  const left = query.get('left') ?? '';
  if (!/^-?\d+$/.test(left)) return malformed('left', 'a number of bytes');

  const passkey = passkeyIn(url);
  const isSeeding = Number(left) === 0;
  const wanted = readCount(query.get('numwant')) ?? -1;
  return {
    passkey,
    infoHash,
    peerId,
    address,
    port,
    uploaded,
    downloaded,
    isSeeding,
    event,
    wanted,
  };
}
