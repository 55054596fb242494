import type { Socket } from 'node:net';
import type { Request } from 'express';
import { noteCall } from '../../platform/clients/calls.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import {
  forbidden,
  HomeportError,
  unauthorized,
  unavailable,
} from '../../platform/errors.shared.ts';
import { open } from '../../platform/http/access.ts';
import { clientIp, isWithinAny, networkOf, originOf } from '../../platform/network/addresses.ts';
import { publicUrl, trustedProxies } from '../../platform/network/settings.ts';
import type { Found } from '../catalogue/search.ts';
import { defaultLanguage, defaultRegion } from '../service.ts';
import { instanceOf, LOOP_HEADER } from '../sources/loop-guard.ts';
import { allowedListOf, type Preferences } from './allowed.ts';
import { clientsBySurface } from './clients.ts';
import { findLiveKey } from './provider-keys.ts';
import {
  authDisabled,
  clientCalls,
  managerAuth,
  providerAuth,
  providerEnabled,
} from './settings.ts';
import { noteVisit, type Surface } from './visits.ts';

export const FORWARDING_HEADERS = ['x-forwarded-for', 'forwarded', 'x-real-ip'];

/** Whom an answer is made for. */
export interface Audience {
  language: string;
  region: string;
  allowsAdult: boolean;
  /** Where it fetches pictures. */
  origin: string;
}

/** For the routes that `admit` guards. The clients send no credential. */
export const forClients = {
  access: { ...open, description: 'allowed addresses' },
  rateLimit: 'none',
} as const;

export const clientsDoorSockets = inMemory(() => new WeakSet<Socket>());

export async function admit(
  ctx: Context,
  req: Request,
  surface: Surface,
  key?: string,
): Promise<Audience> {
  if (req.headers[LOOP_HEADER] === instanceOf(ctx)) {
    throw new HomeportError(508, 'loop', "This is Homeport's own request to a source, come back.");
  }
  const ip = clientIp(req) ?? '';
  const visit = { ip, surface, client: clientNameOf(req) };
  try {
    clientCalls.spend(ctx, networkOf(ip));
    const own = await (surface === 'mediaserver'
      ? admitProvider(ctx, req, key)
      : admitManager(ctx, req));
    noteVisit(ctx, { ...visit, refusal: null });
    noteCall(ctx, clientsBySurface[surface], null, visit.client);
    const isMainDoor = !clientsDoorSockets(ctx).has(req.socket);
    return {
      language: own?.language ?? ctx.settings.get(defaultLanguage),
      region: own?.region ?? ctx.settings.get(defaultRegion),
      allowsAdult: own?.allowsAdult ?? false,
      origin: (isMainDoor && ctx.settings.get(publicUrl)) || originOf(req),
    };
  } catch (error) {
    if (error instanceof HomeportError) noteVisit(ctx, { ...visit, refusal: error.code });
    throw error;
  }
}

export const clientNameOf = ({ headers }: Pick<Request, 'headers'>) =>
  (headers['user-agent'] ?? '').slice(0, 100);

const ruleFor = (ctx: Context, req: Request) => allowedListOf(ctx).rulesFor(clientIp(req) ?? '')[0];

function admitManager(ctx: Context, req: Request): Promise<Preferences | undefined> {
  const isOpen = ctx.settings.get(authDisabled) || ctx.settings.get(managerAuth) === 'open';
  return Promise.resolve(isOpen ? ruleFor(ctx, req) : requireAllowed(ctx, req));
}

async function admitProvider(
  ctx: Context,
  req: Request,
  keyInPath?: string,
): Promise<Preferences | undefined> {
  if (!ctx.settings.get(providerEnabled)) {
    throw unavailable('surface_disabled', 'The Plex provider is switched off.');
  }
  const mode = ctx.settings.get(authDisabled) ? 'open' : ctx.settings.get(providerAuth);
  if (mode === 'allowlist') {
    if (keyInPath === undefined) return requireAllowed(ctx, req);
    throw forbidden(
      'mediaserver_key_unused',
      'The provider goes by address. Leave the key out of the path.',
    );
  }
  const key = keyInPath ?? req.get('X-Api-Key');
  const holder = key ? await findLiveKey(ctx, key) : undefined;
  if (holder ?? mode === 'open') return holder ?? ruleFor(ctx, req);
  throw key
    ? unauthorized('key_refused', 'This key is unknown, expired or revoked.')
    : unauthorized('key_required', 'Use the address with a key, from Connect in the console.');
}

function requireAllowed(ctx: Context, req: Request): Preferences {
  const isForwarded = FORWARDING_HEADERS.some((name) => name in req.headers);
  // A trusted proxy that names the caller only in a header that we do not read hides them too.
  const isTold =
    'x-forwarded-for' in req.headers &&
    isWithinAny(req.socket.remoteAddress ?? '', ctx.settings.get(trustedProxies));
  if (isForwarded && !isTold) {
    throw forbidden(
      'untrusted_proxy',
      'This came through a proxy that is not trusted, or that sends no X-Forwarded-For.',
    );
  }
  const ip = clientIp(req) ?? '';
  const isMainDoor = !clientsDoorSockets(ctx).has(req.socket);
  const rule = allowedListOf(ctx)
    .rulesFor(ip)
    .find(({ onMainDoor }) => onMainDoor || !isMainDoor);
  if (!rule) {
    throw forbidden(
      'address_not_allowed',
      `${ip} is not allowed. An admin can allow it under Clients.`,
    );
  }
  return rule;
}

export const isShownTo = (audience: Audience, work: Found) =>
  work.isEnabled && (audience.allowsAdult || !work.document.isAdult);

/** Neither refusal is a 404, which a manager takes for "deleted". */
export function assertShownTo(audience: Audience, work: Found): void {
  if (!work.isEnabled) throw unavailable('work_disabled', 'This work is switched off.');
  if (!isShownTo(audience, work)) {
    throw forbidden('adult_work', 'This caller is not allowed adult works.');
  }
}
