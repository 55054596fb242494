import { networkInterfaces } from 'node:os';
import type { Request } from 'express';
import ipaddr from 'ipaddr.js';

/** Container bridges and tunnels have private addresses too, but no phone can reach them. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|tun|utun|wg|tailscale|vEthernet)/i;

const CONTAINER_INTERFACE =
  /^(docker|br-[0-9a-f]{12}|podman|cni|lx[cd]br|virbr|vEthernet \((WSL|nat))/;

/** An IPv4 address stays one, though a dual-stack socket reports it as IPv6. */
const parse = (ip: string) => (ipaddr.isValid(ip) ? ipaddr.process(ip) : undefined);

/** An IPv6 address stands in brackets where it is a host. */
export const withoutBrackets = (host: string) => host.replace(/^\[(.*)\]$/, '$1');

/** The caller's address, as seen through the proxies that the owner trusts. */
export function clientIp(req: Request): string | null {
  return parse(req.ip ?? '')?.toString() ?? null;
}

/** What rate limits count as one caller. One IPv6 host can take any address of its /64. */
export function networkOf(ip: string | null): string {
  const address = parse(ip ?? '');
  if (!(address instanceof ipaddr.IPv6)) return ip ?? '';
  return address.parts.slice(0, 4).join(':');
}

export function isLoopback(host: string | undefined): boolean {
  return host === 'localhost' || parse(host ?? '')?.range() === 'loopback';
}

export function isUnspecified(host: string | undefined): boolean {
  return host === undefined || parse(host)?.range() === 'unspecified';
}

export const isAddressOrRange = (text: string) => ipaddr.isValid(text) || ipaddr.isValidCIDR(text);

export function isWithinAny(ip: string, ranges: readonly string[]): boolean {
  const address = parse(ip);
  return ranges.some((range) => {
    if (!range.includes('/')) return address?.toString() === parse(range)?.toString();
    const [base, bits] = ipaddr.parseCIDR(range);
    return address?.kind() === base.kind() && address.match(base, bits);
  });
}

/** The IPv4 address that other devices most likely reach this machine at. */
export function lanAddress(interfaces = networkInterfaces()): string | undefined {
  const candidates = Object.entries(interfaces).flatMap(([name, entries = []]) =>
    entries
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => {
        const isPrivate = parse(address)?.range() === 'private';
        return { address, doubt: (VIRTUAL_INTERFACE.test(name) ? 2 : 0) + (isPrivate ? 0 : 1) };
      }),
  );
  return candidates.toSorted((a, b) => a.doubt - b.doubt)[0]?.address;
}

/** The ranges that this machine hands to its own containers, which no other device can reach. */
export function containerNetworks(interfaces = networkInterfaces()): string[] {
  return Object.entries(interfaces)
    .filter(([name]) => CONTAINER_INTERFACE.test(name))
    .flatMap(([, entries = []]) => entries.flatMap(({ cidr }) => cidr ?? []))
    .filter((range) => !range.startsWith('fe80:'));
}

/** The address that this caller reaches us at, for links that the same program will follow. */
export const originOf = (req: Request) => `${req.protocol}://${req.host}`;
