import { Client, ok } from '../support/client.ts';
import { signIn } from '../support/passwords.ts';
import { shareOfRate } from './measure.ts';
import { compareRates } from './request-rate.ts';
import { account, startHomeport } from './servers.ts';

/** It does next to nothing, and the same for every caller, so the difference is the credential's. */
const PATH = '/api/upload-rules';

export default async function* authenticating(started) {
  const { url, admin } = await startHomeport(started);
  const stranger = new Client(url);
  const { access_token } = await ok(stranger.post('/api/v1/auth/login', account));
  const callers = {
    'a cookie': await signIn(stranger, account.username, account.password),
    'an access token': stranger.bearer(access_token),
    'an API key': admin,
  };
  for (const caller of Object.values(callers)) await ok(caller.get('/api/v1/me/sessions'));

  const [anonymous, ...others] = await compareRates([stranger, ...Object.values(callers)], PATH);
  for (const [at, name] of Object.keys(callers).entries()) {
    yield {
      work: `Requests a second with ${name}`,
      homeport: others[at].rate,
      peer: `${anonymous.rate} with no credential`,
      ...shareOfRate(others[at].share, 0.8),
    };
  }
}
