import { createServer } from 'node:http';
import { generateKeyPairSync } from 'node:crypto';
import { Client, ok } from './client.ts';
import { serveLocally } from './processes.ts';

export const CLIENT_SECRET = 'a secret with spaces & signs';
let signingKey;

/** A real provider on loopback, at which whoever is in `provider.person` is signed in and consents. */
export async function startProvider({ url, admin }, settings = {}) {
  const { default: Provider } = await import('oidc-provider');
  const server = createServer();
  const { url: issuer } = await serveLocally(server);
  const state = { issuer, person: { sub: 'ada-1', preferred_username: 'ada' } };
  signingKey ??= generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
    format: 'jwk',
  });

  const origins = [url, url.replace('127.0.0.1', 'localhost')];
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'homeport',
        client_secret: CLIENT_SECRET,
        redirect_uris: origins.map((origin) => `${origin}/api/v1/auth/oidc/callback`),
      },
    ],
    jwks: { keys: [signingKey] },
    cookies: { keys: ['of this test'] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['preferred_username', 'name'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_ctx, accountId) => ({ accountId, claims: () => state.person }),
  });
  const serve = provider.callback();
  server.on('request', async (req, res) => {
    if (!req.url.startsWith('/interaction/')) return serve(req, res);
    const accountId = state.person.sub;
    const grant = new provider.Grant({ accountId, clientId: 'homeport' });
    grant.addOIDCScope('openid profile email');
    await provider.interactionFinished(req, res, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  await ok(
    admin.put('/api/admin/settings', {
      'oidc.issuer': issuer,
      'oidc.clientId': 'homeport',
      ...settings,
    }),
  );
  await ok(admin.put('/api/v1/admin/oidc/secret', { secret: CLIENT_SECRET }));
  return state;
}

/** A client that keeps cookies, as a browser does. */
export class Browser extends Client {
  jar = new Map();

  async send(method, path, body) {
    const cookie = [...this.jar].map((pair) => pair.join('=')).join('; ');
    const answer = await new Client(this.baseUrl, { ...this.headers, cookie }).send(
      method,
      path,
      body,
    );
    for (const header of answer.headers['set-cookie'] ?? []) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(header);
      if (value) this.jar.set(name, value);
      else this.jar.delete(name);
    }
    return answer;
  }
}

/** Goes to the provider, and gives the path of Homeport's that it sends the browser back to. */
export async function visitProvider({ url }) {
  const { origin } = new URL(url);
  const atProvider = new Browser(origin);
  let next = new URL(url);
  while (next.origin === origin) {
    next = new URL((await atProvider.get(next.pathname + next.search)).headers.location, next);
  }
  return next.pathname + next.search;
}
