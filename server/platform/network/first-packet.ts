// Most torrent clients open a connection for each announce, and Node's HTTP machinery costs more to
// set up than the announce does to book. So the plainest kind is answered from its first packet.

import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';
import { MINUTE_MS } from '../units.shared.ts';

export type BareRequest = Pick<IncomingMessage, 'method' | 'url' | 'headers' | 'socket'>;

/** Answers with status 200. `headers` has each name, and then its value. */
export type SendBare = (headers: (string | number)[], body: Uint8Array) => void;

/** Answers a request, and says whether it did. */
export type BareShortcut = (req: BareRequest, send: SendBare) => boolean;

const MAX_BYTES = 4096;
const WHOLE_ANNOUNCE =
  /^GET (\/announce[/?][\w%&=+./?~!*()'-]*) HTTP\/1\.1\r\n((?:[A-Za-z-]+: [ -~]*\r\n)+)\r\n$/;
/** Any of these changes how a request is read, or who sent it. */
const NOT_PLAIN =
  /^(?:content-|transfer-|expect|upgrade|proxy-|x-forwarded-|connection: (?!close\r))/im;

/** The address of a complete announce that nothing can follow on its connection. */
export function plainAnnounceIn(packet: Buffer): string | undefined {
  if (packet.length > MAX_BYTES) return undefined;
  const [, url, headers = ''] = WHOLE_ANNOUNCE.exec(packet.toString('latin1')) ?? [];
  return /^host: /im.test(headers) && /^connection: /im.test(headers) && !NOT_PLAIN.test(headers)
    ? url
    : undefined;
}

function answerOn(socket: Socket, headers: readonly (string | number)[], body: Uint8Array): void {
  let head = 'HTTP/1.1 200 OK\r\nConnection: close\r\n';
  for (let index = 0; index < headers.length; index += 2) {
    head += `${headers[index] ?? ''}: ${headers[index + 1] ?? ''}\r\n`;
  }
  socket.write(Buffer.concat([Buffer.from(`${head}\r\n`, 'latin1'), body]));
  // Nearly always the system takes it all at once, and then the stream's orderly end is only cost.
  if (socket.writableLength === 0) socket.destroy();
  else socket.destroySoon();
}

function hangUp(this: Socket): void {
  this.destroy();
}

/** Offers each connection's first packet to `shortcut`. If it is not taken, `server` sees it as ever. */
export function answerFirstPackets(server: Server, shortcut: BareShortcut): { dropSilent(): void } {
  const [serve] = server.listeners('connection') as ((socket: Socket) => void)[];
  if (!serve) throw new Error('An HTTP server listens for its own connections.');
  const silent = new Set<Socket>();

  function take(socket: Socket, packet: Buffer): void {
    silent.delete(socket);
    const url = plainAnnounceIn(packet);
    if (
      url &&
      shortcut({ method: 'GET', url, headers: {}, socket }, (headers, body) =>
        answerOn(socket, headers, body),
      )
    ) {
      // A client may close its half once it has asked.
      socket.off('end', hangUp);
      return;
    }
    socket.off('end', hangUp).off('timeout', hangUp).off('error', hangUp).setTimeout(0);
    serve?.call(server, socket.setNoDelay());
    socket.emit('data', packet);
  }

  server.off('connection', serve).on('connection', (socket) => {
    silent.add(socket);
    socket.on('error', hangUp).on('end', hangUp).on('timeout', hangUp).setTimeout(MINUTE_MS);
    socket
      .once('close', () => silent.delete(socket))
      .once('data', (packet: Buffer) => take(socket, packet));
  });
  return { dropSilent: () => silent.forEach((socket) => socket.destroy()) };
}
