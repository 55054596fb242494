import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import type { Context } from '../context.ts';
import { defineSetting } from '../settings/setting.ts';

/** Where one kind of request may go. It judges the address that is dialled, never the name. */
export interface AddressPolicy {
  /** Why the address is refused, as the end of "… is ". */
  objectionTo(ip: string, host: string): string | undefined;
  resolve?(ctx: Context, host: string): Promise<string[]>;
}

const NEVER = ['unspecified', 'broadcast', 'multicast', 'linkLocal'];
/** Clouds' metadata services that lie outside the link-local ranges. */
const METADATA_SERVICES = ['100.100.100.200', '192.0.0.192', 'fd00:ec2::254'];

/** An IPv4 address is the same address when it is mapped or translated into IPv6. */
function unwrap(ip: string) {
  const address = ipaddr.process(ip.replace(/%.*/, ''));
  const isTranslated = address.kind() === 'ipv6' && address.range() === 'rfc6052';
  return isTranslated ? new ipaddr.IPv4(address.toByteArray().slice(-4)) : address;
}

/** For an address that an admin typed, which may well be on their own network or machine. */
export const ownersChoice: AddressPolicy = {
  objectionTo(ip) {
    const address = unwrap(ip);
    const isNever =
      NEVER.includes(address.range()) || METADATA_SERVICES.includes(address.toString());
    return isNever ? 'a link-local, multicast or metadata address' : undefined;
  },
};

/** For where an admin has messages sent: their own network, but nothing that only we can reach. */
export const beyondThisMachine: AddressPolicy = {
  objectionTo: (ip, host) =>
    ownersChoice.objectionTo(ip, host) ??
    (unwrap(ip).range() === 'loopback'
      ? 'this machine. To use a server here, list it under Settings › Connections as a local exception'
      : undefined),
};

/** For an address that came from elsewhere. */
export const publicOnly: AddressPolicy = {
  objectionTo: (ip, host) =>
    ownersChoice.objectionTo(ip, host) ??
    (unwrap(ip).range() === 'unicast' ? undefined : 'on this machine or a private network'),
};

export const localExceptions = defineSetting({
  key: 'network.localExceptions',
  schema: z
    .array(
      z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^(?:[\w.-]+|\[[\da-f:]+\]):\d{1,5}$/, 'Write host:port, such as nas.lan:8080.'),
    )
    .max(100),
  fallback: [],
  form: {
    input: 'list',
    label: 'Local exceptions',
    placeholder: 'nas.lan:8080',
    help: "Your own servers that Homeport may call though they are on this machine or your network, such as ntfy. They never count for a member's address.",
  },
});

export function isLocalException(ctx: Context, { hostname, port, protocol }: URL): boolean {
  const endpoint = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  return ctx.settings.get(localExceptions).includes(endpoint);
}

/** For an address that a maintainer typed. Only an admin's may use the local exceptions. */
export const publicOrExcepted = (ctx: Context, byAdmin: boolean) => (url: URL) =>
  byAdmin && isLocalException(ctx, url) ? ownersChoice : publicOnly;
