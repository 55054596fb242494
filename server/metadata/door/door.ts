import { once } from 'node:events';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { isDeepStrictEqual } from 'node:util';
import type { BindAddress } from '../../platform/config.ts';
import { type Context, inMemory } from '../../platform/context.ts';
import { messageOf, systemCodeOf } from '../../platform/errors.shared.ts';
import { serveModules } from '../../platform/http/handler.ts';
import { DAY_MS, MINUTE_MS } from '../../platform/units.shared.ts';
import { clientsDoorSockets } from '../callers/admit.ts';
import { filmApiModule } from '../film-api/module.ts';
import { mediaModule } from '../media/module.ts';
import { seriesApiModule } from '../series-api/module.ts';
import { issueDoorCertificate } from './authority.ts';
import { wantedBind } from './settings.ts';
import { unknownCallsModule } from './unknown-calls.ts';

const RENEW_BEFORE_MS = 30 * DAY_MS;

/** No account, console or admin route is behind this door. */
const served = [seriesApiModule, filmApiModule, unknownCallsModule, mediaModule];

/** TLS under the managers' host names. If it cannot have its port, the rest goes on without it. */
class ClientsDoor {
  #server: Server | undefined;
  #bind: BindAddress | undefined;
  #turn: Promise<void> = Promise.resolve();
  validity = { validFrom: 0, validUntil: 0 };
  /** Why it is not listening, though it should be. */
  problem: string | null = null;

  get port(): number | undefined {
    return (this.#server?.address() as AddressInfo | undefined)?.port;
  }

  /** Opens, moves, closes or renews as needed, and tries again after a failure. */
  follow(ctx: Context): Promise<void> {
    return (this.#turn = this.#turn.then(() => this.#moveTo(ctx, wantedBind(ctx))));
  }

  close(ctx: Context): Promise<void> {
    return (this.#turn = this.#turn.then(() => this.#moveTo(ctx, undefined)));
  }

  async #moveTo(ctx: Context, bind: BindAddress | undefined): Promise<void> {
    if (this.#server && !isDeepStrictEqual(bind, this.#bind)) {
      this.#server.close().closeAllConnections();
      this.#server = undefined;
    }
    this.#bind = bind;
    try {
      if (bind) await (this.#server ? this.#renew(ctx, this.#server) : this.#open(ctx, bind));
      this.problem = null;
    } catch (error) {
      const problem = explain(error, bind?.port ?? 0);
      if (problem !== this.problem) ctx.log.warn(problem);
      this.problem = problem;
    }
  }

  async #open(ctx: Context, bind: BindAddress): Promise<void> {
    const { cert, key, ...validity } = await issueDoorCertificate(ctx);
    const server = createServer(
      { cert, key, keepAliveTimeout: MINUTE_MS },
      serveModules(ctx, served),
    );
    server.on('secureConnection', (socket) => clientsDoorSockets(ctx).add(socket));
    await once(server.listen(bind), 'listening');
    this.#server = server;
    this.validity = validity;
  }

  async #renew(ctx: Context, server: Server): Promise<void> {
    const now = ctx.clock.now();
    if (now >= this.validity.validFrom && now < this.validity.validUntil - RENEW_BEFORE_MS) return;
    const { cert, key, ...validity } = await issueDoorCertificate(ctx);
    server.setSecureContext({ cert, key });
    this.validity = validity;
  }
}

export const clientsDoorOf = inMemory(() => new ClientsDoor());

function explain(error: unknown, port: number): string {
  switch (systemCodeOf(error)) {
    case 'EADDRINUSE':
      return `Another program has port ${port}, often a reverse proxy. Stop it, give Homeport an address of its own with APP_CLIENTS_BIND, or choose another port here and have that program pass the managers' host names on to it without decrypting.`;
    case 'EACCES':
      return `The system does not let Homeport use port ${port}. On Linux, run "sudo sysctl net.ipv4.ip_unprivileged_port_start=${port}", or choose a port above 1023 here and forward 443 to it.`;
    default:
      return `Homeport cannot answer Sonarr and Radarr on port ${port}: ${messageOf(error)}.`;
  }
}
