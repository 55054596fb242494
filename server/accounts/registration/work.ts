import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { badRequest } from '../../platform/errors.shared.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { issueChallenge, spendChallenge } from '../passwords/challenges.ts';
import { meetsDifficulty, workText } from './work.shared.ts';

export const workDifficulty = defineSetting({
  key: 'registration.difficulty',
  // Any harder, and a slow phone might not finish before its challenge expires.
  schema: z.int().min(0).max(22),
  fallback: 18,
  form: {
    input: 'number',
    label: 'Proof of work',
    unit: 'bits',
    help: 'A puzzle that the browser solves to join, which slows down bots. Each bit doubles the wait.',
  },
});

export const solvedWork = z.object({
  challenge: z.string().max(200),
  nonce: z
    .int()
    .min(0)
    .describe('Makes the SHA-256 of `challenge:nonce` start with `difficulty` zero bits.'),
});

const SUBJECT = 'registration';

export const issueWork = (ctx: Context) => ({
  challenge: issueChallenge(ctx, SUBJECT),
  difficulty: ctx.settings.get(workDifficulty),
});

export function spendWork(ctx: Context, { challenge, nonce }: z.output<typeof solvedWork>): void {
  const digest = hash('sha256', workText(challenge, nonce), 'buffer');
  if (!meetsDifficulty(digest, ctx.settings.get(workDifficulty))) {
    throw badRequest('pow_unsolved', 'The proof of work does not solve its challenge. Try again.');
  }
  if (!spendChallenge(ctx, SUBJECT, challenge)) {
    throw badRequest('pow_stale', 'The proof of work has expired or was used before. Try again.');
  }
}
