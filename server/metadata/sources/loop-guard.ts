import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { z } from 'zod';
import { type Context, inMemory } from '../../platform/context.ts';
import { isLoopback } from '../../platform/network/addresses.ts';
import { type AddressPolicy, ownersChoice } from '../../platform/outbound/policies.ts';
import { randomToken } from '../../platform/secrets.ts';
import { defineSetting } from '../../platform/settings/setting.ts';
import { MANAGER_HOSTS } from '../service.ts';

// An owner who points the managers' host names at Homeport may have pointed Homeport at itself too.

/** On every request to a source. One that comes back to us is answered 508. */
export const LOOP_HEADER = 'x-homeport-instance';
export const instanceOf = inMemory(() => randomToken(8));

export const LOOP_ADVICE = 'Set an outside DNS server under Sources';

export const outsideResolver = defineSetting({
  key: 'sources.outsideResolver',
  schema: z
    .string()
    .trim()
    .refine(
      (text) => text === '' || isIP(text) > 0 || isIP(text.replace(/:\d{1,5}$/, '')) === 4,
      'Write the address of a DNS server, such as 9.9.9.9.',
    ),
  fallback: '',
  form: {
    input: 'text',
    label: 'Outside DNS server',
    placeholder: '9.9.9.9',
    help: 'Finds the real Sonarr and Radarr services, if their names lead to Homeport on this machine too.',
  },
});

const isOwnAddress = (ip: string) =>
  isLoopback(ip) ||
  Object.values(networkInterfaces()).some((entries) =>
    entries?.some(({ address }) => address === ip),
  );

export const sourcePolicy: AddressPolicy = {
  objectionTo(ip, host) {
    const isLoop = MANAGER_HOSTS.includes(host) && isOwnAddress(ip);
    return isLoop
      ? `pointed at Homeport itself. ${LOOP_ADVICE}`
      : ownersChoice.objectionTo(ip, host);
  },
  resolve(ctx: Context, host) {
    const server = ctx.settings.get(outsideResolver);
    if (!server || !MANAGER_HOSTS.includes(host)) return ctx.resolveHost(host);
    // Unlike the system's lookup, this skips the hosts file.
    const resolver = new Resolver({ timeout: 3000, tries: 2 });
    resolver.setServers([server]);
    return resolver.resolve4(host);
  },
};
