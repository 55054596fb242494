import { isIP } from 'node:net';
import type { Request, RequestHandler } from 'express';
import helmet from 'helmet';
import type { Context } from '../context.ts';
import { forbidden } from '../errors.shared.ts';
import { withoutBrackets } from '../network/addresses.ts';
import { ownerCertificatesOf } from '../network/https/owner-certificates.ts';
import { knownNames } from '../network/names.ts';
import { SECOND_MS } from '../units.shared.ts';

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const DRAIN_DEADLINE_MS = 30 * SECOND_MS;

export const securityHeaders = helmet({
  contentSecurityPolicy: {
    // Helmet's defaults would upgrade every request to HTTPS, which the LAN often lacks.
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      styleSrc: ["'self'", "'unsafe-inline'"],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  xFrameOptions: { action: 'deny' },
  // With no referrer at all, browsers would send `Origin: null` on our own forms.
  referrerPolicy: { policy: 'same-origin' },
  // It holds for every port of a name, so it would shut browsers out of plain HTTP beside it.
  strictTransportSecurity: false,
  // Browsers ignore these two over plain HTTP, and complain about them on every page.
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

function isOurName(ctx: Context, name: string): boolean {
  if (isIP(withoutBrackets(name)) || /(^|\.)localhost$/.test(name)) return true;
  if (knownNames(ctx).includes(name)) return true;
  return ownerCertificatesOf(ctx).all.some((certificate) => certificate.covers(name));
}

/** Stops DNS rebinding, by which any web page could reach Homeport under the page's own name. */
export function checkHost(ctx: Context): RequestHandler {
  return (req, _res, next) => {
    const name = ((req.hostname as string | undefined) ?? 'localhost').toLowerCase();
    if (!isOurName(ctx, name.replace(/\.$/, ''))) {
      throw forbidden(
        'unknown_host',
        `Homeport does not answer to the name "${name}". An admin can add it under Network, or in APP_ALLOWED_HOSTS.`,
      );
    }
    next();
  };
}

function isCrossSite(req: Request): boolean {
  const site = req.get('Sec-Fetch-Site');
  if (site !== undefined) return site !== 'same-origin' && site !== 'none';
  // Browsers leave that header out over plain HTTP. Programs other than browsers send neither.
  const origin = req.get('Origin');
  return origin !== undefined && URL.parse(origin)?.host !== req.host.toLowerCase();
}

export const refuseCrossSite: RequestHandler = (req, _res, next) => {
  if (!SAFE_METHODS.includes(req.method) && isCrossSite(req)) {
    throw forbidden('cross_site', "Changes must come from Homeport's own pages.");
  }
  next();
};

/**
 * After an early refusal the rest of the body is still read and dropped, because closing at once
 * would reset the connection before the client has seen why. This bounds that courtesy.
 */
export const boundDraining: RequestHandler = (req, res, next) => {
  res.once('finish', () => {
    if (req.complete) return;
    const deadline = setTimeout(() => req.socket.destroy(), DRAIN_DEADLINE_MS).unref();
    req.once('close', () => clearTimeout(deadline));
  });
  next();
};
