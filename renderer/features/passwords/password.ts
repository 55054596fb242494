import {
  MAX_PASSWORD_LENGTH,
  MIN_PASSWORD_LENGTH,
} from '../../../server/accounts/passwords/scheme.shared.ts';
import { useChange } from '../../app/api/use-change.ts';

export type PasswordKey = Awaited<ReturnType<typeof keyOf>>;

/** The key of a password, with a new salt unless one is given. Its code loads on first use. */
export async function keyOf(password: string, salt?: string) {
  const { deriveKey } = await import('./derive-key.ts');
  return deriveKey(password, salt);
}

/** Gives a function that proves an account's password to Homeport without sending it. */
export function useProve() {
  const getChallenge = useChange('GET /api/auth/challenge', { reread: 'never' });
  return async (username: string, secret: string | PasswordKey) => {
    const { salt, challenge } = await getChallenge.run({ query: { username } });
    const key = typeof secret === 'string' ? await keyOf(secret, salt) : secret;
    return { challenge, proof: key.sign(challenge) };
  };
}

/** Homeport never sees a password that is chosen here, so these rules are checked only here. */
export const newPasswordRules = {
  password(password: string) {
    if (password.length < MIN_PASSWORD_LENGTH) {
      return `Use at least ${MIN_PASSWORD_LENGTH} characters.`;
    }
    return password.length > MAX_PASSWORD_LENGTH
      ? `Use at most ${MAX_PASSWORD_LENGTH} characters.`
      : null;
  },
  repeated: (repeated: string, { password }: { password: string }) =>
    repeated === password ? null : 'The two passwords differ.',
};
