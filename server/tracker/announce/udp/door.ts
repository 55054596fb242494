import { createSocket, type Socket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import { isDeepStrictEqual } from 'node:util';
import type { BindAddress } from '../../../platform/config.ts';
import { type Context, inMemory } from '../../../platform/context.ts';
import { messageOf, systemCodeOf } from '../../../platform/errors.shared.ts';
import { setupComplete } from '../../../platform/setup/setup-link.ts';
import { MB_BYTES } from '../../../platform/units.shared.ts';
import { tracker } from '../../service.ts';
import { fixedUdpBind, udpEnabled, udpPort } from '../settings.ts';
import { createResponder } from './responder.ts';

/** The UDP listener. If it cannot have its port, the rest of Homeport goes on without it. */
class UdpDoor {
  #socket: Socket | undefined;
  #bind: BindAddress | undefined;
  #turn: Promise<void> = Promise.resolve();
  /** Why it is not listening, though it should be. */
  problem: string | null = null;

  get port(): number | undefined {
    return this.#socket?.address().port;
  }

  /** Opens, moves or closes as the settings now ask, and tries again after a failure. */
  follow(ctx: Context): Promise<void> {
    return (this.#turn = this.#turn.then(() => this.#moveTo(ctx, this.#wantedBind(ctx))));
  }

  close(ctx: Context): Promise<void> {
    return (this.#turn = this.#turn.then(() => this.#moveTo(ctx, undefined)));
  }

  #wantedBind({ settings, config, door }: Context): BindAddress | undefined {
    // Once open, it stays so while the tracker is off, to tell clients why they get no peers.
    const isNeeded = settings.get(tracker.enabled) || this.#socket !== undefined;
    const fixed = fixedUdpBind(config.env);
    if (!isNeeded || !settings.get(setupComplete) || !settings.get(udpEnabled)) return undefined;
    return typeof fixed === 'object' ? fixed : { host: door.host, port: settings.get(udpPort) };
  }

  async #moveTo(ctx: Context, bind: BindAddress | undefined): Promise<void> {
    if (this.#socket && isDeepStrictEqual(bind, this.#bind)) return;
    const former = this.#socket;
    this.#socket = undefined;
    this.#bind = bind;
    if (former) await once(former.close(), 'close');
    try {
      if (bind) this.#serve(ctx, await listen(bind));
      this.problem = null;
    } catch (error) {
      const problem = explain(error, bind?.port);
      if (problem !== this.problem) ctx.log.warn(problem);
      this.problem = problem;
    }
  }

  #serve(ctx: Context, socket: Socket): void {
    const respond = createResponder(ctx);
    const logFailure = (err: unknown) => ctx.log.error({ err }, 'answering over UDP');
    this.#socket = socket.on('error', logFailure).on('message', (packet, { address, port }) => {
      try {
        respond(packet, address, (answer) => {
          // An answer that waited for a commit can outlive its socket.
          if (port > 0 && this.#socket === socket) socket.send(answer, port, address);
        });
      } catch (error) {
        logFailure(error);
      }
    });
  }
}

export const udpDoorOf = inMemory(() => new UdpDoor());

async function listen({ host, port }: BindAddress): Promise<Socket> {
  if (host !== undefined) return bindSocket((await lookup(host)).address, port);
  return bindSocket('::', port).catch((error: unknown) => {
    if (systemCodeOf(error) === 'EADDRINUSE') throw error;
    return bindSocket('0.0.0.0', port);
  });
}

async function bindSocket(ip: string, port: number): Promise<Socket> {
  const family = isIPv6(ip) ? 6 : 4;
  const socket = createSocket({
    type: `udp${family}`,
    // Answers go to addresses, never to names, so each is spared a trip through the resolver.
    lookup: (address, _options, found) => found(null, address, family),
  });
  try {
    const listening = once(socket, 'listening');
    socket.bind(port, ip);
    await listening;
  } catch (error) {
    socket.close();
    throw error;
  }
  try {
    socket.setRecvBufferSize(MB_BYTES);
  } catch {
    // It would hold a burst during a commit. Where the system refuses, clients send again.
  }
  return socket;
}

function explain(error: unknown, port = 0): string {
  const cause = systemCodeOf(error) === 'EADDRINUSE' ? 'another program has it' : messageOf(error);
  return `The tracker cannot use UDP port ${port}: ${cause}. Clients use HTTP meanwhile.`;
}
