import type { Context } from '../../platform/context.ts';
import type { OutboundAnswer } from '../../platform/outbound/request.ts';
import { retryAfterMs } from '../../platform/outbound/retry-after.ts';
import { SECOND_MS } from '../../platform/units.shared.ts';
import { RateLimited } from './standing.ts';

const MAX_READ_BYTES = 4096;

/** GitHub says 403 for a rate limit too, as all forges do for a token that lacks a right. */
export async function assertNotLimited(ctx: Context, host: string, answer: OutboundAnswer) {
  if (answer.status !== 429 && answer.status !== 403) return;
  const pauseMs = retryAfterMs(ctx, answer.header('retry-after')) ?? untilResetMs(ctx, answer);
  if (answer.status === 429 || pauseMs !== undefined || (await speaksOfLimit(answer))) {
    throw new RateLimited(host, pauseMs);
  }
}

function untilResetMs({ clock }: Context, answer: OutboundAnswer): number | undefined {
  const resetAt = Number(answer.header('x-ratelimit-reset')) * SECOND_MS;
  return answer.header('x-ratelimit-remaining') === '0' && resetAt
    ? resetAt - clock.now()
    : undefined;
}

/** GitHub's secondary limit may show in its message alone. */
async function speaksOfLimit({ content }: OutboundAnswer): Promise<boolean> {
  let text = '';
  for await (const chunk of content) {
    text += new TextDecoder().decode(chunk);
    if (text.length >= MAX_READ_BYTES) break;
  }
  return /rate limit/i.test(text);
}
