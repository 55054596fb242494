import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

const EVENTS = ['none', 'completed', 'started', 'stopped', 'paused'];

export function connectPacket(transaction = 1) {
  const packet = Buffer.from('00000417271019800000000000000000', 'hex');
  packet.writeUInt32BE(transaction, 12);
  return packet;
}

export const urlData = (text) => Buffer.concat([Buffer.of(2, text.length), Buffer.from(text)]);

export function announcePacket(connectionId, infoHash, options, fields = {}) {
  const {
    peer = 'a',
    uploaded = 0,
    downloaded = 0,
    left = 0,
    event = 'none',
    port = 6881,
  } = fields;
  const packet = Buffer.alloc(98);
  connectionId.copy(packet);
  packet.writeUInt32BE(1, 8);
  packet.write(infoHash, 16, 'hex');
  packet.write(`-qB5000-${peer.padStart(12, '0')}`, 36);
  [downloaded, left, uploaded].forEach((count, at) =>
    packet.writeBigUInt64BE(BigInt(count), 56 + 8 * at),
  );
  packet.writeUInt32BE(EVENTS.indexOf(event), 80);
  packet.writeInt32BE(-1, 92);
  packet.writeUInt16BE(port, 96);
  return Buffer.concat([packet, options]);
}

/** A socket at `from` that talks to a tracker's UDP door. */
export async function udpClient(
  admin,
  { from = '127.0.0.1', to = from === '::1' ? from : '127.0.0.1' } = {},
) {
  const { port } = (await admin.get('/api/admin/debug/tracker-status')).body.udp;
  const socket = createSocket(from.includes(':') ? 'udp6' : 'udp4').bind(0, from);
  onTestFinished(() => void socket.close());
  await once(socket, 'listening');

  async function ask(packet) {
    socket.send(packet, port, to);
    return (await once(socket, 'message'))[0];
  }
  const connect = async () => (await ask(connectPacket())).subarray(8, 16);
  const id = await connect();

  return {
    id,
    ask,
    /** Packets are handled in order, so if the next answer is to a later one, there was none. */
    async isIgnored(packet) {
      socket.send(packet, port, to);
      const answer = await ask(connectPacket(0xfeed));
      if (answer.readUInt32BE(4) === 0xfeed) return true;
      await once(socket, 'message');
      return false;
    },
    async announce({ passkey }, infoHash, fields, options = urlData(`/announce/${passkey}`)) {
      const answer = await ask(announcePacket(id, infoHash, options, fields));
      if (answer.readUInt32BE(0) === 3) return { failure: answer.toString('utf8', 8) };
      const [interval, incomplete, complete] = [8, 12, 16].map((at) => answer.readUInt32BE(at));
      return { interval, incomplete, complete, peers: answer.subarray(20) };
    },
  };
}
