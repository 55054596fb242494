import { isIP, isIPv4 } from 'node:net';
import { z } from 'zod';
import { type BindAddress, type Config, readBindAddress } from '../config.ts';
import type { Context } from '../context.ts';
import type { Environment } from '../data-dir.shared.ts';
import { baseAddress } from '../http/schemas.ts';
import { defineSetting, portInput } from '../settings/setting.ts';
import type { Settings } from '../settings/settings.ts';
import { isAddressOrRange, isLoopback, isUnspecified, lanAddress } from './addresses.ts';

const BIND_VARIABLE = 'APP_BIND_ADDRESS';

const fixedBind = (env: Environment) => readBindAddress(env, BIND_VARIABLE);

export const hostNameOf = (address: string) => (address ? [new URL(address).hostname] : []);

export const lanAccess = defineSetting({
  key: 'network.lanAccess',
  variable: BIND_VARIABLE,
  fromEnvironment(env) {
    const bind = fixedBind(env);
    return bind && !isLoopback(bind.host);
  },
  schema: z.boolean(),
  fallback: false,
  ofThisMachine: true,
  form: {
    input: 'switch',
    label: 'Open to your network',
    help: 'Lets phones and other computers reach Homeport. Your firewall may ask to allow it.',
  },
});

export const mainPort = defineSetting({
  key: 'network.port',
  variable: BIND_VARIABLE,
  fromEnvironment: (env) => fixedBind(env)?.port,
  schema: z.int().min(0).max(65535),
  fallback: 8420,
  ofThisMachine: true,
  form: {
    ...portInput,
    label: 'Port',
    help: 'Applies from the next start. Phones that have the old address must add the new one.',
  },
});

export const publicUrl = defineSetting({
  key: 'network.publicUrl',
  variable: 'APP_PUBLIC_URL',
  schema: baseAddress.refine(
    (address) => (URL.parse(address)?.pathname ?? '/') === '/',
    'Homeport needs a host name of its own, so leave out the path.',
  ),
  fallback: '',
  hostNames: hostNameOf,
  form: {
    input: 'text',
    label: 'Public address',
    placeholder: 'https://home.example.org',
    help: 'Where others reach Homeport, if that is through a reverse proxy or a forwarded port.',
  },
});

const hostName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\w-]+(\.[\w-]+)*$/, 'Write a bare name, such as homeport.lan.');

export const allowedHosts = defineSetting({
  key: 'network.allowedHosts',
  variable: 'APP_ALLOWED_HOSTS',
  schema: z.array(hostName).max(50),
  fallback: [],
  hostNames: (names) => names,
  form: {
    input: 'list',
    label: 'Other host names',
    placeholder: 'homeport.lan',
    help: "Homeport answers to IP addresses, this machine's name, its public address and these.",
  },
});

const addressOrRange = z
  .string()
  .trim()
  .refine(isAddressOrRange, 'Write an IP address, or a range such as 10.0.0.0/8.');

export const trustedProxies = defineSetting({
  key: 'network.trustedProxies',
  variable: 'APP_TRUSTED_PROXIES',
  schema: z.array(addressOrRange).max(50),
  fallback: [],
  form: {
    input: 'list',
    label: 'Trusted proxies',
    placeholder: '127.0.0.1',
    help: 'Reverse proxies at these addresses are believed about who is calling.',
  },
});

export const localNameEnabled = defineSetting({
  key: 'network.mdns',
  variable: 'APP_MDNS',
  schema: z.boolean(),
  fallback: false,
  ofThisMachine: true,
  form: {
    input: 'switch',
    label: 'Announce a name on your network',
    help: 'Most devices then find Homeport by that name, even after its address has changed.',
  },
});

export const localLabel = defineSetting({
  key: 'network.mdnsName',
  variable: 'APP_MDNS_NAME',
  schema: z
    .string()
    .trim()
    .toLowerCase()
    .overwrite((name) => name.replace(/\.local\.?$/, ''))
    .regex(/^[a-z\d]([a-z\d-]{0,48}[a-z\d])?$/, 'Use up to 50 letters, digits and hyphens.'),
  fallback: 'homeport',
  form: { input: 'text', label: 'Local name', help: 'Devices add .local to it.' },
});

/** What `doorAddress` last was. */
export const knownAddress = defineSetting({
  key: 'network.knownAddress',
  schema: z.string().nullable(),
  fallback: null,
  ofThisMachine: true,
});

/** The IP address at which other devices reach the main door, if they can. */
export function doorAddress({
  door: { isOpenToOthers, host = '::' },
}: Context): string | undefined {
  if (!isOpenToOthers) return undefined;
  return isIP(host) && !isUnspecified(host) ? host : lanAddress();
}

export function wantedBind(config: Config, settings: Settings): BindAddress {
  const host = settings.get(lanAccess) ? undefined : '127.0.0.1';
  return fixedBind(config.env) ?? { host, port: settings.get(mainPort) };
}

/** The address to hand to other devices. */
export function baseUrl({ settings, door }: Context): string {
  const known = settings.get(knownAddress) ?? '';
  // An index that is built before the Wi-Fi is up must not send phones to loopback.
  const whileOffline = door.isOpenToOthers && isIPv4(known) ? `http://${known}:${door.port}` : '';
  return settings.get(publicUrl) || (door.lanUrl ?? (whileOffline || door.localUrl));
}
