import type { Request } from 'express';
import type { Context } from '../../platform/context.ts';
import { isLoopback, withoutBrackets } from '../../platform/network/addresses.ts';
import {
  isThroughHttpsDoor,
  originForOtherPrograms,
} from '../../platform/network/https/origins.ts';
import { baseUrl, publicUrl } from '../../platform/network/settings.ts';
import { udpIsForwarded } from './settings.ts';
import { udpDoorOf } from './udp/door.ts';

/** For addresses that go to another program, perhaps on another machine: loopback comes last. */
export function siteUrl(ctx: Context, req: Request): string {
  const isOwnMachine = isLoopback(withoutBrackets(req.hostname));
  return ctx.settings.get(publicUrl) || isOwnMachine
    ? baseUrl(ctx)
    : originForOtherPrograms(ctx, req);
}

/** Where a client announces. A member's passkey follows, after a slash. */
export function announceUrls(ctx: Context, req: Request): { http: string; udp: string | null } {
  const base = siteUrl(ctx, req);
  const { port } = udpDoorOf(ctx);
  const isProxied = ctx.settings.get(publicUrl) !== '' || (req.secure && !isThroughHttpsDoor(req));
  const hasUdp = port !== undefined && (!isProxied || ctx.settings.get(udpIsForwarded));
  return {
    http: `${base}/announce`,
    udp: hasUdp ? `udp://${new URL(base).hostname}:${port}/announce` : null,
  };
}

export function announceUrlsWith(ctx: Context, req: Request, passkey: string): string[] {
  return Object.values(announceUrls(ctx, req)).flatMap((url) => (url ? `${url}/${passkey}` : []));
}
