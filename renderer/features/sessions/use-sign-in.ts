import { useChange } from '../../app/api/use-change.ts';
import { type PasswordKey, useProve } from '../passwords/password.ts';

/** Gives a function that opens a session. The caller then loads a fresh page, which reads as that account. */
export function useSignIn() {
  const prove = useProve();
  const login = useChange('POST /api/auth/login', { reread: 'never' });
  return async (username: string, secret: string | PasswordKey) => {
    await login.run({ body: { username, ...(await prove(username, secret)) } });
  };
}
