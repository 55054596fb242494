import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { forbidden, HomeportError } from '../../platform/errors.shared.ts';
import { open } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { inSession } from '../sessions/access.ts';
import { typedUsername } from '../users/users.ts';
import { setPassword } from './change.ts';
import { challengeFor, checkProof } from './check.ts';
import { passwordRecord } from './verifier.ts';

export const proofFields = {
  challenge: z.string().max(200),
  proof: z.hex().length(128).describe("The Ed25519 signature of the challenge's text."),
};

const getChallenge = route({
  method: 'GET',
  path: '/api/auth/challenge',
  summary: "Get an account's salt, and a challenge that is good once",
  access: open,
  query: z.object({ username: typedUsername }),
  response: z.object({ salt: z.string(), challenge: z.string() }),
  handle: ({ ctx, query }) => challengeFor(ctx, query.username),
});

const changePassword = route({
  method: 'PUT',
  path: '/api/auth/password',
  summary: 'Change your password, which ends your other sessions',
  access: inSession,
  body: passwordRecord.extend(proofFields),
  response: noContent,
  async handle({ ctx, actor, body: { salt, verifier, ...proven } }) {
    const user = await checkProof(ctx, actor, { ...proven, username: actor.name }).catch(
      (error: unknown) => {
        // A 401 would tell the caller that its session has ended.
        const isWrong = error instanceof HomeportError && error.status === 401;
        throw isWrong ? forbidden('wrong_password', 'The current password is wrong.') : error;
      },
    );
    await transact(ctx, (tx) => setPassword(tx, actor, user, { salt, verifier }));
  },
});

export const passwordRoutes = [getChallenge, changePassword];
