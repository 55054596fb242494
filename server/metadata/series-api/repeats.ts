import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Request } from 'express';
import { type Context, inMemory } from '../../platform/context.ts';
import type { Reply } from '../../platform/http/route.ts';
import type { Shortcut } from '../../platform/module.ts';
import { clientIp, networkOf } from '../../platform/network/addresses.ts';
import { MB_BYTES, MINUTE_MS } from '../../platform/units.shared.ts';
import { clientNameOf, FORWARDING_HEADERS } from '../callers/admit.ts';
import { clientCalls } from '../callers/settings.ts';
import { noteVisit } from '../callers/visits.ts';
import type { Held } from '../catalogue/tables.ts';
import { LOOP_HEADER } from '../sources/loop-guard.ts';

// An answer is kept as bytes for the very caller that was admitted to it, and given again before
// Express. Any change to the catalogue, a setting or the allowed list forgets them all.

const MAX_BYTES = 8 * MB_BYTES;
const LIFETIME_MS = 10 * MINUTE_MS;

interface Repeat {
  bytes: Buffer;
  ip: string;
  network: string;
  until: number;
}

class Repeats {
  readonly byRequest = new Map<string, Repeat>();
  sizeBytes = 0;
  /** An answer that was begun before a change must not be kept after it. */
  generation = 0;

  clear(): void {
    this.byRequest.clear();
    this.sizeBytes = 0;
    this.generation += 1;
  }
}

export const repeatsOf = inMemory(() => new Repeats());

const PASSED_ON = [...FORWARDING_HEADERS, 'x-forwarded-host', 'x-forwarded-proto', LOOP_HEADER];

function keyOf({ socket, headers, method }: IncomingMessage, url = ''): string | undefined {
  if (method !== 'GET' || PASSED_ON.some((name) => name in headers)) return undefined;
  return `${socket.remoteAddress} ${socket.localAddress} ${socket.localPort} ${headers.host} ${url}`;
}

function send(res: ServerResponse, bytes: Buffer): void {
  const headers = [
    'Content-Type',
    'application/json; charset=utf-8',
    'Content-Length',
    bytes.length,
  ];
  res.writeHead(200, [
    ...headers,
    'Cache-Control',
    'no-store',
    'X-Content-Type-Options',
    'nosniff',
  ]);
  res.end(bytes);
}

export function sendAndKeep(
  ctx: Context,
  generation: number,
  { refreshAt }: Held,
  answer: object,
): Reply {
  return (req: Request, res) => {
    const bytes = Buffer.from(JSON.stringify(answer));
    const repeats = repeatsOf(ctx);
    const key = keyOf(req, req.originalUrl);
    if (key && generation === repeats.generation) {
      const sizeBytes = key.length + bytes.length;
      if (repeats.sizeBytes + sizeBytes > MAX_BYTES) repeats.clear();
      const ip = clientIp(req) ?? '';
      const until = Math.min(refreshAt ?? Infinity, ctx.clock.now() + LIFETIME_MS);
      repeats.byRequest.set(key, { bytes, ip, network: networkOf(ip), until });
      repeats.sizeBytes += sizeBytes;
    }
    send(res, bytes);
  };
}

export function repeatShortcut(ctx: Context): Shortcut {
  const { byRequest } = repeatsOf(ctx);
  return (req, res) => {
    const repeat = req.url?.startsWith('/v') && byRequest.get(keyOf(req, req.url) ?? '');
    if (!repeat || ctx.clock.now() >= repeat.until) return false;
    if (!clientCalls.trySpend(ctx, repeat.network)) return false;
    noteVisit(ctx, { ip: repeat.ip, surface: 'series', client: clientNameOf(req), refusal: null });
    send(res, repeat.bytes);
    return true;
  };
}
