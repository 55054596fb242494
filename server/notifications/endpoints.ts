import { z } from 'zod';
import { optionalEmail } from '../accounts/users/email.ts';
import type { Context } from '../platform/context.ts';
import { invalidField } from '../platform/http/validate.ts';
import { bareHostOf, objectionToHost } from '../platform/outbound/connections.ts';
import { type Kind, kinds } from './kinds.shared.ts';
import { type Chooser, lackingPart, policyFor, withShared } from './senders/send.ts';
import type { Endpoint } from './senders/sender.ts';
import { sharedSettingsOf } from './shared-settings.ts';

const SEAL_PURPOSE = 'notification endpoint';
const MAX_ADDRESS_BYTES = 2000;

export const typedAddress = z
  .string()
  .trim()
  .refine(
    (text) => Buffer.byteLength(text) <= MAX_ADDRESS_BYTES,
    `Use at most ${MAX_ADDRESS_BYTES} bytes.`,
  )
  .refine(
    (text) => text === '' || (/^https?:\/\/\S+$/i.test(text) && URL.canParse(text)),
    'Write a web address that starts with https:// or http://.',
  );

export const typedToken = z
  .string()
  .trim()
  .max(500)
  .regex(/^[!-~]*$/, 'Paste the token alone: it has no spaces or accents.');

/** Each part that is left out stays as it is. So does an empty address; an empty token is removed. */
export const endpointFields = z.object({
  address: typedAddress.nullish(),
  token: typedToken.nullish(),
  recipient: z
    .string()
    .trim()
    .max(254)
    .nullish()
    .describe('A chat ID, a topic, a user key or an e-mail address.'),
});

export const endpointSynonyms = {
  ...{ url: 'address', webhookUrl: 'address', serverUrl: 'address' },
  ...{ botToken: 'token', appToken: 'token' },
  ...{ chatId: 'recipient', topic: 'recipient', userKey: 'recipient', email: 'recipient' },
};

const recipientPatterns: Partial<Record<Kind, RegExp>> = {
  messenger_a: /^(-?\d{1,20}|@\w{4,64})$/,
  push_a: /^[\w-]{1,64}$/,
  push_c: /^\w{1,64}$/,
};

export const sealEndpoint = (ctx: Context, endpoint: Endpoint) =>
  ctx.secrets.seal(SEAL_PURPOSE, JSON.stringify(endpoint));

export const openEndpoint = (ctx: Context, { sealedEndpoint }: { sealedEndpoint: string }) =>
  JSON.parse(ctx.secrets.unseal(SEAL_PURPOSE, sealedEndpoint)) as Endpoint;

/** All that is ever shown of an address, since its path is often the key. */
export const maskedAddress = (address: string) => URL.parse(address)?.origin ?? '';

/** The recipient, where it is no key. */
export const shownRecipient = (kind: Kind, { recipient }: Endpoint) =>
  kind === 'email' || kind === 'messenger_a' ? recipient : '';

export async function assertMayPostTo(
  ctx: Context,
  chooser: Chooser,
  address: string,
  field = 'address',
) {
  const url = new URL(address);
  const objection = await objectionToHost(ctx, policyFor(ctx, chooser)(url), bareHostOf(url));
  if (objection) throw invalidField(field, objection);
}

/** An endpoint after a change. A token goes to another server or service only if it is given again. */
export async function changedEndpoint(
  ctx: Context,
  chooser: Chooser,
  kind: Kind,
  given: z.output<typeof endpointFields>,
  before?: { kind: Kind; endpoint: Endpoint },
): Promise<Endpoint> {
  const info = kinds[kind];
  const kept = before?.kind === kind ? before.endpoint : undefined;
  // A topic alone means the site's own ntfy.
  const keptAddress = kind === 'push_a' && given.recipient ? '' : (before?.endpoint.address ?? '');
  const address = info.address ? given.address || keptAddress : '';
  const isSameServer = maskedAddress(address) === maskedAddress(kept?.address ?? '');
  const keptRecipient = given.address && info.address ? '' : (kept?.recipient ?? '');
  const endpoint: Endpoint = {
    address,
    token: info.token ? (given.token ?? ((isSameServer && kept?.token) || '')) : '',
    recipient: info.recipient ? given.recipient || keptRecipient : '',
  };
  if (!address && endpoint.token) {
    const sitesServer = maskedAddress(withShared(ctx, kind, endpoint).address);
    endpoint.tokenOrigin = given.token ? sitesServer : kept?.tokenOrigin;
  }
  if (given.address && address) await assertMayPostTo(ctx, chooser, address);
  return checked(ctx, kind, endpoint);
}

function checked(ctx: Context, kind: Kind, endpoint: Endpoint): Endpoint {
  const missing = (field: string) => invalidField(field, 'This is required.');
  const whole = withShared(ctx, kind, endpoint);
  const { token, recipient } = whole;
  if (kind === 'email') {
    if (!sharedSettingsOf(ctx, kind).mailServer) {
      throw invalidField('recipient', 'An admin has to set up a mail server first.');
    }
    const email = optionalEmail.safeParse(recipient).data;
    if (!email) throw invalidField('recipient', 'Write an address such as ada@example.org.');
    return { ...endpoint, recipient: email };
  }
  const lacking = lackingPart(kind, whole);
  if (lacking) throw missing(lacking);
  // It becomes part of a path.
  if (kind === 'messenger_a' && !/^[\w:-]+$/.test(token)) {
    throw invalidField('token', 'That is not a bot token.');
  }

  const pattern = recipientPatterns[kind];
  const addressNamesTopic =
    kind === 'push_a' && (URL.parse(endpoint.address)?.pathname ?? '/') !== '/';
  if (pattern && !recipient && !addressNamesTopic) {
    throw endpoint.address
      ? invalidField('address', 'Add the topic to the end of it.')
      : missing('recipient');
  }
  if (pattern && recipient && !pattern.test(recipient)) {
    throw invalidField(
      'recipient',
      `That is not a ${kinds[kind].recipient?.label.toLowerCase() ?? ''}.`,
    );
  }
  return endpoint;
}
