import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, line, listOf, wholeList } from '../../platform/http/schemas.ts';
import { adminOrSetupLink } from '../../platform/setup/setup-link.ts';
import { MB_BYTES } from '../../platform/units.shared.ts';
import {
  activateKey,
  activeFingerprint,
  certificateOf,
  fingerprintOf,
  offerKey,
  offerNewKey,
} from './keys.ts';
import { readKeys, type StoredKey } from './keystore-file.ts';

export const keyChoice = z.object({ fingerprint: z.hex().length(64).toLowerCase() });

const keystoreUpload = { fileField: 'file', maxBytes: () => MB_BYTES };
const storeFields = z.object({ store_password: z.string().max(1024).default('') });

const keyView = z.object({
  fingerprint: z.string(),
  subject: z.string(),
  origin: z.enum(['generated', 'imported']),
  active: z.boolean(),
  added_at: instant,
  expires_at: instant,
});

function presentKey(ctx: Context, key: StoredKey) {
  const { subject = '', validTo } = certificateOf(key) as { subject?: string; validTo: string };
  return {
    fingerprint: fingerprintOf(key),
    subject: subject.split('\n').reverse().join(', '),
    origin: key.origin,
    active: fingerprintOf(key) === ctx.settings.get(activeFingerprint),
    added_at: isoTime(key.addedAt),
    expires_at: isoTime(Date.parse(validTo)),
  };
}

const listKeys = route({
  method: 'GET',
  path: '/api/v1/admin/repo/keys',
  summary: 'List the signing key and the earlier ones, newest first',
  access: adminOnly,
  response: listOf(keyView),
  handle: async ({ ctx }) =>
    wholeList((await readKeys(ctx)).toReversed().map((key) => presentKey(ctx, key))),
});

const generateKey = route({
  method: 'POST',
  path: '/api/v1/admin/repo/keys/generate',
  summary: 'Make a signing key, which is neither used nor kept until it is chosen',
  access: adminOrSetupLink,
  rateLimit: 'none',
  body: z.object({
    distinguished_name: line(500).optional().describe('Such as `CN=Our apps`. Default: KEY_DNAME.'),
  }),
  response: keyView,
  handle: async ({ ctx, body }) => presentKey(ctx, await offerNewKey(ctx, body.distinguished_name)),
});

const inspectKeystore = route({
  method: 'POST',
  path: '/api/v1/admin/repo/keys/inspect',
  summary: 'List the keys in a .p12 or .jks file',
  access: adminOrSetupLink,
  rateLimit: 'none',
  upload: { ...keystoreUpload, fields: storeFields },
  response: z.object({
    format: z.enum(['pkcs12', 'jks']),
    entries: z.array(z.object({ alias: z.string(), fingerprint: z.string(), subject: z.string() })),
  }),
  handle: ({ ctx, receiveUpload }) =>
    receiveUpload(({ path }, fields) =>
      ctx.workers.run('listKeystore', { path, storePassword: fields.store_password }),
    ),
});

const importKey = route({
  method: 'POST',
  path: '/api/v1/admin/repo/keys/import',
  summary: 'Read and test a key from a .p12 or .jks file; it is kept once it is chosen',
  access: adminOrSetupLink,
  rateLimit: 'none',
  upload: {
    ...keystoreUpload,
    fields: storeFields.extend({
      alias: z.string().max(1024),
      key_password: z.string().max(1024).optional().describe('Default: the store password.'),
    }),
  },
  response: keyView,
  handle: ({ ctx, receiveUpload }) =>
    receiveUpload(async ({ path }, { alias, store_password, key_password }) => {
      const request = { path, alias, storePassword: store_password, keyPassword: key_password };
      return presentKey(
        ctx,
        offerKey(ctx, await ctx.workers.run('importKey', request), 'imported'),
      );
    }),
});

const chooseKey = route({
  method: 'POST',
  path: '/api/v1/admin/repo/keys/activate',
  summary: 'Sign with another key; every phone must then remove the repository and add it again',
  access: adminOnly,
  body: keyChoice,
  response: noContent,
  handle: ({ ctx, actor, body }) => transact(ctx, (tx) => activateKey(tx, actor, body.fingerprint)),
});

export const keystoreRoutes = [listKeys, generateKey, inspectKeystore, importKey, chooseKey];
