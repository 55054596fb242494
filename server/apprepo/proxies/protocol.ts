// Version 1 of the source proxy protocol, of which Homeport is the client: docs/source-proxies.md.

import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { line } from '../../platform/http/schemas.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { readJsonAnswer } from '../../platform/outbound/json.ts';
import { ownersChoice } from '../../platform/outbound/policies.ts';
import { type OutboundAnswer, requestOutside } from '../../platform/outbound/request.ts';
import { retryAfterMs } from '../../platform/outbound/retry-after.ts';
import { HOUR_MS, MB_BYTES, MINUTE_MS, SECOND_MS } from '../../platform/units.shared.ts';
import { CredentialsRefused, RateLimited } from '../sources/standing.ts';

export const healths = ['ok', 'unreachable', 'auth_refused', 'bad_response'] as const;
export type Health = (typeof healths)[number];

const identifier = z.string().regex(/^\w[\w.-]{0,63}$/);
const hint = line(300).catch('');

export const catalogueProvider = z.object({
  id: identifier,
  name: hint,
  auth_kind: z.enum(['none', 'api_token', 'basic', 'oauth2']),
  url_hint: hint,
  url_pattern: hint,
  secret_fields: z
    .array(z.object({ key: identifier, label: hint, placeholder: hint }))
    .max(20)
    .default([]),
});
export type CatalogueProvider = z.infer<typeof catalogueProvider>;

const providerList = z.array(catalogueProvider).max(200);
const catalogue = z.preprocess(
  (json) => (Array.isArray(json) ? { providers: json } : json),
  z.object({ providers: providerList }),
);

/** For a provider that declares no fields of its own. */
const usualFields = {
  none: [],
  api_token: [{ key: 'token', label: 'API token', placeholder: '' }],
  basic: [
    { key: 'username', label: 'User name', placeholder: '' },
    { key: 'password', label: 'Password', placeholder: '' },
  ],
  oauth2: [],
};

const resolution = z.object({
  release_id: z.union([z.string().min(1).max(500), z.number().transform(String)]),
  package_name: z.string().max(300),
  version_code: z.int(),
  apk_url: z.url({ protocol: /^https?$/ }),
  apk_size_bytes: z.int().positive(),
  apk_sha256_hint: z
    .string()
    .toLowerCase()
    .regex(/^[\da-f]{64}$/)
    .nullish(),
  release_notes: z.string().catch(''),
  beta: z.boolean().catch(false),
});
export type Resolution = z.infer<typeof resolution>;

export interface ProxyAddress {
  baseUrl: string;
  secret: string | undefined;
}

export const authorizationOf = ({ secret }: ProxyAddress): Record<string, string> =>
  secret ? { Authorization: `Bearer ${secret}` } : {};

function call<Result>(
  ctx: Context,
  proxy: ProxyAddress,
  path: string,
  body: object | undefined,
  use: (answer: OutboundAnswer) => Promise<Result>,
): Promise<Result> {
  const request = {
    policy: () => ownersChoice,
    redirects: 'same-origin' as const,
    method: body ? ('POST' as const) : ('GET' as const),
    headers: { ...authorizationOf(proxy), ...(body && { 'Content-Type': 'application/json' }) },
    body: body && JSON.stringify(body),
    // To resolve, a proxy may have to ask a slow site.
    timeoutMs: body ? 2 * MINUTE_MS : 10 * SECOND_MS,
    maxBytes: MB_BYTES,
  };
  return requestOutside(ctx, proxy.baseUrl + path, request, use);
}

interface Probe {
  health: Health;
  problem: string | null;
  /** Only from a proxy that is well. */
  providers?: CatalogueProvider[];
}

/** Asks for a proxy's health and catalogue. Never throws for what the proxy does. */
export async function probe(ctx: Context, proxy: ProxyAddress): Promise<Probe> {
  let failure: Health = 'unreachable';
  const assertWell = ({ status }: OutboundAnswer, path: string) => {
    const isRefused = status === 401 || status === 403;
    failure = isRefused ? 'auth_refused' : 'bad_response';
    if (isRefused) throw new OutboundError('The proxy refused the shared secret.');
    if (status < 200 || status > 299) {
      throw new OutboundError(`The proxy answered ${status} at ${path}.`);
    }
  };
  try {
    await call(ctx, proxy, '/healthz', undefined, (answer) =>
      Promise.resolve(assertWell(answer, '/healthz')),
    );
    const { providers } = await call(ctx, proxy, '/sources', undefined, (answer) => {
      assertWell(answer, '/sources');
      return readJsonAnswer('The proxy', answer, catalogue);
    });
    const completed = providers.map((provider) => ({
      ...provider,
      name: provider.name || provider.id,
      secret_fields:
        provider.secret_fields.length > 0
          ? provider.secret_fields
          : usualFields[provider.auth_kind],
    }));
    return { health: 'ok', problem: null, providers: completed };
  } catch (error) {
    if (!(error instanceof OutboundError)) throw error;
    return { health: failure, problem: error.message };
  }
}

async function pauseAskedFor(ctx: Context, answer: OutboundAnswer): Promise<number> {
  const body = z.object({ retry_after: z.coerce.number() });
  const asked = await readJsonAnswer('The proxy', { ...answer, status: 200 }, body).catch(
    () => undefined,
  );
  return asked
    ? asked.retry_after * SECOND_MS
    : (retryAfterMs(ctx, answer.header('retry-after')) ?? HOUR_MS);
}

interface Question {
  provider: string;
  url: string;
  secrets: Record<string, string>;
  last_release_id: string | null;
}

/** The newest release, or nothing if that is still `last_release_id`. */
export function resolve(ctx: Context, proxy: ProxyAddress, question: Question) {
  return call(ctx, proxy, '/resolve', question, async (answer) => {
    switch (answer.status) {
      case 304:
        return undefined;
      case 401:
        throw new CredentialsRefused('The proxy says that this source’s credentials were refused.');
      case 403:
        throw new OutboundError('The proxy refused the shared secret. An admin can mend that.');
      case 429:
        throw new RateLimited('The proxy', await pauseAskedFor(ctx, answer));
      default:
        return readJsonAnswer('The proxy', answer, resolution);
    }
  });
}
