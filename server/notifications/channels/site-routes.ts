import { z } from 'zod';
import { optionalEmail } from '../../accounts/users/email.ts';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { conflict } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { route } from '../../platform/http/route.ts';
import { line, listOf, wholeList } from '../../platform/http/schemas.ts';
import { invalidField } from '../../platform/http/validate.ts';
import { objectionToHost } from '../../platform/outbound/connections.ts';
import { ownersChoice } from '../../platform/outbound/policies.ts';
import {
  assertMayPostTo,
  changedEndpoint,
  endpointFields,
  endpointSynonyms,
  maskedAddress,
  typedAddress,
  typedToken,
} from '../endpoints.ts';
import {
  type ChannelType,
  channelTypes,
  type Kind,
  kindOfChannel,
  kinds,
} from '../kinds.shared.ts';
import { addresseeOf } from '../outbox/attempts.ts';
import { postTest, testOutcome } from '../outbox/test-post.ts';
import {
  mailSecurities,
  type SharedSettings,
  sharedSettingsOf,
  storeSharedSettings,
} from '../shared-settings.ts';
import { channelType, selectChannels, silenceChannels } from './channels.ts';

const PATH = '/api/admin/notification-channels';
const byType = z.object({ type: channelType });

const settingsChanged = defineEvent<{ fields: string[] }>('channel.settings_changed');

const mailServerView = z.object({
  host: z.string(),
  port: z.int(),
  security: z.enum(mailSecurities),
  username: z.string(),
  from: z.string(),
});

const settingsView = z.object({
  type: z.enum(channelTypes),
  enabled: z.boolean().describe('Members may use it.'),
  address: z.string().describe('Its scheme, host and port alone.'),
  tokenSet: z.boolean().describe("Or the mail server's password."),
  mailServer: mailServerView.nullable(),
  contact: z.string(),
  members: z.int().describe('How many have set it up.'),
});

const mailServerFields = z.object({
  host: line(253)
    .toLowerCase()
    .regex(
      /^([\w.-]+|[\da-f:]*:[\da-f:]*:[\da-f:.]*)$/,
      'Write a bare name, such as smtp.example.org.',
    ),
  port: z.int().min(1).max(65535).default(587),
  security: z
    .enum(mailSecurities)
    .optional()
    .describe('By default tls on port 465, and otherwise starttls.'),
  username: line(254).default(''),
  password: z
    .string()
    .max(500)
    .optional()
    .describe('Left out, it stays, unless the server is another.'),
  from: optionalEmail.pipe(z.string('This is required.')),
});

/** What is left out stays, and what is empty is removed. */
const settingsChange = z.object({
  enabled: z.boolean().optional(),
  address: typedAddress.optional(),
  token: typedToken.optional(),
  mailServer: mailServerFields.nullable().optional(),
  contact: optionalEmail.optional(),
});

async function changedSettings(
  ctx: Context,
  kind: Kind,
  change: z.output<typeof settingsChange>,
): Promise<SharedSettings> {
  const { shared } = kinds[kind];
  const takes = {
    address: shared?.address,
    token: shared?.token,
    mailServer: kind === 'email',
    contact: kind === 'web_push',
  };
  for (const [field, isTaken] of Object.entries(takes)) {
    if (!isTaken && change[field as keyof typeof takes]) {
      throw invalidField(field, 'This channel has no such setting.');
    }
  }
  const before = sharedSettingsOf(ctx, kind);
  const { enabled = before.enabled, address = before.address, contact = before.contact } = change;
  if (change.address) await assertMayPostTo(ctx, 'admin', change.address);
  const keptToken = maskedAddress(address) === maskedAddress(before.address) ? before.token : '';
  const settings = {
    ...before,
    enabled,
    address,
    token: change.token ?? keptToken,
    contact: contact ?? '',
  };
  if (change.mailServer === undefined) return settings;
  if (change.mailServer === null) return { ...settings, mailServer: null, token: '' };

  const { password, security, ...server } = change.mailServer;
  const objection = await objectionToHost(ctx, ownersChoice, server.host);
  if (objection) throw invalidField('mailServer.host', objection);
  const mailServer = {
    ...server,
    security: security ?? (server.port === 465 ? 'tls' : 'starttls'),
  };
  const isSameServer =
    server.host === before.mailServer?.host && server.port === before.mailServer.port;
  return { ...settings, mailServer, token: password ?? (isSameServer ? before.token : '') };
}

async function presentSettings(ctx: Context, type: ChannelType) {
  const kind = kindOfChannel(type);
  const { address, token, ...settings } = sharedSettingsOf(ctx, kind);
  const { members } = await ctx.db
    .selectFrom('destinations')
    .select((eb) => eb.fn.count<number>('userId').distinct().as('members'))
    .where('kind', '=', kind)
    .executeTakeFirstOrThrow();
  return { ...settings, type, address: maskedAddress(address), tokenSet: token !== '', members };
}

const list = route({
  method: 'GET',
  path: PATH,
  summary: "List the site's settings for each type of channel",
  access: adminOnly,
  response: listOf(settingsView),
  handle: async ({ ctx }) =>
    wholeList(await Promise.all(channelTypes.map((type) => presentSettings(ctx, type)))),
});

const put = route({
  method: 'PUT',
  path: `${PATH}/:type`,
  summary: "Change the site's settings for a type of channel",
  access: adminOnly,
  synonyms: {
    url: 'address',
    serverUrl: 'address',
    botToken: 'token',
    appToken: 'token',
    smtp: 'mailServer',
  },
  params: byType,
  body: settingsChange,
  response: settingsView,
  async handle({ ctx, actor, params: { type }, body }) {
    const kind = kindOfChannel(type);
    const settings = await changedSettings(ctx, kind, body);
    await transact(ctx, async (tx) => {
      await storeSharedSettings(tx, kind, settings);
      if (!settings.enabled) await silenceChannels(tx, kind);
      const target = { type: 'channel', id: type, name: kinds[kind].title };
      await emit(tx, settingsChanged(actor, target, { fields: Object.keys(body) }));
    });
    return presentSettings(ctx, type);
  },
});

const test = route({
  method: 'POST',
  path: `${PATH}/:type/test`,
  summary: "Send a test with the site's settings, to whom you name or else to your own channel",
  access: adminOnly,
  synonyms: endpointSynonyms,
  params: byType,
  body: endpointFields,
  response: testOutcome,
  async handle({ ctx, actor, params, body }) {
    const kind = kindOfChannel(params.type);
    if (kind !== 'web_push' && Object.values(body).some(Boolean)) {
      const endpoint = await changedEndpoint(ctx, 'admin', kind, body);
      return postTest(ctx, actor, { kind, endpoint, chooser: 'admin' });
    }
    const own = (await selectChannels(ctx, actor.userId, kind).execute()).at(-1);
    if (!own) {
      throw conflict(
        'nobody_to_test',
        'Name a recipient, or set this channel up for yourself first.',
      );
    }
    return postTest(ctx, actor, await addresseeOf(ctx, own));
  },
});

export const siteRoutes = [list, put, test];
