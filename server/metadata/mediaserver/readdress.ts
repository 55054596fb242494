import { z } from 'zod';
import type { Context } from '../../platform/context.ts';
import { transact } from '../../platform/database/transaction.ts';
import { HomeportError, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { adminOnly } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { baseAddress } from '../../platform/http/schemas.ts';
import { OutboundError } from '../../platform/outbound/connections.ts';
import { ownersChoice } from '../../platform/outbound/policies.ts';
import { requestOutside } from '../../platform/outbound/request.ts';
import { MB_BYTES, SECOND_MS } from '../../platform/units.shared.ts';
import { PROVIDER } from './rating-keys.ts';

const PROVIDERS_PATH = '/media/providers/metadata';

const providerMoved = defineEvent('mediaserver.address_changed');

const plexFailed = (message: string) => new HomeportError(502, 'plex_failed', message);

async function askPlex(
  ctx: Context,
  url: string,
  token: string,
  method: 'GET' | 'PUT',
): Promise<string> {
  const headers = { 'X-Plex-Token': token, accept: 'application/json' };
  const request = {
    policy: () => ownersChoice,
    method,
    headers,
    timeoutMs: 20 * SECOND_MS,
    maxBytes: MB_BYTES,
  };
  return requestOutside(ctx, url, request, async (answer) => {
    if (answer.status === 401 || answer.status === 403) throw plexFailed('Plex refused the token.');
    if (answer.status === 404) throw plexFailed('No Plex of version 1.43 or later answers there.');
    if (answer.status >= 300) throw plexFailed(`Plex answered with status ${answer.status}.`);
    return (await answer.bytes()).toString();
  }).catch((error: unknown) => {
    throw error instanceof OutboundError ? plexFailed(error.message) : error;
  });
}

const listing = z.object({ MediaContainer: z.record(z.string(), z.unknown()) });
const ours = z.object({ id: z.coerce.number().int(), identifier: z.literal(PROVIDER) });

function ourIdIn(text: string): number | undefined {
  try {
    const entries = Object.values(listing.parse(JSON.parse(text)).MediaContainer).flat();
    return entries.map((entry) => ours.safeParse(entry).data).find(Boolean)?.id;
  } catch {
    throw plexFailed('What answers there is not Plex.');
  }
}

export const readdress = route({
  method: 'POST',
  path: '/api/v1/admin/clients/plex-address',
  summary: "Give Plex the provider's new address, keeping its libraries; restart Plex afterwards",
  access: adminOnly,
  body: z.object({
    plexUrl: baseAddress.min(1),
    token: z
      .string()
      .trim()
      .regex(/^[!-~]{1,500}$/, 'Paste the X-Plex-Token.')
      .describe('Used once, and not kept.'),
    address: baseAddress.min(1).describe('Where Plex reaches the provider.'),
  }),
  response: noContent,
  async handle({ ctx, actor, body: { plexUrl, token, address } }) {
    const id = ourIdIn(await askPlex(ctx, plexUrl + PROVIDERS_PATH, token, 'GET'));
    if (id === undefined) {
      throw notFound('provider_not_added', 'This Plex does not have Homeport as a provider yet.');
    }
    await askPlex(
      ctx,
      `${plexUrl}${PROVIDERS_PATH}/${id}?uri=${encodeURIComponent(address)}`,
      token,
      'PUT',
    );
    const target = { type: 'system', id: 'plex', name: new URL(plexUrl).host };
    await transact(ctx, (tx) => emit(tx, providerMoved(actor, target, {})));
  },
});
