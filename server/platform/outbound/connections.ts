import { isIP, type LookupFunction } from 'node:net';
import type { Agent } from 'undici';
import { type Context, inMemory } from '../context.ts';
import { withoutBrackets } from '../network/addresses.ts';
import { SECOND_MS } from '../units.shared.ts';
import { trustedAuthorities } from './authorities.ts';
import type { AddressPolicy } from './policies.ts';

const CONNECT_TIMEOUT_MS = 10 * SECOND_MS;

/** Why a request came to nothing. The message is fit for an admin, and holds no path or query. */
export class OutboundError extends Error {
  override readonly name = 'OutboundError';
}

/** Nothing was dialled, because a policy objected. */
export class RefusedAddress extends OutboundError {}

export const bareHostOf = ({ hostname }: URL) => withoutBrackets(hostname);

function assertAllowed(policy: AddressPolicy, ip: string, host: string): void {
  const objection = policy.objectionTo(ip, host);
  if (objection) throw new RefusedAddress(`${host} is ${objection}.`);
}

/** Every address of a host, once the policy has admitted them all. */
export async function resolveAllowed(ctx: Context, policy: AddressPolicy, host: string) {
  if (ctx.loopbackOnly && host !== '127.0.0.1') {
    throw new RefusedAddress(`The demo calls nothing but 127.0.0.1, so not ${host}.`);
  }
  const ips = isIP(host) ? [host] : await (policy.resolve?.(ctx, host) ?? ctx.resolveHost(host));
  for (const ip of ips) assertAllowed(policy, ip, host);
  return ips;
}

/** For an address that is being saved. A name that does not resolve now is judged when it is used. */
export async function objectionToHost(ctx: Context, policy: AddressPolicy, host: string) {
  // It is this machine by definition, whatever a resolver says.
  const judged = /(^|\.)localhost\.?$/i.test(host) ? '127.0.0.1' : host;
  return resolveAllowed(ctx, policy, judged).then(
    () => undefined,
    (error: unknown) => (error instanceof RefusedAddress ? error.message : undefined),
  );
}

/** The socket dials the very addresses that were judged, so a second lookup cannot differ. */
function guardedLookup(ctx: Context, policy: AddressPolicy): LookupFunction {
  async function resolve(host: string) {
    const ips = await resolveAllowed(ctx, policy, host);
    return ips.map((address) => ({ address, family: isIP(address) }));
  }
  return (host, _options, done) =>
    void resolve(host).then(
      (addresses) => done(null, addresses),
      (error: unknown) => done(error as Error, []),
    );
}

/** A pool for each policy, so that no request inherits a connection that its own would refuse. */
class Pools {
  readonly #agents = new Map<AddressPolicy, Agent>();
  readonly #stopping = new AbortController();
  readonly stopped = this.#stopping.signal;

  async for(ctx: Context, policy: AddressPolicy): Promise<Agent> {
    const { Agent } = await import('undici');
    const connect = {
      lookup: guardedLookup(ctx, policy),
      timeout: CONNECT_TIMEOUT_MS,
      ca: trustedAuthorities(ctx),
    };
    const agent = this.#agents.get(policy) ?? new Agent({ connect, autoSelectFamily: true });
    this.#agents.set(policy, agent);
    return agent;
  }

  /** For new settings. Requests under way finish on their old connections. */
  renew(): void {
    for (const agent of this.#agents.values()) void agent.close().catch(() => undefined);
    this.#agents.clear();
  }

  async close(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#agents.values().map((agent) => agent.destroy()));
  }
}

export const poolsOf = inMemory(() => new Pools());
