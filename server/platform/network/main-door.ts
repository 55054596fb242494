import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { BindAddress } from '../config.ts';
import { conflict, systemCodeOf } from '../errors.shared.ts';
import { isLoopback, isUnspecified, lanAddress } from './addresses.ts';
import { Connections } from './connections.ts';
import { answerFirstPackets, type BareShortcut } from './first-packet.ts';

export interface Handlers {
  /** Is offered a plain announce first, before Node's parser has seen it. */
  bare: BareShortcut;
  parsed: RequestListener;
}

/** The one HTTP listener. It takes its port first, and holds requests until Homeport is ready. */
export class MainDoor {
  /** An announce is one write, so only other connections pay the system call for `noDelay`. */
  readonly #server = createServer({ noDelay: false });
  /** Absent while requests are held. */
  #handlers: Handlers | undefined;
  #served = Promise.withResolvers<Handlers>();
  #bind: BindAddress = { host: undefined, port: 0 };

  readonly answer: RequestListener = (req, res) => {
    if (this.#handlers) this.#handlers.parsed(req, res);
    else void this.#served.promise.then(({ parsed }) => parsed(req, res));
  };

  readonly #firstPackets = answerFirstPackets(
    this.#server,
    (req, send) => this.#handlers?.bare(req, send) ?? false,
  );
  readonly #connections = new Connections(this.#server, this.answer);

  get isOpen(): boolean {
    return this.#server.listening;
  }

  get host(): string | undefined {
    return this.#bind.host;
  }

  get port(): number {
    return this.#bind.port;
  }

  get isOpenToOthers(): boolean {
    return !isLoopback(this.host);
  }

  /** Where this machine reaches the door. */
  get localUrl(): string {
    return this.#urlOf(isUnspecified(this.host) ? '127.0.0.1' : (this.host ?? ''));
  }

  /** Where other devices reach it, if they can. */
  get lanUrl(): string | undefined {
    if (!this.isOpenToOthers) return undefined;
    const host = isUnspecified(this.host) ? lanAddress() : this.host;
    return host && this.#urlOf(host);
  }

  /** Listens on the port, or on the first free one of the `sparePorts` after it. */
  async open(bind: BindAddress, sparePorts = 0): Promise<void> {
    try {
      await once(this.#server.listen(bind), 'listening');
    } catch (error) {
      if (sparePorts === 0 || systemCodeOf(error) !== 'EADDRINUSE') throw explain(error, bind);
      return this.open({ ...bind, port: bind.port + 1 }, sparePorts - 1);
    }
    this.#bind = { host: bind.host, port: (this.#server.address() as AddressInfo).port };
  }

  /** For a command that serves nothing, and still has to say where Homeport is reached. */
  standAt(bind: BindAddress): void {
    this.#bind = bind;
  }

  serve(handlers: Handlers): void {
    this.#handlers = handlers;
    this.#served.resolve(handlers);
  }

  /** Makes new requests wait for the next `serve`. */
  hold(): void {
    if (!this.#handlers) return;
    this.#handlers = undefined;
    this.#served = Promise.withResolvers();
  }

  /** Listens on another host from now on. Requests under way are not disturbed. */
  async moveTo(host: string | undefined): Promise<void> {
    const before = this.#bind;
    if (host === before.host) return;
    // Before any await, so that whoever reacts to the same change already gets the new address.
    this.#bind = { host, port: before.port };
    this.#server.close();
    try {
      await this.open(this.#bind);
    } catch (error) {
      await this.open(before);
      throw error;
    }
    if (isLoopback(host)) {
      this.#connections.dropLater((socket) => !isLoopback(socket.remoteAddress));
    }
  }

  /** Lets requests under way finish, within a deadline. */
  close(): Promise<void> {
    this.#firstPackets.dropSilent();
    return this.#connections.close();
  }

  #urlOf(host: string): string {
    return `http://${isIPv6(host) ? `[${host}]` : host}:${this.port}`;
  }
}

function explain(cause: unknown, { host = '', port }: BindAddress): unknown {
  switch (systemCodeOf(cause)) {
    case 'EADDRINUSE':
      return conflict(
        'port_taken',
        `Port ${port} is already in use by another program. Close that program, or choose another port with the variable APP_BIND_ADDRESS.`,
      );
    case 'EACCES':
      return conflict(
        'port_not_allowed',
        `The system does not let Homeport use port ${port}. Choose one above 1023 with the variable APP_BIND_ADDRESS.`,
      );
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return conflict(
        'address_not_ours',
        `"${host}" is not an address of this machine. Correct the variable APP_BIND_ADDRESS.`,
      );
    default:
      return cause;
  }
}
