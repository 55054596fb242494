import type { Context } from '../../../platform/context.ts';
import type { Shortcut } from '../../../platform/module.ts';
import { isWithinAny } from '../../../platform/network/addresses.ts';
import type {
  BareRequest,
  BareShortcut,
  SendBare,
} from '../../../platform/network/first-packet.ts';
import { trustedProxies } from '../../../platform/network/settings.ts';
import type { Address } from '../core/addresses.ts';
import { Refusal, refusals } from '../core/messages.ts';
import { contactsFor } from '../core/peer-list.ts';
import { liveOf, nextInterval, receiveAnnounce } from '../live.ts';
import { encodeAnswer, encodeRefusal } from './answers.ts';
import { decodeId, readAnnounce, splitQuery } from './query.ts';

const TRACKER_PATH = /^\/(announce\b|scrape)/;

const notGet = new Refusal('Malformed announce: use GET.');
const unknownCaller = new Refusal('The proxy in front of the tracker did not say who is calling.');
const ourFault = new Refusal(
  'Something went wrong inside the tracker. Its log has the cause.',
  300,
);

/** Always status 200: under any other, clients drop the text and show only the number. */
function sendBencoded(send: SendBare, body: Uint8Array): void {
  send(
    ['Content-Type', 'text/plain', 'Content-Length', body.length, 'Cache-Control', 'no-store'],
    body,
  );
}

export function announceShortcut(ctx: Context): Shortcut {
  const answers = bareAnnounceShortcut(ctx);
  return (req, res) => answers(req, (headers, body) => res.writeHead(200, headers).end(body));
}

export function bareAnnounceShortcut(ctx: Context): BareShortcut {
  return (req, send) => {
    const [, action] = TRACKER_PATH.exec(req.url ?? '') ?? [];
    if (!action) return false;
    let refusal: Refusal | undefined;
    try {
      refusal = action === 'scrape' ? refusals.noScrape : answer(ctx, req, send);
    } catch (err) {
      ctx.log.error({ err }, 'answering an announce');
      refusal = ourFault;
    }
    if (refusal) sendBencoded(send, encodeRefusal(refusal));
    return true;
  };
}

function answer(ctx: Context, req: BareRequest, send: SendBare): Refusal | undefined {
  const { method, url = '' } = req;
  if (method !== 'GET') return notGet;
  const address = callerOf(ctx, req);
  if (!address) return unknownCaller;
  const query = splitQuery(url);
  const request = readAnnounce(url, query, address);
  if (request instanceof Refusal) return request;

  const live = liveOf(ctx);
  const rawHash = query.get('info_hash');
  // Some clients mean a bare plus as itself, and form encoders mean a space by it.
  if (rawHash?.includes('+') && !live.swarms.torrentWith(request.infoHash)) {
    request.infoHash = decodeId(rawHash.replaceAll('+', ' ')) ?? request.infoHash;
  }

  receiveAnnounce(ctx, 'http', request, (outcome) => {
    if (outcome instanceof Refusal) return sendBencoded(send, encodeRefusal(outcome));
    const contacts = contactsFor(outcome.peer, request, live.standIns);
    const shortest = Math.ceil(live.rules.intervalSeconds / 2);
    const intervals = { next: nextInterval(ctx), shortest };
    sendBencoded(send, encodeAnswer(outcome.peer.participant.swarm, contacts, intervals, query));
  });
  return undefined;
}

/** Never the `ip` parameter, by which a member could aim the swarm at a stranger. */
function callerOf(ctx: Context, { socket, headers }: BareRequest): Address | undefined {
  const { addresses } = liveOf(ctx);
  let caller = addresses.get(socket.remoteAddress ?? '');
  const forwarded = headers['x-forwarded-for'];
  if (!forwarded) return caller;

  for (const hop of String(forwarded).split(',').reverse()) {
    if (!caller || !isWithinAny(caller.text, ctx.settings.get(trustedProxies))) break;
    caller = addresses.get(hop.trim());
  }
  return caller;
}
