import { setTimeout } from 'node:timers/promises';
import type { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { requestOutside } from '../../platform/outbound/request.ts';
import { retryAfterMs } from '../../platform/outbound/retry-after.ts';
import { HOUR_MS, MB_BYTES, SECOND_MS } from '../../platform/units.shared.ts';
import { healthOf } from './health.ts';
import { instanceOf, LOOP_ADVICE, LOOP_HEADER, sourcePolicy } from './loop-guard.ts';
import { MISSING, type Source, SourceFailure } from './source.ts';

const TIMEOUT_MS = 20 * SECOND_MS;
const MAX_BYTES = 32 * MB_BYTES;
const MAX_QUEUE_MS = 30 * SECOND_MS;
/** A pause this short is sat out, once. After a longer one the source counts as down meanwhile. */
const MAX_AWAITED_PAUSE_MS = 3 * SECOND_MS;
const DEFAULT_PAUSE_MS = 10 * SECOND_MS;

export interface Call {
  /** After the source's base address. */
  path: string;
  base?: string;
  query?: Record<string, string | number | undefined>;
  headers?: Record<string, string>;
  /** Makes it a POST. */
  json?: unknown;
  /** Following a redirect is a request that waits for no turn. */
  redirects?: 'none';
}

interface SourceAnswer {
  status: number;
  location: string;
  bytes: Buffer;
}

/** One paced request, whatever its status. */
export async function callSource(
  ctx: Context,
  source: Source,
  call: Call,
  mayRetry = true,
): Promise<SourceAnswer> {
  await takeTurn(ctx, source);
  const { pauseMs, ...answer } = await send(ctx, source, call);
  if (answer.status === 508) {
    throw new SourceFailure(`Its address leads back to Homeport. ${LOOP_ADVICE}.`);
  }
  if (answer.status !== 429) return answer;

  if (mayRetry && pauseMs <= MAX_AWAITED_PAUSE_MS) {
    await setTimeout(pauseMs);
    return callSource(ctx, source, call, false);
  }
  healthOf(ctx, source).restsUntil = ctx.clock.now() + pauseMs;
  throw toldToWait();
}

const toldToWait = () =>
  new SourceFailure('It has had too many requests, and asks us to wait (429).');

async function takeTurn(ctx: Context, source: Source): Promise<void> {
  const health = healthOf(ctx, source);
  const restMs = health.restsUntil - ctx.clock.now();
  if (restMs > 0 && restMs <= HOUR_MS) throw toldToWait();
  const waitMs = Math.max(health.nextTurnAt - performance.now(), 0);
  if (waitMs > MAX_QUEUE_MS) {
    throw new SourceFailure('Too many requests are waiting for their turn.');
  }
  health.nextTurnAt = performance.now() + waitMs + source.paceMs;
  if (waitMs > 0) await setTimeout(waitMs);
}

async function send(ctx: Context, source: Source, call: Call) {
  const { path, base, query = {}, headers, json, redirects } = call;
  const url = new URL((base ?? ctx.settings.get(source.baseUrl)) + path);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const body = json === undefined ? undefined : JSON.stringify(json);
  const request = {
    policy: () => sourcePolicy,
    method: body ? ('POST' as const) : ('GET' as const),
    headers: {
      accept: 'application/json',
      [LOOP_HEADER]: instanceOf(ctx),
      ...(body && { 'content-type': 'application/json' }),
      ...headers,
    },
    body,
    redirects,
    timeoutMs: TIMEOUT_MS,
    maxBytes: MAX_BYTES,
  };
  return requestOutside(ctx, url, request, async (answer) => ({
    status: answer.status,
    location: answer.header('location') ?? '',
    pauseMs: Math.min(retryAfterMs(ctx, answer.header('retry-after')) ?? DEFAULT_PAUSE_MS, HOUR_MS),
    bytes: await answer.bytes(),
  })).catch((error: unknown) => {
    throw error instanceof OutboundError ? new SourceFailure(error.message) : error;
  });
}

/** A 404 means "no such work" only in JSON or with no body. A page is a proxy's, or a filter's. */
export function readAnswer<Shape>({ status, bytes }: SourceAnswer, shape: z.ZodType<Shape>) {
  const text = new TextDecoder().decode(bytes).trim();
  const json = parseJson(text);
  if (status === 404 && (text === '' || json !== undefined)) return MISSING;
  if (status === 401) throw new SourceFailure('It refused the key (401).');
  if (status !== 200) throw new SourceFailure(`It answered with status ${status}.`);
  if (json === undefined) {
    const what = /^[[{]/.test(text)
      ? 'an answer that is cut short'
      : 'a page in place of data, as a filter or a sign-in portal would';
    throw new SourceFailure(`It sent ${what}.`);
  }
  const { success, data, error } = shape.safeParse(json);
  if (!success) throw wrongShape(error);
  return data;
}

export function wrongShape({ issues: [first] }: z.ZodError): SourceFailure {
  const where = first?.path.length ? ` at ${first.path.join('.')}` : '';
  return new SourceFailure(`Its answer has the wrong shape${where}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function getJson<Shape>(
  ctx: Context,
  source: Source,
  call: Call,
  shape: z.ZodType<Shape>,
) {
  return readAnswer(await callSource(ctx, source, call), shape);
}

/** For a list, or a part of a work that exists, where a 404 is a failure like any other. */
export function present<Shape>(answer: Shape | typeof MISSING): Shape {
  if (answer === MISSING) throw new SourceFailure('It answered with status 404.');
  return answer;
}

export async function getPart<Shape>(
  ctx: Context,
  source: Source,
  call: Call,
  shape: z.ZodType<Shape>,
) {
  return present(await getJson(ctx, source, call, shape));
}
