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
const BOOKKEEPING_BYTES = 500;
const LIFETIME_MS = 10 * MINUTE_MS;

interface Repeat {
  bytes: Uint8Array;
  ip: string;
  network: string;
  until: number;
}

const sizeOf = (key: string, { bytes }: Repeat) => key.length + bytes.length + BOOKKEEPING_BYTES;

class Repeats {
  /** The oldest first. */
  readonly byRequest = new Map<string, Repeat>();
  #sizeBytes = 0;
  /** An answer that was begun before a change must not be kept after it. */
  generation = 0;

  keep(key: string, repeat: Repeat, now: number): void {
    this.#drop(key);
    this.byRequest.set(key, repeat);
    this.#sizeBytes += sizeOf(key, repeat);
    for (const [oldest, { until }] of this.byRequest) {
      if (until > now && this.#sizeBytes <= MAX_BYTES) break;
      this.#drop(oldest);
    }
  }

  clear(): void {
    this.byRequest.clear();
    this.#sizeBytes = 0;
    this.generation += 1;
  }

  #drop(key: string): void {
    const repeat = this.byRequest.get(key);
    if (repeat) this.#sizeBytes -= sizeOf(key, repeat);
    this.byRequest.delete(key);
  }
}

export const repeatsOf = inMemory(() => new Repeats());

const PASSED_ON = [...FORWARDING_HEADERS, 'x-forwarded-host', 'x-forwarded-proto', LOOP_HEADER];

function keyOf({ socket, headers, method }: IncomingMessage, url = ''): string | undefined {
  if (method !== 'GET' || PASSED_ON.some((name) => name in headers)) return undefined;
  return `${socket.remoteAddress} ${socket.localAddress} ${socket.localPort} ${headers.host} ${url}`;
}

function send(res: ServerResponse, bytes: Uint8Array): void {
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
    // A small Buffer is a slice of Node's pool, and would keep 8 KB of that alive.
    const bytes = new TextEncoder().encode(JSON.stringify(answer));
    const repeats = repeatsOf(ctx);
    const key = keyOf(req, req.originalUrl);
    if (key && generation === repeats.generation) {
      const ip = clientIp(req) ?? '';
      const now = ctx.clock.now();
      const until = Math.min(refreshAt ?? Infinity, now + LIFETIME_MS);
      repeats.keep(key, { bytes, ip, network: networkOf(ip), until }, now);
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
