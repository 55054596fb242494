import { z } from 'zod';
import { transact } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { on } from '../../platform/events.ts';
import { adminOnly, signedIn } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime } from '../../platform/http/schemas.ts';
import { defineModule } from '../../platform/module.ts';
import { secureOrigins } from '../../platform/network/https/origins.ts';
import { baseUrl } from '../../platform/network/settings.ts';
import { setPassword } from '../passwords/change.ts';
import { passwordRecord } from '../passwords/verifier.ts';
import { inSession } from '../sessions/access.ts';
import { userRecovered } from '../users/recovery.ts';
import { requireUser } from '../users/users.ts';
import { CALLBACK_PATH, flowRoutes, redirectUriOf } from './flow-routes.ts';
import { hasPassword, identityOf, unlink } from './identities.ts';
import { discover, providers } from './provider.ts';
import { clientSecretOf, issuer, oidcSettings, setClientSecret } from './settings.ts';

const getLink = route({
  method: 'GET',
  path: '/api/v1/me/oidc',
  summary: 'Learn which identity signs in to your account, and whether it has a password',
  access: signedIn,
  response: z.object({
    identity: z.object({ issuer: z.string(), label: z.string(), linked_at: instant }).nullable(),
    has_password: z.boolean(),
  }),
  async handle({ ctx, actor }) {
    const identity = await identityOf(ctx, actor.userId);
    return {
      identity: identity ? { ...identity, linked_at: isoTime(identity.linkedAt) } : null,
      has_password: await hasPassword(ctx, await requireUser(ctx.db, actor.userId)),
    };
  },
});

const removeLink = route({
  method: 'DELETE',
  path: '/api/v1/me/oidc',
  summary: 'Stop signing in through the provider',
  access: inSession,
  response: noContent,
  handle: ({ ctx, actor }) =>
    transact(ctx, async (tx) => unlink(tx, actor, await requireUser(tx.db, actor.userId))),
});

const setFirstPassword = route({
  method: 'POST',
  path: '/api/v1/me/password',
  summary: 'Give a password to an account that single sign-on made without one',
  access: inSession,
  body: passwordRecord,
  response: noContent,
  handle: ({ ctx, actor, body }) =>
    transact(ctx, async (tx) => {
      const user = await requireUser(tx.db, actor.userId);
      if (await hasPassword(tx, user)) {
        throw conflict(
          'has_password',
          'Your account has a password. Changing it needs the present one.',
        );
      }
      await setPassword(tx, actor, user, body);
    }),
});

const describeClient = route({
  method: 'GET',
  path: '/api/v1/admin/oidc',
  summary: 'Get what the provider has to be told about Homeport',
  access: adminOnly,
  response: z.object({
    redirect_uris: z
      .array(z.string())
      .describe('One for each address that people open Homeport at.'),
    secret_set: z.boolean(),
  }),
  handle({ ctx, http }) {
    const others = [baseUrl(ctx), ...secureOrigins(ctx)].map((origin) => origin + CALLBACK_PATH);
    return {
      redirect_uris: [...new Set([redirectUriOf(ctx, http.req), ...others])],
      secret_set: clientSecretOf(ctx) !== undefined,
    };
  },
});

const putSecret = route({
  method: 'PUT',
  path: '/api/v1/admin/oidc/secret',
  summary: 'Set the client secret for the provider in force, or remove it with an empty one',
  access: adminOnly,
  body: z.object({ secret: z.string().trim().max(2000) }),
  response: noContent,
  handle({ ctx, actor, body }) {
    if (!ctx.settings.get(issuer)) throw conflict('oidc_off', "Save the provider's address first.");
    return transact(ctx, (tx) => setClientSecret(tx, actor, body.secret));
  },
});

const testProvider = route({
  method: 'POST',
  path: '/api/v1/admin/oidc/test',
  summary: "Fetch the provider's description of itself; 502 with the reason if that fails",
  access: adminOnly,
  response: z.object({ issuer: z.string() }),
  async handle({ ctx }) {
    providers.clear(ctx);
    return { issuer: (await discover(ctx)).serverMetadata().issuer };
  },
});

export const oidcModule = defineModule({
  name: 'Single sign-on',
  routes: [
    ...flowRoutes,
    getLink,
    removeLink,
    setFirstPassword,
    describeClient,
    putSecret,
    testProvider,
  ],
  settings: oidcSettings,
  subscribers: [
    // With the second factors gone, a link that an intruder made would let them straight back in.
    on(userRecovered, async (tx, { actor, target }) => {
      const user = await requireUser(tx.db, Number(target.id));
      if (await identityOf(tx, user.id)) await unlink(tx, actor, user);
    }),
  ],
  async credentials(db) {
    const links = await db
      .selectFrom('oidcIdentities')
      .innerJoin('users', 'users.id', 'oidcIdentities.userId')
      .select(['username', 'issuer', 'subject'])
      .execute();
    return links.map((each) => ({
      kind: 'Single sign-on',
      name: each.username,
      identity: JSON.stringify(each),
    }));
  },
});
