import bencode from 'bencode';
import { Client, ok } from './client.ts';
import { startSetUp } from './homeport.ts';
import { makeTorrent } from './torrents.ts';

/** Sends a torrent as the upload form does. `torrent` is its bytes, its name, or `makeTorrent`'s options. */
export function sendTorrent(client, torrent, fields = {}) {
  const options = typeof torrent === 'string' ? { name: torrent } : torrent;
  const form = new FormData();
  form.set('torrent', new Blob([Buffer.isBuffer(torrent) ? torrent : makeTorrent(options)]));
  for (const [name, value] of Object.entries({ categoryId: 'other', ...fields })) {
    if (value !== undefined) form.set(name, Buffer.isBuffer(value) ? new Blob([value]) : value);
  }
  return client.send('POST', '/api/torrents', form);
}

/** The hash of a torrent that must have been taken. */
export const addTorrent = async (...upload) => (await ok(sendTorrent(...upload))).infoHash;

/** A Homeport whose `addMember` gives a client with that account's `passkey` and `torznabKey`. */
export async function startTracker(options = {}) {
  const homeport = await startSetUp(options);
  async function addMember(name, roles = {}) {
    const member = await homeport.addUser(name, roles);
    const { passkey, torznabKey } = await ok(member.get('/api/me'));
    return Object.assign(member, { passkey, torznabKey });
  }
  return { ...homeport, addMember };
}

const escapeBytes = (bytes) => bytes.toString('hex').replace(/../g, '%$&');

export function announcePath(passkey, infoHash, { peer = 'a', ...fields } = {}) {
  const query = {
    info_hash: escapeBytes(Buffer.from(infoHash, 'hex')),
    peer_id: escapeBytes(Buffer.from(`-qB5000-${peer.padStart(12, '0')}`)),
    ...{ port: 6881, uploaded: 0, downloaded: 0, left: 0, compact: 1 },
    ...fields,
  };
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  return `/announce/${passkey}?${pairs.map((pair) => pair.join('=')).join('&')}`;
}

/** Announces over HTTP as `member`. `peer` names the client, and other fields go into the query. */
export async function announce(member, infoHash, fields = {}) {
  const { status, bytes } = await member.get(announcePath(member.passkey, infoHash, fields));
  if (status !== 200) throw new Error(`An announce was answered with status ${status}.`);
  const { 'failure reason': failure, ...answer } = bencode.decode(bytes);
  return { ...answer, failure: failure && Buffer.from(failure).toString() };
}

export async function titlesAt(client, path) {
  return (await ok(client.get(path))).items.map(({ title }) => title);
}

/** Packed peers as `address:port`, sorted. An IPv6 address comes as hex. */
export function unpack(packed = new Uint8Array(), addressBytes = 4) {
  const bytes = Buffer.from(packed);
  const peers = [];
  for (let at = 0; at < bytes.length; at += addressBytes + 2) {
    const address = bytes.subarray(at, at + addressBytes);
    const text = addressBytes === 4 ? address.join('.') : address.toString('hex');
    peers.push(`${text}:${bytes.readUInt16BE(at + addressBytes)}`);
  }
  return peers.sort();
}

/** A tracker with one torrent and two members. */
export async function startSwarm({ env = {}, ...options } = {}) {
  const homeport = await startTracker({
    ...options,
    env: { APP_TRUSTED_PROXIES: '127.0.0.1', ...env },
  });
  return {
    ...homeport,
    hash: await addTorrent(homeport.admin, 'Tide'),
    maya: await homeport.addMember('maya'),
    noor: await homeport.addMember('noor'),
  };
}

/** A member's client for a Homeport that has restarted. */
export const onto = ({ url }, { headers, passkey }) =>
  Object.assign(new Client(url, headers), { passkey });

/** A member as seen from another address. */
export const at = (member, address) =>
  Object.assign(member.with({ 'x-forwarded-for': address }), { passkey: member.passkey });

export async function totalsOf(member) {
  const { uploaded, downloaded } = await ok(member.get('/api/me'));
  return [uploaded, downloaded];
}
