import { isIP } from 'node:net';
import type { Response } from 'undici';
import type { Context } from '../context.ts';
import { messageOf, systemCodeOf } from '../errors.shared.ts';
import { formatBytes, SECOND_MS } from '../units.shared.ts';
import { version } from '../version.ts';
import { bareHostOf, OutboundError, poolsOf, resolveAllowed } from './connections.ts';
import type { AddressPolicy } from './policies.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface OutboundRequest {
  /** Asked again for each redirect. */
  policy: (url: URL) => AddressPolicy;
  method?: 'GET' | 'POST' | 'PUT';
  /** They go to the first origin only, since they may hold a credential. */
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** Which to follow. By default a GET follows any, and other methods none. */
  redirects?: 'same-origin' | 'none';
  /** For the whole exchange. */
  timeoutMs: number;
  /** For a long download: how long it may go without a byte. */
  stallMs?: number;
  /** After decompression. */
  maxBytes: number;
}

export interface OutboundAnswer {
  status: number;
  header(name: string): string | undefined;
  content: AsyncIterable<Uint8Array>;
  bytes(): Promise<Buffer>;
}

/** The one way out. It lends the answer to `use`, and throws an `OutboundError` if there is none. */
export async function requestOutside<Result>(
  ctx: Context,
  address: string | URL,
  request: OutboundRequest,
  use: (answer: OutboundAnswer) => Promise<Result>,
): Promise<Result> {
  const url = new URL(address);
  const done = new AbortController();
  const timeout = AbortSignal.timeout(request.timeoutMs);
  const stall = request.stallMs ? setTimeout(() => done.abort(), request.stallMs) : undefined;
  const signal = AbortSignal.any([done.signal, timeout, poolsOf(ctx).stopped]);
  const fail = (error: unknown): never => {
    if (done.signal.aborted) throw new OutboundError(`${url.host} stopped sending.`);
    const seconds = request.timeoutMs / SECOND_MS;
    throw timeout.aborted
      ? new OutboundError(`${url.host} took over ${seconds} seconds.`)
      : explain(error, url);
  };

  async function* contentOf({ body }: Response) {
    let sizeBytes = 0;
    try {
      for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
        sizeBytes += chunk.length;
        if (sizeBytes > request.maxBytes) {
          throw new OutboundError(`${url.host} sent over ${formatBytes(request.maxBytes)}.`);
        }
        stall?.refresh();
        yield chunk;
      }
    } catch (error) {
      fail(error);
    }
  }

  try {
    const response = await follow(ctx, url, request, signal).catch(fail);
    const content = contentOf(response);
    return await use({
      status: response.status,
      header: (name) => response.headers.get(name) ?? undefined,
      content,
      bytes: async () => Buffer.concat(await Array.fromAsync(content)),
    });
  } finally {
    clearTimeout(stall);
    done.abort();
  }
}

async function follow(ctx: Context, first: URL, request: OutboundRequest, signal: AbortSignal) {
  const { fetch } = await import('undici');
  const { method = 'GET', body } = request;
  for (let url = first, hops = 0; hops <= MAX_REDIRECTS; hops += 1) {
    if (!/^https?:$/.test(url.protocol)) throw new OutboundError('It is not a web address.');
    const policy = request.policy(url);
    // A socket looks up only names.
    const host = bareHostOf(url);
    if (isIP(host)) await resolveAllowed(ctx, policy, host);

    const isFirstOrigin = url.origin === first.origin;
    const headers = { 'User-Agent': `Homeport/${version}`, ...(isFirstOrigin && request.headers) };
    const dispatcher = await poolsOf(ctx).for(ctx, policy);
    const response = await fetch(url, {
      method,
      headers,
      body,
      signal,
      dispatcher,
      redirect: 'manual',
    });
    const location = response.headers.get('location');
    const next = location && REDIRECTS.includes(response.status) && URL.parse(location, url);
    if (!next || !mayFollow(request, response.status, next.origin === first.origin)) {
      return response;
    }
    await response.body?.cancel();
    url = next;
  }
  throw new OutboundError(`${first.host} redirects without end.`);
}

function mayFollow(
  { method = 'GET', redirects }: OutboundRequest,
  status: number,
  isHome: boolean,
) {
  if (redirects === undefined) return method === 'GET';
  // Only these two ask for the same request again.
  return redirects === 'same-origin' && isHome && (method === 'GET' || status >= 307);
}

const symptoms: Record<string, string | undefined> = {
  ENOTFOUND: 'is not a known name',
  EAI_AGAIN: 'could not be looked up',
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'broke off the connection',
  UND_ERR_SOCKET: 'broke off the connection',
  UND_ERR_CONNECT_TIMEOUT: 'did not answer',
};

function explain(error: unknown, { host }: URL): OutboundError {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  if (cause instanceof OutboundError) return cause;
  const code = systemCodeOf(cause);
  // Without a code the message may quote the address, and with it a key.
  const detail = code ? `: ${messageOf(cause) || code}` : '';
  return new OutboundError(`${host} ${symptoms[code ?? ''] ?? `could not be reached${detail}`}.`);
}
